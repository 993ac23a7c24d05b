"""Small files that would take minutes or gigabytes are refused."""

import pytest

from corpus.errors import InputError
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
