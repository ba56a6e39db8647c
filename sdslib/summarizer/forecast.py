"""From a forecast of the abstract's terms to the sentences that cover them, with reasons."""

import math
from typing import NamedTuple

import numpy as np

from sdslib.features.grams import BIGRAM, CONTENT, OPENER, Grams
from sdslib.learners.cover import Offers, cover
from sdslib.summarizer.budget import Allowance
from sdslib.summarizer.method import Choice
from sdslib.summarizer.steering import Query

CANDIDATES = 40
BIGRAM_WEIGHT = 1.5
# Words added to every sentence's length before dividing by it. A few keep scraps out from under a
# word ceiling. More are right when the budget counts sentences, where length is nearly free.
_PADDING_IN_WORDS, _PADDING_IN_SENTENCES = 2, 20
_REASONS = 4


class Forecast(NamedTuple):
    """What a model expects of a document's abstract."""

    grams: Grams
    scores: np.ndarray  # For every sentence.
    candidates: np.ndarray  # The sentences to choose among, in order.
    terms: np.ndarray  # Their n-grams.
    chances: np.ndarray  # That the abstract holds a term more than 0, 1, 2... times; then 0.


def best(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the `count` highest scores."""
    return np.argsort(-scores, kind="stable")[:count]


def shortlist(scores: np.ndarray, allowance: Allowance, query: Query | None) -> np.ndarray:
    """The best sentences, more of them for a larger budget, and those that match a query best."""
    allowed = allowance.sentences
    count = max(CANDIDATES, math.ceil(3 * allowance.limit / allowance.costs.mean()))
    places = best(scores[allowed], count)
    if query:
        places = np.union1d(places, best(query.bonus[allowed], count // 2))
    return allowed[np.sort(places)]


def terms_of(grams: Grams, sentences: np.ndarray) -> np.ndarray:
    """The unigrams and bigrams that some sentences hold."""
    wanted = np.zeros(len(grams.lengths), dtype=bool)
    wanted[sentences] = True
    held = np.zeros(len(grams.keys), dtype=bool)
    held[grams.gram[wanted[grams.sentence]]] = True
    return np.flatnonzero(held & (grams.kinds != OPENER))


def cover_forecast(
    forecast: Forecast, allowance: Allowance, query: Query | None = None
) -> list[Choice]:
    """Choose the candidates with the most expected new overlap a word, in the order taken."""
    grams, _, candidates, terms, chances = forecast
    row, column = np.full(len(grams.lengths), -1), np.full(len(grams.keys), -1)
    row[candidates], column[terms] = np.arange(len(candidates)), np.arange(len(terms))
    sentence, term = row[grams.sentence], column[grams.gram]
    offered = np.flatnonzero((sentence >= 0) & (term >= 0))
    weights = np.where(grams.kinds[terms] >= BIGRAM, BIGRAM_WEIGHT, 1.0)
    worth = chances * weights[:, None]
    offers = Offers(sentence[offered], term[offered], grams.repeat[offered], worth)
    costs = allowance.costs[allowance.sentences.searchsorted(candidates)]
    if allowance.in_words:
        effort = (costs + grams.lengths[candidates]) / 2 + _PADDING_IN_WORDS
    else:
        effort = grams.lengths[candidates] + _PADDING_IN_SENTENCES
    bonus = query.bonus[candidates] if query else np.zeros(len(candidates))
    taken = cover(offers, effort, costs, allowance.limit, bonus)
    reasons = _reasons(forecast, offers, list(taken), query)
    return [
        Choice(int(candidates[place]), value, why)
        for (place, value), why in zip(taken.items(), reasons, strict=True)
    ]


def _reasons(
    forecast: Forecast, offers: Offers, taken: list[int], query: Query | None
) -> list[tuple[str, ...]]:
    """For each sentence taken, its likeliest key terms, those that it was first to cover first."""
    grams, terms = forecast.grams, forecast.terms
    turns = np.full(len(forecast.candidates), -1)
    turns[taken] = np.arange(len(taken))
    kept = (turns[offers.sentence] >= 0) & (offers.repeat == 0)
    turn, term = turns[offers.sentence[kept]], offers.term[kept]
    first_turn = np.full(len(terms), len(taken))
    np.minimum.at(first_turn, term, turn)
    gram = terms[term]
    is_key = (grams.kinds[gram] == CONTENT) | (grams.kinds[gram] == BIGRAM)
    is_new = turn == first_turn[term]
    if query:
        is_new = is_new + 2 * (grams.counts_in([query.text])[gram] > 0)
    order = np.lexsort((-offers.worth[term, 0], -1 * is_new, ~is_key, turn))
    starts = turn[order].searchsorted(np.arange(len(taken) + 1)).tolist()
    reasons = []
    for start, end in zip(starts, starts[1:], strict=False):
        top = order[start:end][: 2 * _REASONS]
        spelled = [grams.spell(g) for g in gram[top[is_key[top]] if is_key[top[0]] else top[:1]]]
        in_pairs = {word for name in spelled if " " in name for word in name.split()}
        reasons.append(tuple(name for name in spelled if name and name not in in_pairs)[:_REASONS])
    return reasons
