"""Dask workers as Slurm jobs, around a scheduler of our own.

The scheduler listens on loopback, where each job reaches it through SSH. Everybody on a login
node can reach loopback, so both sides also ask for a key that is made for this run.
"""

import logging
import os
import shlex
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import dask.config
from dask_jobqueue.slurm import SLURMJob
from distributed import Client, LocalCluster, Security

from corpus.errors import InputError
from corpus.files import write_text
from corpus.text import read_lines
from runtime.cluster import tunnel
from runtime.cluster.slurm_settings import GpuJobs, Jobs, Slurm
from runtime.cluster.task import GPU

SECONDS_BETWEEN_SQUEUES = 30
LOG_LINES_SHOWN = 3
SCHEDULER_SETTINGS = {
    "distributed.scheduler.http.routes": [],
    "distributed.scheduler.allowed-failures": 100,  # a long training outlives many jobs
}


@dataclass
class SlurmJobs:
    client: Client
    scratch: Path
    jobs: dict[str, SLURMJob]
    _connected: set[str] = field(default_factory=set)
    _next_look: float = 0

    def submit(self, job: SLURMJob) -> None:
        try:
            self.client.sync(job.start)
        except (RuntimeError, ValueError) as error:
            said = " ".join(str(error).rpartition("stderr:")[2].split())
            raise InputError(f"Slurm refused a job: {said}") from None

    def tend(self, workers: set[str]) -> None:
        """Replace the jobs that have run out of time. One that never connected is an error."""
        self._connected |= workers
        if time.monotonic() < self._next_look or workers >= set(self.jobs):
            return
        self._next_look = time.monotonic() + SECONDS_BETWEEN_SQUEUES
        command = ["squeue", "--all", "--noheader", "--format=%i", f"--name={self.scratch.name}"]
        queue = subprocess.run(
            command, capture_output=True, text=True, check=False, env=_without_filters()
        )
        for name, job in self.jobs.items():
            if queue.returncode or name in workers or job.job_id in queue.stdout.split():
                continue
            if name not in self._connected:
                raise InputError(f"Slurm job {job.job_id} ended too early. {self._cause(job)}")
            self._connected.remove(name)
            self.submit(job)

    def _cause(self, job: SLURMJob) -> str:
        if logs := sorted(self.scratch.glob(f"*-{job.job_id}*.err")):
            last = [line for line in read_lines(logs[0]) if line][-LOG_LINES_SHOWN:]
            return f"Its log ends: {' '.join(last)}"
        return f"It left no log, so check that the nodes share {self.scratch.parents[1]}."


@contextmanager
def slurm_jobs(settings: Slurm, scratch: Path) -> Iterator[SlurmJobs]:
    if shlex.quote(str(scratch)) != str(scratch):  # dask-jobqueue quotes nothing
        remedy = "Set REORDERLAB_CACHE to a path of plain letters, with no spaces."
        raise InputError(f"Slurm's scripts cannot name this folder. {remedy}", scratch.parents[1])
    scratch.chmod(0o700)
    keys = _write_keys(scratch)
    with (
        dask.config.set(SCHEDULER_SETTINGS),
        _cancelling_at_exit(scratch.name),
        LocalCluster(
            n_workers=0,
            host=tunnel.LOOPBACK,
            protocol="tls",
            security=keys,
            dashboard_address=f"{tunnel.LOOPBACK}:0",  # with None, it still takes port 8787
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        host = settings.host or socket.gethostname()
        route = f"{host} {cluster.scheduler.port}"
        slurm = SlurmJobs(client, scratch, {})
        for wanted in filter(None, [settings.gpu, settings.cpu]):
            for _ in range(wanted.jobs):
                name = f"worker-{len(slurm.jobs)}"
                slurm.jobs[name] = _job(name, wanted, route, keys, scratch)
                slurm.submit(slurm.jobs[name])
        yield slurm


def _job(name: str, wanted: Jobs, route: str, keys: Security, scratch: Path) -> SLURMJob:
    gpus = wanted.gpus if isinstance(wanted, GpuJobs) else 0
    return SLURMJob(
        route,
        name,
        job_name=scratch.name,
        queue=wanted.queue,
        account=wanted.account,
        walltime=wanted.walltime,
        cores=max(wanted.cores, gpus),
        processes=1,
        memory=wanted.memory,
        job_extra_directives=[f"--gres=gpu:{gpus}"] * bool(gpus) + list(wanted.directives),
        job_script_prologue=list(wanted.prologue),
        log_directory=str(scratch),
        python=f"{shlex.quote(sys.executable)} -P",
        worker_command=tunnel.__name__,
        worker_extra_args=["--resources", f"{GPU}={gpus}"],
        interface="",  # not one from the user's Dask settings
        security=keys,
    )


def _write_keys(scratch: Path) -> Security:
    made, key, certificate = Security.temporary(), scratch / "key.pem", scratch / "cert.pem"
    write_text(key, made.tls_worker_key)
    write_text(certificate, made.tls_worker_cert)
    files = {
        f"tls_{role}_{part}": str(file)
        for role in ("client", "scheduler", "worker")
        for part, file in (("key", key), ("cert", certificate))
    }
    return Security(require_encryption=True, tls_ca_file=str(certificate), **files)


@contextmanager
def _cancelling_at_exit(job_name: str) -> Iterator[None]:
    """A shell waits for its input to close, as it does even if this process is killed."""
    command = ["sh", "-c", 'read -r _; exec scancel "$0"', f"--name={job_name}"]
    environment = _without_filters()
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, start_new_session=True):
        yield


def _without_filters() -> dict[str, str]:
    """A user's defaults, such as SQUEUE_PARTITION, would hide our jobs from these programs."""
    filters = ("SQUEUE_", "SCANCEL_")
    return {name: value for name, value in os.environ.items() if not name.startswith(filters)}
