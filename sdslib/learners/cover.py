"""Choosing sentences that cover the most expected overlap with an unseen abstract."""

from typing import NamedTuple

import numpy as np

_MOST_ROUNDS = 50


class Offers(NamedTuple):
    """Each occurrence of a term in a candidate sentence, and what the term is worth.

    `worth[t, k]` is the value of holding term t for the (k + 1)-th time; its last column is 0.
    `repeat` counts the term's earlier occurrences in the same sentence.
    """

    sentence: np.ndarray
    term: np.ndarray
    repeat: np.ndarray
    worth: np.ndarray

    def new_worth(self, chosen: np.ndarray) -> np.ndarray:
        """What each occurrence would add to the sentences marked in `chosen`."""
        terms, copies = self.worth.shape
        held = np.bincount(self.term[chosen[self.sentence]], minlength=terms)
        copy = np.minimum(held[self.term] + self.repeat, copies - 1)
        return self.worth.take(self.term * copies + copy)


def cover(
    offers: Offers,
    effort: np.ndarray,
    costs: np.ndarray,
    limit: int,
    bonus: np.ndarray,
) -> dict[int, float]:
    """Greedily take the greatest new worth for its `effort`, while `costs` stay within `limit`.

    Returns each chosen sentence with its value when taken, in the order taken. `bonus` is added
    to that value, in units of the best first value. A long summary takes several sentences a
    round, which keeps the time linear.
    """
    chosen = np.zeros(len(costs), dtype=bool)
    taken: dict[int, float] = {}
    each_round = 1 + int(min(limit / costs.mean(), len(costs))) // _MOST_ROUNDS
    while (fitting := np.flatnonzero(~chosen & (costs <= limit))).size:
        value = np.bincount(offers.sentence, offers.new_worth(chosen), len(costs)) / effort
        if not taken:
            bonus = bonus * value.max()
        value += bonus
        for index in fitting[np.argsort(-value[fitting], kind="stable")[:each_round]].tolist():
            if costs[index] <= limit:
                chosen[index], taken[index] = True, float(value[index])
                limit -= int(costs[index])
    return taken
