"""The systems. Each is a short recipe over stages."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar

from experiment.ingredients import Built, Ingredients
from experiment.stages.augmentation import augment
from experiment.stages.chunk_draws import chunk_draws
from experiment.stages.lexicons import lexicon_for
from experiment.stages.models import SYNTHETIC_TAG, Bitext, plain_lexicon, translate
from experiment.stages.phrase_draws import phrase_draws
from experiment.stages.phrase_models import phrase_model
from reorder.language.syntax import RuleSet

T = TypeVar("T")

RECOMMENDED = "reorder-plus"
WORDS_TAG, PHRASES_TAG = "<by-words>", "<by-phrases>"


@dataclass(frozen=True)
class System:
    description: str
    recipe: Callable[[Ingredients], Built]
    copies: int
    """How many translations of the monolingual text it trains on at a time."""
    reorders: Literal["source", "target"] | None = None
    """The side that the rules work on. A source is reordered before the recipe sees it."""
    augment: Callable[[Ingredients], object] | None = None
    """The part of the recipe that makes text from trees. A cluster shares out its shards."""
    neural: bool = True
    reranks: bool = False

    @property
    def parses(self) -> bool:
        return self.augment is not None


def supervised(given: Ingredients) -> Built:
    return Built(given.train([given.real]), plain_lexicon(given.cache, given.real))


def supervised_smt(given: Ingredients) -> Built:
    model = phrase_model(given.cache, given.real, given.dev, given.seed)
    return Built(model, plain_lexicon(given.cache, given.real))


def back(given: Ingredients) -> Built:
    translated = _back_translated(given, given.train_backwards())
    model = given.train(given.beside_real(translated), finish=given.real)
    lexicon = plain_lexicon(given.cache, given.real)
    return Built(given.reranked(model, lexicon), lexicon)


def back_smt(given: Ingredients) -> Built:
    cache, real, dev = given.cache, given.real, given.dev
    translated = _back_translated(
        given, phrase_model(cache, real.turned(), dev.turned(), given.seed)
    )
    return Built(phrase_model(cache, real, dev, given.seed, translated), plain_lexicon(cache, real))


def reorder(given: Ingredients, *, move: bool = True) -> Built:
    lexicon, pseudo = word_by_word(given, move=move)
    bitexts = given.beside_real(Bitext(pseudo / "source", given.monolingual))
    return Built(given.train(bitexts), lexicon, pseudo)


def reorder_plus(given: Ingredients) -> Built:
    lexicon, draws = drawn(given)
    pseudo = [Bitext(each / "source", given.monolingual, tag=tag) for tag, each in draws.items()]
    model = given.train(given.beside_real(*pseudo, usual_weight=4), finish=given.real)
    return Built(given.reranked(model, lexicon), lexicon, draws[PHRASES_TAG])


def drawn(given: Ingredients) -> tuple[Path, dict[str, Path]]:
    """The lexicon's folder, and by its tag the folder of each kind of pseudo-source."""
    lexicon = lexicon_for(given.cache, given.parsed_real(), given.rules, given.lexicon)
    kinds = {WORDS_TAG: chunk_draws, PHRASES_TAG: phrase_draws}
    return lexicon, {tag: draws(given, lexicon) for tag, draws in kinds.items()}


def word_by_word(given: Ingredients, *, move: bool = True) -> tuple[Path, Path]:
    """The folders of the lexicon, and of the pseudo-source that it gives."""
    cache, rules, trees = given.cache, given.rules, given.trees("monolingual")
    lexicon = lexicon_for(cache, given.parsed_real(), rules, given.lexicon)
    return lexicon, augment(cache, trees, rules, lexicon, given.corrections, move)


def _without_rules(recipe: Callable[[Ingredients], T]) -> Callable[[Ingredients], T]:
    def unordered(given: Ingredients) -> T:
        own = given.rules  # its header still says which trees to use
        header = RuleSet(language=own.language, kind=own.kind, scheme=own.scheme)
        return recipe(replace(given, rules=header))

    return unordered


def _back_translated(given: Ingredients, backward_model: Path) -> Bitext:
    lexicon = plain_lexicon(given.cache, given.real.turned())
    sources = {"source": given.monolingual}
    folder = translate(given.cache, backward_model, lexicon, sources, given.settings, True)
    return Bitext(folder / "source", given.monolingual, tag=SYNTHETIC_TAG)


SYSTEMS = {
    "sup": System("The real pairs alone", supervised, 0),
    "sup-smt": System(
        "The real pairs alone, with the phrase-based engine", supervised_smt, 0, neural=False
    ),
    "back": System(
        "Adds English translated back by a model of the real pairs", back, 1, reranks=True
    ),
    "back-smt": System("The same, with the phrase-based engine", back_smt, 1, neural=False),
    "no-reorder": System(
        "Adds English translated word by word, in English order",
        _without_rules(reorder),
        1,
        augment=_without_rules(word_by_word),
    ),
    "markers": System(
        "A control: the rules insert and drop words, but move none",
        partial(reorder, move=False),
        1,
        "target",
        augment=partial(word_by_word, move=False),
    ),
    "reorder": System(
        "Adds English reordered by the rules, then translated",
        reorder,
        1,
        "target",
        augment=word_by_word,
    ),
    "no-reorder-plus": System(
        "A control: reorder-plus in English order",
        _without_rules(reorder_plus),
        2,
        augment=_without_rules(drawn),
        reranks=True,
    ),
    "reorder-plus": System(
        "Reorder with fluent pseudo-source, drawn afresh each epoch, and reranking",
        reorder_plus,
        2,
        "target",
        augment=drawn,
        reranks=True,
    ),
    "preorder": System("The real pairs, with their source reordered", supervised, 0, "source"),
    "preorder-smt": System(
        "The same, with the phrase-based engine", supervised_smt, 0, "source", neural=False
    ),
}
