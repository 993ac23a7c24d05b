"""Translating and scoring with a transformers network."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from corpus.ngrams import Floats, Pair, Sentences
from corpus.progress import track
from nmt.device import memory_guard
from nmt.engine import Model, Search, Translation
from nmt.pretrained.vocabulary import Vocabulary

BEAM = 4
MOST_PIECES = 500
"""Such models have learned from sentences no longer than this, and many can read no more."""
_PIECES_AT_ONCE = 1_500
_PADDING = -100

Numbered = tuple[list[int], list[int]]


@dataclass(frozen=True)
class PretrainedModel(Model):
    network: Any
    vocabulary: Vocabulary

    def candidates(
        self, sentences: Sentences, count: int, search: Search
    ) -> list[list[Translation]]:
        """A lone candidate is not scored, which would take a second pass."""
        beam = search.beam or (1 if search.fast else BEAM)
        count = min(count, beam)
        cut = [list(self._parts(sentence)) for sentence in sentences]
        parts = [part for own in cut for part in own]
        found: dict[int, list[list[str]]] = {}
        with using_threads(search.threads), memory_guard("Free some, or lower the beam."):
            groups = batches([beam * len(part) for part in parts], 2 * _PIECES_AT_ONCE)
            for rows in track(groups, "Translating", search.progress):
                written = self._search([parts[row] for row in rows], beam, count)
                found |= {row: list(islice(written, count)) for row in rows}
        in_order, whole = (found[row] for row in range(len(parts))), []
        for own in cut:
            ranks = zip(*islice(in_order, len(own)), strict=True)
            joined = (tuple(word for part in rank for word in part) for rank in ranks)
            whole.append(list(map(list, dict.fromkeys(joined))) or [[]])
        pairs = [
            (source, each) for source, own in zip(sentences, whole, strict=True) for each in own
        ]
        scores = iter(self.score(pairs, search.threads) if count > 1 else np.zeros(len(pairs)))
        return [[Translation(each, float(next(scores))) for each in own] for own in whole]

    @torch.no_grad()
    def score(self, pairs: Sequence[Pair], threads: int | None = None) -> Floats:
        numbered, scores = list(map(self.numbered, pairs)), np.zeros(len(pairs))
        with using_threads(threads), memory_guard("Free some, and try again."):
            for rows in batches(list(map(size_of, numbered)), _PIECES_AT_ONCE // 2):
                scores[rows] = -self.losses([numbered[row] for row in rows]).cpu().numpy()
        return scores

    def numbered(self, pair: Pair) -> Numbered:
        source, target = self.vocabulary.source(pair[0]), self.vocabulary.target(pair[1])
        return source[:MOST_PIECES], target[:MOST_PIECES]

    def losses(self, batch: Sequence[Numbered], smoothing: float = 0) -> Tensor:
        """For each pair, the sum over its target's pieces, without those that are forced."""
        sources, targets = zip(*batch, strict=True)
        config = self.network.generation_config
        before = [[config.decoder_start_token_id, *target[:-1]] for target in targets]
        before_padded, wanted = self._padded(before), self._padded(targets, _PADDING)
        wanted[:, : len(self.vocabulary.target_opening)] = _PADDING
        found = self.network(
            **self._read(sources), decoder_input_ids=before_padded, use_cache=False
        )
        logits = found.logits.flatten(0, 1).float()
        each = cross_entropy(logits, wanted.flatten(), reduction="none", label_smoothing=smoothing)
        return each.view_as(wanted).sum(dim=1)

    def _parts(self, words: Sequence[str]) -> Iterator[list[int]]:
        """A sentence that is too long is translated in halves."""
        numbers = self.vocabulary.source(words)
        if len(numbers) > MOST_PIECES // 2 and len(words) > 1:
            yield from self._parts(words[: len(words) // 2])
            yield from self._parts(words[len(words) // 2 :])
        elif words:
            yield numbers[:MOST_PIECES]

    def _search(self, sources: Sequence[list[int]], beam: int, count: int) -> Iterator[list[str]]:
        extension, tokeniser = self.vocabulary.extension, self.vocabulary.tokeniser
        start = [self.network.generation_config.decoder_start_token_id]
        start += self.vocabulary.target_opening
        never = {*tokeniser.all_special_ids} - {tokeniser.eos_token_id}
        never |= {*range(len(tokeniser), extension.first + len(extension.new_tags))}
        found = self.network.generate(
            **self._read(sources),
            decoder_input_ids=self._padded([start] * len(sources)),
            num_beams=beam,
            num_return_sequences=count,
            max_new_tokens=min(MOST_PIECES, self._longest(sources)),
            suppress_tokens=sorted(never),
        )
        return map(self.vocabulary.words, found[:, len(start) :].tolist())

    def _longest(self, sources: Sequence[list[int]]) -> int:
        return 10 + round(2 * self.vocabulary.extension.length_ratio * max(map(len, sources)))

    def _read(self, sources: Sequence[list[int]]) -> dict[str, Tensor]:
        real = self._padded([[1] * len(source) for source in sources], 0)
        return {"input_ids": self._padded(sources), "attention_mask": real}

    def _padded(self, rows: Sequence[list[int]], value: int | None = None) -> Tensor:
        value = self.vocabulary.tokeniser.pad_token_id if value is None else value
        return pad_sequence(list(map(torch.tensor, rows)), True, value).to(self.network.device)


def size_of(pair: Numbered) -> int:
    """A target's piece costs about twice what a source's does."""
    return max(len(pair[0]) // 2, len(pair[1]))


def batches(sizes: Sequence[int], most: int) -> list[list[int]]:
    """Rows of like size, in batches that hold at most `most` with their padding."""
    found: list[list[int]] = []
    for row in sorted(range(len(sizes)), key=sizes.__getitem__):
        if not found or (len(found[-1]) + 1) * sizes[row] > most:
            found.append([])
        found[-1].append(row)
    return found


@contextmanager
def using_threads(count: int | None) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count or before)
    try:
        yield
    finally:
        torch.set_num_threads(before)
