"""The patent applications of Pap2Pat, one JSON object each."""

from collections.abc import Iterator
from typing import Any

from sdslib.document import Document, Section
from sdslib.errors import InputError
from sdslib.readers import limits
from sdslib.readers.outline import Block
from sdslib.readers.patents import patent


def from_fields(fields: dict[str, Any], id: str, **options: bool) -> Document:
    """The patent in a parsed `patent.json`."""
    sections = _list(fields, "sections", dict)
    if len(sections) == 1 and _string(sections[0], "title").upper() == "DESCRIPTION":
        blocks = _contents(sections[0], 1)
    else:
        blocks = _contents({"subsections": sections}, 1)
    return patent(
        _string(fields, "id") or id,
        _string(fields, "title"),
        _string(fields, "abstract"),
        blocks,
        _list(fields, "claims", str),
        **options,
    )


def _contents(section: dict[str, Any], depth: int) -> Iterator[Block]:
    if depth > limits.MAX_NESTING:
        raise limits.too_deep()
    yield from _list(section, "paragraphs", str)
    for inner in _list(section, "subsections", dict):
        yield Section(_string(inner, "title"), depth)
        yield from _contents(inner, depth + 1)


def _string(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key) or ""
    if not isinstance(value, str):
        raise InputError(f"`{key}` must be a string")
    return value


def _list(fields: dict[str, Any], key: str, kind: type) -> list[Any]:
    value = fields.get(key) or []
    if not isinstance(value, list) or not all(isinstance(item, kind) for item in value):
        raise InputError(f"`{key}` must be a list of {'strings' if kind is str else 'objects'}")
    return value
