"""What the corpus formats share: a stream of headings and paragraphs, less its back matter."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from sdslib.document import Document, Section
from sdslib.readers.builder import DocumentBuilder, squeeze

# A heading, a paragraph, or a paragraph that is already split into sentences.
Block = Section | str | list[str]

_BACK_MATTER = re.compile(
    r"(?:[\dIVX]+[.\s]+)*+(?:acknowle?dge?ments?\b.{0,40}|references?(?: cited| list)?"
    r"|bibliography|(?:foot|end)?notes|(?:literature|works) cited)\W*",
    re.I,
)


def is_back_matter(heading: str) -> bool:
    """Whether `heading` opens references, acknowledgements or footnotes."""
    return bool(_BACK_MATTER.fullmatch(squeeze(heading)))


def without(blocks: Iterable[Block], unwanted: Callable[[str], object]) -> Iterator[Block]:
    """`blocks` less each section whose heading is `unwanted`, and its subsections."""
    dropped_depth = None
    for block in blocks:
        if isinstance(block, Section) and (dropped_depth is None or block.depth <= dropped_depth):
            dropped_depth = block.depth if unwanted(squeeze(block.heading)) else None
        if dropped_depth is None:
            yield block


def assemble(
    blocks: Iterable[Block], id: str, title: str, abstract: str | Sequence[str]
) -> Document:
    """The document whose body is `blocks`, without the back matter."""
    builder = DocumentBuilder()
    for block in without(blocks, is_back_matter):
        if isinstance(block, Section):
            builder.heading(*block)
        elif isinstance(block, str):
            builder.paragraph(block)
        else:
            builder.sentences(block)
    return builder.build(id, title, abstract)
