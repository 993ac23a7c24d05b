import pytest

from corpus.errors import InputError
from reorder.formats.stored import read_stored, write_stored
from reorder.scheme import fitting_schemes, known_schemes
from reorder.tree import MAX_WORDS, NO_NODE, Word, dependency_tree, unparsed_tree


def test_a_word_with_dependents_heads_a_phrase(tree_of):
    tree = tree_of("old/JJ/2/amod boats/NNS/3/nsubj sink/VBP/0/root")
    assert tree.children[3:] == [(0, 1), (3, 2)]
    assert tree.relations == ["amod", "", "", "nsubj", "root"]
    assert tree.spans()[3] == range(2)
    assert tree.dependencies() == [(1, "amod"), (2, "nsubj"), (NO_NODE, "root")]


def test_a_crossing_branch_is_lifted(tree_of):
    tree = tree_of("men/NNS/2/nsubj came/VBD/0/root who/WP/4/nsubj sang/VBD/1/relcl")
    assert tree.dependencies()[3] == (1, "relcl")


def test_further_roots_hang_from_the_first(tree_of):
    assert tree_of("Stop/VB/0/root Go/VB/0/root").dependencies() == [(NO_NODE, "root"), (0, "root")]


def test_a_tree_may_be_deep_but_not_endless():
    def chain(size):
        return dependency_tree([Word("a")] * size, range(-1, size - 1), ["dep"] * size)

    assert chain(MAX_WORDS).spans()[-1] == range(MAX_WORDS)
    with pytest.raises(InputError, match="over 2,000 words"):
        chain(MAX_WORDS + 1)


def test_stored_trees_come_back_the_same(tree_of, tmp_path):
    trees = [tree_of('a"b/NN/2/nsubj 猫/VB/0/root'), unparsed_tree([]), unparsed_tree(["x", "y"])]
    write_stored(tmp_path / "t.jsonl", trees)
    assert list(read_stored(tmp_path / "t.jsonl")) == trees


@pytest.mark.parametrize(
    "line",
    [
        "{",
        '{"text": "a"}',
        '["phrase",[["a","","","",""]],["",""],["S"],[[1]],[1]]',
        '["phrase",[["a","","","",""]],["",""],["S"],[[0]],[0.0]]',
        '["phrase",[["a","","","",""]],["",7],["S"],[[0]],[0]]',
    ],
)
def test_a_damaged_store_is_refused_by_line(line, tmp_path):
    (tmp_path / "t.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(InputError, match="line 2"):
        list(read_stored(tmp_path / "t.jsonl"))


def test_the_scheme_is_told_from_the_labels(tree_of):
    assert fitting_schemes([tree_of("Sell/VB/0/root it/PRP/1/dobj")]) == ["spacy"]
    assert fitting_schemes([tree_of("Sell/VB/0/root it/PRP/1/obj")]) == ["ud"]
    assert fitting_schemes([tree_of("We/PRP/2/nsubj row/VB/0/root")]) == ["spacy", "ud"]
    assert "direct object" in known_schemes()["spacy"].explain("dobj")
