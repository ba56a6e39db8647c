"""Where sentences begin and end.

One pattern finds every mark that could end a sentence, and rules judge it by the words on either
side. No rule looks further than a fixed distance, so the time is linear in the text.
"""

import re
from collections.abc import Iterator

from sdslib.text import abbreviations as known

# Marks that need no space after them: Chinese and Japanese, Indic, Arabic, Armenian, Ethiopic,
# Burmese, Khmer and Tibetan.
_FIRM_STOPS = "。！？｡．।॥؟۔։።፧။។།"
_STOPS = ".!?…\u037e" + _FIRM_STOPS
_CLOSERS = "\"'”’»›)]}」』）】》"
_OPENERS = "\"'“‘„«‹([{¿¡*_"

_CITATION = r"\[(?:REF|EQN|\d{1,3}(?:[-–,; ]{1,2}\d{1,3}){0,20})\]"
_CANDIDATE = re.compile(
    rf"""
    [{_STOPS};]
    (?:
        # The usual case, which needs few checks: a word or a bracket, then a capital.
        (?<=[a-z ][a-z]{{3}}\.|...[)\]]\.) (?P<plain>\s++) (?=["“]?[A-Z][a-z]*+[\s,])
      | (?<=[{_FIRM_STOPS}]) (?!(?<=\d．)\d) [{_STOPS}]*+ [”’»)\]」』）】》]*+ (?:"(?!\S))?
        (?P<firm>\s*+)
      | (?:(?<!;)|(?<=[ά-ώ]{{3}};))  # Greek asks a question with a semicolon.
        # Common marks that end nothing, passed over here for speed.
        (?! [a-z,;:] | (?<=\d\.)\d | (?<=[A-Z]\.)[A-Z]\.
          | (?<=e\.g\.|i\.e\.|Fig\.|FIG\.)\s[\da-z] | (?<=[\s.][A-Z]\.)\s[a-z]{{4}} )
        (?:[.!?…]|[ ]\.(?!\w))*+ (?P<closers>(?:[{re.escape(_CLOSERS)}“«]|\s(?:[»")]|'')(?!\S))*+)
        # Citations that follow the mark but belong to its sentence.
        (?: (?:,?{_CITATION}){{1,20}}+ (?=\s|$)
          | (?:,?\s?{_CITATION}){{1,20}}+ (?=\s++[A-Z]|\s*+$)
          | (?<=[a-z]{{4}}\.) \d{{1,3}} (?:[-–,]\d{{1,3}}){{0,20}} (?=\s[A-Z][a-z])
          | [⁰¹²³⁴-⁹]++
        )?
        (?P<gap>\s*+)
    )""",
    re.VERBOSE,
)
# How the known abbreviations end: the usual case does not apply to these.
_DOUBTFUL = frozenset(f" {word}."[-5:] for word in known.ABBREVIATIONS)
_FINISHED = re.compile(rf"[{_STOPS}][{re.escape(_CLOSERS)}“« ]*+(?:{_CITATION})*+$")
_NEXT_WORD = re.compile(r"(?:\((?:[a-z]|[ivx]{2,4})\)\s)?[^\w\s]{0,3}(\w{0,30})(\.?)")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.-?)+[^\W\d]{1,2}")
_ITEM_NUMBER = re.compile(r"\W*(?:\d{1,3}(?:\.\d{1,2})*|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})")
_LABEL = re.compile(r"[(\[#]|\w{0,3}[-.]?\d|[IVX]+\b(?!\s[a-z])|[B-HJ-Z]\b|[A-Z]{2}\s?\d")
_VOLUME = re.compile(r"\d{1,4}(?:\s?[:;()]|,\s\d)|\d{4}\s[A-Z]")
_SPEAKER = re.compile(r"(?:[A-Z][\w.]{0,20}\s){1,3}(?:asked|said|shouted|cried|replied)[.,]")
_JOINED = re.compile(r".*(?:[(/—,]|\w\w-(?=[^\W\d]{2}|\w\.))")
_INTRODUCES = re.compile(r"[a-z]{3}:$")
_NOT_NAMES = ("ally", "ously", "ively", "ently", "tion", "tions")
_RUN_TOGETHER = re.compile(r"([^\W\d_]{2,30}|[AI])(?:['’][a-z]{1,2})?,?\s")
_REACH = 200  # Characters within which a bracket must close.

