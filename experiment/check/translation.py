"""Translating a corpus's dev set from the order that rules give it, in a few seconds."""

from dataclasses import dataclass, replace
from itertools import accumulate, islice
from math import ceil
from pathlib import Path

from corpus.languages import Language
from corpus.text import read_lines
from experiment.check.change import DevTranslation
from experiment.check.stages import chosen_pairs, translate_untuned
from experiment.stages.alignment import align
from experiment.stages.training_text import turn_links
from experiment.stages.treebanks import sample_trees, trees_for
from experiment.stages.trees import ReorderedText, fold_with_affixes_apart
from experiment.text.data import Data, prepared
from experiment.text.prepared import Bitext, ParallelText, SideText, read_tokens
from experiment.workspace.corrections import read_corrections
from lexicon.alignment import DEFAULT_ALIGNER
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import choose_trees
from runtime.cache import Cache

MAX_PAIRS = 10_000
TRAINING_WORDS, DEV_WORDS = 80_000, 12_000
"""Of the bridge. They bound the time, whatever the size of the corpus and of its sentences."""


@dataclass(frozen=True)
class TranslationCheck:
    """It translates from the language that the rules reorder, and never reads the test set."""

    data: Data
    parser: str | None = None
    """The user's own, for the bridge."""
    corrections: Path | None = None
    pairs: int = MAX_PAIRS

    def language_of(self, rules: RuleSet) -> Language:
        language, bridge = self.data.languages
        return language if rules.language == language.code else bridge

    def translated(self, cache: Cache, rules: RuleSet, *, apply: bool = True) -> DevTranslation:
        """Unless it is to `apply` them, the rules only say which language is translated."""
        train, dev, whole_dev = self._pairs(cache)
        is_bridge = self.language_of(rules) == self.data.languages.bridge
        (source, target), (sentences, references) = (
            (part.bridge, part.language) if is_bridge else (part.language, part.bridge)
            for part in (train, dev)
        )
        moved, moved_dev = source.folded, sentences.folded
        if apply:
            moved, moved_dev = self._reordered(cache, rules, source, sentences)
        pairs = Bitext(moved, target.folded)
        # Glosses help only an alignment that starts from the language.
        glosses = train.glossed_bitext(self.data.languages.language).glosses
        aligned = replace(pairs.turned() if is_bridge else pairs, glosses=glosses)
        links = align(cache, aligned, DEFAULT_ALIGNER, "grow-diag-final-and")
        links = turn_links(cache, links) if is_bridge else links
        translations = translate_untuned(cache, pairs, links, moved_dev)
        texts = sentences.cased, references.folded, moved_dev, translations
        shown, wanted, given, found = (list(read_lines(text)) for text in texts)
        into = self.data.languages.language if is_bridge else self.data.languages.bridge
        return DevTranslation(shown, wanted, given, found, into.name, source.lines, whole_dev)

    def _pairs(self, cache: Cache) -> tuple[ParallelText, ParallelText, int]:
        """The first training pairs, evenly spaced dev pairs, and the size of all of dev."""
        corpus = prepared(cache, self.data, first=max(self.pairs, MAX_PAIRS))
        lengths = map(len, islice(read_tokens(corpus.train.bridge.folded), self.pairs))
        count = sum(words <= TRAINING_WORDS for words in accumulate(lengths))
        dev = list(map(len, read_tokens(corpus.dev.bridge.folded)))
        share = min(len(dev), ceil(len(dev) * DEV_WORDS / max(1, sum(dev))))
        spaced = [number * len(dev) // share for number in range(share)]
        train = chosen_pairs(cache, corpus.train, list(range(count)))
        return train, chosen_pairs(cache, corpus.dev, spaced), len(dev)

    def _reordered(self, cache: Cache, rules: RuleSet, *texts: SideText) -> list[Path]:
        language, tokenisers = self.language_of(rules), self.data.tokenisers
        is_bridge = language == self.data.languages.bridge
        own_parser = self.parser if is_bridge else None
        rules, parser, scheme = choose_trees(rules, language, own_parser, sample_trees(texts[0]))
        corrected = replace(read_corrections(self.corrections, scheme), links={})
        trees = (replace(trees_for(cache, t, rules, parser), corrections=corrected) for t in texts)
        reader = tokenisers.bridge if is_bridge else tokenisers.language
        return [
            fold_with_affixes_apart(cache, ReorderedText(each, rules), reader) for each in trees
        ]
