"""What every summarizing method offers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from sdslib.document import Document

State = dict[str, Any]
"""What a fitted method stores: by name, numeric arrays and values that JSON can hold."""


class Ranking(NamedTuple):
    """A score for each sentence, higher first, and the reasons for the one at an index."""

    scores: np.ndarray
    why: Callable[[int], list[str]]


class SentenceScorer(Protocol):
    """A method that scores sentences one at a time, as both papers do."""

    def fit(self, documents: Sequence[Document]) -> Self:
        """Learn from documents and their abstracts."""

    def rank(self, document: Document, query: str | None = None) -> Ranking:
        """Score one document without its abstract. A query takes the title's place."""

    def state(self) -> State:
        """All that `rank` needs, with no sentence of the training text."""

    def restore(self, state: Mapping[str, Any]) -> Self:
        """Take up a stored state. Raises `ValueError` or `KeyError` if it does not fit together."""
