"""A built lexicon together with the text that shows how well it does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from corpus.links import Links
from corpus.token import INSERTED, Token
from corpus.tokenise import tokeniser
from experiment.config import Experiment
from experiment.grid import for_side, pipeline_for, rule_sets
from experiment.pipeline import Pipeline
from experiment.stages.training_text import first_lines
from experiment.workspace.corrections import Corrections
from lexicon.alignment import Pair
from lexicon.coverage import Coverage, measure_coverage
from lexicon.entries import Entry
from lexicon.lexicon import Lexicon
from reorder.engine.reorderer import Reorderer
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import parser_for
from reorder.parsers.parse import parse
from runtime.cache import Cache

SAMPLE_LINES = 10_000


class ReorderedLine(NamedTuple):
    english: Sequence[str]
    tokens: Sequence[Token]


class Occurrence(NamedTuple):
    """A word in a sentence: its positions there, and those of what it is linked to."""

    english: Sequence[str]
    at: Sequence[int]
    foreign: Sequence[str] = ()
    linked: Sequence[int] = ()


@dataclass(frozen=True)
class LexiconReport:
    lexicon: Lexicon
    rules: RuleSet
    corrections: Corrections
    pairs: Sequence[Pair]
    links: Sequence[Links]
    sample: Sequence[ReorderedLine]
    """The start of the monolingual text, or if there is none, the English of dev."""
    sample_is_dev: bool
    parser: str | None = None

    @cached_property
    def frequencies(self) -> Counter[str]:
        return Counter(word for sentence in self._folded for word in sentence)

    def edited(self, edits: Sequence[Entry]) -> tuple[Lexicon, Coverage]:
        """The lexicon with `edits`, and its coverage. Only sentences that they touch are redone."""
        lexicon = self.lexicon.with_edits(edits)
        words = {word for entry in edits for word in entry.english.split()}
        touched = [tokens for tokens, keys in self._looked_up if not words.isdisjoint(keys)]
        before, after = (measure_coverage(each, touched) for each in (self.lexicon, lexicon))
        whole = self._coverage
        by_layer = whole.by_layer - before.by_layer + after.by_layer
        return lexicon, Coverage(by_layer, whole.missing - before.missing + after.missing)

    def reorder(self, line: str) -> ReorderedLine:
        words = tokeniser(self.rules.language).split(line)
        [tree] = parse([words], parser_for(self.rules, self.parser))
        return ReorderedLine(
            words, Reorderer(self.rules).apply(self.corrections.tree_for(tree)).tokens
        )

    def in_pairs(self, english: str) -> Iterator[Occurrence]:
        for (words, foreign), links in zip(self.pairs, self.links, strict=True):
            if at := _positions(english, words):
                yield Occurrence(words, at, foreign, [j for i, j in links if i in at])

    def in_sample(self, english: str) -> Iterator[Occurrence]:
        for sentence, words in zip(self.sample, self._folded, strict=True):
            if at := _positions(english, words):
                yield Occurrence(sentence.english, at)

    @cached_property
    def _coverage(self) -> Coverage:
        return measure_coverage(self.lexicon, (sentence.tokens for sentence in self.sample))

    @cached_property
    def _looked_up(self) -> list[tuple[Sequence[Token], list[str]]]:
        """Each sentence's tokens, with the words and lemmas that the lexicon is asked for."""
        fold = tokeniser("en").fold
        return [
            (
                tokens,
                fold(text for t in tokens if t.relation != INSERTED for text in (t.word, t.lemma)),
            )
            for _, tokens in self.sample
        ]

    @cached_property
    def _folded(self) -> list[list[str]]:
        return [tokeniser("en").fold(sentence.english) for sentence in self.sample]


def built_lexicon(cache: Cache, experiment: Experiment) -> Lexicon:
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
    return for_side(steps, "target", experiment.corrections)


def _positions(english: str, words: Sequence[str]) -> Sequence[int]:
    phrase = english.split()
    if not phrase or phrase[0] not in words:
        return ()
    spans = (range(start, start + len(phrase)) for start in range(len(words)))
    return next((span for span in spans if list(words[span.start : span.stop]) == phrase), ())
