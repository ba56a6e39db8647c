"""The least that a process must do to print sumy's Luhn summary of a file. Imports none of sds."""

import re
import sys

from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.luhn import LuhnSummarizer
from sumy.utils import get_stop_words


class Tokenizer:
    """Quicker to load and to run than sumy's own, which needs NLTK's downloads."""

    language = "english"
    to_sentences = staticmethod(re.compile(r"(?<=[.!?])\s+").split)
    to_words = staticmethod(re.compile(r"[^\W\d_]+").findall)


if __name__ == "__main__":
    luhn = LuhnSummarizer(Stemmer("english"))
    luhn.stop_words = get_stop_words("english")
    print(*luhn(PlaintextParser.from_file(sys.argv[1], Tokenizer()).document, 5), sep="\n")
