"""The steps that a system's recipe is made of, for one corpus, rule set, engine and seed."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, Self

from corpus.errors import InputError
from corpus.tokenise import Tokenisers
from experiment.stages import models
from experiment.stages.adapted import train_adapted
from experiment.stages.alignment import AlignedPairs, aligned_pairs, as_units
from experiment.stages.augmentation import PseudoSource, augment
from experiment.stages.back_draws import draw_back
from experiment.stages.chunk_draws import draw_chunks, link_in_new_order
from experiment.stages.combining import combine
from experiment.stages.conventions import both_conventions
from experiment.stages.embeddings import EmbeddingSettings
from experiment.stages.learned_rules import UNLEARNED, learn_rules_from_pairs, links_for_order
from experiment.stages.lexicons import LexiconFolder, LexiconSettings, lexicon_for, plain_lexicon
from experiment.stages.models import HeldOutTranslations, ModelFolder, TrainedSystem
from experiment.stages.phrase_draws import draw_phrases, drawing_pairs, with_small_dev
from experiment.stages.training_text import turn_links
from experiment.stages.treebanks import own_trees, trees_for
from experiment.stages.trees import ReorderedText, Treebank, fold_reordered
from experiment.stages.turning import turn_lexicon
from experiment.stages.unpaired import NoisyPairs, noisy_pairs
from experiment.stages.verbatim import numbers_and_names, restore_numbers_and_names, with_stand_ins
from experiment.text.prepared import Bitext, ParallelText, PreparedCorpus, SideText
from experiment.workspace.corrections import Corrections
from nmt.engines import ENGINES, NEURAL, PHRASE_BASED
from nmt.settings import Settings
from reorder.language.loader import load_rules
from reorder.language.syntax import RuleSet
from runtime.cache import Cache

REAL_WEIGHT = 5
"""As in Zhou et al. (2019), a real pair counts as this many synthetic ones."""

Side = Literal["source", "target"]


class RuleTrial(NamedTuple):
    """The dev scores of the drawing model."""

    with_rules: float
    without: float

    @property
    def helps(self) -> bool:
        return self.with_rules >= self.without


@dataclass(frozen=True, kw_only=True)
class Pipeline:
    """It translates the corpus's language into its bridge. `reverse` has swapped their roles."""

    cache: Cache
    corpus: PreparedCorpus
    tokenisers: Tokenisers
    encoding: str
    rules: RuleSet
    parser: str | None
    """By default, the one that the rules are written for."""
    corrections: Corrections
    lexicon_settings: LexiconSettings
    real_weight: float | None
    """By default, what the recipe finds best."""
    settings: Settings
    engine: str = NEURAL
    seed: int = 1
    opposite: PreparedCorpus | None = None
    """With `reverse`, the corpus in its usual direction, if the rules are for its bridge."""
    is_preordered: bool = False
    trial: RuleTrial | None = None

    def towards_bridge(self) -> Self:
        """The pipeline whose target the rules are for, and which can make pseudo-source."""
        if not self.opposite:
            return self
        tokenisers = Tokenisers(*self.tokenisers[::-1])
        return replace(self, corpus=self.opposite, tokenisers=tokenisers, opposite=None)

    @property
    def real(self) -> Bitext:
        train, language = self.corpus.train, self.tokenisers.languages.language
        return train.glossed_bitext(language) if self.lexicon_settings.glosses else train.bitext

    @property
    def monolingual(self) -> SideText:
        if not self.corpus.monolingual.folded.stat().st_size:
            raise InputError(
                f"There is no monolingual text in {self.tokenisers.bridge.language.name} to make "
                "synthetic pairs from. Name some under `monolingual` (or `language_text`, with "
                "`reverse`), or set `pairs` lower, so that the rest of the training text serves."
            )
        return self.corpus.monolingual

    @property
    def search_settings(self) -> Settings:
        """Those that decide what a trained model writes."""
        used = ENGINES[self.engine].used(self.settings)
        return Settings(beam=used.beam, device=used.device, precision=used.precision)

    # Numbers and names go past the model.

    def verbatim(self) -> Path:
        train, more = self.corpus.train, self.corpus.monolingual.cased
        sides = train.language.cased, train.bridge.cased
        return numbers_and_names(self.cache, *sides, more, self.tokenisers)

    def with_stand_ins(self) -> Self:
        """The same pipeline, with numbers and names that the model knows in dev and test."""
        corpus, verbatim = self.corpus, self.verbatim()
        dev = with_stand_ins(self.cache, corpus.dev, verbatim, is_dev=True)
        test = with_stand_ins(self.cache, corpus.test, verbatim, is_dev=False)
        return replace(self, corpus=replace(corpus, dev=dev, test=test))

    def restored(self, system: TrainedSystem, found: HeldOutTranslations) -> HeldOutTranslations:
        restore = partial(restore_numbers_and_names, self.cache, self.verbatim(), system.lexicon)
        dev, test = self.corpus.dev.language.cased, self.corpus.test.language.cased
        return HeldOutTranslations(restore(dev, found.dev), restore(test, found.test))

    # From text to reordered text.

    def trees(self, text: SideText) -> Treebank:
        # Monolingual text is there only to be reordered, so it cannot do without a parser.
        needed = text.raw not in (self.corpus.train.bridge.raw, self.corpus.dev.bridge.raw)
        found = trees_for(self.cache, text, self.rules, self.parser, must_parse=needed)
        return replace(found, corrections=self.corrections)

    def with_learned_rules(self, side: Side) -> Self:
        """Rules that are yet to be learned become those that give `side` the other's order."""
        if self.rules.digest != UNLEARNED.digest:
            return self
        return replace(self, rules=self.learned_rules("source" if self.opposite else side))

    def without_rules(self) -> Self:
        """With the same kind of tree."""
        own = self.rules
        return replace(self, rules=RuleSet(language=own.language, kind=own.kind, scheme=own.scheme))

    def learned_rules(self, side: Side) -> RuleSet:
        cache, train = self.cache, self.corpus.train
        own, other = (train.language, train.bridge)[:: 1 if side == "source" else -1]
        trees = self.trees(own)
        links = links_for_order(cache, self.real, train.links, self.corrections)
        links = links if side == "source" else turn_links(cache, links)
        learned = load_rules(learn_rules_from_pairs(cache, trees, other.folded, links))
        return replace(learned, language=self.rules.language, scheme=self.rules.scheme)

    def reordered(self, text: SideText, *, move: bool = True) -> ReorderedText:
        return ReorderedText(self.trees(text), self.rules, move)

    def folded(self, text: ReorderedText, original: SideText) -> Path:
        return fold_reordered(self.cache, text, self.tokenisers.language)

    def preordered(self) -> Self:
        """The same pipeline, with the source of every pair in the rules' order."""

        def in_new_order(part: ParallelText) -> ParallelText:
            folded = self.folded(self.reordered(part.language), part.language)
            return replace(part, language=replace(part.language, folded=folded))

        corpus = self.corpus
        train, dev, test = map(in_new_order, (corpus.train, corpus.dev, corpus.test))
        corpus = replace(corpus, train=train, dev=dev, test=test)
        return replace(self, corpus=corpus, is_preordered=True)

    # From there to pseudo-source.

    def aligned(self) -> AlignedPairs:
        language, wanted = self.tokenisers.languages.language, self.lexicon_settings
        real, own_links = self.real, self.corpus.train.links
        in_morphs = (
            language if wanted.cuts_morphs(language, is_glossed=bool(real.glosses)) else None
        )
        return aligned_pairs(
            self.cache, real, own_links, self.corrections, wanted.aligner, in_morphs
        )

    def lexicon(self) -> LexiconFolder:
        if self.opposite:
            return turn_lexicon(self.cache, self.towards_bridge().lexicon())
        real, reading = self.reordered(self.corpus.train.bridge), (self.tokenisers, self.encoding)
        return lexicon_for(
            self.cache, self.corpus, self.aligned(), real, self.lexicon_settings, *reading
        )

    def word_by_word(self, lexicon: LexiconFolder, *, move: bool = True) -> PseudoSource:
        return augment(self.cache, self.reordered(self.monolingual, move=move), lexicon)

    def reordered_links(self) -> Path:
        train, aligner = self.corpus.train, self.lexicon_settings.aligner
        real = self.reordered(train.bridge)
        return link_in_new_order(self.cache, self.aligned(), real, train.links, aligner)

    def chunk_draws(self, lexicon: LexiconFolder) -> PseudoSource:
        text, real = self.reordered(self.monolingual), self.reordered(self.corpus.train.bridge)
        translations = self.aligned().bitext.source
        return draw_chunks(self.cache, text, lexicon, real, translations, self.reordered_links())

    def drawing_pairs(self) -> tuple[Bitext, Bitext]:
        """From the reordered bridge to the language: those to train on, and those to tune on."""
        cache, corpus, bridge = self.cache, self.corpus, self.tokenisers.bridge
        morphs = self.aligned().morphs

        def turned(part: ParallelText) -> Bitext:
            return drawing_pairs(cache, self.reordered(part.bridge), bridge, part.language, morphs)

        # There may be no parser for the user's kind of trees. Real pairs then stand in for dev.
        has_trees = [
            own_trees(cache, p.bridge.trees, self.rules) for p in (corpus.train, corpus.dev)
        ]
        dev = None if has_trees[0] and not has_trees[1] else turned(corpus.dev)
        return with_small_dev(cache, turned(corpus.train), dev)

    def drawing_model(self, *, turned: bool = False) -> ModelFolder:
        pairs, dev = (each.turned() if turned else each for each in self.drawing_pairs())
        labelled, seed = self.cache.labelled("phrase draws"), 1  # all seeds share the text
        return models.trained(labelled, PHRASE_BASED, [pairs], dev, Settings(), seed)

    def drawing_score(self) -> float:
        """On dev. It shows how much the rules bring the bridge's order to the language's."""
        _, dev = self.drawing_pairs()
        return float(models.score_on_dev(self.cache, self.drawing_model(), dev).read_text())

    def back_draws(self, text: SideText, lexicon: LexiconFolder) -> Path:
        """Of `text` in the language, into the reordered bridge."""
        units = as_units(self.cache, text.folded, self.aligned().morphs)
        return draw_back(self.cache, units, lexicon, self.drawing_model(turned=True))

    def phrase_draws(self, lexicon: LexiconFolder) -> PseudoSource:
        model = self.drawing_model()
        return draw_phrases(self.cache, self.reordered(self.monolingual), lexicon, model)

    def back_translated(self, tag: str | None = None) -> Bitext:
        text = self.monolingual.folded
        system = TrainedSystem(self.reverse_model(), self.plain_lexicon(turned=True))
        return Bitext(self.translated_in_bulk(system, text), text, tag=tag)

    def noisy_pairs(self) -> tuple[NoisyPairs, NoisyPairs]:
        vectors = self.lexicon_settings.embeddings or EmbeddingSettings()
        vectors = vectors.turned() if self.opposite else vectors
        return noisy_pairs(self.cache, self.corpus, self.tokenisers, self.encoding, vectors)

    def beside_real(self, *synthetic: Bitext, usual_weight: float = REAL_WEIGHT) -> list[Bitext]:
        weight = float(self.real_weight or usual_weight)  # 5 and 5.0 must give one key
        return [replace(self.real, weight=weight), *synthetic]

    # From pairs to a model, and to its translations.

    def train(
        self, bitexts: list[Bitext], *, finish: Bitext | None = None, dev: Bitext | None = None
    ) -> ModelFolder:
        dev, turned = dev or self.corpus.dev.bitext, bitexts[0] == self.real.turned()
        written = partial(both_conventions, self.cache, self.corpus, self.tokenisers, turned=turned)
        return models.trained(
            self.cache, self.engine, bitexts, dev, self.settings, self.seed, finish, written
        )

    def adapted_model(self, lexicon: LexiconFolder) -> ModelFolder:
        """A phrase-based one that also draws on the lexicon and the monolingual text."""
        real, (source, target) = self.real, self.tokenisers.languages
        cuts = self.lexicon_settings.cuts_morphs
        in_morphs = (
            source if cuts(source, is_glossed=bool(real.glosses)) else None,
            target if cuts(target) else None,
        )
        texts = self.corpus.monolingual.folded, self.corpus.dev.bitext
        return train_adapted(self.cache, real, in_morphs, lexicon, *texts, self.seed)

    def reverse_model(self) -> ModelFolder:
        backwards = replace(self, cache=self.cache.labelled("reverse model"))
        return backwards.train([self.real.turned()], dev=self.corpus.dev.bitext.turned())

    def plain_lexicon(self, *, turned: bool = False) -> LexiconFolder:
        if turned:
            return plain_lexicon(self.cache, self.real.turned())
        return plain_lexicon(self.cache, self.real, self.tokenisers.languages)

    def reranked(self, system: TrainedSystem, channel: ModelFolder) -> TrainedSystem:
        dev, settings = self.corpus.dev.bitext, self.search_settings
        made = models.rerank(self.cache, system.model, system.lexicon, channel, dev, settings)
        return replace(system, model=made.model, dev=made.dev)

    def combined(
        self, system: TrainedSystem, phrase_based: ModelFolder
    ) -> tuple[TrainedSystem, dict[str, float]]:
        """Also gives the dev scores of each engine and of both, the winner's first."""
        texts = self.real, self.corpus.monolingual.folded, self.corpus.dev.bitext
        parts = system.model, phrase_based, system.lexicon
        made = combine(self.cache, *parts, *texts, self.search_settings)
        return replace(system, model=made.model, dev=made.dev), made.scores()

    def translated_in_bulk(self, system: TrainedSystem, text: Path) -> Path:
        return models.translate_in_bulk(self.cache, system, text, self.search_settings)

    def held_out_translations(self, system: TrainedSystem) -> HeldOutTranslations:
        sources = self.corpus.dev.language.folded, self.corpus.test.language.folded
        return models.translate_held_out(self.cache, system, *sources, self.search_settings)
