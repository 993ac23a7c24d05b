from itertools import product

import pytest

from corpus.token import Token
from experiment.stages.phrase_draws import draw_translations
from lexicon.entries import Entry, Origin
from lexicon.lexicon import Lexicon
from nmt.phrase_based.training import untuned_model

NOUNS = {"dog": "inu", "cat": "neko", "bird": "tori"}


@pytest.fixture(scope="module")
def model():
    pairs = [
        ([a, "_va0", b, "sees"], [NOUNS[a], "ga", NOUNS[b], "wo", "miru"])
        for a, b in product(NOUNS, repeat=2)
    ]
    return untuned_model(pairs, [[(0, 0), (1, 1), (2, 2), (3, 3), (3, 4)]] * len(pairs))


def best(model, subject, entries=()):
    tokens = [subject, Token("_va0"), Token("cat"), Token("sees")]
    [draws] = draw_translations(model, Lexicon(entries), [tokens], 3, seed=1)
    assert len(draws) == 3
    return " ".join(draws[0])


def test_known_words_are_the_models(model):
    dictionary = [Entry("dog", "ken", Origin.DICTIONARY)]
    assert best(model, Token("Dog"), dictionary) == "inu ga neko wo miru"


def test_edits_overrule_the_model_even_with_nothing(model):
    edits = [Entry("dog", "wanko", Origin.EDIT), Entry("_va0", "", Origin.EDIT)]
    assert sorted(best(model, Token("dog"), edits).split()) == ["miru", "neko", "wanko", "wo"]


def test_the_lexicon_fills_gaps_by_lemma_and_names_are_copied(model):
    dictionary = [Entry("horse", "uma", Origin.DICTIONARY)]
    assert "uma" in best(model, Token("horses", lemma="horse"), dictionary).split()
    assert "<unk>" in best(model, Token("yak", tag="NN")).split()
    assert "lena" in best(model, Token("Lena", tag="NNP")).split()
