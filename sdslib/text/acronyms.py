"""The acronym finder of Taghva and Gilbreth (1999), which paper 1 uses for Sim2."""

import re
from collections import Counter
from collections.abc import Iterable

_CANDIDATE = re.compile(r"\b([A-Z]{3,10})s?\b")
_WORD = re.compile(r"[^\W\d_]+")
_CONFIDENCE = 0.8  # The share of the letters that must be initials.
_TRIES = 5  # A definition stands near one of the first uses.
_LONGEST_WORD = 30


def find_acronyms(sentences: Iterable[str]) -> dict[str, str]:
    """The acronyms that a text defines, each with its definition.

    A candidate is a word of 3 to 10 capitals. It is an acronym if its letters, in order, are nearly
    all initials of the words just before it, or just after it: twice as many words as letters.

    >>> find_acronyms(["We train hidden Markov models (HMMs) on the BROWN corpus."])
    {'HMM': 'hidden Markov models'}
    """
    found: dict[str, str] = {}
    tries: Counter[str] = Counter()
    for sentence in sentences:
        for match in _CANDIDATE.finditer(sentence):
            letters = match[1]
            if letters in found or tries[letters] == _TRIES:
                continue
            tries[letters] += 1
            window = 2 * len(letters)
            reach = window * _LONGEST_WORD
            before = _WORD.findall(sentence, max(match.start() - reach, 0), match.start())
            after = _WORD.findall(sentence, match.end(), match.end() + reach)
            # Both windows are read outwards, so that the nearest definition wins.
            words = _spelling(letters[::-1], before[::-1][:window])[::-1]
            if words := words or _spelling(letters, after[:window]):
                found[letters] = " ".join(words)
    return found


def _spelling(letters: str, words: list[str]) -> list[str]:
    """The first run of `words` whose initials spell enough of `letters`, or none."""
    initials = [word[0].upper() for word in words]
    if sum(letter in initials for letter in letters) / len(letters) < _CONFIDENCE:
        return []  # Most candidates end here, before the slower search.
    matched = common_subsequence(letters, initials)
    return words[matched[0] : matched[-1] + 1] if len(matched) / len(letters) >= _CONFIDENCE else []


def common_subsequence(letters: str, initials: list[str]) -> list[int]:
    """The places in `initials` of a longest subsequence that it shares with `letters`."""
    best: list[list[int]] = [[] for _ in range(len(letters) + 1)]  # For each prefix of `letters`.
    for place, initial in enumerate(initials):
        previous, best = best, [[]]
        for index, letter in enumerate(letters):
            longer = [*previous[index], place] if letter == initial else []
            best.append(max(previous[index + 1], best[index], longer, key=len))
    return best[-1]
