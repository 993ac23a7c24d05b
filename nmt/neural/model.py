"""A network with its vocabularies: words in, words out."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from corpus.errors import InputError
from corpus.ngrams import Floats, Pair, Sentences
from corpus.progress import Step
from nmt.device import choose_device, choose_dtype, memory_guard
from nmt.engine import Model, Search, Translation
from nmt.neural.batches import Indices, NumberedPairs, NumberedSentences, Padded, cut
from nmt.neural.beam import REPEAT, BeamSearch, Hypothesis
from nmt.neural.engine import NeuralEngine
from nmt.neural.loss import log_probabilities
from nmt.neural.lstm import Lstm
from nmt.neural.network import Network
from nmt.neural.presets import Hyperparameters
from nmt.neural.products import exact, fastest_multiplier
from nmt.neural.shortlist import Shortlist
from nmt.neural.spelling import Spelt, between_words, recover_attention, replace_unknown
from nmt.neural.storage import reading_tensors, write_tensors
from nmt.neural.threads import ParallelMap, workers
from nmt.neural.transformer import Transformer
from nmt.neural.vocabulary import END, UNKNOWN, Vocabulary, WordVocabulary, restore_vocabulary
from nmt.settings import MAX_WORDS, Settings

MODEL_FILE = NeuralEngine.file
_MOST_SUBWORDS = 5 * MAX_WORDS  # an endless word has endless subwords

_HYPOTHESES_AT_ONCE = 480
_LEAST_COST = 40
"""A batch counts shorter sentences as this long, so that it holds fewer only of long ones."""


@dataclass(frozen=True)
class NeuralModel(Model):
    hyper: Hyperparameters
    source: Vocabulary
    target: Vocabulary
    network: Network
    shortlist: Shortlist | None = None
    length_ratio: float = 0
    """The target tokens to expect for each source token. With 0, no output is too short."""

    @property
    def device(self) -> torch.device:
        return self.network.output_bias.device

    def candidates(
        self, sentences: Sentences, count: int, search: Search
    ) -> list[list[Translation]]:
        with workers(self.device, search.threads) as share:
            return self.decode(share, sentences, count, search)

    def known_words(self) -> Collection[str]:
        return frozenset(self.source.stored if isinstance(self.source, WordVocabulary) else ())

    def score(self, pairs: Sequence[Pair], threads: int | None = None) -> Floats:
        """The log-probability of each pair's second side, given its first."""
        bitext = NumberedPairs(
            NumberedSentences(self.source.encode(source) or [UNKNOWN] for source, _ in pairs),
            NumberedSentences([*self.target.encode(target), END] for _, target in pairs),
        )
        with workers(self.device, threads) as share:
            return log_probabilities(self.network.eval(), bitext, share)

    @torch.inference_mode()
    def attention(self, source: Sequence[str], tokens: Sequence[str]) -> list[list[float]]:
        if not (source and tokens):
            return [[] for _ in tokens]
        numbered = NumberedSentences([self.source.encode(source)]).padded(np.arange(1), self.device)
        found = [Hypothesis(self.target.encode(tokens), 0)]
        [weights] = recover_attention(self.network.eval(), numbered, found, [0]).values()
        spelt: Spelt = [(word, len(self.target.encode([word]))) for word in tokens]
        table: list[list[float]] = between_words(weights, spelt, self._widths(source)).tolist()
        return table

    @memory_guard("Close other programs, or lower the beam.")
    def decode(
        self,
        share: ParallelMap,
        sentences: Sentences,
        count: int,
        search: Search,
        repeat: float = REPEAT,
    ) -> list[list[Translation]]:
        """As `candidates`, on workers that the caller holds."""
        beam, progress = Settings(beam=search.beam).beam or self.hyper.beam, search.progress
        ratio, hasty = (0, False) if search.reranked else (self.length_ratio, True)
        numbered = NumberedSentences(map(self.source.encode, sentences))
        lengths = numbered.lengths()
        if too_long := [n for n, words in enumerate(sentences) if is_too_long(words, lengths[n])]:
            cause = f"longer than {MAX_WORDS:,} tokens. Put one sentence on each line."
            raise InputError(cause, line=too_long[0] + 1)
        results = [[Translation([], 0.0, [] if search.attention else None)] for _ in sentences]
        done = int((lengths == 0).sum())
        order = np.argsort(lengths, kind="stable")[done:]
        room = _HYPOTHESES_AT_ONCE * _LEAST_COST // beam
        batches = cut(order, np.maximum(lengths, _LEAST_COST), room)[::-1]  # the slowest first

        @torch.inference_mode()
        def batch(rows: Indices) -> list[list[Translation]]:
            source = numbered.padded(rows, self.device)
            found = beam_search(source, longest_output(source), count, ratio, hasty=hasty)
            owners = rows.repeat(list(map(len, found)))
            words = [sentences[row] for row in owners.tolist()]
            source = numbered.padded(owners, self.device)
            spelt = iter(self._spell(words, source, [*chain(*found)], search))
            return [[next(spelt) for _ in own] for own in found]

        # A search that is held to a shortlist is approximate anyway.
        multiplier = fastest_multiplier(self.network.output_bias) if self.shortlist else exact
        beam_search = BeamSearch(self.network.eval(), beam, self.shortlist, repeat, multiplier)
        progress(Step("Translating", done, len(sentences)))
        for rows, translations in zip(batches, share(batch, batches), strict=True):
            for row, translation in zip(rows, translations, strict=True):
                results[row] = translation
            done += len(rows)
            progress(Step("Translating", done, len(sentences)))
        return results

    def _spell(
        self,
        sentences: Sentences,
        source: Padded,
        found: Sequence[Hypothesis],
        search: Search,
    ) -> list[Translation]:
        spelt = [self.target.decode(hypothesis.numbers) for hypothesis in found]
        needy = [row for row, words in enumerate(spelt) if search.attention or None in dict(words)]
        recovered, translations = recover_attention(self.network, source, found, needy), []
        for row, (words, sentence) in enumerate(zip(spelt, sentences, strict=True)):
            tokens, table = [word for word, _ in words if word], None
            if row in recovered:
                weights = between_words(recovered[row], words, self._widths(sentence))
                tokens, weights = replace_unknown(words, sentence, weights, search.lookup)
                table = weights.tolist() if search.attention else None
            total = found[row].score * (len(self.target.encode(tokens)) + 1)
            translations.append(Translation(tokens, total, table))
        return translations

    def _widths(self, source: Sequence[str]) -> list[int]:
        return [len(self.source.encode([word])) for word in source]


