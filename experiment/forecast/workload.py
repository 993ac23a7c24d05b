"""The work that a cell has still to do, found by following its recipe without doing any."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Self, TypeVar

from experiment.grid import Plan
from experiment.pipeline import Pipeline, Side
from experiment.stages.augmentation import PseudoSource
from experiment.stages.lexicons import LexiconFolder
from experiment.stages.models import HeldOutTranslations, ModelFolder, TrainedSystem
from experiment.stages.phrase_draws import DEV_PAIRS
from experiment.stages.trees import ReorderedText, Treebank
from experiment.stages.unpaired import NoisyPairs
from experiment.systems import SYSTEMS
from experiment.text.prepared import Bitext, SideText, read_tokens
from nmt.combination.tuning import BOTH
from nmt.engine import Amount
from nmt.engines import ADAPTED, ENGINES, PHRASE_BASED
from reorder.language.syntax import RuleSet
from runtime.cache import NotCachedError

T = TypeVar("T")

RERANKING = 5
"""A reranked token costs as much as this many plain ones."""


@dataclass
class Workload:
    parsed: list[SideText] = field(default_factory=list)
    trained: list[tuple[str, Amount, Amount]] = field(default_factory=list)
    """An engine, one epoch's text, and dev."""
    translated: list[tuple[str, float, bool]] = field(default_factory=list)
    """An engine, the tokens, and whether the search is the fast one."""
    embeddings: bool = False
    pretrained: set[str] = field(default_factory=set)
    """The published models that it starts from."""
    learned_from: SideText | None = None
    """The text whose rules are yet to be learned."""

    @property
    def tokens(self) -> int:
        """Enough to tell long cells from short ones."""
        return sum(epoch.tokens for _, epoch, _ in self.trained)


def workload(plan: Plan) -> Workload:
    looking = replace(plan.pipeline, cache=replace(plan.pipeline.cache, builds=False, cores=1))
    SYSTEMS[plan.system].build(dry_run := _DryRun(**vars(looking)))
    return dry_run.work


@lru_cache(maxsize=64)
def amount_in(text: Path) -> Amount:
    """Of a file in the cache, whose path says what it holds."""
    lengths = [len(sentence) + 1 for sentence in read_tokens(text)]
    return Amount(len(lengths), sum(lengths))


