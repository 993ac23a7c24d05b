"""The problems of an experiment, named before any long work."""

from collections.abc import Callable

from corpus.errors import InputError
from experiment.cache import Cache
from experiment.cluster.connection import check_cluster
from experiment.config import Experiment
from experiment.forecast.workload import workload
from experiment.grid import plan_grid, rule_sets
from experiment.text.needs import needs, obstacles


def problems(experiment: Experiment, cluster: str | None = None) -> list[str]:
    """All that shows without reading the text: in the rules, files, device and cluster."""
    checks: list[Callable[[], object]] = [
        lambda: rule_sets(experiment),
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


def check_with_text(cache: Cache, experiment: Experiment, cluster: str | None = None) -> None:
    """Also fetch and read the text, which the run then finds in the cache."""
    check_settings(experiment, cluster)
    for plan in plan_grid(cache, experiment):
        workload(plan)


def check_device(experiment: Experiment) -> None:
    model = experiment.model
    if model.device == "cuda" or model.precision == "bf16":  # nothing else is worth loading torch
        from nmt.device import choose_device, choose_dtype

        choose_dtype(model.precision, choose_device(model.device))
