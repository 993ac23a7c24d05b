"""Running an experiment: plan its grid, build what is not cached, and publish the results."""

import time
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from corpus.progress import Note, Progress, Step, silent
from experiment.config import Experiment
from experiment.destination import check_destination
from experiment.forecast.checks import check_cluster, check_device
from experiment.forecast.workload import Workload, workload
from experiment.grid import Plan, plan_grid
from experiment.pipeline import Pipeline
from experiment.publish import TrainedCell, publish
from experiment.results import Results
from experiment.systems import SYSTEMS
from runtime.cache import Cache, default_root, used_by_run
from runtime.cluster.connection import connect
from runtime.gpus import gpu_fault
from runtime.tasks import map_tasks
from runtime.workers import available_cores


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
    if not cluster:
        check_device(experiment)
    hardware = cores or available_cores(), experiment.may_use_gpu
    with used_by_run(Cache(default_root().absolute(), listen, *hardware), out) as cache:
        plans = list(plan_grid(cache, experiment))
        loads = {plan.label: workload(plan) for plan in plans}
        if not cluster and any(plan.wants_gpu for plan in plans) and (fault := gpu_fault()):
            listen(Note(fault))
        with connect(check_cluster(cluster), cache.root) if cluster else nullcontext() as workers:
            trained = _build_all(replace(cache, cluster=workers), plans, loads)
        seconds = time.monotonic() - started
        return publish(cache, experiment, trained, out, name or out.resolve().name, notes, seconds)


def _build_all(cache: Cache, plans: list[Plan], loads: dict[str, Workload]) -> list[TrainedCell]:
    """Cells are trained side by side, since one core each gets more done than sharing cores."""
    tasks = []
    for plan in sorted(plans, key=lambda plan: -loads[plan.label].tokens):
        _do_shards_first(replace(plan.pipeline, cache=cache), plan.system, loads[plan.label])
        picklable = replace(plan.pipeline, cache=Cache(cache.root))
        tasks.append(replace(plan, pipeline=picklable))
    cells = map_tasks(cache, _build, tasks, wants_gpu=lambda plan: plan.wants_gpu)
    by_label = {cell.plan.label: cell for cell in cells}
    return [by_label[plan.label] for plan in plans]


def _do_shards_first(pipeline: Pipeline, system: str, work: Workload) -> None:
    """Do the work that comes in shards on all workers, before the cells part ways."""
    for text in work.parsed:
        pipeline.trees(text)
    if pipeline.cache.cluster and work.trained:  # a cell's own shards would stay on its worker
        with suppress(_TrainingReachedError):
            SYSTEMS[system].build(_UntilTraining(**vars(pipeline)))


class _TrainingReachedError(Exception):
    pass


class _UntilTraining(Pipeline):
    def train(self, *_: object, **__: object) -> NoReturn:
        raise _TrainingReachedError


def _build(cache: Cache, plan: Plan) -> TrainedCell:
    pipeline = replace(plan.pipeline, cache=cache.labelled(plan.label))
    built = SYSTEMS[plan.system].build(pipeline)
    return TrainedCell(plan.with_learned_rules(cache), *built)
