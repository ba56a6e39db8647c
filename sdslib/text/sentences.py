"""Where sentences begin and end."""

import re

_ABBREVIATIONS = frozenset(
    "al cf dr e.g eq eqs fig figs i.e mr mrs ms no prof ref sec st vs".split()  # noqa: SIM905
)
_END = re.compile(
    r"""[.!?]++["'”’)\]]*+(?:\s++(?=[^\sa-z])|(?<=[a-z]{2}\.)(?=[A-Z][a-z]))|[。！？]++[”」]*+\s*+"""
)


def sentence_spans(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    """The (start, end) of each sentence in the paragraph `text[start:end]`, without outer space."""
    end = len(text) if end is None else end
    spans = []
    cuts = [start]
    for match in _END.finditer(text, start, end):
        word = text[max(start, match.start() - 12) : match.start()].rpartition(" ")[2].lstrip("([")
        if word.lower() not in _ABBREVIATIONS and not (len(word) == 1 and word.isupper()):
            cuts.append(match.end())
    for left, right in zip(cuts, [*cuts[1:], end], strict=True):
        piece = text[left:right]
        if piece.strip():
            spans.append((right - len(piece.lstrip()), left + len(piece.rstrip())))
    return spans


def split_sentences(text: str) -> list[str]:
    """The sentences of one paragraph."""
    return [text[start:end] for start, end in sentence_spans(text)]
