"""Translating with a phrase table, a language model and their weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from corpus.errors import InputError
from corpus.ngrams import FIRST_WORD, UNKNOWN, Floats, Sentences
from corpus.progress import Progress, silent, track
from nmt.engine import Lookup
from nmt.phrase_based.language_model import PADDING, LanguageModel
from nmt.phrase_based.options import weigh
from nmt.phrase_based.paths import path_features, trace
from nmt.phrase_based.search import MAX_SENTENCES, MAX_WORDS, search
from nmt.phrase_based.table import UNKNOWN_ENTRY, PhraseTable

BEAM, FAST_BEAM, MAX_BEAM = 200, 16, 1_000
_WORDS_TIMES_BEAM = 40_000  # of one batch


class Paths(NamedTuple):
    """Translations of one sentence, the best first, and a row of features for each."""

    tokens: list[list[str]]
    features: Floats


@dataclass(frozen=True)
class Decoder:
    source_words: list[str]
    target_words: list[str]
    table: PhraseTable
    language_model: LanguageModel
    weights: Floats
    fold_weights: Sequence[Floats] = ()
    """As tuned without each fold of dev."""

    def translate(
        self,
        sentences: Sentences,
        *,
        lookup: Lookup | None = None,
        beam: int = BEAM,
        progress: Progress = silent,
    ) -> list[list[str]]:
        """An unknown word becomes what `lookup` gives for it, or else is copied."""
        found = self.paths(sentences, 1, lookup=lookup, beam=beam)
        return [each.tokens[0] for each in track(found, "Translating", progress, len(sentences))]

    def paths(
        self, sentences: Sentences, count: int, *, lookup: Lookup | None, beam: int, seed: int = 0
    ) -> Iterator[Paths]:
        """For each sentence, its best translation and others drawn from the same search."""
        if not 1 <= beam <= MAX_BEAM:
            raise InputError(f"The beam is {beam}. Set it between 1 and {MAX_BEAM:,}.")
        divided = [_pieces(sentence) for sentence in sentences]
        pieces = [piece for sentence in divided for piece in sentence]
        found = self._searched(pieces, count, lookup, beam, seed)
        for sentence in divided:
            tokens: list[list[str]] = [[] for _ in range(count)]
            features = np.zeros((count, len(self.weights)))
            for _, piece in zip(sentence, found, strict=False):
                features += piece.features
                for whole, part in zip(tokens, piece.tokens, strict=True):
                    whole.extend(part)
            yield Paths(tokens, features)

    def _searched(
        self, pieces: Sentences, count: int, lookup: Lookup | None, beam: int, seed: int
    ) -> Iterator[Paths]:
        weighted, random = weigh(self.table, self.weights), np.random.default_rng(seed)
        numbers, phrase = numbered(self.source_words), cache(self._phrase)
        unknown = cache(lambda word: ((lookup and lookup(word)) or "").split() or [word])
        for batch in _batches(pieces, _WORDS_TIMES_BEAM // beam):
            lengths = np.array(list(map(len, batch)))
            words = np.full((len(batch), lengths.max()), UNKNOWN)
            for row, piece in zip(words, batch, strict=True):
                row[: len(piece)] = [numbers.get(word, UNKNOWN) for word in piece]
            arcs, best = search(weighted, self.language_model, words, lengths, beam)
            paths = trace(arcs, best, count, random)
            features = path_features(arcs, paths, self.table)
            for piece, own, rows in zip(batch, paths, features, strict=True):
                is_real = own >= len(batch)
                used, ends = own[is_real], is_real.sum(axis=1).cumsum().tolist()
                phrases = [
                    unknown(piece[start]) if entry == UNKNOWN_ENTRY else phrase(entry)
                    for entry, start in zip(
                        arcs.entry[used].tolist(), arcs.start[used].tolist(), strict=True
                    )
                ]
                yield Paths([[*chain(*phrases[a:b])] for a, b in pairwise([0, *ends])], rows)

    def _phrase(self, entry: int) -> list[str]:
        words = self.table.target[entry].tolist()
        return [self.target_words[word - FIRST_WORD] for word in words if word != PADDING]


def numbered(words: Sequence[str]) -> dict[str, int]:
    return {word: number for number, word in enumerate(words, FIRST_WORD)}


def _pieces(sentence: Sequence[str]) -> list[Sequence[str]]:
    """Cut what is too long for the search, after punctuation if there is some."""
    pieces, start = [], 0
    while len(sentence) - start > MAX_WORDS:
        ends = range(start + MAX_WORDS, start + MAX_WORDS // 3, -1)
        end = next((end for end in ends if not any(map(str.isalnum, sentence[end - 1]))), ends[0])
        pieces.append(sentence[start:end])
        start = end
    return [*pieces, sentence[start:]] if sentence else []


def _batches(pieces: Sentences, words: int) -> Iterator[Sentences]:
    start, size = 0, 0
    for end, piece in enumerate(pieces, 1):
        size += len(piece)
        if size >= words or end - start == MAX_SENTENCES or end == len(pieces):
            yield pieces[start:end]
            start, size = end, 0
