"""What a finished run holds. Paths are relative to its folder.

Text is tokenised and folded, unless it is called raw or cased. Runs of version 0.2 have neither.
"""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from corpus.errors import InputError
from corpus.languages import Language, find_language
from corpus.tokenise import Tokeniser
from eval.metrics import METRICS, QUALITY_METRICS, SHARED_TASK_METRICS, telling_first
from nmt.criterion import blend

RESULTS = "results.json"
SETTINGS = "experiment.toml"
MARK = ".reorderlab-run"
"""Lists the files that we wrote in a run's folder."""
CASED = (
    "'Cased' scores running text on the untouched references, as a shared task would. "
    "The other scores are of lower-cased tokens."
)
_TUNED_ON_DEV = ("sup-smt", "back-smt", "preorder-smt", "back", "reorder-plus", "no-reorder-plus")


class Scores(BaseModel):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    bleu: float
    chrf: float
    chrf_plus_plus: Annotated[float | None, Field(alias="chrf++")] = None
    """Not in version 0.2."""
    ribes: float

    def of(self, metric: str) -> float | None:
        return self.chrf_plus_plus if metric == "chrf++" else float(getattr(self, metric))


class ScoredOutput(Scores):
    """One system's translations of the dev or the test set."""

    hypotheses: str
    novel: Scores | None
    """Scores on the lines with no near-duplicate in training, if there are any."""
    cased_hypotheses: str | None = None
    """As running text."""
    cased: Scores | None = None
    """Of that text against the raw references, as a shared task would score it."""


class Preordering(BaseModel):
    """What a source sentence goes through before the model sees it."""

    rules: str
    parser: str | None


class Cell(ScoredOutput):
    """One trained system. The scores at its top level are those on the test set."""

    system: str
    pairs: int
    seed: int
    rules: str | None
    dev: ScoredOutput
    folder: str
    """Holds `model/`, `lexicon.tsv`, `conventions.json`, and any `rules/` and `examples.tsv`."""
    preordering: Preordering | None = None
    beam: int | None = None
    """If the experiment set one."""
    synthetic: list[str] | None = None
    """The source and the target of its synthetic pairs, if it has any. Not before version 0.4."""


class HeldOut(BaseModel):
    source: str
    references: str
    raw_source: str | None = None
    raw_references: str | None = None
    """The lines as the user gave them."""
    outputs: dict[str, str] = {}
    """The running text of systems from elsewhere, by name."""


class TrainingData(BaseModel):
    """The data behind all cells with one amount of real pairs."""

    pairs: int
    monolingual: int
    monolingual_digest: str
    source: str
    target: str
    near_duplicates: dict[str, str]
    """For dev and test, a file with 1 for each line that is near a training line, else 0."""
    raw_source: str | None = None
    raw_target: str | None = None


class Results(BaseModel):
    format: Literal[1] = 1
    name: str
    finished: datetime
    seconds: float
    demonstration: bool
    """The data is the built-in sample, so the scores say nothing about a real language."""
    source_language: str
    target_language: str
    languages: dict[str, Language] = {}
    """The source and the target, with the letters and separators that the run used."""
    tokenisers: dict[str, str]
    """The tokeniser's name for the source and the target."""
    signatures: dict[str, str]
    cased_signatures: dict[str, str] = {}
    notes: list[str]
    references: str
    systems: dict[str, Cell]
    """The cells of the first amount of data, rule set and seed."""
    runs: list[Cell]
    sets: dict[str, HeldOut]
    training: list[TrainingData]
    dev_cross_fitted: bool = False
    """No dev line was translated with weights that were tuned on it. Not so in version 0.2."""

    def language(self, side: str) -> Language:
        code = self.source_language if side == "source" else self.target_language
        return self.languages.get(side) or find_language(code)

    def tokeniser(self, side: str) -> Tokeniser:
        return Tokeniser(self.language(side), tokenized=self.tokenisers[side] == "spaces")

    def training_of(self, cell: Cell) -> TrainingData:
        return next(each for each in self.training if each.pairs == cell.pairs)

    @property
    def best(self) -> Cell:
        """On dev, by the measure that training goes by."""
        return max(self.runs, key=lambda cell: blend(cell.dev.bleu, cell.dev.chrf_plus_plus))

    def flattered(self, cell: Cell) -> bool:
        """Whether this cell's dev scores were made on the very lines that tuned it."""
        return not self.dev_cross_fitted and cell.system in _TUNED_ON_DEV


def is_run(folder: Path) -> bool:
    """Other programs also write files called `results.json` and `experiment.toml`."""
    if any((folder / name).exists() for name in (MARK, "job/request", "job/events.jsonl")):
        return True
    try:
        read_results(folder)
    except InputError:
        return False
    return True


def read_results(folder: Path) -> Results:
    path = folder / RESULTS
    try:
        return Results.model_validate_json(path.read_bytes())
    except OSError:
        raise InputError(f"there is no {RESULTS} here. Name a finished run.", folder) from None
    except ValidationError:
        cause = "this is damaged, or from a newer Reorderlab. Run the experiment again, or upgrade."
        raise InputError(cause, path) from None


def score_table(
    results: Results, split: str, *, novel: bool = True
) -> tuple[list[str], list[list[str]]]:
    """The header and rows of a run's scores on dev or test, as text."""
    outputs = [cell.dev if split == "dev" else cell for cell in results.runs]
    known = [metric for metric in QUALITY_METRICS if outputs[0].of(metric) is not None]
    metrics = telling_first(known, (output.bleu for output in outputs))
    groups: list[tuple[str, Sequence[str], Sequence[Scores | None]]] = [("", metrics, outputs)]
    if novel:
        groups.append(("Novel ", [metrics[0], "ribes"], [output.novel for output in outputs]))
    if outputs[0].cased:
        cased = [metric for metric in metrics if metric in SHARED_TASK_METRICS]
        groups.append(("Cased ", cased, [output.cased for output in outputs]))
    columns = {
        kind + METRICS[metric].label: [_shown(each, metric) for each in scores]
        for kind, own, scores in groups
        for metric in own
    }
    rows = []
    for cell, *figures in zip(results.runs, *columns.values(), strict=True):
        name = f"{cell.system} ({cell.rules})" if cell.rules else cell.system
        name += " (tuned on dev)" * (split == "dev" and results.flattered(cell))
        rows.append([name, f"{cell.pairs:,}", str(cell.seed), *figures])
    return ["System", "Pairs", "Seed", *columns], rows


def _shown(scores: Scores | None, metric: str) -> str:
    value = scores and scores.of(metric)
    return "-" if value is None else f"{value:.{METRICS[metric].decimals - 1}f}"