# A real sentence may be this many characters long. Text without punctuation is cut much sooner.
_LONGEST = 2500
_LONGEST_UNPUNCTUATED = 400
_PAUSES = (
    re.compile(r".*(?:[;:]\s|[；：])", re.DOTALL),
    re.compile(r".*(?:,\s|[，、،])", re.DOTALL),
    re.compile(r".*\s(?=(?:but|so|then|now|because|okay)\s)(?<!and\s)", re.DOTALL),
    re.compile(r".*\s(?=(?:and|when|while|if)\s)", re.DOTALL),
    re.compile(r".*\s", re.DOTALL),
)
_VISIBLE = re.compile(r"\S")


def split_sentences(text: str) -> list[str]:
    """The sentences of one paragraph.

    >>> split_sentences("Dr. Oak grew E. coli (Fig. 2) for 1.5 h. It thrived.")
    ['Dr. Oak grew E. coli (Fig. 2) for 1.5 h.', 'It thrived.']
    """
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    """The (start, end) of each sentence in the paragraph `text[start:end]`.

    The spans are in order, have no white space at their ends, and hold everything else.
    """
    end = len(text) if end is None else end
    while end > start and text[end - 1].isspace():
        end -= 1
    if start >= end:
        return []
    while text[start].isspace():
        start += 1
    spans: list[tuple[int, int]] = []
    for mark in _CANDIDATE.finditer(text, start, end):
        kind = mark.lastgroup or 0
        stop, following = mark.span(kind)
        if kind == "plain":
            if text[stop - 5 : stop] in _DOUBTFUL and not _full_stop_ends(text, start, mark):
                continue
        elif following == end or not _mark_ends(text, start, mark):
            continue
        opened = text.rfind("(", start, stop)
        if opened > start and text.find(")", opened, stop) < 0 and _is_aside(text, opened, mark):
            continue
        if stop - start > _LONGEST_UNPUNCTUATED:
            spans += _pieces(text, start, stop)
        else:
            spans.append((start, stop))
        start = following
    if end - start > _LONGEST_UNPUNCTUATED:
        spans += _pieces(text, start, end)
    else:
        spans.append((start, end))
    return spans


def is_finished(text: str) -> bool:
    """Whether `text` ends as a sentence does.

    >>> is_finished("“Is it dry?”"), is_finished("It is dry.[2]"), is_finished("Drying times")
    (True, True, False)
    """
    return text[-1:] == "." or bool(_FINISHED.search(text, len(text) - 16))


def _is_aside(text: str, opened: int, mark: re.Match[str]) -> bool:
    """Whether the bracket at `opened` closes soon after `mark`, so that the sentence goes on."""
    rest = text[mark.end() : min(mark.endpos, opened + _REACH)]
    return rest.count(")") > rest.count("(")


def _mark_ends(text: str, start: int, mark: re.Match[str]) -> bool:
    """Whether `mark` ends the sentence that began at `start`."""
    at, following = mark.span()
    if at == start or text[following] in ",;:)]":
        return False
    if mark["firm"] is not None:  # A Japanese quotation may go on to say who spoke.
        return not (text[following - 1] in "」』" and text[following] in "とっ")
    if not mark["gap"]:
        return _runs_together(text, start, mark)
    marks, closers = text[at : mark.start("closers")], mark["closers"]
    upcoming = _next_word(text, mark)[0]
    if closers and upcoming[:1].islower():
        return text[start].islower() and closers in ")]" and marks == "."
    if marks == ".":
        return bool(closers.strip(")]")) or _full_stop_ends(text, start, mark)
    if not marks.strip(". …"):
        if marks.startswith(". ...") and not closers:
            return upcoming[:1].isupper()
        return upcoming.istitle() and upcoming != "I" and text[at - 1].isalnum()
    if text[at - 1] in "([" or text[following] in "—–":
        return False
    if closers:
        return not _SPEAKER.match(text, following, mark.endpos)
    return not upcoming[:1].islower() or text[start].islower()


def _last_words(text: str, start: int, at: int) -> tuple[str, str]:
    """The word that ends at `at`, without what is joined to its front, and the word before it."""
    previous, word = ["", "", *text[max(start, at - 40) : at + 1].split()][-2:]
    word = word[:-1].lstrip(_OPENERS)
    return previous, word if word.isalnum() else _JOINED.sub("", word)


def _next_word(text: str, mark: re.Match[str]) -> tuple[str, bool]:
    """The word after `mark`, and whether it has a full stop of its own."""
    ahead = _NEXT_WORD.match(text, mark.end(), mark.endpos)
    return (ahead[1], bool(ahead[2])) if ahead else ("", False)


