"""Damaged copies of the samples. $SDS_MUTATIONS sets how many of each are tried."""

import os
import random

import corpus_samples as samples
import pytest

COUNT = int(os.environ.get("SDS_MUTATIONS", "60"))
MEMBERS = {"a/bridge.story": samples.CNN, "a/" + "long" * 30 + ".csv": samples.CSV}
FILES = samples.FILES | {f"a{suffix}": pack(MEMBERS) for suffix, pack in samples.PACKERS.items()}
PIECES = [
    *(bytes([byte]) for byte in b"<>&\"',;[]{}\\\0\r\n\xff"),
    *(b"null", b"&#0;", b"&x;", b"<?x?>", b"<!--", b"\\ud800", b"\xff\xfe", b"9" * 5000),
]


def mutated(data, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        # Half of the cuts fall at markup, so that many copies are still well-formed.
        start = chance.randrange(len(data.rstrip(b"\0")) + 1)
        end = start + chance.choice([0, 1, 1, 4, 40, len(data)])
        if chance.random() < 0.5:
            mark = chance.choice([b"<", b'"', b"\n"])
            start = max(0, data.find(mark, start))
            end = max(start, data.find(mark, start + chance.choice([1, 30])))
        other = chance.randrange(len(data) + 1)
        noise = chance.randbytes(min(end - start, 4))
        piece = chance.choice([b"", noise, chance.choice(PIECES), data[other : other + 40]])
        data = data[:start] + piece + data[end:]
    return data


@pytest.mark.parametrize("name", FILES)
def test_the_outcome_is_a_document_or_a_refusal(tmp_path, name):
    chance = random.Random(name)
    for _ in range(COUNT):
        options = {"patent_claims": chance.random() < 0.5, "patent_summary": chance.random() < 0.5}
        found = samples.saved(tmp_path, name, mutated(FILES[name], chance), **options)
        assert found
        for outcome in found:
            if isinstance(outcome, str):
                assert outcome.startswith(str(tmp_path / name))
            else:
                assert all(outcome.text[s.start : s.end] == s.text for s in outcome.sentences)
                "".join([outcome.id, outcome.title, outcome.text, *outcome.abstract]).encode()
