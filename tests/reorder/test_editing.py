import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from reorder.editing import addresses, attach, node_at, promote, relabel, reordered_tree
from reorder.engine.reorderer import Reorderer
from reorder.formats.bracketed import bracketed, parse_bracketed
from reorder.formats.stored import read_stored, write_stored
from reorder.language.loader import parse_rules
from reorder.tree import Word, dependency_tree

WORDS = [Word(form, tag="X") for form in ["we", "saw", "birds", "with", "wings"]]
DEPENDENCY = dependency_tree(WORDS, [1, -1, 1, 1, 3], ["nsubj", "root", "dobj", "prep", "pobj"])
[PHRASE] = parse_bracketed(
    ["(S (NP (PRP we)) (VP (VBD saw) (NP (NNS birds)) (PP (IN with) (NP (NNS wings)))))"]
)


def node_over(tree, start, stop):
    return max(node for node, span in enumerate(tree.spans()) if span == range(start, stop))


def test_a_word_can_be_given_another_head_or_label():
    assert attach(DEPENDENCY, 3, 2).dependencies()[3] == (2, "prep")
    relabelled = relabel(DEPENDENCY, 2, category="NNS", relation="attr")
    assert (relabelled.words[2].tag, relabelled.dependencies()[2]) == ("NNS", (1, "attr"))


def test_hanging_a_head_from_its_own_dependent_swaps_them():
    assert attach(DEPENDENCY, 3, 4).dependencies()[3:] == [(4, "pobj"), (1, "prep")]
    assert attach(DEPENDENCY, 3, 4) == promote(DEPENDENCY, 4)


def test_a_phrase_can_move_into_its_neighbour_but_not_into_itself():
    moved = attach(PHRASE, node_over(PHRASE, 3, 5), node_over(PHRASE, 2, 3))
    assert "(NP (NNS birds) (PP" in bracketed(moved)
    with pytest.raises(InputError, match="part of itself"):
        attach(PHRASE, node_over(PHRASE, 3, 5), 4)


@given(
    st.sampled_from([DEPENDENCY, PHRASE]),
    st.lists(st.tuples(st.booleans(), st.integers(0, 30), st.integers(0, 30)), max_size=6),
)
def test_any_corrections_leave_a_whole_tree_over_the_same_words(tmp_path_factory, tree, edits):
    forms = tree.forms
    for promoting, *nodes in edits:
        node, to = (each % len(tree.children) for each in nodes)
        try:
            tree = promote(tree, node) if promoting else attach(tree, node, to)
        except InputError:
            continue
    assert Reorderer(parse_rules("")).apply(tree).text.split() == forms
    write_stored(path := tmp_path_factory.getbasetemp() / "edited.jsonl", [tree])
    assert next(read_stored(path)).dependencies() == tree.dependencies()


@pytest.mark.parametrize("tree", [DEPENDENCY, PHRASE])
def test_the_reordered_tree_reads_as_the_reordered_sentence(tree):
    rules = parse_rules(
        'rule "a"\n at any with self\n head last\n'
        'rule "b"\n at self word=with\n drop this\n'
        'rule "c"\n at word=saw not under any\n insert "[ [" before this\n insert "!" after self\n'
    )
    sentence = Reorderer(rules).apply(tree)
    assert "with" not in sentence.text
    assert sentence.text.startswith("[ [ we")
    assert reordered_tree(sentence).forms == sentence.text.split()


def test_an_address_finds_its_node_after_other_corrections():
    for tree in (DEPENDENCY, PHRASE):
        assert [node_at(tree, each) for each in addresses(tree)] == list(range(len(tree.children)))
    birds = node_over(PHRASE, 2, 3)
    moved = attach(PHRASE, node_over(PHRASE, 3, 5), birds)
    assert node_at(moved, addresses(PHRASE)[birds]) == node_over(moved, 2, 5)
    with pytest.raises(InputError, match="corrected since"):
        node_at(relabel(PHRASE, birds, category="ADJP"), addresses(PHRASE)[birds])
