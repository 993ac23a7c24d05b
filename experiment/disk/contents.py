"""The files in the cache and the workspace, sorted by who needs them."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from corpus.errors import InputError
from corpus.files import SCRATCH
from experiment.jobs.job import PREVIEWS, Job
from experiment.results import SETTINGS
from experiment.workspace.folder import Workspace
from runtime.cache import MANIFEST, PARTIAL, Cache, NotCachedError
from runtime.locks import is_held
from runtime.usage import Usage, UsageState, all_usages

KEY = "[0-9a-f]" * 32
STRONGEST_FIRST: tuple[UsageState, ...] = ("in use", "stopped", "finished", "unused")
SECONDS_TO_WRITE = 3_600
"""A scratch file that is older was left by a killed process."""


def cache_by_state(root: Path, unrecorded: set[str]) -> dict[UsageState, list[Path]]:
    """Only what has our names is listed, as the cache may share its folder. Hold `usage_lock`."""
    found: dict[UsageState, list[Path]] = {state: [] for state in STRONGEST_FIRST}
    usages = [(usage.state, usage) for usage in all_usages(root)]
    states: dict[str, UsageState] = {}
    for state, usage in sorted(usages, key=lambda each: -STRONGEST_FIRST.index(each[0])):
        states |= dict.fromkeys(usage.entries, state)
        if state == "unused":
            found[state].append(usage.folder)
    states |= dict.fromkeys(unrecorded, "stopped")
    for entry in sorted(_entries(root)):
        lock, partial = entry.with_suffix(".lock"), entry.with_suffix(PARTIAL)
        state = states.get(entry.relative_to(root).as_posix(), "unused")
        if partial.exists() and is_held(lock):
            state = "in use"
        found[state] += [path for path in (entry, partial, lock) if path.exists()]
    for folder in (root / PREVIEWS).glob(KEY):
        alive = any(Job(each).is_alive() for each in folder.iterdir())
        found["in use" if alive else "unused"].append(folder)
    found["unused"] += root.glob(f"*/{SCRATCH.removesuffix('*')}{KEY}*")
    return found


def _entries(root: Path) -> set[Path]:
    marks = [*root.glob(f"*/{KEY}.lock"), *root.glob(f"*/{KEY}{PARTIAL}")]
    return {path.with_suffix("") for path in marks} | {
        path.parent for path in root.glob(f"*/{KEY}/{MANIFEST}")
    }


def scratch_in(workspace: Workspace) -> Iterator[Path]:
    for depth in (1, 2):
        for path in workspace.root.glob("[!.]*/" * depth + SCRATCH):
            with suppress(FileNotFoundError):
                if time.time() - path.lstat().st_mtime > SECONDS_TO_WRITE:
                    yield path


def unrecorded_work(workspace: Workspace, root: Path) -> set[str]:
    """The entries of unfinished runs whose usage is not recorded: they were moved, or are new."""
    cache = Cache(root, builds=False)
    for job in (Job(settings.parent) for settings in workspace.root.glob(f"runs/*/{SETTINGS}")):
        if not job.is_finished and Usage.of(root, job.run).run is None:
            _look_for(cache, job.run)
    return cache.looked_for


def _look_for(cache: Cache, run: Path) -> None:
    from experiment.config import load_experiment  # slow, and seldom needed
    from experiment.forecast.workload import workload
    from experiment.grid import plan_grid

    with suppress(InputError, NotCachedError):
        for plan in plan_grid(cache, load_experiment(run / SETTINGS)):
            workload(plan)
