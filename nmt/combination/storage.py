"""A combination in the folder of its neural model, which has the phrase-based one's inside it."""

from pathlib import Path
from typing import Any

from nmt.combination.adequacy import WordTable
from nmt.combination.counts import Counts
from nmt.combination.model import FEATURES, Combination
from nmt.engine import Model
from nmt.phrase_based.language_model import LanguageModel

FILE, PHRASE_BASED_FOLDER = "combination.safetensors", "phrase-based"
_PARTS: dict[str, Any] = {
    "words": LanguageModel,
    "parts": LanguageModel,
    "forward": WordTable,
    "backward": WordTable,
}


def save_combination(model: Combination, folder: Path) -> None:
    """All but the two models themselves."""
    from torch import from_numpy

    from nmt.neural.storage import write_tensors

    tensors = {
        f"{part}.{name}": from_numpy(array)
        for part in _PARTS
        for name, array in getattr(model.counts, part)._asdict().items()
    }
    weights = dict(zip(FEATURES, model.weights, strict=True))
    facts = {"weights": weights, "beam": model.beam, "vocabulary": model.counts.vocabulary}
    write_tensors(folder / FILE, tensors, facts)


def stored_combination(neural: Model, phrase_based: Model, folder: Path) -> Combination:
    from nmt.neural.storage import reading_tensors

    with reading_tensors(folder / FILE) as (tensors, facts):
        parts = {
            part: kind(*(tensors[f"{part}.{name}"].numpy() for name in kind._fields))
            for part, kind in _PARTS.items()
        }
        weights = [facts["weights"][name] for name in FEATURES]
        counts = Counts(facts["vocabulary"], **parts)
        return Combination(neural, phrase_based, counts, weights, facts["beam"])
