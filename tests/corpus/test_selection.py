import math
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from corpus.ngrams import FIRST_WORD, NgramModel, encode
from corpus.selection import select
from corpus.tokenise import tokeniser

VOCABULARY = {word: number for number, word in enumerate("abc", FIRST_WORD)}
SENTENCES = st.lists(st.lists(st.sampled_from("abcx"), max_size=6), min_size=1, max_size=6)


def plain_cross_entropy(text, sentence, order):
    """Witten-Bell as the textbook has it."""

    def grams(words):
        padded = ["|", *words, "|"]
        return [tuple(padded[max(0, end - order) : end]) for end in range(2, len(padded) + 1)]

    counts = Counter(gram[n:] for words in text for gram in grams(words) for n in range(len(gram)))

    def probability(gram):
        if not gram:
            return 1 / 5
        following = [n for other, n in counts.items() if other[:-1] == gram[:-1]]
        lower = probability(gram[1:])
        kinds = len(following)
        return (counts[gram] + kinds * lower) / (sum(following) + kinds) if kinds else lower

    return -sum(math.log2(probability(gram)) for gram in grams(sentence)) / (len(sentence) + 1)


@given(SENTENCES, SENTENCES, st.integers(1, 3))
def test_the_model_equals_the_textbooks(text, scored, order):
    model = NgramModel(encode(text, VOCABULARY), 3, order=order)
    expected = [plain_cross_entropy(text, sentence, order) for sentence in scored]
    assert model.cross_entropy(encode(scored, VOCABULARY)).tolist() == pytest.approx(expected)


def lines(words, count, seed):
    random = Random(seed)
    return [" ".join(random.choices(words.split(), k=random.randint(6, 12))) for _ in range(count)]


def test_planted_lines_come_first_and_only_once():
    farm, city = "the a goat hay barn milk eats in", "the a bus street shop stops in at"
    planted = lines(farm, 50, 1)
    pool = [*lines(city, 5000, 2), "", *planted, *planted]
    found = select(lines(farm, 300, 3), lambda: pool, tokeniser("en"), keep=50)
    assert {each.text for each in found.kept} == set(planted)
    assert all(pool[each.line - 1] == each.text for each in found.kept)
    scores = [each.score for each in found.kept + found.just_missed]
    assert scores == sorted(scores)
    assert sum(found.histogram.values()) == 5100


@pytest.mark.parametrize("pool", [[], ["a goat"]])
def test_a_pool_smaller_than_wanted_is_kept_whole(pool):
    found = select(["a goat", "a goat"], lambda: pool, tokeniser("en"), keep=5)
    assert [each.text for each in found.kept] == pool


def test_a_sample_with_nothing_to_learn_from_is_refused():
    with pytest.raises(InputError, match="too small"):
        select(["one goat"], lambda: ["hay"], tokeniser("en"), keep=1)
