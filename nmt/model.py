"""A network with its vocabularies: words in, words out."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from corpus.errors import InputError
from corpus.progress import Progress, Step, silent
from nmt.batches import Indices, Padded, Sentences, cut
from nmt.beam import REPEAT, BeamSearch, Hypothesis
from nmt.device import choose_device, choose_dtype, memory_guard
from nmt.lstm import Lstm
from nmt.network import Network
from nmt.presets import Recipe
from nmt.settings import MAX_WORDS, DeviceName, Precision, Settings
from nmt.shortlist import Shortlist
from nmt.spelling import Lookup, Translation, between_words, recover_attention, replace_unknown
from nmt.storage import reading_tensors, write_tensors
from nmt.threads import Share, workers
from nmt.transformer import Transformer
from nmt.vocabulary import Vocabulary, restore_vocabulary

MODEL_FILE = "model.safetensors"

_HYPOTHESES_AT_ONCE = 480
_LEAST_COST = 40
"""A batch counts shorter sentences as this long, so that it holds fewer only of long ones."""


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
        """One translation for each sentence, in order. `lookup` helps with unknown words."""
        beam = Settings(beam=beam).beam or self.recipe.beam
        with workers(self.device, threads) as share:
            found = self.candidates(share, sentences, beam, 1, lookup, attention, progress)
        return [best for best, *_ in found]

    @memory_guard("Close other programs, or lower the beam.")
    def candidates(
        self,
        share: Share,
        sentences: Sequence[Sequence[str]],
        beam: int,
        keep: int = 1,
        lookup: Lookup | None = None,
        attention: bool = False,
        progress: Progress = silent,
        *,
        repeat: float = REPEAT,
    ) -> list[list[Translation]]:
        """Up to `keep` translations of each sentence, on workers that the caller holds."""
        numbered = Sentences(map(self.source.encode, sentences))
        lengths = numbered.lengths()
        if (too_long := np.flatnonzero(lengths > MAX_WORDS)).size:
            cause = f"longer than {MAX_WORDS:,} tokens. Put one sentence on each line."
            raise InputError(cause, line=int(too_long[0]) + 1)
        results = [[Translation([], 0.0, [] if attention else None)] for _ in sentences]
        done = int((lengths == 0).sum())
        order = np.argsort(lengths, kind="stable")[done:]
        room = _HYPOTHESES_AT_ONCE * _LEAST_COST // beam
        batches = cut(order, np.maximum(lengths, _LEAST_COST), room)[::-1]  # the slowest first

        @torch.inference_mode()
        def search(rows: Indices) -> list[list[Translation]]:
            source = numbered.padded(rows, self.device)
            found = beam_search(source, longest_output(source), keep)
            owners = rows.repeat(list(map(len, found)))
            words = [sentences[row] for row in owners.tolist()]
            source = numbered.padded(owners, self.device)
            spelt = iter(self._spell(words, source, [*chain(*found)], lookup, attention))
            return [[next(spelt) for _ in own] for own in found]

        beam_search = BeamSearch(self.network.eval(), beam, self.shortlist, repeat)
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
        needy = [row for row, words in enumerate(spelt) if attention or None in dict(words)]
        recovered, translations = recover_attention(self.network, source, found, needy), []
        for row, (words, sentence) in enumerate(zip(spelt, sentences, strict=True)):
            tokens, table = [word for word, _ in words if word], None
            if row in recovered:
                widths = [len(self.source.encode([word])) for word in sentence]
                weights = between_words(recovered[row], words, widths)
                tokens, weights = replace_unknown(words, sentence, weights, lookup)
                table = weights.tolist() if attention else None
            translations.append(Translation(tokens, found[row].score, table))
        return translations


def longest_output(source: Padded) -> Tensor:
    return source.real.sum(1) * 3 + 10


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
