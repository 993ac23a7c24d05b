"""A model as one safetensors file: written atomically, and read without running code."""

import json
from pathlib import Path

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


def store(model: Decoder, folder: Path) -> None:
    arrays = {
        f"{type(part).__name__}.{name}": np.ascontiguousarray(array)
        for part in (model.statistics.table, model.statistics.language_model)
        for name, array in part._asdict().items()
    }
    facts = {
        "format": FORMAT,
        "weights": dict(zip(STARTING_WEIGHTS, model.weights.tolist(), strict=True)),
        "fold_weights": [own.tolist() for own in model.fold_weights],
        "source": model.statistics.source_words,
        "target": model.statistics.target_words,
    }
    with replacing(folder / FILE) as scratch:
        scratch.write_bytes(save(arrays, {"reorderlab": json.dumps(facts)}))


def load(folder: Path) -> Decoder:
    path = folder / FILE
    if not path.is_file():
        raise InputError(f"holds no phrase-based model. Name the folder with {FILE} in it.", folder)
    try:
        with safe_open(path, "np") as file:
            facts = json.loads(file.metadata()["reorderlab"])
            if facts["format"] != FORMAT:
                raise InputError("is from another version of Reorderlab. Train it again.", path)
            table, language_model = (
                [file.get_tensor(f"{part.__name__}.{name}") for name in part._fields]
                for part in (PhraseTable, LanguageModel)
            )
        return Decoder(
            Statistics(
                facts["source"],
                facts["target"],
                PhraseTable(*table),
                LanguageModel(*language_model),
            ),
            np.array([facts["weights"][name] for name in STARTING_WEIGHTS]),
            [np.array(own) for own in facts.get("fold_weights", ())],
        )
    except (SafetensorError, LookupError, TypeError, ValueError):
        cause = "is damaged, or not from Reorderlab. Copy it again, or delete it and train anew."
        raise InputError(cause, path) from None
