from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sdslib.text.acronyms import common_subsequence, find_acronyms
from sdslib.text.synonyms import synonyms, wordnet_folder


@pytest.mark.parametrize(
    ("word", "synonym"),
    [("car", "automobile"), ("cars", "automobile"), ("bought", "purchase"), ("larger", "big")],
)
def test_inflected_words_find_their_synonyms(word, synonym):
    assert synonym in synonyms(word)


def test_a_word_is_not_its_own_synonym():
    assert not {"car", "cars"} & set(synonyms("cars"))


def test_the_search_agrees_with_a_scan_of_all_synsets():
    wanted = {word: set() for word in ("aah", "zyrian", "bank", "galore", "quickly", "method")}
    for word_class in ("noun", "verb", "adj", "adv"):
        for line in (wordnet_folder() / f"data.{word_class}").read_text().lower().splitlines():
            if not line.startswith(" "):
                fields = line.split(" | ")[0].split()
                names = {name.split("(")[0] for name in fields[4::2][: int(fields[3], 16)]}
                for word in names & wanted.keys():
                    wanted[word] |= {name for name in names if name.isalnum()} - {word}
    assert {word: set(synonyms(word)) for word in wanted} == wanted


@given(st.text(max_size=12))
def test_any_text_can_be_looked_up(word):
    assert word not in synonyms(word)


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        ("We use HMM (Hidden Markov Models) here.", {"HMM": "Hidden Markov Models"}),
        ("A part-of-speech (POS) tagger.", {"POS": "part of speech"}),
        ("Ask the Bureau of Inland Canals, or BIC.", {"BIC": "Bureau of Inland Canals"}),
        ("Tall trees and tree adjoining grammars (TAGs).", {"TAG": "tree adjoining grammars"}),
        ("See FIG. 2 for the DNA results.", {}),
        ("Natural language work is far from what they all call NLP.", {}),
    ],
)
def test_acronyms_need_a_definition_nearby(sentence, found):
    assert find_acronyms([sentence]) == found


@given(st.text("ABC", max_size=5), st.lists(st.sampled_from("ABC"), max_size=8))
def test_the_subsequence_is_a_longest_one(letters, initials):
    def subsequences(items):
        return {part for size in range(len(items) + 1) for part in combinations(items, size)}

    places = common_subsequence(letters, initials)
    assert places == sorted(set(places))
    assert tuple(initials[place] for place in places) in subsequences(letters)
    assert len(places) == max(map(len, subsequences(letters) & subsequences(initials)))
