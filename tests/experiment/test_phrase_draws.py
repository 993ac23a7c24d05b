from itertools import product

import pytest

from corpus.token import Token
from experiment.config import Experiment
from experiment.grid import plan_grid
from experiment.settings import validated
from experiment.stages.phrase_draws import draw_translations
from lexicon.entries import Entry, Origin
from lexicon.lexicon import Lexicon
from nmt.phrase_based.training import untuned_model
from runtime.cache import Cache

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


def test_a_treebank_needs_no_parser_even_if_dev_has_no_trees(tmp_path):
    def write(name, lines):
        (tmp_path / name).write_text("\n".join(lines) + "\n")
        return tmp_path / name

    def tree(subject, thing):
        words = [
            (subject, "NOUN", 2, "nsubj"),
            ("sees", "VERB", 0, "root"),
            (thing, "NOUN", 2, "obj"),
        ]
        rows = (
            f"{n}\t{w}\t{w}\t{t}\t_\t_\t{h}\t{r}\t_\t_\n" for n, (w, t, h, r) in enumerate(words, 1)
        )
        return "".join(rows)

    pairs = [(a, b) for a, b in product("abcdef", repeat=2) if a != b]
    data = {
        "source_language": "und",
        "train": {
            "source": write("train.x", (f"{a}x {b}x miru" for a, b in pairs)),
            "target": write("train.conllu", (tree(*pair) for pair in pairs)),
        },
        "dev": {"source": write("dev.x", ["ax ax miru"]), "target": write("dev.en", ["a sees a"])},
        "test": {
            "source": write("test.x", ["bx bx miru"]),
            "target": write("test.en", ["b sees b"]),
        },
    }
    settings = {"data": data, "pairs": 27, "rules": "sov-ud", "systems": "reorder-plus"}
    [plan] = plan_grid(Cache(), validated(settings, Experiment))
    pseudo = plan.pipeline.phrase_draws(plan.pipeline.lexicon())
    best = (pseudo.draws / "0").read_text().splitlines()
    assert best == [f"{a}x {b}x miru" for a, b in pairs[27:]]
