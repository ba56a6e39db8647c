"""Means with their uncertainty."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

_RESAMPLES = 2000


class Interval(NamedTuple):
    """An estimate and the ends of its 95% interval."""

    estimate: float
    low: float
    high: float

    @property
    def outcome(self) -> str:
        """How a gain reads between two names: "A beats B", "A trails B" or neither."""
        return "beats" if self.low > 0 else "trails" if self.high < 0 else "shows no clear gap to"


def mean_interval(values: ArrayLike, random_state: int = 0) -> Interval:
    """The mean of one value a document, with a percentile bootstrap interval over documents."""
    sample = np.asarray(values, dtype=float)
    if sample.ndim != 1 or not sample.size:
        raise ValueError(f"Need one value a document, got shape {sample.shape}.")
    random = np.random.default_rng(random_state)
    # In blocks, so that memory does not grow with resamples times documents.
    means = [
        sample[random.integers(sample.size, size=(100, sample.size))].mean(axis=1)
        for _ in range(_RESAMPLES // 100)
    ]
    low, high = np.percentile(means, [2.5, 97.5])
    return Interval(float(sample.mean()), float(low), float(high))


def paired_gain(scores: ArrayLike, baseline: ArrayLike, random_state: int = 0) -> Interval:
    """The mean of `scores - baseline` over the same documents, with its interval."""
    ours, theirs = np.asarray(scores, dtype=float), np.asarray(baseline, dtype=float)
    if ours.shape != theirs.shape:
        raise ValueError(f"Need equal shapes, got {ours.shape} and {theirs.shape}.")
    return mean_interval(ours - theirs, random_state)
