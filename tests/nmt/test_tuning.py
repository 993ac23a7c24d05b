import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nmt import criterion, overlap
from nmt.overlap import Texts
from nmt.tuning import Pool, fit_weights, objective

FEATURES = np.array([[1.0, 0.0], [0.0, 1.0]])


def test_weights_prefer_the_right_stems_where_no_word_matches():
    """BLEU is 0 for both candidates, so it alone would leave the weights as they are."""
    pool = Pool([["tekamarupi", "nesiwaketa"]])
    pool.add([([["olo", "ubu"], ["tekamaru", "nesiwake"]], FEATURES)])
    first, second = fit_weights(np.array([0.5, 0.0]), pool.candidates())
    assert second > first


def test_a_candidate_that_is_drawn_again_counts_once():
    pool = Pool([["a"], ["b"]])
    pool.add([([["a"], ["a"]], FEATURES[[0, 0]]), ([["a"]], FEATURES[:1])])
    pool.add([([["a"], ["a"]], FEATURES), ([["b"]], FEATURES[1:])])
    owners, features, counts = pool.candidates()
    assert (owners.tolist(), features[:, 0].tolist()) == ([0, 0, 1, 1], [1, 0, 1, 0])
    assert counts[:, 2].tolist() == [1, 1, 0, 1]  # matching words
    assert pool.candidates().of(np.array([False, True])).counts[:, 2].tolist() == [0, 1]


LINES = st.lists(st.sampled_from(["a", "b", "ab", "aab", "c"]), max_size=9)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(LINES, min_size=1, max_size=3), LINES, LINES)
def test_counts_for_many_candidates_are_the_criterions_averaged_over_references(found, one, other):
    wanted = Texts.of([[other], [one, other]])
    counts = overlap.count(Texts.of([[one], found]), wanted, np.array([1, 0.25, 0.75]))
    apart = [criterion.count(found, [each] * len(found)) for each in (one, other)]
    assert counts[0] == pytest.approx(criterion.count([one], [other])[0])
    matches = [*range(2, 6), *range(12, counts.shape[1], 3)]
    assert counts[1:, matches] == pytest.approx((0.25 * apart[0] + 0.75 * apart[1])[:, matches])


def test_padding_that_would_raise_chrf_is_not_chosen():
    reference = [f"word{n}" for n in range(10)]
    fitting, padded = (
        ["other"] * 4 + reference[:6],
        ["other"] * 9 + reference[:6] + reference[:6:-1],
    )
    counts = criterion.count([fitting, padded], [reference] * 2)
    assert np.diff(criterion.parts(counts)[1]) > 0
    assert np.diff(objective(counts)) < np.diff(criterion.score(counts)) - 10
