"""Running an experiment: plan its grid, build what is not cached, and publish the results."""

import time
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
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
from experiment.synthetic_pairs import WatchedPipeline
from experiment.systems import SYSTEMS, PipelineStep
from nmt.pretrained.hub import fetch
from runtime.cache import Cache, default_root, used_by_run
from runtime.cluster.connection import connect
from runtime.gpus import gpu_fault
from runtime.tasks import map_tasks
from runtime.workers import available_cores, kept_workers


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
        experiment.outputs.read(cache, experiment.data)  # a fault shows now, and not hours later
        loads = {plan.label: workload(plan) for plan in plans}
        if not cluster and any(plan.wants_gpu for plan in plans) and (fault := gpu_fault()):
            listen(Note(fault))
        for model in {name for load in loads.values() for name in load.pretrained}:
            fetch(model, listen)  # here, since a cluster's workers may have no internet
        with connect(check_cluster(cluster), cache.root) if cluster else nullcontext() as workers:
            trained = _build_all(replace(cache, cluster=workers), plans, loads)
        seconds = time.monotonic() - started
        return publish(cache, experiment, trained, out, name or out.resolve().name, notes, seconds)


def _build_all(cache: Cache, plans: list[Plan], loads: dict[str, Workload]) -> list[TrainedCell]:
    """Cells are trained side by side, since one core each gets more done than sharing cores."""
    by_size = sorted(plans, key=lambda plan: -loads[plan.label].tokens)
    with kept_workers(cache.cores):
        for plan in by_size:
            for text in loads[plan.label].parsed:
                replace(plan.pipeline, cache=cache).trees(text)
        # On a cluster, a cell's own shards would stay on its worker.
        for plan in by_size if cache.cluster else by_size[:1]:
            if loads[plan.label].trained:
                _prepare_on_all_workers(cache, plan)
    tasks = [replace(plan, pipeline=_picklable(plan.pipeline)) for plan in by_size]
    cells = map_tasks(cache, _build, tasks, wants_gpu=lambda plan: plan.wants_gpu)
    by_label = {cell.plan.label: cell for cell in cells}
    return [by_label[plan.label] for plan in plans]


def _prepare_on_all_workers(cache: Cache, plan: Plan) -> None:
    """Do what comes before a cell's training now, while the other cells hold no cores."""
    system = SYSTEMS[plan.system]
    if not (system.reads_pairs and (cache.cluster or (system.side_by_side and cache.cores > 1))):
        return
    pipeline = system.set_up(replace(plan.pipeline, cache=cache.labelled(plan.label)))
    if not cache.cluster:
        do_step = partial(_do_step, _picklable(pipeline))
        steps = system.side_by_side
        list(map_tasks(pipeline.cache, do_step, steps, wants_gpu=lambda _: plan.wants_gpu))
    with suppress(_TrainingReachedError):
        system.recipe(_UntilTraining(**vars(pipeline)))


def _do_step(pipeline: Pipeline, cache: Cache, step: PipelineStep) -> None:
    step(replace(pipeline, cache=cache))


def _picklable(pipeline: Pipeline) -> Pipeline:
    return replace(pipeline, cache=Cache(pipeline.cache.root))


class _TrainingReachedError(Exception):
    pass


class _UntilTraining(Pipeline):
    def train(self, *_: object, **__: object) -> NoReturn:
        raise _TrainingReachedError


def _build(cache: Cache, plan: Plan) -> TrainedCell:
    pipeline = WatchedPipeline(**vars(replace(plan.pipeline, cache=cache.labelled(plan.label))))
    system, translations = SYSTEMS[plan.system].build(pipeline)
    if system.summary:
        cache.progress(Note(f"{plan.label}: {system.summary}"))
    return TrainedCell(plan.with_learned_rules(cache), system, translations, pipeline.synthetic)
