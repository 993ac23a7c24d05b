"""Making drafts of what a run has translated: exact matches, confidence, flags and examples."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from corpus.documents.document import Document
from corpus.progress import Progress, silent, track
from corpus.text import read_lines
from corpus.tokenise import Tokeniser, recut
from experiment.postediting.confidence import Calibration, calibration_of
from experiment.postediting.drafts import Draft, Drafts, NearPair
from experiment.postediting.flags import Flagger
from experiment.postediting.real_pairs import Neighbours, RealPairs
from experiment.postediting.signs import measure_signs
from experiment.results import Cell, read_results
from experiment.translating.translator import Translated, Translator
from experiment.workspace.accepted import one_line
from lexicon.lexicon import Lexicon
from runtime.cache import Cache

_PAIRS_SHOWN, _LEAST_LIKENESS = 3, 0.15
_SENTENCES_AT_ONCE = 1_000


class Drafter:
    def __init__(self, run: Path, cell: Cell, translator: Translator) -> None:
        self._run, self._cell, self._results = run, cell, read_results(run)
        self._training = self._results.training_of(cell)
        self._pairs = RealPairs.of(run, self._training)
        self._translator = translator
        self._lexicon = self._translator.lexicon or Lexicon([])
        self._pair = cache(self._as_typed)
        self._reader = Tokeniser(self._translator.facts.source)

    def best_texts(self, document: Document, found: Sequence[Translated]) -> list[str]:
        """What the model `found`, or the real pair's translation where there is an exact match."""
        sentences = zip(document.sentences, found, strict=True)
        return [self._exact(line) or each.text for (line, _), each in sentences]

    def drafts(
        self,
        document: Document,
        found: Sequence[Translated],
        accepted: Mapping[str, str],
        progress: Progress = silent,
    ) -> Drafts:
        """`found` has `CANDIDATES`. The `accepted` translations count as exact matches too."""
        translated = dict(zip((text for text, _ in document.sentences), found, strict=True))
        lines, made = list(translated), dict[str, Draft]()
        starts = range(0, len(lines), _SENTENCES_AT_ONCE)
        for start in track(starts, "Looking for what to distrust", progress):
            part = {line: translated[line] for line in lines[start : start + _SENTENCES_AT_ONCE]}
            for draft in self._examined(part):
                exact = accepted.get(one_line(draft.source)) or self._exact(draft.source)
                made[draft.source] = draft.with_match(exact) if exact else draft
        words = {word for draft in made.values() for word in draft.words}
        return Drafts(
            sentences=[replace(made[text], line=line) for text, line in document.sentences],
            entries={w: own for w in sorted(words) if (own := self._lexicon.meanings(w))},
            spearman=self._calibration.spearman if self._calibration else None,
        )

    def _examined(self, translated: Mapping[str, Translated]) -> Iterator[Draft]:
        forms = list(map(self._reader.split, translated))
        sources, every = list(map(self._words, forms)), list(translated.values())
        nearest = list(self._pairs.search.nearest(sources))
        confidences: Sequence[int | None] = [None] * len(sources)
        if self._calibration:
            signs = measure_signs(self._pairs, self._lexicon, sources, every, nearest)
            confidences = self._calibration.confidence(signs).round().astype(int).tolist()
        for n, (line, found) in enumerate(translated.items()):
            # The capital of a first word does not show that it is a name.
            kept = [each for each in self._translator.verbatim.find(forms[n]) if each.start]
            names = self._words([form for each in kept for form in forms[n][each.start : each.end]])
            flags = self._flagger.flags(sources[n], found.tokens, names)
            words = [word for word in dict.fromkeys(sources[n]) if any(map(str.isalpha, word))]
            yield Draft(line, found.text, confidences[n], flags, self._shown(nearest[n]), words)

    def _words(self, forms: Sequence[str]) -> list[str]:
        """Cut as the real pairs are."""
        words = self._reader.fold(forms)
        is_other = self._translator.facts.own_segmentation
        return recut(words, self._pairs.source_words) if is_other else words

    def _exact(self, line: str) -> str | None:
        number = self._numbers.get(self._key(self._reader.words(line)))
        return None if number is None else self._pair(number)[1]

    def _key(self, words: Sequence[str]) -> str:
        return ("" if self._translator.facts.own_segmentation else " ").join(words)

    def _shown(self, nearest: Neighbours) -> list[NearPair]:
        near = [each for each in nearest[:_PAIRS_SHOWN] if each[1] >= _LEAST_LIKENESS]
        return [NearPair(*self._pair(number), round(100 * likeness)) for number, likeness in near]

    def _as_typed(self, number: int) -> tuple[str, str]:
        """A real pair. Where the run holds only tokens, they are cased and spaced anew."""
        if self._typed and not self._translator.facts.own_segmentation:
            return self._typed[number]
        source, target = self._pairs.sources[number], self._pairs.targets[number]
        return " ".join(source), self._translator.conventions.text(target)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        """Of several pairs with one source, the last counts, since accepted ones come last."""
        return {self._key(source): number for number, source in enumerate(self._pairs.sources)}

    @cached_property
    def _typed(self) -> list[tuple[str, str]]:
        source, target = self._training.raw_source, self._training.raw_target
        if not (source and target):
            return []
        sides = read_lines(self._run / source), read_lines(self._run / target)
        return list(zip(*sides, strict=True))

    @cached_property
    def _calibration(self) -> Calibration | None:
        return calibration_of(Cache(), self._run, self._cell)

    @cached_property
    def _flagger(self) -> Flagger:
        return Flagger(self._pairs, self._lexicon)
