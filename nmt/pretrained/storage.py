"""A model's folder. It holds the whole network, so that it needs neither hub nor PEFT again."""

from pathlib import Path
from typing import Any

import torch
from pydantic import TypeAdapter, ValidationError
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, GenerationConfig
from transformers.utils import logging

from corpus.errors import InputError
from corpus.files import discard, flush_folder, write_text
from nmt.pretrained.engine import FILE
from nmt.pretrained.hub import describe
from nmt.pretrained.vocabulary import Extension, Vocabulary

NETWORK_FOLDER = "network"
_NO_CODE: dict[str, Any] = {"trust_remote_code": False, "local_files_only": True}


def open_network(folder: Path, dtype: torch.dtype = torch.float32) -> tuple[Any, Any]:
    """A network and its tokeniser, from a folder as Hugging Face keeps them."""
    describe(str(folder.absolute()))
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        network, loading = AutoModelForSeq2SeqLM.from_pretrained(
            folder,
            use_safetensors=True,
            dtype=dtype,
            attn_implementation="eager",  # left to the folder, it could name code on the hub
            output_loading_info=True,
            **_NO_CODE,
        )
        tokeniser = AutoTokenizer.from_pretrained(folder, **_NO_CODE)
    except (OSError, ValueError, TypeError, KeyError, RuntimeError) as error:
        cause = "is no sequence-to-sequence model that transformers opens without outside code"
        raise InputError(f"{cause}: {str(error).partition('. ')[0][:200]}", folder) from None
    if missing := loading["missing_keys"]:
        raise InputError(f"lacks weights, such as {min(missing)}. Copy it again.", folder)
    if not any((folder / name).is_file() for name in tokeniser.vocab_files_names.values()):
        raise InputError("holds no tokeniser. Copy the model's whole folder.", folder)
    # Its makers' ways of searching are for their own task, such as summaries of 50 words or more.
    marks = ("decoder_start_token_id", "eos_token_id", "pad_token_id")
    own = {name: getattr(network.config, name, None) for name in marks}
    network.generation_config = GenerationConfig(**own)  # type: ignore[no-untyped-call]
    return network, tokeniser


def save(network: Any, vocabulary: Vocabulary, folder: Path) -> None:
    """At half precision. `FILE` comes last, and says that the rest is whole."""
    discard(inner := folder / NETWORK_FOLDER)
    network.to("cpu", torch.float16).save_pretrained(inner)
    vocabulary.tokeniser.save_pretrained(inner)
    flush_folder(inner)
    write_text(folder / FILE, TypeAdapter(Extension).dump_json(vocabulary.extension).decode())


def load(folder: Path, dtype: torch.dtype) -> tuple[Any, Vocabulary]:
    try:
        extension = TypeAdapter(Extension).validate_json((folder / FILE).read_bytes())
    except ValidationError:
        raise InputError("is damaged. Copy it again, or train again.", folder / FILE) from None
    network, tokeniser = open_network(folder / NETWORK_FOLDER, dtype)
    return network, Vocabulary(tokeniser, extension)
