"""How well a model does on the dev set."""

from collections.abc import Sequence

from corpus.errors import InputError
from corpus.ngrams import Pair
from nmt import criterion
from nmt.engine import Search
from nmt.neural.loss import log_probabilities
from nmt.neural.model import NeuralModel
from nmt.neural.preparation import number_pairs
from nmt.neural.threads import ParallelMap
from nmt.settings import MAX_WORDS

_MOST_PAIRS = 2_000
_SAMPLES = 3


class DevSet:
    """Of a large set, an even sample: more would not tell checkpoints apart any better."""

    def __init__(self, pairs: Sequence[Pair], model: NeuralModel, share: ParallelMap) -> None:
        usable = [
            (source, target)
            for source, target in pairs
            if 0 < len(model.source.encode(source)) <= MAX_WORDS and target
        ]
        if not usable:
            raise InputError(
                "The dev set is empty, so training cannot tell when to stop. "
                "Give it pairs with one sentence on each side."
            )
        self._model, self._share = model, share
        self.pairs = usable[:: -(-len(usable) // _MOST_PAIRS)]
        self.bitext = number_pairs(self.pairs, model, longest=MAX_WORDS)
        self.tokens = len(self.bitext.targets.numbers)
        ends, source = len(self.bitext.targets.lengths()), len(self.bitext.sources.numbers)
        self.length_ratio = (self.tokens - ends) / source
        self.samples: list[list[str]] = []
        """A few sentences as last measured: source, translation and reference."""

    def measure(self) -> tuple[float, float, float]:
        """The loss for each token, and the BLEU and chrF++ of plain greedy search."""
        model, (sources, references) = self._model, zip(*self.pairs, strict=True)
        found = model.decode(self._share, sources, 1, Search(beam=1), repeat=1)
        translations = [best for [best] in found]
        counts = criterion.count([each.tokens for each in translations], references)
        bleu, chrf = map(float, criterion.parts(counts.sum(axis=0)))
        rows = list(zip(sources, (each.tokens for each in translations), references, strict=True))
        self.samples = [list(map(" ".join, row)) for row in rows[:: -(-len(rows) // _SAMPLES)]]
        loss = -log_probabilities(model.network, self.bitext, self._share).sum() / self.tokens
        return loss, bleu, chrf
