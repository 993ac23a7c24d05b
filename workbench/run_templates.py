"""What a new run starts from: a corpus, a shipped experiment, or a run to clone."""

from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Literal

from corpus.progress import Progress
from experiment.config import Experiment, load_experiment, shipped_experiments
from experiment.jobs.changes import with_own_work
from experiment.jobs.job import Placement
from experiment.jobs.launch import launch, proposed_name
from experiment.jobs.listing import find_job
from experiment.results import SETTINGS
from experiment.stages.learned_rules import LEARNED
from experiment.systems import RECOMMENDED
from experiment.text.data import Data
from experiment.workspace.folder import Workspace
from experiment.workspace.rule_sets import rule_sources

USUAL_SYSTEMS = ("sup", "no-reorder", "reorder", RECOMMENDED)


@dataclass(frozen=True)
class RunTemplate:
    workspace: Workspace
    kind: Literal["corpus", "experiment", "clone"]
    name: str
    experiment: Experiment

    @classmethod
    def of_corpus(cls, workspace: Workspace, name: str, data: Data) -> "RunTemplate":
        """The amounts and the preset are those of the plainest shipped experiment on this data."""
        shipped = map(load_experiment, sorted(shipped_experiments(), key=len))
        bare = data.without_accepted()
        usual = next((each for each in shipped if each.data == bare and not each.reverse), None)
        kept = usual.model_dump(include={"pairs", "monolingual_lines", "model"}) if usual else {}
        experiment = Experiment(data=data, systems=USUAL_SYSTEMS, **kept)
        return cls(workspace, "corpus", name, with_own_work(workspace, experiment))

    @classmethod
    def of_run(cls, workspace: Workspace, name: str) -> "RunTemplate":
        settings = find_job(workspace, name).run / SETTINGS
        return cls(workspace, "clone", name, load_experiment(settings))

    def seeds(self, wanted: int) -> list[int]:
        """Its own come first, since their models may be in the cache."""
        own = self.experiment.seeds
        return [*own, *islice((seed for seed in count(1) if seed not in own), wanted)][:wanted]

    def rule_sets(self) -> dict[str, Path | str]:
        """Its own, by labels that tell them from the workspace's rule sets as those are now."""
        current = rule_sources(self.workspace)

        def label(source: Path | str) -> str:
            if current.get(str(source), LEARNED) == source:
                return str(source)
            # A run from the command line has no copies: its settings name the user's own file.
            is_copy = Path(source).is_relative_to(self.workspace.root / "runs")
            return f"{Path(source).stem} ({f'as in {self.name}' if is_copy else 'its own file'})"

        return {label(source): source for source in self.experiment.rules}

    def run_name(self, experiment: Experiment) -> str:
        suffix = {"corpus": f"-{Path(experiment.rules[0]).stem}", "clone": "-clone"}
        return proposed_name(self.workspace, self.name + suffix.get(self.kind, ""), experiment)

    def launch(self, name: str, run: Experiment, placement: Placement, progress: Progress) -> None:
        original = find_job(self.workspace, self.name) if self.kind == "clone" else None
        launch(self.workspace, name, run, placement=placement, original=original, progress=progress)
