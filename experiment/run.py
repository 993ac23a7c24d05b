"""Running an experiment: plan its grid, build what is not cached, and publish the results."""

import time
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from corpus.gpus import gpu_fault
from corpus.progress import Note, Progress, Step, silent
from corpus.workers import available_cores
from experiment.cache import Cache, claimed, default_root
from experiment.cluster.connection import connect
from experiment.config import Experiment
from experiment.destination import check_destination
from experiment.grid import Plan, Trained, plan_grid
from experiment.ingredients import Built
from experiment.publish import publish
from experiment.results import Results
from experiment.spread import spread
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
    cluster: str | None = None,
    progress: Progress = silent,
) -> Results:
    """Train and score every cell, and write the run to `out`. A stopped run resumes.

    `cluster` is a Dask scheduler's address, or a TOML file of Slurm jobs.
    """
    started, notes = time.monotonic(), list[str]()

    def listen(event: Step | Note) -> None:
        if isinstance(event, Note) and not event.passing:
            if event.text in notes:  # each cell that shares a stage hears its notes
                return
            notes.append(event.text)
        progress(event)

    check_destination(out, experiment)
    if experiment.model.device == "cuda" and not cluster:
        from nmt.device import choose_device

        choose_device("cuda")  # if there is none, say so before any work is done
    with claimed(
        Cache(default_root().absolute(), listen, cores or available_cores()), out
    ) as cache:
        plans = list(plan_grid(cache, experiment))
        if not cluster and any(map(_wants_gpu, plans)) and (fault := gpu_fault()):
            listen(Note(fault))
        with connect(cluster, cache.root) if cluster else nullcontext() as workers:
            trained = _build_all(replace(cache, cluster=workers), plans)
        seconds = time.monotonic() - started
        return publish(cache, experiment, trained, out, name or out.resolve().name, notes, seconds)


def _build_all(cache: Cache, plans: list[Plan]) -> list[Trained]:
    """Cells are built side by side, since one core each gets more done than sharing cores."""
    longest_first = sorted(plans, key=lambda plan: -SYSTEMS[plan.system].copies)
    tasks = [_prepared(cache, plan) for plan in longest_first]
    built = spread(cache, _build, tasks, wants_gpu=_wants_gpu)
    by_label = {
        plan.label: Trained(plan, *each) for plan, each in zip(longest_first, built, strict=True)
    }
    return [by_label[plan.label] for plan in plans]


def _prepared(cache: Cache, plan: Plan) -> Plan:
    """Do the work that comes in shards on all workers, before the cells part ways."""
    given, system = replace(plan.given, cache=cache), SYSTEMS[plan.system]
    for part in ("real", "monolingual") if system.parses else ():
        given.trees(part)
    if cache.cluster and system.augment:  # a cell's own shards would stay on its worker
        system.augment(given)
    if plan.preorders:
        given = preordered(given)
    return replace(plan, given=replace(given, cache=Cache(cache.root)))  # ours does not pickle


def _wants_gpu(plan: Plan) -> bool:
    return SYSTEMS[plan.system].neural and plan.given.settings.device != "cpu"


def _build(cache: Cache, plan: Plan) -> tuple[Built, Path]:
    """The system, and the folder of its dev and test translations."""
    given = replace(plan.given, cache=cache.labelled(plan.label))
    built = SYSTEMS[plan.system].recipe(given)
    sources = {split: given.held_out / f"{split}.source" for split in HELD_OUT}
    return built, translate(given.cache, built.model, built.lexicon, sources, given.settings)
