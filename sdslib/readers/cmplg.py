"""The cmp-lg papers of TIPSTER SUMMAC, converted from LaTeX to XML."""

import re
from collections.abc import Iterator

from sdslib.document import Document, Section
from sdslib.readers.markup import Element, parse_xml, raw_text, text_of
from sdslib.readers.outline import Block, assemble
from sdslib.text.terms import CITATION, EQUATION

_STAND_INS = {"REF": f" {CITATION} ", "CREF": f" {CITATION} ", "EQN": f" {EQUATION} ", "IMAGE": " "}


def read(data: bytes, id: str) -> Document:
    """The paper without its footnotes, acknowledgements and bibliography."""
    root = parse_xml(data)
    title = re.sub(r"(?<=\D) \d$", "", _text(root.find("TITLE")))  # A footnote's number.
    abstract = _text(root.find("ABSTRACT"))
    blocks = (block for body in root.iterfind("BODY") for block in _blocks(body, 1))
    return assemble(blocks, id, title, abstract)


def _blocks(element: Element, depth: int) -> Iterator[Block]:
    for child in element.iterchildren("*"):
        if child.tag == "DIV":
            yield Section(_text(child.find("HEADER")), depth)
            yield from _blocks(child, depth + 1)
        elif child.tag == "ITEMIZE":
            yield from _blocks(child, depth)
        elif child.tag != "HEADER":
            yield _text(child)


def _text(element: Element | None) -> str:
    return re.sub(r"(?<=\]) (?=[,.;:)])|(?<=\() (?=\[)", "", text_of(element, _stand_in))


def _stand_in(element: Element) -> str | None:
    if element.tag in ("P", "ITEM"):
        return f" {raw_text(element, _stand_in)} "
    return _STAND_INS.get(element.tag)
