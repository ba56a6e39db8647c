"""Plain text."""

import re

from sdslib.document import Document, Sentence
from sdslib.readers.decoding import decode
from sdslib.text.sentences import sentence_spans


def read(data: bytes, id: str) -> Document:
    """The document in a text file."""
    return read_text(decode(data), id)


def read_text(text: str, id: str = "text", title: str | None = None) -> Document:
    """The document in `text`, which is kept as it is, so that offsets point into it."""
    sentences = [
        Sentence(text[start:end], start, end, 0, number)
        for number, block in enumerate(re.finditer(r"\S.*(?:\n[^\S\n]*\S.*)*", text))
        for start, end in sentence_spans(text, *block.span())
    ]
    return Document(id, title or "", text, tuple(sentences))
