"""What the job of a run does: wait for its share of the machine, then run the experiment."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from experiment.config import Experiment, load_experiment
from experiment.forecast.estimate import estimate
from experiment.jobs import queue
from experiment.jobs.events import Recorder
from experiment.jobs.job import Job, Placement
from experiment.results import SETTINGS
from experiment.run import run_experiment
from experiment.systems import SYSTEMS
from nmt.engines import ENGINES
from runtime.cache import Cache, NotCachedError
from runtime.gpus import usable_gpus

CORES_A_CELL = 2
"""One training gains little from more."""


def cores_for(experiment: Experiment, placement: Placement) -> int:
    """The cores of this machine that the queue gives a run."""
    wanted = 1 if placement.cluster else CORES_A_CELL * len(_cell_systems(experiment))
    return min(placement.cores or wanted, queue.cores_for_jobs())


def run_in_turn(job: Job, recorder: Recorder) -> None:
    _give_way()
    experiment, placement = load_experiment(job.run / SETTINGS), job.placement
    cores, cluster = cores_for(experiment, placement), placement.cluster
    with queue.turn(cores, lambda: ([], 0) if cluster else _gpus_for(experiment)) as gpus:
        if not cluster and usable_gpus():  # given none, its parser must not take another run's
            os.environ["CUDA_VISIBLE_DEVICES"] = ",".join(gpus) or "-1"
        share = f"cluster {cluster}" if cluster else f"cores: {cores}, GPUs: {len(gpus)}"
        recorder.record("turn", text=f"Its turn has come ({share})")
        if not cluster:
            with suppress(NotCachedError):  # only if nothing need be measured for it
                seconds = estimate(Cache(cores=cores, builds=False), experiment).seconds
                recorder.record("estimate", seconds=seconds)
        run_experiment(
            experiment, job.run, cores=cores, cluster=cluster, progress=recorder.progress
        )


def _give_way() -> None:
    """So that the workbench stays responsive. On Windows the job was started at a low priority."""
    if sys.platform != "win32":
        os.nice(10)
    with suppress(OSError):  # Linux may weigh whole sessions instead, and a job has its own
        Path("/proc/self/autogroup").write_text("5")


def _cell_systems(experiment: Experiment) -> list[str]:
    """The system of each cell, as far as the settings tell."""
    repeats = len(experiment.sizes) * len(set(experiment.seeds))
    rule_sets = len(set(experiment.rules))
    return [
        name
        for name in set(experiment.systems)
        for _ in range(repeats * (rule_sets if SYSTEMS[name].uses_rules else 1))
    ]


def _gpus_for(experiment: Experiment) -> tuple[list[str], int]:
    wanted = sum(ENGINES[SYSTEMS[name].engine].uses_gpu for name in _cell_systems(experiment))
    if not (wanted and experiment.may_use_gpu):
        return [], 0
    return usable_gpus(), wanted
