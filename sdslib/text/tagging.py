"""Tokens and their word classes."""

import re
import warnings
from functools import cache, lru_cache
from typing import Any

from sdslib.text.terms import CITATION, EQUATION

_TOKEN = re.compile(rf"{re.escape(CITATION)}|{re.escape(EQUATION)}|\w+(?:[-'’]\w+)*|\S")
# By the start of a Penn Treebank tag. The first that fits is taken.
_CLASSES = {
    "NNP": "proper noun",
    "NN": "noun",
    "VB": "verb",
    "JJ": "adjective",
    "RB": "adverb",
    "PRP": "pronoun",
    "CD": "number",
}


def tokens(text: str) -> list[str]:
    """The words and punctuation marks of `text`, as written.

    >>> tokens("A tree-based parser [REF], mostly.")
    ['A', 'tree-based', 'parser', '[REF]', ',', 'mostly', '.']
    """
    return _TOKEN.findall(text)


@cache
def _tagger() -> Any:
    from textblob.en import parser  # Slow to import, since it brings in NLTK.

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ResourceWarning)  # It leaves its lexicon file open.
        len(parser.lexicon)
    return parser


@lru_cache(maxsize=1 << 18)
def word_class(token: str, opens_sentence: bool = False) -> str:
    """Noun, proper noun, verb, adjective, adverb, pronoun, number or other.

    TextBlob's tagger looks a word up in a lexicon and guesses from the spelling of the rest. It
    reads no context, so each different word is tagged only once.
    """
    if not token[0].isalnum():
        return "other"
    if opens_sentence and token.istitle() and token.lower() in _tagger().lexicon:
        token = token.lower()  # A capital says nothing there, and the lexicon has a name "Rain".
    tag = _tagger().find_tags([",", token])[-1][1]
    return next((name for start, name in _CLASSES.items() if tag.startswith(start)), "other")


def tag(sentence: str) -> list[tuple[str, str]]:
    """Each token of a sentence with its word class.

    >>> tag("Mary wrote it")
    [('Mary', 'proper noun'), ('wrote', 'verb'), ('it', 'pronoun')]
    """
    return [(token, word_class(token, not at)) for at, token in enumerate(tokens(sentence))]
