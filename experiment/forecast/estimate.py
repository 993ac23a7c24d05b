"""How long a run will take on this machine."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from experiment.cache import Cache
from experiment.config import Experiment
from experiment.forecast.cached import has_lexicon, is_trained, plans_to_look_at, unparsed
from experiment.forecast.costs import amount_in, neural_seconds, phrase_based_seconds
from experiment.forecast.speed import seconds_a_word, slowness
from experiment.grid import Plan
from experiment.systems import SYSTEMS
from reorder.parsers.choice import find_parser

# Seconds on the machine that `slowness` compares with.
STARTING_AND_SCORING = 6.0
EMBEDDINGS = 25.0

GAIN_OF_A_SECOND_CORE = 1.6


@dataclass(frozen=True)
class Estimate:
    seconds: float
    cores: int
    gpus: int
    parsing: float
    """Seconds on one core."""
    cells: dict[str, float]
    """The seconds of each cell on one core or GPU. One that is trained already has 0."""
    is_limit: bool
    """The recipe usually stops early, so this is the most that it takes."""


def estimate(cache: Cache, experiment: Experiment) -> Estimate:
    """For the cache's cores. It reads the text and measures the machine, if that is not cached."""
    everything, gpus = plans_to_look_at(cache, experiment), 0
    cells = {plan.label: 0.0 for plan in everything}
    plans = [plan for plan in everything if not is_trained(plan)]
    for plan in plans:
        if SYSTEMS[plan.system].neural:
            cells[plan.label], gpus = neural_seconds(cache, plan)
        else:
            cells[plan.label] = phrase_based_seconds(cache, plan)

    workers = max(1, min(gpus or cache.cores, len(plans)))
    gain = GAIN_OF_A_SECOND_CORE if not gpus and cache.cores >= 2 * workers else 1
    tasks = (cells[plan.label] / (gain if _shares_cores(plan) else 1) for plan in plans)
    parsing = _parsing_seconds(cache, plans)
    once = STARTING_AND_SCORING + EMBEDDINGS * any(map(_needs_embeddings, plans))
    seconds = once * slowness(cache) + parsing / cache.cores + _side_by_side(tasks, workers)
    is_limit = bool(plans) and experiment.model.preset == "paper"
    return Estimate(seconds, cache.cores, gpus, parsing, cells, is_limit)


def _shares_cores(plan: Plan) -> bool:
    """The small batches of a few real pairs keep only one thread busy."""
    return SYSTEMS[plan.system].neural and SYSTEMS[plan.system].copies > 0


def _needs_embeddings(plan: Plan) -> bool:
    uses = SYSTEMS[plan.system].parses and plan.given.lexicon.embeddings is not None
    return uses and not has_lexicon(plan)


def _parsing_seconds(cache: Cache, plans: Sequence[Plan]) -> float:
    """Amounts of real pairs divide one text, so a parser reads each side of it only once."""
    distinct = {
        (plan.given.parser, plan.preorders, plan.pairs): plan
        for plan in plans
        if plan.given.parser and (plan.preorders or SYSTEMS[plan.system].parses)
    }
    tokens: dict[tuple[str, bool], int] = {}
    for (parser, side, _), plan in distinct.items():
        if count := sum(amount_in(file).tokens for file in unparsed(plan)):
            tokens[parser, side] = max(tokens.get((parser, side), 0), count)
    return sum(
        count * seconds_a_word(cache, find_parser(parser, progress=cache.progress))
        for (parser, _), count in tokens.items()
    )


def _side_by_side(tasks: Iterable[float], workers: int) -> float:
    busy = [0.0] * workers
    for seconds in sorted(tasks, reverse=True):
        heapq.heapreplace(busy, busy[0] + seconds)
    return max(busy)