def _full_stop_ends(text: str, start: int, mark: re.Match[str]) -> bool:
    """Whether a single full stop, with a space after it, ends the sentence."""
    (at, following), end = mark.span(), mark.endpos
    if at - start < 12 and _ITEM_NUMBER.fullmatch(text, start, at):
        return False
    previous, word = _last_words(text, start, at)
    upcoming, dotted = _next_word(text, mark)
    key, next_key = word.lower(), upcoming.lower()
    capital = upcoming[:1].isupper()
    opens = capital and next_key in known.OPENERS and not (dotted and len(upcoming) < 3)
    measure = previous[-1:].isdigit() or previous.endswith("°")

    if key in known.LEADING:
        return key == "см" and measure and capital  # Both "see" and "centimetres".
    if key in known.TITLES and (word.istitle() or not upcoming.istitle()):
        return opens and key in ("st", "dr", "ft", "sr")
    if key in known.NUMBERED and (_LABEL.match(text, following, end) or next_key in ("no", "nos")):
        return opens or (key in ("min", "sec") and measure and upcoming[:1].isalnum())
    if key == "etc":
        return capital and text[following] not in "(["
    if len(word) == 1 and word.isalpha():
        halved = (dotted and len(upcoming) == 1) or (len(previous) == 2 and previous[1] == ".")
        if halved or key in "jv":  # As in "z. B.", "т. е." and "J. R. Oak".
            return opens
        if (measure and not dotted) or (word.islower() and word < "а"):  # A unit or a symbol.
            return capital
    elif word.isdigit() and len(word) < 3:
        item = previous.endswith(";") or (word == "1" and _INTRODUCES.search(previous))
        ordinal = previous.lower() in known.BEFORE_ORDINAL or next_key in known.AFTER_ORDINAL
        return not (item or upcoming[:1].islower() or (ordinal and not opens))
    elif key not in known.TRAILING and not _DOTTED.fullmatch(word):
        if upcoming[:1].islower() and upcoming.islower() and upcoming.isalpha():
            # Without a capital, it takes text that has none or a word too long to be cut short.
            if text[start].islower():
                return key == word
            return len(word) > 6 and word.isalpha() and key == word
        # The name of a journal, as in "Plant Physiol. 12:34" or "Crit. Rev. Food".
        journal = (dotted and next_key in known.ABBREVIATIONS) or _VOLUME.match(
            text, following, end
        )
        return opens or not (journal and word.istitle() and next_key not in known.TITLES)

    # An initial, or an abbreviation that may close a sentence: a name after it would go on.
    if opens or not upcoming.istitle() or len(upcoming) < 4 or dotted or "." in word:
        return opens
    nearby = text[max(mark.pos, at - 2 * _REACH) : min(end, at + 2 * _REACH)]
    return upcoming.endswith(_NOT_NAMES) or next_key in nearby


def _runs_together(text: str, start: int, mark: re.Match[str]) -> bool:
    """Whether a mark with no space after it parts two sentences, not an address or a name."""
    at, following = mark.span()
    if "\u3040" <= text[following] <= "\u9fff":
        return "\u3040" <= text[at - 1] <= "\u9fff" and mark[0] in (".", "!", "?")
    ahead = _RUN_TOGETHER.match(text, following, mark.endpos)
    if not ahead or not ahead[1].istitle() or len(mark[0]) > 2 or mark[0] == "..":
        return False
    word = text[max(start, at - 40) : at + 1].split()[-1][:-1].lstrip(_OPENERS)
    if word.lower() in known.ABBREVIATIONS or len(word) < 2:
        return False
    if len(ahead[1]) > 1 and ahead[1].lower() in known.OPENERS:
        return not any(sign in word for sign in "/@\\")
    return len(word) > 2 and word.isalpha() and word.islower()


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A long sentence whole, or in pieces if it cannot be one sentence."""
    sentence = text[start:end]
    spaced = sentence.count(" ") + sentence.count("\n") > len(sentence) // 40
    paused = sum(map(sentence.count, ",;:،")) > len(sentence) // _LONGEST_UNPUNCTUATED
    formed = not sentence[0].islower() and sentence.rstrip(_CLOSERS)[-1:] in _STOPS + ":"
    if spaced and (paused or formed) and len(sentence) <= _LONGEST:
        yield start, end
        return
    size = 100 if not spaced else 400 if paused else 200
    while end - start > size:
        # The last piece is never a stub.
        limit = min(start + size, end - size // 4)
        pauses = (pause.match(text, start + size // 3, limit) for pause in _PAUSES)
        cut = next((pause.end() for pause in pauses if pause), limit)
        yield start, start + len(text[start:cut].rstrip())
        visible = _VISIBLE.search(text, cut, end)
        assert visible  # The text does not end in white space.
        start = visible.start()
    yield start, end
