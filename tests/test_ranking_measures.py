import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from sdslib.measures.ranking import RECALL_LEVELS, ranking_quality, ranks

documents = st.lists(
    st.lists(st.tuples(st.booleans(), st.integers(0, 3)), max_size=12).map(
        lambda sentences: [*sentences, (True, 1)]
    ),
    min_size=1,
    max_size=5,
)


@given(documents, st.integers(0, 9))
def test_every_measure_agrees_with_its_definition(corpus, seed):
    relevant, scores = map(np.array, zip(*sum(corpus, []), strict=True))
    offsets = np.cumsum([0, *map(len, corpus)])
    quality = ranking_quality(relevant, scores, offsets, 0.3, seed)
    places = ranks(scores, offsets, seed)
    for d in range(len(corpus)):
        y, score, place = (v[offsets[d] : offsets[d + 1]] for v in (relevant, scores, places))
        assert sorted(place) == list(range(len(y)))
        assert (np.diff(score[place.argsort()]) <= 0).all()
        assert quality.average_precision[d] == pytest.approx(average_precision_score(y, -place))
        pairs = [bad >= good for good in score[y] for bad in score[~y]]
        assert quality.rloss[d] == pytest.approx(np.mean(pairs) if pairs else 0)
        tops = [y[place < size] for size in range(1, len(y) + 1)]
        for level, precision in zip(RECALL_LEVELS, quality.curve[d], strict=True):
            reaching = [top.mean() for top in tops if top.sum() / y.sum() >= level]
            assert precision == pytest.approx(max(reaching))
        summary = tops[max(round(0.3 * len(y)), 1) - 1]
        assert quality.precision[d] == pytest.approx(summary.mean())
        assert quality.recall[d] == pytest.approx(summary.sum() / y.sum())


def test_ties_fall_by_the_seed_and_not_in_document_order():
    first_is_relevant, offsets = np.arange(5000) % 10 == 0, np.arange(0, 5001, 10)
    quality = ranking_quality(first_is_relevant, np.zeros(5000), offsets)
    assert quality.precision.mean() == pytest.approx(0.1, abs=0.04)
    assert (quality.rloss == 1).all()
    one, same, other = (ranks(np.zeros(5000), offsets, seed) for seed in (1, 1, 2))
    assert (one == same).all() and (one != other).any()


def test_rounding_error_is_a_tie():
    assert ranking_quality([True, False], [0.1 + 0.2, 0.3], [0, 2]).rloss == [1]


@pytest.mark.parametrize(
    ("relevant", "scores", "cause"),
    [([0, 0], [1, 2], "no relevant"), ([1], [1, 2], "one label"), ([1, 0], [1, np.nan], "numbers")],
)
def test_undefined_cases_are_refused(relevant, scores, cause):
    with pytest.raises(ValueError, match=cause):
        ranking_quality(relevant, scores, [0, 2])
