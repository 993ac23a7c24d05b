"""Choosing among a model's best translations by how well each explains the source.

A model trained mostly on synthetic pairs writes fluent sentences that say something else. A model
of the other direction, the channel, gives the source a low chance after those.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from corpus.ngrams import Floats
from corpus.progress import Progress, silent, track
from eval.metrics import sentence_counts
from nmt.batches import Bitext, Indices, Sentences
from nmt.loss import token_losses
from nmt.minimum_risk import fit_weights
from nmt.model import Model, load_model, save_model
from nmt.settings import DeviceName, Precision, Settings
from nmt.spelling import Lookup, Translation
from nmt.storage import reading_tensors, write_tensors
from nmt.stream import Pair
from nmt.threads import Share, workers
from nmt.vocabulary import END, UNKNOWN

CHANNEL_FOLDER = "channel"
WEIGHTS_FILE = "weights.safetensors"
BEAM = 12
STARTING_WEIGHTS = {"model": 1.0, "channel": 0.3, "words": 0.5}

_BATCH_TOKENS = 1_000
_SENTENCES_AT_ONCE = 2_000


@dataclass(frozen=True)
class Reranker:
    model: Model
    channel: Model
    weights: tuple[float, ...] = tuple(STARTING_WEIGHTS.values())
    beam: int = BEAM
    """Also the number of candidates."""

    def translate(
        self,
        sentences: Sequence[Sequence[str]],
        *,
        beam: int | None = None,
        lookup: Lookup | None = None,
        attention: bool = False,
        threads: int | None = None,
        progress: Progress = silent,
    ) -> list[Translation]:
        beam = Settings(beam=beam).beam or self.beam
        with workers(self.model.device, threads) as share:
            found = self.model.candidates(share, sentences, beam, beam, lookup, attention, progress)
            tables = track(
                self._features(share, sentences, found), "Reranking", progress, len(found)
            )
            return [
                own[int((table @ self.weights).argmax())]
                for table, own in zip(tables, found, strict=True)
            ]

    def tuned(
        self, dev: Sequence[Pair], *, lookup: Lookup | None = None, threads: int | None = None
    ) -> "Reranker":
        (sources, references), beam = zip(*dev, strict=True), self.beam
        with workers(self.model.device, threads) as share:
            found = self.model.candidates(share, sources, beam, beam, lookup)
            found = [(own * beam)[:beam] for own in found]  # repeats count once in the fit
            features = np.array([*self._features(share, sources, found)])
        hypotheses = [each.tokens for own in found for each in own]
        counts = sentence_counts("bleu", hypotheses, [r for r in references for _ in range(beam)])
        weights = fit_weights(np.array(self.weights), features, counts.reshape(len(dev), beam, -1))
        return replace(self, weights=tuple(weights.tolist()))

    def _features(
        self, share: Share, sentences: Sequence[Sequence[str]], found: Sequence[list[Translation]]
    ) -> Iterator[Floats]:
        """For each sentence, a row for each candidate."""
        for start in range(0, len(found), _SENTENCES_AT_ONCE):
            part = range(start, min(start + _SENTENCES_AT_ONCE, len(found)))
            pairs = [(each.tokens, sentences[n]) for n in part for each in found[n]]
            backward = iter(log_probabilities(self.channel, pairs, share))
            for own in (found[n] for n in part):
                yield np.array([(self._total(c), next(backward), len(c.tokens)) for c in own])

    def _total(self, candidate: Translation) -> float:
        return candidate.score * (len(self.model.target.encode(candidate.tokens)) + 1)


def log_probabilities(model: Model, pairs: Sequence[Pair], share: Share = map) -> Floats:
    """Of each pair's second side, given its first."""
    bitext = Bitext(
        Sentences(model.source.encode(source) or [UNKNOWN] for source, _ in pairs),
        Sentences([*model.target.encode(target), END] for _, target in pairs),
    )
    network, lengths = model.network.eval(), bitext.targets.lengths()

    def measure(rows: Indices) -> Floats:
        losses = token_losses(network, *bitext.padded(rows, model.device)).double().cpu().numpy()
        return -np.add.reduceat(losses, lengths[rows].cumsum() - lengths[rows])

    batches, found = bitext.batches(_BATCH_TOKENS, np.random.default_rng(0)), np.zeros(len(pairs))
    for rows, own in zip(batches, share(measure, batches), strict=True):
        found[rows] = own
    return found


def save_channel(reranker: Reranker, folder: Path) -> None:
    """Add the channel and the weights to the folder of its model."""
    (own := folder / CHANNEL_FOLDER).mkdir()
    save_model(reranker.channel, own)
    write_tensors(own / WEIGHTS_FILE, {}, {"weights": reranker.weights, "beam": reranker.beam})


def load_reranker(
    folder: Path, *, device: DeviceName = "auto", precision: Precision = "auto"
) -> Reranker:
    own = folder / CHANNEL_FOLDER
    models = [load_model(each, device=device, precision=precision) for each in (folder, own)]
    with reading_tensors(own / WEIGHTS_FILE) as (_, facts):
        return Reranker(models[0], models[1], tuple(facts["weights"]), facts["beam"])
