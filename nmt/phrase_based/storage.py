"""A model as one safetensors file: written atomically, and read without running code."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from corpus.errors import InputError
from corpus.files import replacing
from nmt.phrase_based.decoder import Decoder
from nmt.phrase_based.features import STARTING_WEIGHTS
from nmt.phrase_based.language_model import LanguageModel
from nmt.phrase_based.statistics import Statistics
from nmt.phrase_based.table import PhraseTable

FILE = "phrases.safetensors"
FORMAT = 1

Arrays = dict[str, np.ndarray]


def store(model: Decoder, folder: Path) -> None:
    write(model, folder / FILE, STARTING_WEIGHTS, {})


def load(folder: Path) -> Decoder:
    with reading(folder / FILE, STARTING_WEIGHTS) as (model, _):
        return model


def arrays_of(name: str, part: Any) -> Arrays:
    """Of a named tuple."""
    return {f"{name}.{field}": array for field, array in part._asdict().items()}


def fields_of(name: str, kind: Any, array: Callable[[str], np.ndarray]) -> Any:
    return kind(*(array(f"{name}.{field}") for field in kind._fields))


def write(model: Decoder, path: Path, features: Iterable[str], more: Arrays) -> None:
    own = model.statistics
    arrays = arrays_of("PhraseTable", own.table) | arrays_of("LanguageModel", own.language_model)
    arrays = {name: np.ascontiguousarray(array) for name, array in (arrays | more).items()}
    facts = {
        "format": FORMAT,
        "weights": dict(zip(features, model.weights.tolist(), strict=True)),
        "fold_weights": [weights.tolist() for weights in model.fold_weights],
        "source": own.source_words,
        "target": own.target_words,
    }
    with replacing(path) as scratch:
        scratch.write_bytes(save(arrays, {"reorderlab": json.dumps(facts)}))


@contextmanager
def reading(
    path: Path, features: Iterable[str]
) -> Iterator[tuple[Decoder, Callable[[str], np.ndarray]]]:
    """What every such model has, and a way to read its other arrays."""
    if not path.is_file():
        cause = f"holds no phrase-based model. Name the folder with {path.name} in it."
        raise InputError(cause, path.parent)
    try:
        with safe_open(path, "np") as file:
            facts, array = json.loads(file.metadata()["reorderlab"]), file.get_tensor
            if facts["format"] != FORMAT:
                raise InputError("is from another version of Reorderlab. Train it again.", path)
            table = fields_of("PhraseTable", PhraseTable, array)
            language_model = fields_of("LanguageModel", LanguageModel, array)
            statistics = Statistics(facts["source"], facts["target"], table, language_model)
            weights = np.array([facts["weights"][name] for name in features])
            folds = [np.array(own) for own in facts.get("fold_weights", ())]
            yield Decoder(statistics, weights, folds), array
    except (SafetensorError, LookupError, TypeError, ValueError):
        cause = "is damaged, or not from Reorderlab. Copy it again, or delete it and train anew."
        raise InputError(cause, path) from None