@dataclass(frozen=True, kw_only=True)
class _DryRun(Pipeline):
    """A step that is not cached is counted, and gives a file of the same length in its place."""

    work: Workload = field(default_factory=Workload)

    def verbatim(self) -> Path:
        return _cached(super().verbatim) or self.real.source

    def with_stand_ins(self) -> Self:
        return _cached(super().with_stand_ins) or self

    def restored(self, system: TrainedSystem, found: HeldOutTranslations) -> HeldOutTranslations:
        return found

    def trees(self, text: SideText) -> Treebank:
        if not (found := _cached(partial(super().trees, text))) and text not in self.work.parsed:
            self.work.parsed.append(text)
        return found or Treebank([text.cased])

    def learned_rules(self, side: Side) -> RuleSet:
        if not (found := _cached(partial(super().learned_rules, side))):
            train = self.corpus.train
            self.work.learned_from = train.language if side == "source" else train.bridge
        return found or self.rules

    def folded(self, text: ReorderedText, original: SideText) -> Path:
        return _cached(partial(super().folded, text, original)) or original.trees

    def lexicon(self) -> LexiconFolder:
        found = _cached(super().lexicon)
        self.work.embeddings |= not found and bool(self.lexicon_settings.embeddings)
        return found or LexiconFolder(self.real.source)

    def plain_lexicon(self, *, turned: bool = False) -> LexiconFolder:
        found = _cached(partial(super().plain_lexicon, turned=turned))
        return found or LexiconFolder(self.real.source)

    def word_by_word(self, lexicon: LexiconFolder, *, move: bool = True) -> PseudoSource:
        return _cached(partial(super().word_by_word, lexicon, move=move)) or self._undrawn()

    def chunk_draws(self, lexicon: LexiconFolder) -> PseudoSource:
        return _cached(partial(super().chunk_draws, lexicon)) or self._undrawn()

    def drawing_score(self) -> float:
        """Rules that are yet to be tried are taken to help."""
        if (found := _cached(super().drawing_score)) is None:
            self._count_drawing_model()
            return math.inf if self.rules.rules else 0
        return found

    def phrase_draws(self, lexicon: LexiconFolder) -> PseudoSource:
        if found := _cached(partial(super().phrase_draws, lexicon)):
            return found
        self.work.translated.append((PHRASE_BASED, amount_in(self.monolingual.folded).tokens, True))
        return self._undrawn()

    def back_draws(self, text: SideText, lexicon: LexiconFolder) -> Path:
        if found := _cached(partial(super().back_draws, text, lexicon)):
            return found
        self._count_drawing_model()
        self.work.translated.append((PHRASE_BASED, amount_in(text.folded).tokens, True))
        return text.cased

    def noisy_pairs(self) -> tuple[NoisyPairs, NoisyPairs]:
        def undrawn(text: SideText) -> NoisyPairs:
            pairs, lexicon = Bitext(text.cased, text.folded), LexiconFolder(self.real.source)
            return NoisyPairs(pairs, self.corpus.dev.bitext, lexicon)

        self.work.embeddings |= not (found := _cached(super().noisy_pairs))
        return found or (undrawn(self.corpus.language_text), undrawn(self.corpus.monolingual))

    def train(
        self, bitexts: list[Bitext], *, finish: Bitext | None = None, dev: Bitext | None = None
    ) -> ModelFolder:
        if found := _cached(partial(super().train, bitexts, finish=finish, dev=dev)):
            return found
        parts = [[each.weight * n for n in amount_in(each.target)] for each in bitexts]
        epoch = Amount(*(round(sum(column)) for column in zip(*parts, strict=True)))
        training = self.engine, epoch, amount_in((dev or self.corpus.dev.bitext).target)
        self.work.trained += [training] * (training not in self.work.trained)
        if name := ENGINES[self.engine].used(self.settings).pretrained:
            self.work.pretrained.add(name)
        return ModelFolder(self.real.source)

    def adapted_model(self, lexicon: LexiconFolder) -> ModelFolder:
        if found := _cached(partial(super().adapted_model, lexicon)):
            return found
        amounts = amount_in(self.real.target), amount_in(self.corpus.dev.bridge.folded)
        self.work.trained.append((ADAPTED, *amounts))
        return ModelFolder(self.real.source)

    def reranked(self, system: TrainedSystem, channel: ModelFolder) -> TrainedSystem:
        if found := _cached(partial(super().reranked, system, channel)):
            return found
        self._count(self.corpus.dev.bridge.folded, RERANKING)
        return replace(system, dev=self.corpus.dev.bridge.folded)

    def combined(
        self, system: TrainedSystem, phrase_based: ModelFolder
    ) -> tuple[TrainedSystem, dict[str, float]]:
        if found := _cached(partial(super().combined, system, phrase_based)):
            return found
        dev, test = self.corpus.dev.bridge.folded, self.corpus.test.bridge.folded
        self._count(dev, RERANKING)
        self.work.translated += [(PHRASE_BASED, amount_in(n).tokens, False) for n in (dev, test)]
        return replace(system, dev=dev), {BOTH: 0}

    def translated_in_bulk(self, system: TrainedSystem, text: Path) -> Path:
        if not (found := _cached(partial(super().translated_in_bulk, system, text))):
            self._count(text, fast=True)
        return found or text

    def held_out_translations(self, system: TrainedSystem) -> HeldOutTranslations:
        if found := _cached(partial(super().held_out_translations, system)):
            return found
        dev, test = self.corpus.dev.bridge.folded, self.corpus.test.bridge.folded
        self._count(dev, 0 if system.dev else 1)
        self._count(test, RERANKING if system.dev else 1)
        return HeldOutTranslations(dev, test)

    def _count_drawing_model(self) -> None:
        real = amount_in(self.real.target)
        dev = Amount(DEV_PAIRS, DEV_PAIRS * real.tokens // real.pairs)
        self.work.trained.append((PHRASE_BASED, real, dev))

    def _undrawn(self) -> PseudoSource:
        self.trees(self.monolingual)
        return PseudoSource(self.monolingual.cased, self.monolingual.cased)

    def _count(self, text: Path, times: float = 1, *, fast: bool = False) -> None:
        self.work.translated.append((self.engine, times * amount_in(text).tokens, fast))


def _cached(step: Callable[[], T]) -> T | None:
    try:
        return step()
    except NotCachedError:
        return None
