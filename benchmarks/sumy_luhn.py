"""The least that a process must do to print sumy's Luhn summary of a file. Imports none of sds."""

import re
import sys


class Tokenizer:
    """Quicker to load and to run than sumy's own, which needs NLTK's downloads."""

    language = "english"
    to_sentences = staticmethod(re.compile(r"(?<=[.!?])\s+").split)
    to_words = staticmethod(re.compile(r"[^\W\d_]+").findall)


def hide_optional_libraries() -> None:
    """NLTK imports these if it finds them. Someone who installs only sumy does not pay for that."""
    sys.modules.update(dict.fromkeys(["scipy", "sklearn", "pandas", "matplotlib"]))  # type: ignore[arg-type]


def main() -> None:
    hide_optional_libraries()
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.luhn import LuhnSummarizer
    from sumy.utils import get_stop_words

    luhn = LuhnSummarizer(Stemmer("english"))
    luhn.stop_words = get_stop_words("english")
    print(*luhn(PlaintextParser.from_file(sys.argv[1], Tokenizer()).document, 5), sep="\n")


if __name__ == "__main__":
    main()
