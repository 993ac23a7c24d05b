"""The shipped rule sets for spaCy's English trees."""

import pytest

from reorder.engine.reorderer import Reorderer
from reorder.engine.search import MatchContext
from reorder.examples import run_examples
from reorder.language.checks import check_rules
from reorder.language.loader import load_rules


@pytest.mark.parametrize("name", ["head-final", "xu-2009", "en-ja"])
def test_their_examples_hold_and_their_labels_exist(name):
    rules = load_rules(name)
    assert rules.examples
    assert [v.actual for v in run_examples(rules)] == [e.expected for e in rules.examples]
    assert check_rules(rules) == []


@pytest.mark.parametrize(
    ("name", "tree", "text"),
    [
        (
            "xu-2009",
            "Tea/NN/4/nsubj is/VBZ/4/cop not/RB/4/neg cheap/JJ/0/root if/IN/7/mark "
            "it/PRP/7/nsubj rains/VBZ/4/advcl",
            "if it rains Tea cheap not is",
        ),
        (
            "xu-2009",
            "We/PRP/2/nsubj mend/VBP/0/root nets/NNS/2/dobj and/CC/2/cc "
            "sell/VBP/2/conj fish/NN/5/dobj",
            "We nets mend and fish sell",
        ),
        (
            "head-final",
            "Nets/NNS/3/nsubjpass were/VBD/3/auxpass sold/VBN/0/root to/IN/3/prep us/PRP/4/pobj "
            "at/IN/3/prep dawn/NN/6/pobj ././3/punct",
            "Nets _va0 dawn at us to sold were .",
        ),
        (
            "head-final",
            "Say/VB/0/root “/``/1/punct no/UH/1/intj ”/''/1/punct !/./1/punct",
            "“ no ” Say !",
        ),
    ],
)
def test_known_orders(tree_of, name, tree, text):
    assert Reorderer(load_rules(name)).apply(tree_of(tree)).text == text


@pytest.mark.parametrize("relation", ["compound", "prep", "advcl", "relcl", "punct"])
def test_a_very_flat_tree_costs_a_few_looks_for_each_pair_of_words(tree_of, monkeypatch, relation):
    looks, reorderer = [], Reorderer(load_rules("en-ja"))
    monkeypatch.setattr(MatchContext, "spend", lambda _, count: looks.append(count))

    def cost(side):
        looks.clear()
        half = f"row/VB/{side + 1}/{relation} " * side
        sentence = reorderer.apply(tree_of(f"{half} row/VB/0/root {half}"))
        assert sorted(sentence.order) == list(range(2 * side + 1))
        return sum(looks)

    small, large = cost(100), cost(200)
    assert 0 < large <= 4.1 * small  # twice the words, and at most the square of that
    assert large <= 3 * 401**2
