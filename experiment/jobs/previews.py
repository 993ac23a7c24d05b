"""Jobs that do the slow work behind the Data and Lexicon pages.

Such a job only fills the stage cache. A page then makes the same call itself, and it is quick.
"""

from collections.abc import Callable
from pathlib import Path

from corpus.files import write_text
from corpus.progress import Progress
from corpus.workers import available_cores
from experiment.cache import Cache, fingerprint
from experiment.config import Experiment
from experiment.grid import rule_sets
from experiment.jobs.job import Job
from experiment.results import RESULTS, SETTINGS
from experiment.settings import write_settings
from experiment.survey import survey_lexicon
from experiment.text.data import prepared
from experiment.text.inspection import health_of
from experiment.text.training_text import training_text


def corpus_preview(cache: Cache, experiment: Experiment) -> Path:
    health_of(cache, experiment.data)
    return prepared(cache, experiment.data)


def selection_preview(cache: Cache, experiment: Experiment) -> Path:
    return training_text(cache, experiment.data, next(iter(experiment.pairs), None))


TASKS: dict[str, Callable[[Cache, Experiment], object]] = {
    "corpus": corpus_preview,
    "selection": selection_preview,
    "lexicon": survey_lexicon,
}


def preview_job(task: str, experiment: Experiment) -> Job:
    """The one job for this work, started if it is new. It is named by all that it depends on."""
    if experiment.corrections and not experiment.corrections.exists():
        experiment = experiment.model_copy(update={"corrections": None})
    key = fingerprint([task, experiment, rule_sets(experiment)])
    job = Job(Cache().root / "previews" / key / task, task)
    if not (job.run / SETTINGS).exists():
        write_settings(job.run / SETTINGS, experiment)
        job.start()
    return job


def make_preview(job: Job, experiment: Experiment, progress: Progress) -> None:
    TASKS[job.task](Cache(progress=progress, cores=available_cores()), experiment)
    write_text(job.run / RESULTS, "{}\n")
