"""Running an experiment: plan its grid, build what is not cached, and publish the results."""

import time
from dataclasses import replace
from pathlib import Path

from corpus.progress import Note, Progress, Step, silent
from corpus.workers import available_cores, map_in_workers, worker_progress
from experiment.cache import Cache
from experiment.config import Experiment
from experiment.grid import Plan, Trained, plan_grid
from experiment.ingredients import Built
from experiment.publish import check_destination, publish
from experiment.results import Results
from experiment.stages.models import translate
from experiment.stages.preordering import preordered
from experiment.systems import SYSTEMS
from experiment.text.data import HELD_OUT


def run_experiment(
    experiment: Experiment,
    out: Path,
    *,
    name: str | None = None,
    cores: int | None = None,
    progress: Progress = silent,
) -> Results:
    """Train and score every cell, and write the run to `out`. A stopped run resumes."""
    started, notes = time.monotonic(), list[str]()

    def listen(event: Step | Note) -> None:
        if isinstance(event, Note):
            if event.text in notes:  # each cell that shares a stage hears its notes
                return
            notes.append(event.text)
        progress(event)

    check_destination(out, experiment)
    cache = Cache(progress=listen, cores=cores or available_cores())
    trained = _build_all(cache, list(plan_grid(cache, experiment)))
    seconds = time.monotonic() - started
    return publish(cache, experiment, trained, out, name or out.resolve().name, notes, seconds)


def _build_all(cache: Cache, plans: list[Plan]) -> list[Trained]:
    """Cells are built side by side, since one core each gets more done than sharing cores."""
    from nmt.device import choose_device

    on_gpu = choose_device(plans[0].given.settings.device).type == "cuda"
    workers = 1 if on_gpu else min(cache.cores, len(plans))
    share = Cache(cache.root, worker_progress, cache.cores // workers)
    longest_first = sorted(plans, key=lambda plan: -SYSTEMS[plan.system].cost)
    tasks = [_parsed(plan, share) for plan in longest_first]
    built = map_in_workers(_build, tasks, workers=workers, progress=cache.progress)
    by_label = {
        plan.label: Trained(plan, *each) for plan, each in zip(longest_first, built, strict=True)
    }
    return [by_label[plan.label] for plan in plans]


def _parsed(plan: Plan, share: Cache) -> Plan:
    """Parse on all cores before the cells part ways, and hand the plan its share of them."""
    given = plan.given
    for part in ("real", "monolingual") if SYSTEMS[plan.system].parses else ():
        given.trees(part)
    if plan.preorders:
        given = preordered(given)
    return replace(plan, given=replace(given, cache=share))


def _build(plan: Plan) -> tuple[Built, Path]:
    """The system, and the folder of its dev and test translations."""

    def labelled(event: Step | Note) -> None:
        if isinstance(event, Step):
            event = replace(event, task=f"{plan.label}: {event.task}")
        worker_progress(event)

    given = replace(plan.given, cache=replace(plan.given.cache, progress=labelled))
    built = SYSTEMS[plan.system].recipe(given)
    sources = {split: given.held_out / f"{split}.source" for split in HELD_OUT}
    return built, translate(given.cache, built.model, built.lexicon, sources, given.settings)
