"""Load the documents that can be learned from, and account for those that cannot."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from sdslib.document import Document
from sdslib.errors import InputError
from sdslib.progress import progress
from sdslib.readers import Record, find_records, parse
from sdslib.readers.rows import NoSummary
from sdslib.text.terms import words

MALFORMED, NO_ABSTRACT, NO_BODY, DUPLICATE = "malformed", "no abstract", "no body", "duplicate"


class Skip(NamedTuple):
    """A document that was left out. `reason` is one of the four above; `detail` says more."""

    name: str
    reason: str
    detail: str


@dataclass(repr=False)
class Corpus:
    """The usable documents in their order, those left out, and what the user should know."""

    documents: list[Document] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"Corpus({len(self.documents)} documents, {len(self.skipped)} skipped)"


def load_corpus(
    path: str | os.PathLike[str],
    *,
    limit: int | None = None,
    patent_claims: bool = False,
    patent_summary: bool = True,
) -> Corpus:
    """The first `limit` usable documents of a file, folder or archive. None at all is an error."""
    options = {"patent_claims": patent_claims, "patent_summary": patent_summary}
    records = progress(find_records(path), "Reading")
    corpus = _collect((_parsed(record, options) for record in records), limit)
    if not corpus.documents:
        first = corpus.skipped[0]
        counts = Counter(skip.reason for skip in corpus.skipped)
        tally = ", ".join(f"{count} {reason}" for reason, count in counts.items())
        lead = f"{path}: no usable document ({tally}). " if len(corpus.skipped) > 1 else ""
        raise InputError(f"{lead}{first.name}: {first.detail}")
    return corpus


def usable(documents: Iterable[Document]) -> Corpus:
    """The checks of `load_corpus`, on documents in memory. The result may be empty."""
    return _collect(((document.id, document) for document in documents), None)


def _parsed(record: Record, options: dict[str, bool]) -> tuple[str, Document] | Skip:
    try:
        return record.name, parse(record, **options)
    except InputError as error:
        reason = NO_ABSTRACT if isinstance(error, NoSummary) else MALFORMED
        return Skip(record.name, reason, str(error).removeprefix(f"{record.name}: "))


def _collect(found: Iterator[tuple[str, Document] | Skip], limit: int | None) -> Corpus:
    corpus = Corpus()
    first_seen: dict[bytes, str] = {}
    for item in found:
        if isinstance(item, Skip):
            corpus.skipped.append(item)
            continue
        name, document = item
        if not any(map(words, document.abstract)):
            corpus.skipped.append(Skip(name, NO_ABSTRACT, "its abstract or summary is empty"))
        elif not document.sentences:
            corpus.skipped.append(Skip(name, NO_BODY, "its text has no sentences"))
        elif (key := _fingerprint(document)) in first_seen:
            corpus.skipped.append(Skip(name, DUPLICATE, f"has the same text as {first_seen[key]}"))
        else:
            first_seen[key] = name
            corpus.documents.append(document)
            if len(corpus.documents) == limit:
                break
    return corpus


def _fingerprint(document: Document) -> bytes:
    body = " ".join(words(" ".join(sentence.text for sentence in document.sentences)))
    return blake2b(body.encode(), digest_size=16).digest()
