"""How long a run will take on this machine."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from experiment.config import Experiment
from experiment.forecast.speed import engine_speed, seconds_a_word
from experiment.forecast.workload import Workload, amount_in, workload
from experiment.grid import Plan, plan_grid
from experiment.systems import SYSTEMS
from nmt.engine import Amount, Cost
from nmt.engines import ENGINES
from reorder.learning.rule_set import MAX_WORDS
from reorder.parsers.choice import find_parser
from runtime.cache import Cache
from runtime.gpus import usable_gpus

STARTING_AND_SCORING, EMBEDDINGS = 8.0, 30.0
"""Seconds that are not worth measuring."""
LEARNING_A_WORD = 0.0002
"""Seconds for each word that rules are learned from."""
GAIN_OF_A_SECOND_CORE = 1.6
TOKENS_FOR_TWO_CORES = 40_000
"""The small batches of a smaller epoch keep only one thread busy."""


@dataclass(frozen=True)
class TimeEstimate:
    seconds: float
    cores: int
    gpus: int
    parsing: float
    """Seconds on one core."""
    cells: dict[str, float]
    """The seconds of each cell on one core or GPU. One that is trained already has 0."""
    is_limit: bool
    """Training usually stops early, so this is the most that it takes."""


def estimate(cache: Cache, experiment: Experiment) -> TimeEstimate:
    """For the cache's cores. It reads the text and measures the machine, if that is not cached."""
    loads = [(plan, workload(plan)) for plan in plan_grid(cache, experiment)]
    cells = {plan.label: _seconds(cache, plan, work) for plan, work in loads}
    loads = [(plan, work) for plan, work in loads if cells[plan.label]]
    gpus = len(usable_gpus()) if any(plan.wants_gpu for plan, _ in loads) else 0
    workers = max(1, min(gpus or cache.cores, len(loads)))
    gain = GAIN_OF_A_SECOND_CORE if not gpus and cache.cores >= 2 * workers else 1
    tasks = (cells[plan.label] / (gain if _shares_cores(plan, w) else 1) for plan, w in loads)
    parsing = _parsing_seconds(replace(cache, may_use_gpu=experiment.may_use_gpu), loads)
    once = STARTING_AND_SCORING + EMBEDDINGS * any(work.embeddings for _, work in loads)
    for text in {work.learned_from.folded for _, work in loads if work.learned_from}:
        once += LEARNING_A_WORD * min(amount_in(text).tokens, MAX_WORDS)
    seconds = once + parsing / cache.cores + _side_by_side(tasks, workers)
    is_limit = bool(loads) and experiment.model.preset == "paper"
    return TimeEstimate(seconds, cache.cores, gpus, parsing, cells, is_limit)


def _seconds(cache: Cache, plan: Plan, work: Workload) -> float:
    settings, real = plan.pipeline.settings, amount_in(plan.pipeline.real.target)

    def cost(engine: str, epoch: Amount, dev: Amount) -> Cost:
        speed = engine_speed(cache, engine, settings, real.tokens / real.pairs)
        return ENGINES[engine].cost(speed, settings, epoch, dev)

    seconds = sum(cost(*training).training for training in work.trained)
    for engine, tokens, fast in work.translated:
        prices = cost(engine, real, real)
        seconds += tokens * (prices.a_token_in_bulk if fast else prices.a_token)
    return seconds


def _shares_cores(plan: Plan, work: Workload) -> bool:
    return ENGINES[plan.pipeline.engine].uses_gpu and work.tokens > TOKENS_FOR_TWO_CORES


def _parsing_seconds(cache: Cache, loads: Sequence[tuple[Plan, Workload]]) -> float:
    """Amounts of real pairs divide one text, so a parser reads each side of it only once."""
    tokens: dict[tuple[str, str | None], int] = {}
    for plan, work in loads:
        if plan.pipeline.parser and work.parsed:
            key = plan.pipeline.parser, SYSTEMS[plan.system].parses
            count = sum(amount_in(text.folded).tokens for text in work.parsed)
            tokens[key] = max(tokens.get(key, 0), count)
    return sum(
        count * seconds_a_word(cache, find_parser(parser, progress=cache.progress))
        for (parser, _), count in tokens.items()
    )


def _side_by_side(tasks: Iterable[float], workers: int) -> float:
    busy = [0.0] * workers
    for seconds in sorted(tasks, reverse=True):
        heapq.heapreplace(busy, busy[0] + seconds)
    return max(busy)
