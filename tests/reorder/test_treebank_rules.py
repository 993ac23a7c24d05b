"""The rule sets for Penn, German and UD trees. Their `expect` lines run with all other sets'."""

import os
from pathlib import Path

import pytest

from reorder.engine.reorderer import Reorderer
from reorder.formats.bracketed import parse_bracketed
from reorder.formats.files import read_trees
from reorder.language.loader import load_rules
from reorder.tree import Word, dependency_tree

TREEBANKS = sorted(Path(os.environ.get("REORDERLAB_DATA", "absent"), "trees").glob("*"))


def reordered(rules, tree):
    return Reorderer(load_rules(rules, trees=[tree])).apply(tree).text


def ud_tree(text):
    """Each word is form/part of speech/head/relation, and heads count from 1."""
    rows = [word.split("/") for word in text.split()]
    words = [Word(form, form, pos=pos) for form, pos, _, _ in rows]
    return dependency_tree(words, [int(row[2]) - 1 for row in rows], [row[3] for row in rows])


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "We/PRON/4/nsubj can/AUX/4/aux not/PART/4/advmod sell/VERB/0/root boats/NOUN/4/obj "
            "in/ADP/7/case May/PROPN/4/obl ./PUNCT/4/punct",
            "We May in boats sell not can .",
        ),
        (
            "We/PRON/2/nsubj left/VERB/0/root ,/PUNCT/6/punct because/SCONJ/6/mark "
            "it/PRON/6/nsubj rained/VERB/2/advcl",
            "We it rained because , left",
        ),
        (
            "It/PRON/4/nsubj is/AUX/4/cop old/ADJ/4/amod rope/NOUN/0/root from/ADP/6/case "
            "boats/NOUN/4/nmod and/CCONJ/8/cc mills/NOUN/6/conj",
            "It boats and mills from old rope is",
        ),
        (
            "Vendo/VERB/0/root barcos/NOUN/1/obj viejos/ADJ/2/amod que/PRON/5/nsubj "
            "flotan/VERB/2/acl:relcl",
            "que flotan viejos barcos Vendo",
        ),
    ],
)
def test_sov_ud(words, expected):
    assert reordered("sov-ud", ud_tree(words)) == expected


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (
            "(S (NP (PRP We)) (VP (VBD left) (SBAR (IN as) (S (NP (NNP Tom)) (VP (VBD sold) "
            "(NP (NNS oars) (CC and) (NNS ropes)))))) (. .))",
            "We _va0 Tom _va1 oars and ropes _va2 sold as left .",
        ),
        (
            "(S (NP-SBJ (PRP It)) (VP (VBD sank) (NP-TMP (NN today))))",
            "It _va0 today sank",
        ),
        ("(S (NP (PRP It)) (VP (VBZ is) (NP (DT a) (NN boat))))", "It _va0 boat is"),
        (
            "(NP (NP (NN mill)) (PP (IN by) (NP (PRP us))) "
            "(-LRB- -LRB-) (ADJP (JJ old)) (-RRB- -RRB-))",
            "us by mill ( old )",
        ),
    ],
)
def test_head_final_on_penn_trees(tree, expected):
    assert reordered("head-final", next(parse_bracketed([tree]))) == expected


@pytest.mark.parametrize("file", TREEBANKS, ids=lambda file: file.name)
def test_real_treebanks_get_their_rules_and_lose_no_word(file):
    rules = {".ptb": "head-final", ".xml": "collins-2005", ".conllu": "sov-ud"}[file.suffix]
    trees = list(read_trees(file))[::5]
    reorderer = Reorderer(load_rules(rules, trees=trees))
    orders = [reorderer.apply(tree).order for tree in trees]
    assert [sorted(order) for order in orders] == [list(range(len(t.words))) for t in trees]
    assert any(order != sorted(order) for order in orders)
