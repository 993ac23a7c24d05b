"""A network with its vocabularies: words in, words out."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from corpus.errors import InputError
from corpus.progress import Progress, Step, silent
from nmt.batches import Indices, Padded, Sentences, cut
from nmt.beam import BeamSearch, Hypothesis
from nmt.device import Share, choose_device, choose_dtype, memory_guard, workers
from nmt.lstm import Lstm
from nmt.network import Network
from nmt.presets import Recipe
from nmt.settings import MAX_WORDS, DeviceName, Precision, Settings
from nmt.shortlist import Shortlist
from nmt.storage import reading_tensors, write_tensors
from nmt.transformer import Transformer
from nmt.vocabulary import END, Vocabulary, restore_vocabulary

MODEL_FILE = "model.safetensors"

_HYPOTHESES_AT_ONCE = 640
_LEAST_COST = 40
"""A batch counts shorter sentences as this long, so that it holds fewer only of long ones."""

Lookup = Callable[[str], str | None]


class Translation(NamedTuple):
    tokens: list[str]
    score: float
    attention: list[list[float]] | None
    """For each of the tokens, its weights over the source words."""


@dataclass(frozen=True)
class Model:
    recipe: Recipe
    source: Vocabulary
    target: Vocabulary
    network: Network
    shortlist: Shortlist | None = None

    @property
    def device(self) -> torch.device:
        return self.network.output_bias.device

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
        """An unknown word becomes the `lookup` of the source word attended to, or that word."""
        beam = Settings(beam=beam).beam or self.recipe.beam
        remedy = "Close other programs, or lower the beam."
        with workers(self.device, threads) as share, memory_guard(remedy):
            return self.translate_with(share, sentences, beam, lookup, attention, progress)

    def translate_with(
        self,
        share: Share,
        sentences: Sequence[Sequence[str]],
        beam: int,
        lookup: Lookup | None = None,
        attention: bool = False,
        progress: Progress = silent,
    ) -> list[Translation]:
        numbered = Sentences(map(self.source.encode, sentences))
        lengths = numbered.lengths()
        if (too_long := np.flatnonzero(lengths > MAX_WORDS)).size:
            cause = f"longer than {MAX_WORDS:,} tokens. Put one sentence on each line."
            raise InputError(cause, line=int(too_long[0]) + 1)
        results = [Translation([], 0.0, [] if attention else None) for _ in sentences]
        done = int((lengths == 0).sum())
        order = np.argsort(lengths, kind="stable")[done:]
        room = _HYPOTHESES_AT_ONCE * _LEAST_COST // beam
        batches = cut(order, np.maximum(lengths, _LEAST_COST), room)[::-1]  # the slowest first

        @torch.inference_mode()
        def search(rows: Indices) -> list[Translation]:
            source = numbered.padded(rows, self.device)
            found = beam_search(source, longest_output(source))
            return self._spell([sentences[row] for row in rows], source, found, lookup, attention)

        beam_search = BeamSearch(self.network.eval(), beam, self.shortlist)
        progress(Step("Translating", done, len(sentences)))
        for rows, translations in zip(batches, share(search, batches), strict=True):
            for row, translation in zip(rows, translations, strict=True):
                results[row] = translation
            done += len(rows)
            progress(Step("Translating", done, len(sentences)))
        return results

    def _spell(
        self,
        sentences: Sequence[Sequence[str]],
        source: Padded,
        found: Sequence[Hypothesis],
        lookup: Lookup | None,
        attention: bool,
    ) -> list[Translation]:
        spelt = [self.target.decode(hypothesis.numbers) for hypothesis in found]
        tokens = [[word or "" for word, _ in words] for words in spelt]
        # The search keeps no attention: a second pass recovers it for the few that need it.
        needy = [row for row, words in enumerate(tokens) if attention or "" in words]
        tables: list[list[list[float]] | None] = [None] * len(found)
        for row, weights in zip(needy, self._attention(source, found, needy), strict=True):
            widths = [len(self.source.encode([word])) for word in sentences[row]]
            table = _by_word(weights, [width for _, width in spelt[row]], widths)
            looked_at = [sentences[row][place] for place in table.argmax(1)]
            phrases = [
                [word] if word else ((lookup and lookup(original)) or original).split()
                for word, original in zip(tokens[row], looked_at, strict=True)
            ]
            tokens[row] = [word for phrase in phrases for word in phrase]
            if attention:
                tables[row] = table.repeat(list(map(len, phrases)), 0).tolist()
        return list(map(Translation, tokens, (hypothesis.score for hypothesis in found), tables))

    def _attention(self, source: Padded, found: Sequence[Hypothesis], rows: list[int]) -> Tensor:
        if not rows:
            return torch.empty(0)
        targets = Sentences([*found[row].numbers, END] for row in rows)
        target = targets.padded(np.arange(len(rows)), self.device)
        weights: Tensor = self.network(Padded(source.numbers[rows], source.real[rows]), target)[1]
        return weights.float().cpu()


def longest_output(source: Padded) -> Tensor:
    return source.real.sum(1) * 3 + 10


def _by_word(weights: Tensor, heights: list[int], widths: list[int]) -> np.ndarray:
    """Join subwords: sum over those of a source word, average over those of a target word."""
    table = weights.numpy()[: sum(heights), : sum(widths)]
    for axis, sizes in enumerate((heights, widths)):
        table = np.add.reduceat(table, np.cumsum([0, *sizes[:-1]]), axis)
    return table / table.sum(1, keepdims=True)


def new_model(recipe: Recipe, source: Vocabulary, target: Vocabulary, *, seed: int = 0) -> Model:
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed % 2**63)
        build = Lstm if recipe.architecture == "lstm" else Transformer
        return Model(recipe, source, target, build(recipe, source.size, target.size))


def save_model(model: Model, folder: Path, *, fingerprint: str = "") -> None:
    facts = {
        "recipe": asdict(model.recipe),
        "source": model.source.stored,
        "target": model.target.stored,
        "fingerprint": fingerprint,
    }
    lists = model.shortlist._asdict() if model.shortlist else {}
    write_tensors(folder / MODEL_FILE, model.network.state_dict() | lists, facts)


def load_model(
    folder: Path, *, device: DeviceName = "auto", precision: Precision = "auto"
) -> Model:
    if not (folder / MODEL_FILE).is_file():
        raise InputError(f"holds no {MODEL_FILE}. Name a folder that training wrote.", folder)
    with reading_tensors(folder / MODEL_FILE) as (weights, facts):
        source, target = map(restore_vocabulary, (facts["source"], facts["target"]))
        model = new_model(Recipe(**facts["recipe"]), source, target)
        if Shortlist._fields[0] in weights:
            model = replace(model, shortlist=Shortlist(*map(weights.pop, Shortlist._fields)))
        model.network.load_state_dict(weights)
    place = choose_device(device)
    model.network.to(place, choose_dtype(precision, place))
    return model
