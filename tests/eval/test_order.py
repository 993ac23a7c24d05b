from itertools import combinations
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eval.order import fuzzy_reordering_score, kendall_tau, mean_score, word_places


def test_a_place_is_the_mean_of_the_links():
    assert word_places([(0, 1), (0, 4), (2, 0)], 3) == [2.5, None, 0]


@given(st.lists(st.none() | st.integers(0, 5), max_size=12), st.randoms())
def test_tau_is_the_mean_sign_of_the_untied_pairs(places, random):
    order = random.sample(range(len(places)), len(places))
    linked = [places[word] for word in order if places[word] is not None]
    signs = [1 if a < b else -1 for a, b in combinations(linked, 2) if a != b]
    assert kendall_tau(order, places) == (pytest.approx(fmean(signs)) if signs else None)


@pytest.mark.parametrize(
    ("places", "score"),
    [([0, 3, 3, None, 9], 1), ([2, 1, 0], 0), ([2, 3, 0, 1], 2 / 3), ([4, 4, None], None)],
)
def test_the_fuzzy_score_counts_breaks_between_chunks(places, score):
    assert fuzzy_reordering_score(range(len(places)), places) == score


def test_sentences_without_a_score_are_left_out_of_the_mean():
    assert (mean_score([1, None, 0]), mean_score([None])) == (0.5, None)
