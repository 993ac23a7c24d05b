import pytest

from experiment.config import Experiment
from experiment.grid import plan_grid
from experiment.settings import validated
from runtime.cache import Cache


@pytest.mark.parametrize(
    ("pairs", "labels"),
    [
        (50, ["sup, 50 pairs", "sup-smt, 50 pairs", "sup, 5975 pairs"]),
        (5975, ["sup, 5975 pairs", "sup-smt, 5975 pairs"]),
        ((), ["sup", "sup-smt"]),
    ],
)
def test_the_ceiling_is_one_more_cell_unless_the_grid_has_it(pairs, labels):
    table = {"data": "sample", "systems": ["sup", "sup-smt"], "pairs": pairs, "ceiling": True}
    assert [plan.label for plan in plan_grid(Cache(), validated(table, Experiment))] == labels
