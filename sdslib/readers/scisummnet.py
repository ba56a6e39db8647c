"""The ACL papers of ScisummNet: scanned text, already split into sentences."""

from collections.abc import Iterator
from html import unescape

from sdslib.document import Document, Section
from sdslib.readers.markup import Element, parse_xml, text_of
from sdslib.readers.outline import Block, assemble


def read(data: bytes, id: str) -> Document:
    """The paper. The format marks no paragraphs, so each section is one."""
    root = parse_xml(data)
    title = unescape(text_of(root.find("S")))
    abstract = [text for part in root.iterfind("ABSTRACT") for text in _sentences(part)]
    return assemble(_blocks(root), id, title, abstract)


def _blocks(root: Element) -> Iterator[Block]:
    for section in root.iterfind("SECTION"):
        yield Section(unescape(section.get("title", "")))
        yield _sentences(section)


def _sentences(element: Element) -> list[str]:
    return [unescape(text_of(sentence)) for sentence in element.iter("S")]  # Escaped twice.
