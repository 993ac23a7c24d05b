"""What a system's recipe is given, and what it hands back."""

from dataclasses import dataclass, replace
from pathlib import Path

from experiment.cache import Cache
from experiment.stages.lexicons import LexiconSettings, Real
from experiment.stages.models import Bitext, rerank, train
from experiment.stages.treebanks import trees_for
from experiment.text.data import Data
from experiment.workspace.corrections import Corrections
from nmt.settings import Settings
from reorder.language.syntax import RuleSet


@dataclass(frozen=True)
class Ingredients:
    cache: Cache
    data: Data
    text: Path
    """The folder of real pairs and monolingual text."""
    held_out: Path
    """The folder of dev and test."""
    rules: RuleSet
    parser: str | None
    """By default, the one that the rules are written for."""
    corrections: Corrections
    lexicon: LexiconSettings
    real_weight: float | None
    """By default, what the recipe finds best."""
    settings: Settings
    seed: int

    @property
    def real(self) -> Bitext:
        return Bitext(self.text / "real.source", self.text / "real.target")

    @property
    def dev(self) -> Bitext:
        return Bitext(self.held_out / "dev.source", self.held_out / "dev.target")

    @property
    def monolingual(self) -> Path:
        return self.text / "monolingual.target"

    def trees(self, part: str) -> list[Path]:
        return trees_for(self.cache, self.text, part, self.rules, self.parser)

    def parsed_real(self) -> Real:
        return Real(self.data, self.text, self.trees("real"), self.corrections)

    def beside_real(self, *synthetic: Bitext, usual_weight: float = 5) -> list[Bitext]:
        return [replace(self.real, weight=self.real_weight or usual_weight), *synthetic]

    def train(self, bitexts: list[Bitext], *, finish: Bitext | None = None) -> Path:
        return train(self.cache, bitexts, self.dev, self.settings, self.seed, finish)

    def train_backwards(self) -> Path:
        """A model of the real pairs that translates the other way."""
        cache = self.cache.labelled("reverse model")
        return train(cache, [self.real.turned()], self.dev.turned(), self.settings, self.seed)

    def reranked(self, model: Path, lexicon: Path) -> Path:
        return rerank(self.cache, model, self.train_backwards(), lexicon, self.dev, self.settings)


@dataclass(frozen=True)
class Built:
    model: Path
    lexicon: Path
    """Also translates the words that the model does not know."""
    examples: Path | None = None
    """A folder whose `examples.tsv` shows how the synthetic pairs were made."""
