"""A summary as text, JSON or HTML. Whatever a document holds stays text in each."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

from sdslib.text.printable import CONTROLS

if TYPE_CHECKING:
    from sdslib.summarizer.summary import Summary


def json_line(value: object) -> str:
    """One line of JSON, with no character that a terminal obeys or that could end the line."""
    line = json.dumps(value, ensure_ascii=False, allow_nan=False)
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def as_text(summary: "Summary") -> str:
    """One sentence a line."""
    return f"{summary}\n"


def as_json(summary: "Summary") -> str:
    """One line a document."""
    return json_line(summary.to_dict())


def as_html(summary: "Summary") -> str:
    """One article of a page."""
    from sdslib.summarizer.page import article

    return article(summary)


FORMATS: dict[str, Callable[["Summary"], str]] = {"text": as_text, "json": as_json, "html": as_html}
