"""The ranking equals a plain greedy search that weighs every sentence at every step."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.active_learning import DECAY, LONGER, ORDER, OVERHEAD, OWN_OCCURRENCE, Coverage

TEXTS = st.lists(st.lists(st.sampled_from("abcde."), max_size=6), max_size=10)


def ngrams(line):
    spans = ((at, at + size) for size in range(1, ORDER + 1) for at in range(len(line) - size + 1))
    return [tuple(line[start:end]) for start, end in spans]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_each_choice_is_the_best_that_is_left(paired, text):
    seen, wanted = (Counter(n for line in each for n in ngrams(line)) for each in (paired, text))

    def gain(number):
        worth = sum(
            (wanted[n] - OWN_OCCURRENCE) * DECAY ** seen[n] * LONGER ** (len(n) - 1)
            for n in set(ngrams(text[number]))
        )
        return worth / (sum(map(str.isalpha, text[number])) + OVERHEAD)

    coverage, left = Coverage(paired, text), {n for n, line in enumerate(text) if set(line) - {"."}}
    for ranked in coverage.ranking():
        assert gain(ranked.line) == pytest.approx(max(map(gain, left)))
        line = text[ranked.line]
        assert set(ranked.new_words) == {word for word in line if not seen[word,]} - {"."}
        left.remove(ranked.line)
        coverage.add(ranked.line)
        seen.update(set(ngrams(line)))
    assert not left
