"""An experiment: which systems to train on which data, as a TOML file says it."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveInt,
    ValidationInfo,
    model_validator,
)

from corpus.errors import InputError, suggest
from experiment.other_outputs import OtherOutputs
from experiment.settings import read_settings
from experiment.stages.lexicons import LexiconSettings
from experiment.systems import SYSTEMS
from experiment.text.data import SHIPPED, Data
from experiment.workspace.corpora import load_corpus
from nmt.engines import UNTUNED
from nmt.settings import Settings
from nmt.stream import MAX_WEIGHT
from runtime.sections import File, OneOrMore, Section, resolve

CEILING = "sup"


def _corpus(value: object, info: ValidationInfo) -> object:
    if not isinstance(value, str):
        return value
    if value.endswith(".toml"):
        return load_corpus(str(resolve(Path(value), info)))
    try:
        return load_corpus(value)
    except InputError as error:
        raise ValueError(error.message) from None


def _system(name: str) -> str:
    if name not in SYSTEMS:
        raise ValueError(f"'{name}' is not a system. {suggest(name, SYSTEMS)}")
    return name


def _with_whole_path(model: Settings, info: ValidationInfo) -> Settings:
    """`pretrained` is a folder if there is one of that name, and else a name on Hugging Face."""
    if model.pretrained and (folder := resolve(Path(model.pretrained), info)).is_dir():
        return replace(model, pretrained=str(folder))
    return model


RuleSource = Annotated[
    Annotated[str, Field(pattern=r"^[\w-]+$")] | File, Field(union_mode="left_to_right")
]
"""The name of a shipped rule set, or a rule file."""


class Experiment(Section):
    """`systems`, `pairs`, `rules` and `seeds` span a grid, and each of its cells is trained."""

    description: str = ""
    data: Annotated[Data, BeforeValidator(_corpus)]
    systems: OneOrMore[Annotated[str, AfterValidator(_system)]] = Field(
        default=("sup", "no-reorder", "reorder"), min_length=1
    )
    pairs: OneOrMore[PositiveInt] = ()
    ceiling: bool = False
    """Also train `sup` on all the pairs, to show how far real data alone would go."""
    rules: OneOrMore[RuleSource] = Field(default=("head-final",), min_length=1)
    seeds: OneOrMore[Annotated[int, Field(ge=0, lt=2**31)]] = Field(default=(1,), min_length=1)
    monolingual_lines: PositiveInt | None = None
    real_weight: float | None = Field(default=None, gt=0, le=MAX_WEIGHT)
    reverse: bool = False
    """Translate from the corpus's target language into its source language."""
    parser: str | None = None
    corrections: File | None = None
    outputs: OtherOutputs = OtherOutputs()
    lexicon: LexiconSettings = LexiconSettings()
    model: Annotated[Settings, AfterValidator(_with_whole_path)] = Settings()

    @model_validator(mode="after")
    def _ceiling_has_its_system(self) -> Self:
        if self.ceiling and CEILING not in self.systems:
            raise ValueError(f"`ceiling` is {CEILING} on all the pairs. Add it to `systems`.")
        return self

    @model_validator(mode="after")
    def _untuned_has_its_model(self) -> Self:
        if UNTUNED in self.systems and not self.model.pretrained:
            raise ValueError(f"{UNTUNED} needs a pretrained model. Name one as `model.pretrained`.")
        return self

    @property
    def sizes(self) -> list[int | None]:
        """Each amount of real pairs, the ceiling's last. None is all of them."""
        return [*dict.fromkeys(self.pairs), *[None] * (self.ceiling or not self.pairs)]

    @property
    def may_use_gpu(self) -> bool:
        """This holds for the parser too."""
        return self.model.device != "cpu"

    @property
    def directed(self) -> Data:
        """The corpus, with its languages in the direction of translation."""
        return self.data.turned() if self.reverse else self.data


def shipped_experiments() -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in SHIPPED.glob("experiments/*.toml")))


def load_experiment(name_or_file: str | Path) -> Experiment:
    """An experiment from its file, or one that comes with Reorderlab, such as `tanaka-3k`."""
    path, shipped = Path(name_or_file), shipped_experiments()
    if not path.is_file() and not path.suffix:
        if (name := str(name_or_file)) not in shipped:
            raise InputError(f"there is no experiment or file '{name}'. {suggest(name, shipped)}")
        path = shipped[name]
    return read_settings(path, Experiment)
