"""Each case stands for a fault that users report in other summarizers."""

import json
from pathlib import Path

import pytest
from commands import sds

INPUTS = Path(__file__).parent / "inputs"
CASES = json.loads((INPUTS / "cases.json").read_text(encoding="utf-8"))
KNOWN = {"file", "args", "why", "exit", "stderr_any", "sentences_include", "never"}
KNOWN |= {"count", "min_count", "max_words", "no_duplicates", "same_as"}


def run(file, arguments):
    return sds("summarize", INPUTS / file, *arguments, "--format", "json")


def sentences_of(result):
    (row,) = result.rows
    return [" ".join(sentence["text"].split()) for sentence in row["sentences"]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join([case["file"], *case["args"]]))
def test_case(case):
    assert case.keys() <= KNOWN
    result = run(case["file"], case["args"])
    assert result.status == case.get("exit", 0), result.err
    if result.status:
        assert result.is_refusal(case["file"])
        assert any(words in result.err.lower() for words in case["stderr_any"])
        return
    sentences = sentences_of(result)
    assert set(case.get("sentences_include", [])) <= set(sentences)
    assert not [never for never in case.get("never", []) if any(never in s for s in sentences)]
    assert len(sentences) == len(set(sentences)) == case.get("count", len(sentences))
    assert len(sentences) >= case.get("min_count", 1)
    assert len(" ".join(sentences).split()) <= case.get("max_words", float("inf"))
    if "same_as" in case:
        assert sentences == sentences_of(run(case["same_as"], case["args"]))
