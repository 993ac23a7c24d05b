from collections import Counter

import pytest

from corpus.sample.notation import linked_pair
from corpus.sample.pairs import extended_pairs, written_pairs
from corpus.tokenise import tokeniser

CORPUS = extended_pairs(3000)


def test_glosses_become_links():
    pair = linked_pair("He got up to go to bed .", "彼=he は 起き=got+up 床=bed へ=to#2 。")
    assert pair.japanese == ["彼", "は", "起き", "床", "へ", "。"]
    assert pair.links == [(0, 0), (1, 2), (2, 2), (5, 4), (6, 3), (7, 5)]


@pytest.mark.parametrize("glossed", ["犬=dog", "その=the", "猫=cat#1"])
def test_a_gloss_must_name_one_word(glossed):
    with pytest.raises(ValueError, match="exactly one word"):
        linked_pair("the cat saw the bird", glossed)


def test_written_pairs_are_many_and_of_all_lengths():
    lengths = [len(pair.english) for pair in written_pairs()]
    assert len(lengths) >= 300
    assert (min(lengths), max(lengths)) == (3, 30)


def test_both_sides_are_cut_as_the_tokenisers_cut_them():
    english, japanese = tokeniser("en"), tokeniser("ja")
    for pair in CORPUS[:600] + written_pairs():
        assert english.split(" ".join(pair.english)) == pair.english
        assert japanese.split("".join(pair.japanese)) == pair.japanese


def test_most_words_of_every_sentence_are_linked():
    for english, japanese, links in CORPUS:
        assert all(0 <= i < len(english) and 0 <= j < len(japanese) for i, j in links)
        words = {i for i, word in enumerate(english) if word.isalnum() and word.lower() != "the"}
        assert len(words & {i for i, _ in links}) >= len(words) / 2, english


def test_generated_links_join_translations():
    known = {"teacher": "先生", "bread": "パン", "Kyoto": "京都", "yesterday": "昨日"}
    found = {
        (english[i], japanese[j])
        for english, japanese, links in CORPUS
        for i, j in links
        if english[i] in known
    }
    assert found == set(known.items())


def test_the_corpus_holds_the_written_pairs_and_no_sentence_twice():
    english = {tuple(pair.english) for pair in CORPUS}
    assert len(english) == len({tuple(pair.japanese) for pair in CORPUS}) == 3000
    assert english >= {tuple(pair.english) for pair in written_pairs()}


def test_lengths_fill_several_buckets():
    buckets = Counter(len(pair.english) // 10 for pair in CORPUS)
    assert all(buckets[tens] >= 50 for tens in range(4))


def test_the_seed_decides_the_corpus():
    assert extended_pairs(400, seed=2) == extended_pairs(400, seed=2) != extended_pairs(400, seed=3)
    assert len(extended_pairs(7)) == 7
