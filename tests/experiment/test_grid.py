import pytest

from corpus.progress import Note
from experiment.config import Experiment
from experiment.grid import plan_grid
from experiment.settings import validated
from experiment.workspace.corrections import correct_tree
from reorder.language.loader import load_rules
from reorder.parsers.parse import parse
from runtime.cache import Cache


@pytest.mark.parametrize(("system", "times"), [("reorder", 1), ("no-reorder", 0), ("sup", 0)])
def test_a_rule_sets_note_is_given_once_if_its_rules_are_used(system, times):
    table = {"data": "sample", "systems": system, "rules": "en-ja", "pairs": 50, "seeds": [1, 2]}
    heard = []
    list(plan_grid(Cache(progress=heard.append), validated(table, Experiment)))
    assert heard.count(Note(load_rules("en-ja").notes[0])) == times


def test_a_run_says_that_head_final_was_tuned_on_the_uyghur_test_set():
    table, heard = {"data": "sample", "systems": "reorder", "pairs": 50}, []
    list(plan_grid(Cache(progress=heard.append), validated(table, Experiment)))
    notes = " ".join(each.text for each in heard if isinstance(each, Note))
    assert "the uyghur corpus, whose test set is FLORES devtest" in notes


def test_rules_without_a_header_get_the_corrections_made_in_the_studio(tmp_path):
    [tree] = parse([["We", "row"]])
    correct_tree(tmp_path, "spacy", tree.forms, tree)
    table = {"data": "sample", "systems": "reorder", "rules": "identity", "pairs": 50}
    [plan] = plan_grid(Cache(), validated({**table, "corrections": tmp_path}, Experiment))
    assert list(plan.pipeline.corrections.trees) == ["We row"]
