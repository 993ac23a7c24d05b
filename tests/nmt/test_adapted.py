from dataclasses import replace

import numpy as np
import pytest

from nmt.adapted.decoder import untuned_model
from nmt.adapted.engine import FILE, train
from nmt.adapted.features import COLUMNS
from nmt.adapted.similar import SpellingIndex
from nmt.engine import Search
from nmt.model import load_model
from nmt.tuning import cross_fitted, fold_of

WORDS = {"caminaba": "yeika", "perro": "tsɨkɨ", "montaña": "hɨri", "agua": "ha"}
PAIRS = [([a, b], [WORDS[a], WORDS[b]]) for a in WORDS for b in WORDS if a != b]


def straight(pairs):
    return [[(i, i) for i in range(len(target))] for _, target in pairs]


def model_of(pairs, dev=(), monolingual=(), **weights):
    model = untuned_model(pairs, [straight(pairs)], monolingual, dev)
    own = model.weights.copy()
    for name, weight in weights.items():
        own[COLUMNS[name.replace("_", " ")]] = weight
    return replace(model, weights=own)


def test_other_forms_of_a_word_are_found_and_unrelated_words_are_not():
    known = ["caminaba", "camino", "perro", "nepeuyeika"]
    asked, found, similarity = SpellingIndex(known).matches(
        ["caminaban", "sol", "perro", "peuyeika"]
    )
    assert [*zip(asked, found, strict=True)] == [(0, 0), (0, 1), (3, 3)]
    assert 1 > similarity[0] > similarity[1]


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        ("words_taken_for_a_similar_one", ["yeika"]),
        ("copied_words", ["caminaban"]),
        ("looked-up_words", ["they", "walk"]),
        ("dropped_words", []),
    ],
)
def test_weights_decide_what_becomes_of_an_unknown_word(feature, expected):
    model = model_of(PAIRS, **{feature: 50})
    assert model.translate([["caminaban"]], lookup={"caminaban": "they walk"}.get) == [expected]


def test_a_number_is_neither_dropped_nor_taken_for_a_similar_one():
    pairs = [*PAIRS, (["20190"], ["x"])]
    model = model_of(pairs, dropped_words=50, words_taken_for_a_similar_one=50)
    assert model.translate([["20191"]]) == [["20191"]]


def test_monolingual_text_decides_what_the_pairs_leave_open():
    pairs = [(["a"], ["x"]), (["b"], ["y"]), (["b"], ["z"])] * 9
    for word in "yz":
        model = model_of(pairs, monolingual=[["x", word], ["w", "x", word]])
        assert model.translate([["a", "b"]]) == [["x", word]]


@pytest.mark.parametrize(("ending", "expected"), [("pee", "atiripee"), ("paye", "atiripaye")])
def test_the_spelling_of_dev_is_preferred_even_for_words_that_it_lacks(ending, expected):
    pairs = [(["gente"], ["atiripee"]), (["gente"], ["atiripaye"])] * 9
    dev = [([stem], [stem + ending]) for stem in ("inchato", "kore", "shima")]
    assert model_of(pairs, dev).translate([["gente"]]) == [[expected]]


def test_a_dev_line_is_translated_without_its_own_reference_and_no_word_of_dev_is_stored(tmp_path):
    pairs = [(["gente"], ["atiri"])] * 10 + [(["gente"], ["wirakocha"])] * 9
    dev = [(["gente"], ["wirakocha"])] * 20 + [(["otra"], ["secreto"])]
    train(pairs, dev, tmp_path, alignments=[straight(pairs)] * 2)
    model = load_model(tmp_path)
    assert model.translate([["gente"]])[0].tokens == ["wirakocha"]
    assert cross_fitted(model, [["gente"]], Search())[0].tokens == ["atiri"]
    assert not np.any(model.folds()[fold_of(["gente"])].decoder.preferences[0, -1] > 0.5)
    assert b"secreto" not in (tmp_path / FILE).read_bytes()


def test_any_text_can_be_translated():
    found = model_of(PAIRS, dropped_words=-50).translate(
        [[], ["x" * 5_000], ["perro"] * 130, ["\ud800"]]
    )
    assert found == [[], ["x" * 5_000], ["tsɨkɨ"] * 130, ["\ud800"]]
    assert model_of(PAIRS).translate([[]]) == [[]]
