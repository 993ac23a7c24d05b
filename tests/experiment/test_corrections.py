import pytest

from corpus.errors import InputError
from corpus.languages import find_language
from experiment.workspace.corrections import correct_links, correct_tree, read_corrections
from reorder.editing import relabel
from reorder.language.loader import parse_rules
from reorder.tree import Word, dependency_tree
from runtime.cache import fingerprint
from workbench.studio.evaluation import Evaluation
from workbench.studio.sentences import SentenceSet

WORDS = [Word("Dogs", tag="NNS"), Word("eat", tag="VBP"), Word("meat", tag="NN")]
PARSED = dependency_tree(WORDS, [1, -1, 1], ["nsubj", "root", "attr"])
MENDED = relabel(PARSED, 2, category="NN", relation="dobj")
JAPANESE = ["犬", "肉", "食べる"]


def test_a_corrected_tree_holds_for_its_own_scheme_until_it_is_forgotten(tmp_path):
    before = fingerprint(read_corrections(tmp_path, "spacy"))
    correct_tree(tmp_path, "spacy", PARSED.forms, MENDED)
    assert read_corrections(tmp_path, "spacy").tree_for(PARSED) == MENDED
    assert read_corrections(tmp_path, "ud").tree_for(PARSED) == PARSED
    assert fingerprint(read_corrections(tmp_path, "spacy")) != before
    correct_tree(tmp_path, "spacy", PARSED.forms, None)
    assert fingerprint(read_corrections(tmp_path, "spacy")) == before


def test_corrected_links_hold_in_both_directions(tmp_path):
    correct_links(tmp_path, ["a", "b"], ["x"], [(1, 0)])
    corrections = read_corrections(tmp_path, "spacy")
    assert corrections.links_for(["a", "b"], ["x"], []) == [(1, 0)]
    assert corrections.links_for(["x"], ["a", "b"], []) == [(0, 1)]
    assert corrections.links_for(["a"], ["x"], [(0, 0)]) == [(0, 0)]


@pytest.mark.parametrize(
    ("name", "text"), [("links.tsv", "\na\tx\t0-5\n"), ("trees.spacy.jsonl", '\n{"words": 1}\n')]
)
def test_a_damaged_line_is_named(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="line 2"):
        read_corrections(tmp_path, "spacy")


def test_corrections_change_the_score_at_once_and_in_later_evaluations(tmp_path):
    loaded = SentenceSet(
        [PARSED], ["spacy"], find_language("en"), None, [JAPANESE], [[(0, 0), (1, 1), (2, 2)]]
    )
    rules = parse_rules('rule "Object first"\n  at VB*\n  move dobj before self\n')
    evaluation = Evaluation(loaded, tmp_path)
    evaluation.run(rules)
    evaluation.correct_links(evaluation.sentences.pair(0), [(0, 0), (1, 2), (2, 1)])
    assert evaluation.score.tau == pytest.approx(1 / 3)
    evaluation.correct_tree(evaluation.sentences.pair(0), MENDED)
    assert evaluation.score.tau == 1

    later = Evaluation(loaded, tmp_path)
    later.run(rules)
    assert (later.unchanged.tau, later.score.tau) == (evaluation.unchanged.tau, 1)
