from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from nmt.neural import shortlist
from nmt.neural.association import associate
from nmt.neural.batches import NumberedPairs, NumberedSentences
from nmt.neural.preparation import acquainted, design_model, number_pairs
from nmt.neural.vocabulary import END, UNKNOWN, learn_subwords, learn_words, restore_vocabulary
from nmt.settings import Settings
from nmt.stream import Source, fixed, joined, mix


def test_weights_repeat_and_resample_and_tags_lead():
    synthetic = [([f"s{n}"], [f"t{n}"]) for n in range(1_000)]
    examples = mix(Source(fixed([(["a"], ["b"])]), 5), Source(fixed(synthetic), 0.5, "<tag>"))
    first, again, second = (list(examples(1, epoch)) for epoch in (0, 0, 1))
    assert first[:5] == [(["a"], ["b"])] * 5
    assert {source[0] for source, _ in first[5:]} == {"<tag>"}
    assert 450 < len(first) < 560
    assert first == again != second
    with pytest.raises(InputError, match="weight"):
        Source(fixed([]), -1)


@given(st.lists(st.tuples(st.integers(1, 30), st.integers(1, 30)), min_size=1), st.integers(1, 99))
def test_batches_hold_each_pair_once_and_unchanged(lengths, tokens):
    sides = [[[row + 2] * pair[side] for row, pair in enumerate(lengths)] for side in (0, 1)]
    bitext = NumberedPairs(*map(NumberedSentences, sides))
    batches = bitext.batches(tokens, np.random.default_rng(0))
    assert sorted(np.concatenate(batches)) == list(range(len(lengths)))
    for rows in batches:
        for side, (numbers, real) in zip(sides, bitext.padded(rows, "cpu"), strict=True):
            assert numbers[real].tolist() == [number for row in rows for number in side[row]]
            assert not numbers[~real].any()


def test_batches_of_a_large_corpus_are_full_and_nearly_free_of_padding():
    random = np.random.default_rng(0)
    targets = random.integers(5, 20, 20_000)
    sources = targets + random.integers(0, 6, len(targets))
    bitext = NumberedPairs(
        *(NumberedSentences([2] * n for n in side) for side in (sources, targets))
    )
    batches = bitext.batches(500, random)
    assert targets.sum() / len(batches) == pytest.approx(500, rel=0.1)
    for side in (sources, targets):
        assert sum(side[rows].max() * len(rows) for rows in batches) < 1.03 * side.sum()


def test_rare_words_are_unknown_if_they_hardly_occur():
    words = learn_words(Counter(cat=9, dog=200, yak=1, **{"<unk>": 5}), 100, drop_rare=True)
    assert words.encode(["dog", "cat", "yak", "<unk>"]) == [2, 3, UNKNOWN, UNKNOWN]
    assert words.decode([3, UNKNOWN]) == [("cat", 1), (None, 1)]
    assert learn_words(Counter(cat=2, yak=1), 100, drop_rare=True).stored == ["cat", "yak"]
    assert learn_words(Counter(cat=2, dog=3), 3, drop_rare=False).stored == ["dog"]


def test_subwords_spell_unseen_words_and_survive_storage():
    seen = ["evler", "evde", "kitaplar", "kitapta", "ئۆيلەر", "ｆｕｌｌ", "</s>", "a\tb"]
    subwords = restore_vocabulary(learn_subwords(Counter(seen * 3), 40).stored)
    sentence = ["evlerde", "ئۆي", "ｆｕｌｌ", "</s>"]
    numbers = subwords.encode(sentence)
    words, widths = zip(*subwords.decode(numbers), strict=True)
    assert list(words) == sentence
    assert sum(widths) == len(numbers) > len(sentence)
    assert [word for word, _ in subwords.decode(subwords.encode(["ev雪", "ev"]))] == [None, "ev"]


def test_a_source_word_suggests_its_translation_first(monkeypatch):
    monkeypatch.setattr(shortlist, "COMMON", 2)
    sources = np.random.default_rng(0).integers(2, 50, (500, 4))
    bitext = NumberedPairs(
        NumberedSentences(sources), NumberedSentences([5, *(row + 100), END] for row in sources)
    )
    common, suggestions = shortlist.learn_shortlist(associate(bitext, 51, 150))
    assert common.tolist() == [END, 5]
    assert suggestions[2:, 0].tolist() == [*range(102, 150), END]
    assert UNKNOWN in suggestions[UNKNOWN]


def test_a_model_guesses_word_for_word_before_it_is_trained(mirror):
    pairs = mirror(300)
    model, _ = design_model(pairs, Settings(), seed=1)
    model = acquainted(model, number_pairs(pairs, model, longest=9))
    words = [[f"t{n}"] for n in range(12)]
    guesses = [model.score([([f"s{n}"], each) for each in words]).argmax() for n in range(12)]
    assert guesses == list(range(12))


def test_joined_pairs_stay_parallel_and_lose_nothing():
    pairs = [([f"s{n}", "."], [f"t{n}"]) for n in range(400)]
    found = list(joined(fixed(pairs), [10])(1, 0))
    assert Counter(len(source) for source, _ in found) == {2: 200, 10: 40}
    assert all([w.replace("s", "t") for w in source[::2]] == target for source, target in found)
    assert {word for _, target in found for word in target} == {word for _, [word] in pairs}
    assert found != list(joined(fixed(pairs), [10])(1, 1))


def test_subwords_follow_the_given_morphs_in_new_words_too():
    stems, endings = ["ev", "kitap", "okul", "gemi"], ["lerde", "den", "im"]
    cuts = {stem + ending: [stem, ending] for stem in stems for ending in endings}
    del cuts["okulden"]
    subwords = learn_subwords(Counter(dict.fromkeys(cuts, 9)), 100, cuts)
    for word, morphs in ("evden", ["ev", "den"]), ("okulden", ["okul", "den"]):
        assert [subwords.decode([n])[0][0] for n in subwords.encode([word])] == morphs
