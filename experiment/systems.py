"""The systems. Each is a short recipe that says what a model is trained on."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from corpus.errors import InputError
from experiment.augmentation import augment
from experiment.cache import Cache
from experiment.corrections import Corrections
from experiment.data import read_tokens
from experiment.lexicons import LexiconSettings, lexicon_for
from experiment.models import Bitext
from experiment.trees import parse_in_shards
from reorder.language.loader import load_rules
from reorder.language.syntax import RuleSet
from reorder.parsers.parse import find_parser, parser_name_for


@dataclass(frozen=True)
class Ingredients:
    cache: Cache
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
        sentences = read_tokens(self.text / f"{part}.target.cased")
        name = self.parser or parser_name_for(self.rules)
        parser = find_parser(name, progress=self.cache.progress)
        return parse_in_shards(self.cache, sentences, parser)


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
    return Diet([given.real()])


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
    real_trees = given.trees("real")
    lexicon = lexicon_for(cache, given.text, real_trees, rules, given.lexicon, given.corrections)
    pseudo = augment(cache, given.trees("monolingual"), rules, lexicon, given.corrections)
    return Diet(
        [given.real(given.real_weight), Bitext(pseudo / "source", english)], lexicon, pseudo
    )


SYSTEMS = {
    "sup": System("The real pairs alone", supervised),
    "no-reorder": System("Adds English translated word by word, in English order", no_reorder),
    "reorder": System("Adds English reordered by the rules, then translated", reorder, True),
}
