"""What the cache has of a run already."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from experiment.cache import Cache, NotCachedError
from experiment.config import Experiment
from experiment.grid import Plan, plan_grid
from experiment.stages.lexicons import lexicon_for
from experiment.stages.preordering import preordered
from experiment.systems import SYSTEMS
from experiment.text.data import HELD_OUT


def plans_to_look_at(cache: Cache, experiment: Experiment) -> list[Plan]:
    """The grid's cells, with a cache that builds nothing beyond their text."""
    looking = replace(cache, builds=False, cores=1)
    plans = plan_grid(cache, experiment)
    return [replace(plan, given=replace(plan.given, cache=looking)) for plan in plans]


def is_trained(plan: Plan) -> bool:
    recipe = SYSTEMS[plan.system].recipe
    return _is_cached(lambda: recipe(preordered(plan.given) if plan.preorders else plan.given))


def has_lexicon(plan: Plan) -> bool:
    given = plan.given
    return _is_cached(
        lambda: lexicon_for(given.cache, given.parsed_real(), given.rules, given.lexicon)
    )


def unparsed(plan: Plan) -> Iterator[Path]:
    """The files of text that a cell would have to parse, in whole or in part."""
    given = plan.given
    if plan.preorders and not _is_cached(partial(preordered, given)):
        yield given.real.source
        yield from (given.held_out / f"{split}.source" for split in HELD_OUT)
    for part in ("real", "monolingual") if SYSTEMS[plan.system].parses else ():
        if not _is_cached(partial(given.trees, part)):
            yield given.text / f"{part}.target"


def _is_cached(make: Callable[[], object]) -> bool:
    try:
        make()
    except NotCachedError:
        return False
    return True
