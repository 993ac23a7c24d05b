"""Starting a run in a workspace."""

import shutil
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock

from corpus.errors import InputError
from corpus.files import write_text
from experiment.cache import fingerprint
from experiment.config import Experiment
from experiment.grid import rule_sets
from experiment.jobs.job import Job
from experiment.results import SETTINGS
from experiment.settings import format_settings, validated, write_settings
from experiment.workspace.folder import Workspace

EDITABLE = ("rules", "corrections", "lexicons")
"""The folders that a user goes on editing while a run waits, works or lies stopped."""


def free_name(workspace: Workspace, stem: str) -> str:
    names = (f"{stem[:50]}-{number}" for number in count(1))
    return next(name for name in names if not workspace.path("runs", name).exists())


def launch(workspace: Workspace, name: str, experiment: Experiment) -> Job:
    """Start `experiment` as a job, on copies of its editable files.

    Asking again for the same run, as a double click or a second tab does, starts no second job.
    """
    job, editable = Job(workspace.path("runs", name)), _editable(workspace, experiment)
    request, asked = job.file("request"), fingerprint([format_settings(experiment), editable])
    with FileLock(workspace.root / "runs" / ".launch.lock"):
        if not job.run.exists():
            copies = {p: job.run / "inputs" / p.relative_to(workspace.root) for p in editable}
            for path, copy in copies.items():
                copy.parent.mkdir(parents=True, exist_ok=True)
                (shutil.copytree if path.is_dir() else shutil.copyfile)(path, copy)
            table = _map_paths(experiment.model_dump(), lambda path: copies.get(path, path))
            write_settings(job.run / SETTINGS, validated(table, Experiment), root=workspace.root)
            write_text(request, asked)
        elif not request.exists() or request.read_text() != asked:
            raise InputError(f"There is a different run called '{name}'. Choose another name.")
        job.start()
    return job


def delete_run(workspace: Workspace, name: str) -> None:
    job = Job(workspace.path("runs", name))
    if job.state() == "running":
        raise InputError(f"'{name}' is still running. Cancel it first.")
    shutil.rmtree(job.run)


def _editable(workspace: Workspace, experiment: Experiment) -> list[Path]:
    named = [file for rules in rule_sets(experiment).values() for file in rules.included]
    _map_paths(experiment.model_dump(), named.append)
    folders = [workspace.root / name for name in EDITABLE]
    return sorted({p for p in named if p.exists() and any(map(p.is_relative_to, folders))})


def _map_paths(value: Any, change: Callable[[Path], object]) -> Any:
    if isinstance(value, dict):
        return {key: _map_paths(inner, change) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_map_paths(inner, change) for inner in value]
    return change(value) if isinstance(value, Path) else value
