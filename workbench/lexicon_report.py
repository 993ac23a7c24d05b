"""A lexicon together with the text that shows how well it does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from corpus.links import Links
from corpus.ngrams import Pair
from corpus.token import INSERTED, Token
from corpus.tokenise import Tokeniser
from experiment.config import Experiment
from experiment.grid import for_side, pipeline_for, rule_sets
from experiment.pipeline import Pipeline
from experiment.stages.training_text import first_lines
from experiment.workspace.corrections import Corrections
from lexicon.coverage import Coverage, measure_coverage
from lexicon.dictionaries import edit_key
from lexicon.entries import Entry, Origin
from lexicon.lexicon import Lexicon
from reorder.engine.reorderer import Reorderer
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import parser_for
from reorder.parsers.parse import parse
from runtime.cache import Cache

SAMPLE_LINES = 10_000


class ReorderedLine(NamedTuple):
    bridge: Sequence[str]
    tokens: Sequence[Token]


class Occurrence(NamedTuple):
    """A word in a sentence: its positions there, and those of what it is linked to."""

    bridge: Sequence[str]
    at: Sequence[int]
    language: Sequence[str] = ()
    linked: Sequence[int] = ()


@dataclass(frozen=True)
class LexiconReport:
    lexicon: Lexicon
    rules: RuleSet
    corrections: Corrections
    pairs: Sequence[Pair]
    links: Sequence[Links]
    sample: Sequence[ReorderedLine]
    """The start of the monolingual text, or if there is none, the bridge side of dev."""
    sample_is_dev: bool
    parser: str | None

    def edited(self, edits: Sequence[Entry]) -> tuple[Lexicon, Coverage]:
        """The lexicon with `edits`, and its coverage. Only sentences that they touch are redone."""
        lexicon = self.lexicon.with_edits(edits)
        words = {word for entry in edits for word in entry.bridge.split()}
        touched = [tokens for tokens, keys in self._looked_up if not words.isdisjoint(keys)]
        before, after = (measure_coverage(each, touched) for each in (self.lexicon, lexicon))
        whole = self._coverage
        by_layer = whole.by_layer - before.by_layer + after.by_layer
        return lexicon, Coverage(by_layer, whole.missing - before.missing + after.missing)

    def reorder(self, line: str) -> ReorderedLine:
        words = self._bridge.split(line)
        [tree] = parse([words], parser_for(self.rules, self.parser))
        reordered = Reorderer(self.rules).apply(self.corrections.tree_for(tree))
        return ReorderedLine(words, reordered.tokens)

    def matching(self, lexicon: Lexicon, typed: str, only: Origin | None) -> list[Entry]:
        """The first choices that match in either language: exact ones first, then by frequency."""
        language, bridge = (edit_key(typed, each) for each in lexicon.languages)
        found = (
            entry
            for entry in lexicon.best_entries()
            if only in (None, entry.origin)
            and (
                entry.bridge.startswith(bridge)
                or language in lexicon.affixes.joined(entry.translation)
            )
            and (typed or only or entry.bridge[0].isalpha())
        )
        counts, exact = self._frequencies, {bridge, language} - {""}
        return sorted(found, key=lambda e: (exact.isdisjoint(e[:2]), -counts[e.bridge]))

    def in_pairs(self, phrase: str) -> Iterator[Occurrence]:
        for (words, translation), links in zip(self.pairs, self.links, strict=True):
            if at := _positions(phrase.split(), words):
                yield Occurrence(words, at, translation, [j for i, j in links if i in at])

    def in_sample(self, phrase: str) -> Iterator[Occurrence]:
        for sentence, words in zip(self.sample, self._folded, strict=True):
            if at := _positions(phrase.split(), words):
                yield Occurrence(sentence.bridge, at)

    @property
    def _bridge(self) -> Tokeniser:
        return Tokeniser(self.lexicon.languages.bridge)

    @cached_property
    def _frequencies(self) -> Counter[str]:
        return Counter(word for sentence in self._folded for word in sentence)

    @cached_property
    def _coverage(self) -> Coverage:
        return measure_coverage(self.lexicon, (sentence.tokens for sentence in self.sample))

    @cached_property
    def _looked_up(self) -> list[tuple[Sequence[Token], list[str]]]:
        """Each sentence's tokens, with the words and lemmas that the lexicon is asked for."""
        found = []
        for _, tokens in self.sample:
            asked = (text for t in tokens if t.relation != INSERTED for text in (t.word, t.lemma))
            found.append((tokens, self._bridge.fold(asked)))
        return found

    @cached_property
    def _folded(self) -> list[list[str]]:
        return [self._bridge.fold(sentence.bridge) for sentence in self.sample]


def experiment_lexicon(cache: Cache, experiment: Experiment) -> Lexicon:
    """The lexicon that a run gets for the first rule set and the first amount of real pairs."""
    return _first_pipeline(cache, experiment).lexicon().load()


def lexicon_report(cache: Cache, experiment: Experiment) -> LexiconReport:
    steps = _first_pipeline(cache, experiment)
    lexicon, corpus = steps.lexicon().load(), steps.corpus
    is_dev = not corpus.monolingual.lines
    text = corpus.dev.bridge if is_dev else first_lines(cache, corpus.monolingual, SAMPLE_LINES)
    sample = [ReorderedLine(each.tree.tokens, each.tokens) for each in steps.reordered(text)]
    pairs, links = steps.aligned().read()
    return LexiconReport(
        lexicon, steps.rules, steps.corrections, pairs, links, sample, is_dev, steps.parser
    )


def _first_pipeline(cache: Cache, experiment: Experiment) -> Pipeline:
    rules = next(iter(rule_sets(experiment).values()))
    steps = pipeline_for(cache, experiment, next(iter(experiment.pairs), None), rules)
    return for_side(steps, "target", experiment.corrections).with_learned_rules("target")


def _positions(phrase: list[str], words: Sequence[str]) -> Sequence[int]:
    if not phrase or phrase[0] not in words:
        return ()
    spans = (range(start, start + len(phrase)) for start in range(len(words)))
    return next((span for span in spans if list(words[span.start : span.stop]) == phrase), ())
