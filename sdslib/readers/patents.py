"""What the patent formats share: a patent's text is its description."""

import re
from collections.abc import Iterable
from itertools import chain

from sdslib.document import Document, Section
from sdslib.readers.outline import Block, assemble, without

_SUMMARY = re.compile(
    r"(?:[\dA-Z]{1,3}[.)] ?)?(?:(?:brief|short|general|objects? and) )?summary"
    r"(?: of .{0,30}(?:invention|disclosure|embodiments?|technology|application)s?)?\W*",
    re.I,
)


def patent(
    id: str,
    title: str,
    abstract: str,
    description: Iterable[Block],
    claims: Iterable[str],
    patent_claims: bool = False,
    patent_summary: bool = True,
) -> Document:
    """A patent, with or without its claims and the Summary section of its description."""
    if not patent_summary:
        description = without(description, _SUMMARY.fullmatch)
    if patent_claims:
        numberless = (re.sub(r"^\d+ ?\. ", "", claim) for claim in claims)
        description = chain(description, [Section("Claims")], numberless)
    return assemble(description, id, title, abstract)
