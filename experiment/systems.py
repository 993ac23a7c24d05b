"""The systems. Each is a short recipe that says what a model is trained on."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from corpus.errors import InputError
from experiment.augmentation import augment
from experiment.cache import Cache
from experiment.corrections import Corrections
from experiment.data import Data
from experiment.lexicons import LexiconSettings, Real, lexicon_for
from experiment.models import Bitext, plain_lexicon
from experiment.treebanks import trees_for
from reorder.language.loader import load_rules
from reorder.language.syntax import RuleSet


@dataclass(frozen=True)
class Ingredients:
    cache: Cache
    data: Data
    text: Path
    """The folder of real pairs and monolingual text."""
    rules: RuleSet
    parser: str | None
    """By default, the one that the rules are written for."""
    corrections: Corrections
    lexicon: LexiconSettings
    real_weight: float

    def real(self, weight: float = 1) -> Bitext:
        return Bitext(self.text / "real.source", self.text / "real.target", weight)

    def trees(self, part: str) -> list[Path]:
        return trees_for(self.cache, self.text, part, self.rules, self.parser)

    def parsed_real(self) -> Real:
        return Real(self.data, self.text, self.trees("real"), self.corrections)


@dataclass(frozen=True)
class Diet:
    """What a model is trained on, and where its synthetic part came from."""

    bitexts: list[Bitext]
    lexicon: Path | None = None
    augmented: Path | None = None


@dataclass(frozen=True)
class System:
    description: str
    recipe: Callable[[Ingredients], Diet]
    uses_rules: bool = False


def supervised(given: Ingredients) -> Diet:
    return Diet([given.real()], plain_lexicon(given.cache, given.real()))


def no_reorder(given: Ingredients) -> Diet:
    return _augmented(given, load_rules("identity"))


def reorder(given: Ingredients) -> Diet:
    return _augmented(given, given.rules)


def _augmented(given: Ingredients, rules: RuleSet) -> Diet:
    cache, english = given.cache, given.text / "monolingual.target"
    if english.stat().st_size == 0:
        raise InputError(
            "There is no monolingual text to augment with. Name some under `monolingual`, or set "
            "`pairs` lower, so that the rest of the training text serves as such."
        )
    lexicon = lexicon_for(cache, given.parsed_real(), rules, given.lexicon)
    pseudo = augment(cache, given.trees("monolingual"), rules, lexicon, given.corrections)
    return Diet(
        [given.real(given.real_weight), Bitext(pseudo / "source", english)], lexicon, pseudo
    )


SYSTEMS = {
    "sup": System("The real pairs alone", supervised),
    "no-reorder": System("Adds English translated word by word, in English order", no_reorder),
    "reorder": System("Adds English reordered by the rules, then translated", reorder, True),
}
