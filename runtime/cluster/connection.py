"""From a scheduler's address, or Slurm jobs, to workers that take tasks."""

import logging
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from runtime.cluster.slurm_settings import Slurm

if TYPE_CHECKING:
    from runtime.cluster.dispatch import Dispatcher


@contextmanager
def connect(wanted: str | Slurm, cache_root: Path) -> Iterator["Dispatcher"]:
    """On leaving, unfinished tasks stop, and so do the Slurm jobs that were submitted."""
    from distributed.utils import silence_logging_cmgr

    from runtime.cluster.dispatch import Dispatcher
    from runtime.cluster.scheduler import client_of
    from runtime.cluster.slurm import slurm_jobs

    # Workers prove that they share the cache by finding this folder.
    scratch = cache_root / ".cluster" / f"reorderlab-{secrets.token_hex(8)}"
    with ExitStack() as stack:
        stack.enter_context(silence_logging_cmgr(logging.CRITICAL))  # we name faults ourselves
        scratch.mkdir(parents=True)
        stack.callback(shutil.rmtree, scratch, ignore_errors=True)
        if isinstance(wanted, Slurm):
            jobs = stack.enter_context(slurm_jobs(wanted, scratch))
            yield Dispatcher(jobs.client, scratch, jobs.tend, expects_gpus=bool(wanted.gpu))
        else:
            yield Dispatcher(stack.enter_context(client_of(wanted)), scratch)
