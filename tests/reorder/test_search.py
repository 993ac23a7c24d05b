import pytest

from corpus.errors import InputError
from reorder.formats.bracketed import parse_bracketed
from reorder.search import search_pattern
from reorder.tree import NO_NODE, Word, dependency_tree, unparsed_tree

TREES = [
    *parse_bracketed(
        [
            "(S (NP (PRP We)) (VP (VBD rowed)))",
            "(S (NP (PRP We)) (VP (VBD sold) (NP (DT the) (NN boat))))",
        ]
    ),
    unparsed_tree(["boat", "boat"]),
    dependency_tree([Word("Sell", tag="VB"), Word("boats", "boat")], [NO_NODE, 0], ["root", "obj"]),
]


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("VP with NP", {1: [range(1, 4)]}),
        ("at VP without NP", {0: [range(1, 2)]}),
        ("NP", {0: [range(1)], 1: [range(2, 4), range(1)]}),
        ("VB* with obj lemma=boat", {3: [range(2)]}),
        ("PP", {}),
    ],
)
def test_hits_give_the_sentence_and_its_words(pattern, found):
    hits = {hit.sentence: set(hit.spans) for hit in search_pattern(pattern, TREES)}
    assert hits == {sentence: set(spans) for sentence, spans in found.items()}


def test_a_faulty_pattern_is_explained():
    with pytest.raises(InputError, match="expected"):
        list(search_pattern("VP with", TREES))
