"""Every method under one word ceiling, by cross-validation over documents."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from sdslib.book.peers import SUMY_METHODS, sumy_ratings
from sdslib.document import Document
from sdslib.evaluation import Chooser, check_ceiling, compare, has_room, lead, oracle, score_each
from sdslib.summarizer.budget import Allowance, Budget, take_best
from sdslib.summarizer.coverage import CoverageModel
from sdslib.summarizer.estimator import METHODS, new_method
from sdslib.summarizer.forecast import Forecast
from sdslib.summarizer.method import Method

PAPERS_METHODS = [name for name in METHODS if name != "coverage"]
LONGEST_FOR_PEERS = 1500  # Sentences. LexRank takes minutes for one document beyond this.
_CURVE_DOCUMENTS = 100


def choices_of(method: Method) -> Chooser:
    """A fitted method's choices. It is never shown the abstract."""

    def choose(document: Document, words: int) -> list[int]:
        allowance = Budget(words=words).allow(document)
        return [c.sentence for c in method.choose(replace(document, abstract=()), allowance)]

    return choose


def by_scores(score: Callable[[Document], np.ndarray]) -> Chooser:
    """The best-scored sentences that fit."""
    return lambda document, words: take_best(document, score(document), Budget(words=words))


@dataclass(frozen=True)
class Folds:
    """Documents in a random order, dealt into folds, so that the first few are a fair sample."""

    documents: list[Document]
    count: int
    words: int
    seed: int

    @classmethod
    def deal(cls, documents: Sequence[Document], count: int, words: int, seed: int) -> "Folds":
        """Shuffle. The very longest documents go last, where a sample meets them least."""
        check_ceiling(documents, words)
        order = np.random.default_rng(seed).permutation(len(documents))
        shuffled = [documents[index] for index in order]
        shuffled.sort(key=lambda document: len(document.sentences) > LONGEST_FOR_PEERS)
        return cls(shuffled, count, words, seed)

    def __iter__(self) -> Iterator[tuple[list[Document], list[Document]]]:
        """The training and the test documents of each fold."""
        for fold in range(self.count):
            training = [d for place, d in enumerate(self.documents) if place % self.count != fold]
            yield training, self.documents[fold :: self.count]

    def fits(self, document: Document) -> bool:
        """Whether any sentence of a document is within the ceiling."""
        return has_room(document, self.words)

    def forecast(
        self, models: Sequence[CoverageModel], document: Document
    ) -> tuple[Forecast, Allowance]:
        """The forecast of the one model that was trained without this document."""
        place = next(n for n, other in enumerate(self.documents) if other is document)
        allowance = Budget(words=self.words).allow(document)
        return models[place % self.count].forecast(document, allowance), allowance

    def score(self, choosers: Iterator[Chooser]) -> np.ndarray:
        """ROUGE for every document, from the chooser of its fold."""
        scores = np.zeros((len(self.documents), 3))
        for fold, ((_, test), choose) in enumerate(zip(self, choosers, strict=True)):
            scores[fold :: self.count] = score_each(choose, test, self.words)
        return scores

    def fit_coverage(self) -> list[CoverageModel]:
        """One coverage model for each fold."""
        return [CoverageModel(self.seed).fit(training) for training, _ in self]


def papers_scores(folds: Folds) -> dict[str, np.ndarray]:
    """The papers' four learners, trained on the same folds."""
    return {
        name: folds.score(choices_of(new_method(name, folds.seed).fit(part)) for part, _ in folds)
        for name in PAPERS_METHODS
    }


def untrained_scores(folds: Folds, peer_sample: int) -> dict[str, np.ndarray]:
    """sumy's methods on the first documents; lead, random and the oracle on all."""

    def chance(document: Document) -> np.ndarray:
        random = np.random.default_rng([folds.seed, zlib.crc32(document.text.encode())])
        return random.random(len(document.sentences))

    sample = folds.documents[:peer_sample]
    sample = [d for d in sample if len(d.sentences) <= LONGEST_FOR_PEERS] or sample[:1]
    peers = {
        name: by_scores(partial(sumy_ratings, name, cached_stems=True)) for name in SUMY_METHODS
    }
    plain = {"lead": lead, "random": by_scores(chance), "oracle": oracle}
    return {
        name: score_each(choose, sample if name in peers else folds.documents, folds.words)
        for name, choose in (peers | plain).items()
    }


def learning_curve(folds: Folds, full: np.ndarray, baseline: np.ndarray) -> pd.DataFrame:
    """The gain over a baseline by training size, tested on the first folds with 100 documents.

    `full` holds the scores of the models that had all their training documents.
    """
    used = min(folds.count, -(-_CURVE_DOCUMENTS * folds.count // len(folds.documents)))
    splits = list(folds)[:used]
    tested = np.concatenate([np.arange(len(full))[fold :: folds.count] for fold in range(used)])
    most, rows = len(splits[0][0]), []
    sizes = [5 * 3**power for power in range(12)]
    for size in [*(size for size in sizes if 1.5 * size < most), most]:
        scores = full[tested]
        if size < most:
            fitted = ((CoverageModel(folds.seed).fit(part[:size]), test) for part, test in splits)
            scores = np.vstack([score_each(choices_of(m), test, folds.words) for m, test in fitted])
        ours, theirs = compare({"ours": scores, "baseline": baseline[tested]}, folds.seed)
        gains = {name: value for name, value in theirs.items() if name.startswith("gain")}
        rows.append({"training": size, **ours, **gains})
    return pd.DataFrame(rows).drop(columns="method")


def spelled(table: pd.DataFrame, columns: dict[str, str], sign: str = "") -> pd.DataFrame:
    """A table of `compare` for reading: each figure with its interval, under a new heading."""
    cell = f"{{:{sign}.1f}} ({{:{sign}.1f}} to {{:{sign}.1f}})".format
    shown = {
        heading: list(map(cell, table[name], table[f"{name}_low"], table[f"{name}_high"]))
        for name, heading in columns.items()
    }
    return table[["method", "documents"]].assign(**shown)
