import numpy as np

from nmt.tuning import Pool, fit_weights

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
