"""Jobs that do the slow work behind the Data and Lexicon pages, and the estimate of a run.

Such a job fills the stage cache. A page then makes the same call itself, and it is quick. Only an
estimate is kept with its job.
"""

import json
from collections.abc import Callable
from dataclasses import asdict

from corpus.files import write_text
from experiment.config import Experiment, load_experiment
from experiment.forecast.estimate import TimeEstimate, estimate
from experiment.grid import rule_sets
from experiment.jobs.events import Recorder
from experiment.jobs.job import PREVIEWS, Job, Placement
from experiment.results import RESULTS, SETTINGS
from experiment.settings import validated, write_settings
from experiment.stages.models import translate_held_out
from experiment.stages.training_text import selected_text
from experiment.text.data import Data, prepared
from runtime.cache import Cache, fingerprint
from runtime.workers import available_cores
from workbench.corpora.inspection import health_of
from workbench.lexicon_report import lexicon_report


def text_experiment(data: Data, pairs: int | None = None) -> Experiment:
    """An experiment that only names text, for the jobs that need no more."""
    return validated({"data": data, "pairs": pairs or (), "systems": "sup"}, Experiment)


TASKS: dict[str, Callable[[Cache, Experiment], object]] = {
    "corpus": lambda cache, on: (health_of(cache, on.data), prepared(cache, on.data)),
    "selection": lambda cache, on: selected_text(cache, on.data, next(iter(on.pairs), None)),
    "lexicon": lexicon_report,
    "estimate": estimate,
}


def preview_job(task: str, experiment: Experiment, *, cores: int | None = None) -> Job:
    """The one job for this work, started if it is new. It is named by all that it depends on."""
    if experiment.corrections and not experiment.corrections.exists():
        experiment = experiment.model_copy(update={"corrections": None})
    root = Cache().root
    decided_by: list[object] = [task, experiment, rule_sets(experiment)]
    if task == "estimate":  # it falls with each cell that is finished, by any run
        decided_by += [cores, sorted(map(str, root.glob(f"{translate_held_out.name}/*.lock")))]
    job = Job(
        root / PREVIEWS / fingerprint(decided_by) / task, f"{__name__}:{make_preview.__name__}"
    )
    if not (job.run / SETTINGS).exists():
        job.place(Placement(cores))
        write_settings(job.run / SETTINGS, experiment)
        job.start()
    return job


def make_preview(job: Job, recorder: Recorder) -> None:
    recorder.record("turn")
    cache = Cache(progress=recorder.progress, cores=job.placement.cores or available_cores())
    made = TASKS[job.run.name](cache, load_experiment(job.run / SETTINGS))
    write_text(
        job.run / RESULTS, json.dumps(asdict(made) if isinstance(made, TimeEstimate) else {})
    )


def read_estimate(job: Job) -> TimeEstimate:
    return TimeEstimate(**json.loads((job.run / RESULTS).read_bytes()))
