"""Small files that would take minutes or gigabytes are refused."""

import pytest

from corpus.errors import InputError
from reorder.engine.reorderer import Reorderer
from reorder.formats.bracketed import parse_bracketed
from reorder.formats.stored import read_stored, write_stored
from reorder.language.checks import MAX_REMARKS, check_rules
from reorder.language.loader import load_rules, parse_rules
from reorder.tree import Tree, Word

DEFINITION = f"define long = {'|'.join(f'v{number}' for number in range(5_000))}\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# a comment\n" * 50_000, "over 500,000 characters"),
        ("# a comment\n" * 200_000, "over 500,000 characters"),
        (f'{DEFINITION}rule "R" at {"long " * 20_000} drop', "1,000,000 alternatives in all"),
        (f'rule "R" at {" ".join(map(str, range(30_000)))} drop', "20,000 different tests"),
        ('rule "R" at any drop\n' * 2_001, "at most 2,000 rules"),
    ],
    ids=["long", "very long", "definitions", "tests", "rules"],
)
def test_rule_files(tmp_path, text, message):
    (tmp_path / "my.rules").write_text(text)
    with pytest.raises(InputError, match=message):
        load_rules(tmp_path / "my.rules")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("a\n" * 50_001, "line 50001: a word class has at most"),
        ("go\ngive up\n", "line 2: rules test one word at a time"),
        ("# none\n", "is empty"),
        ("".join(f"*{n}\n" for n in range(1_001)), r"1,000 words with \*"),
    ],
    ids=["long", "phrase", "empty", "wildcards"],
)
def test_word_classes(tmp_path, words, message):
    (tmp_path / "class.txt").write_text(words)
    with pytest.raises(InputError, match=message):
        parse_rules('define c from "class.txt"', tmp_path / "my.rules")


def test_copies_are_not_copied_and_have_a_limit(tree_of):
    tree, rule = tree_of("a/N/2/x b/V/0/root"), 'rule "R" at V copy this last\n'
    assert Reorderer(parse_rules(rule * 40)).apply(tree).text.split() == ["a", "b"] * 41
    padded = f'rule "P" at x insert "{"w " * 1_000}" after\n{rule * 40}'
    with pytest.raises(InputError, match="line 21: this rule copies over 20,000 words"):
        Reorderer(parse_rules(padded)).apply(tree)


def test_alternatives_that_all_fail_late_are_cut_short(tree_of, monkeypatch):
    monkeypatch.setattr("reorder.engine.search.MAX_LOOKS", 1_000)
    either = " ".join(f"(under n{n}=z) or first or last" for n in range(12))
    rules = parse_rules(f'rule "R" at V {either} size>9 drop')
    with pytest.raises(InputError, match="too many ways to match"):
        Reorderer(rules).apply(tree_of("a/N/2/x b/V/0/root"))


def test_remarks_stop_at_a_number_that_can_be_read():
    rules = parse_rules(f'trees dependency spacy\n{DEFINITION}rule "R" at long drop')
    assert len(check_rules(rules)) == MAX_REMARKS


def test_a_tree_with_few_words_and_very_many_brackets():
    word = "(NP " * 1_000 + "(NN a)" + ")" * 1_000
    with pytest.raises(InputError, match="line 1: this tree has over 20,000 brackets"):
        list(parse_bracketed(["(S", *[word] * 30, ")"]))


def test_a_stored_tree_has_the_limit_of_any_other(tmp_path):
    words = range(2_001)
    labels, children = ["X"] * (len(words) + 1), [*[()] * len(words), tuple(words)]
    tree = Tree("phrase", [Word("a")] * len(words), labels, labels, children, [*words, 0])
    write_stored(tmp_path / "trees.jsonl", [tree])
    with pytest.raises(InputError, match="line 1: a tree has over 2,000 words"):
        list(read_stored(tmp_path / "trees.jsonl"))
