import math

import pytest

from eval.agreement import agreement, combined, totals
from eval.significance import SignTest


def test_kappa_on_the_sentences_that_both_judged():
    pairs = [(1, 1)] * 20 + [(1, -1)] * 5 + [(-1, 1)] * 10 + [(-1, -1)] * 15
    first, second = (dict(enumerate(side)) for side in zip(*pairs, strict=True))
    assert agreement(first, second | {99: 0}) == pytest.approx((50, 0.7, 0.4))


def test_kappa_is_undefined_without_variety_or_overlap():
    assert math.isnan(agreement({1: 1}, {1: 1}).kappa)
    assert agreement({1: 1}, {2: 1}).sentences == 0


def test_judges_together_count_each_sentence_once():
    together = combined([{1: 1, 2: 1, 3: -1, 4: 0}, {1: 1, 2: -1, 3: 0}])
    assert totals(together) == SignTest(better=1, worse=1, equal=2)
