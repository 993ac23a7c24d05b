"""The problems of an experiment, named before any long work."""

import re
import shutil
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from corpus.errors import InputError
from experiment.config import Experiment
from experiment.grid import rule_sets
from experiment.needs import needs, obstacles
from experiment.settings import read_settings
from nmt.pretrained.hub import describe
from runtime.cluster.slurm_settings import Slurm

EXTRA = ("distributed", "dask_jobqueue", "cryptography")
ADDRESS = re.compile(r"((tcp|tls)://)?([\w-]+(\.[\w-]+)*|\[[\da-fA-F:]+\]):(?P<port>\d{1,5})")


def problems(experiment: Experiment, cluster: str | None = None) -> list[str]:
    """All that shows without reading the text: in the rules, files, model, device and cluster."""
    checks: list[Callable[[], object]] = [
        lambda: rule_sets(experiment),
        lambda: (name := experiment.model.pretrained) and describe(name),
        lambda: check_cluster(cluster) if cluster else check_device(experiment),
    ]
    found = obstacles(needs(experiment))
    for each in checks:
        try:
            each()
        except InputError as error:
            found.append(str(error))
    return found


def check_settings(experiment: Experiment, cluster: str | None = None) -> None:
    if found := problems(experiment, cluster):
        raise InputError("\n".join(found))


def check_device(experiment: Experiment) -> None:
    model = experiment.model
    if model.device in ("cuda", "mps") or model.precision == "bf16":  # else torch need not load
        from nmt.device import choose_device, choose_dtype

        choose_dtype(model.precision, choose_device(model.device))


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
