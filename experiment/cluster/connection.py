"""From the name of a cluster to workers that take tasks."""

import logging
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path

from corpus.errors import InputError
from corpus.workers import Cluster
from experiment.cluster.slurm_settings import Slurm
from experiment.settings import read_settings

EXTRA = ("distributed", "dask_jobqueue", "cryptography")
ADDRESS = re.compile(r"((tcp|tls)://)?([\w-]+(\.[\w-]+)*|\[[\da-fA-F:]+\]):(?P<port>\d{1,5})")


def check_cluster(name: str) -> str | Slurm:
    """A scheduler's address, or the jobs that a file asks of Slurm. This needs no network."""
    name = name.strip()
    if not all(map(find_spec, EXTRA)):
        install = f"{sys.executable} -m pip install {' '.join(EXTRA)}"
        raise InputError(f"A cluster needs the `cluster` extra. Install it with: {install}")
    if (address := ADDRESS.fullmatch(name)) and 0 < int(address["port"]) < 2**16:
        return name
    if not name.lower().endswith(".toml"):
        raise InputError(
            f"'{name}' names no cluster. Give a Dask scheduler's address, such as "
            "tcp://10.0.0.5:8786, or a TOML file of Slurm jobs."
        )
    slurm = read_settings(Path(name).expanduser(), Slurm)
    if not shutil.which("sbatch"):
        raise InputError("Slurm's sbatch is not found. Start the run on the cluster's login node.")
    return slurm


@contextmanager
def connect(name: str, cache_root: Path) -> Iterator[Cluster]:
    """On leaving, unfinished tasks stop, and so do the Slurm jobs that were submitted."""
    wanted = check_cluster(name)
    from distributed.utils import silence_logging_cmgr

    from experiment.cluster.dispatch import Dispatcher
    from experiment.cluster.scheduler import client_of
    from experiment.cluster.slurm import slurm_jobs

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