def is_too_long(words: Sequence[str], subwords: int) -> bool:
    return len(words) > MAX_WORDS or subwords > _MOST_SUBWORDS


def longest_output(source: Padded) -> Tensor:
    return source.real.sum(1) * 3 + 10


def new_model(
    hyper: Hyperparameters, source: Vocabulary, target: Vocabulary, *, seed: int = 0
) -> NeuralModel:
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed % 2**63)
        build = Lstm if hyper.architecture == "lstm" else Transformer
        return NeuralModel(hyper, source, target, build(hyper, source.size, target.size))


def save_model(model: NeuralModel, folder: Path, *, fingerprint: str = "") -> None:
    facts = {
        "recipe": asdict(model.hyper),
        "source": model.source.stored,
        "target": model.target.stored,
        "fingerprint": fingerprint,
        "length_ratio": model.length_ratio,
    }
    lists = model.shortlist._asdict() if model.shortlist else {}
    write_tensors(folder / MODEL_FILE, model.network.state_dict() | lists, facts)


def load_network(folder: Path, settings: Settings) -> NeuralModel:
    with reading_tensors(folder / MODEL_FILE) as (weights, facts):
        source, target = map(restore_vocabulary, (facts["source"], facts["target"]))
        model = new_model(Hyperparameters(**facts["recipe"]), source, target)
        if Shortlist._fields[0] in weights:
            model = replace(model, shortlist=Shortlist(*map(weights.pop, Shortlist._fields)))
        model = replace(model, length_ratio=facts.get("length_ratio", 0))
        model.network.load_state_dict(weights)
    place = choose_device(settings.device)
    model.network.to(place, choose_dtype(settings.precision, place))
    return model
