import pytest

from corpus.progress import Note
from experiment.cache import Cache
from experiment.config import Experiment
from experiment.grid import plan_grid
from experiment.settings import validated
from reorder.language.loader import load_rules


@pytest.mark.parametrize(("system", "times"), [("reorder", 1), ("no-reorder", 0), ("sup", 0)])
def test_a_rule_sets_note_is_given_once_if_its_rules_are_used(system, times):
    table = {"data": "sample", "systems": system, "rules": "en-ja", "pairs": 50, "seeds": [1, 2]}
    heard = []
    list(plan_grid(Cache(progress=heard.append), validated(table, Experiment)))
    assert heard.count(Note(load_rules("en-ja").notes[0])) == times
