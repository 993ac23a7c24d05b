"""Running an experiment: plan its grid, train what is not cached, and publish the results."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from corpus.progress import Note, Progress, Step, silent
from corpus.workers import available_cores, map_in_workers, worker_progress
from experiment.cache import Cache
from experiment.config import Experiment
from experiment.grid import Plan, Trained, plan_grid
from experiment.models import train, translate
from experiment.publish import check_destination, publish
from experiment.results import Results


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
    trained = _train_all(cache, list(plan_grid(cache, experiment)))
    seconds = time.monotonic() - started
    return publish(cache, experiment, trained, out, name or out.resolve().name, notes, seconds)


def _train_all(cache: Cache, plans: list[Plan]) -> list[Trained]:
    """Models train side by side, since one thread each gets more done than sharing threads."""
    waiting = [plan for plan in plans if not train.is_done(cache, *plan.training)]
    waiting.sort(key=lambda plan: plan.work, reverse=True)
    if waiting:
        from nmt.device import choose_device

        on_gpu = choose_device(waiting[0].settings.device).type == "cuda"
        workers = 1 if on_gpu else min(cache.cores, len(waiting))
        share = Cache(cache.root, worker_progress, cache.cores // workers)
        tasks = map_in_workers(
            partial(_train, share), waiting, workers=workers, progress=cache.progress
        )
        for _ in tasks:
            pass
    return [_train(cache, plan) for plan in plans]


def _train(cache: Cache, plan: Plan) -> Trained:
    def labelled(event: Step | Note) -> None:
        if isinstance(event, Step):
            cache.progress(replace(event, task=f"{event.task} {plan.label}"))
        else:
            cache.progress(Note(f"{plan.label}: {event.text}"))

    own = replace(cache, progress=labelled)
    model = train(own, *plan.training)
    sources = {split: bitext.source for split, bitext in plan.held_out.items()}
    return Trained(plan, model, translate(own, model, plan.diet.lexicon, sources, plan.settings))
