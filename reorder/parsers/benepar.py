"""Phrase-structure trees from the Berkeley Neural Parser."""

import sys
import warnings
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from benepar import InputSentence
from benepar.parse_chart import ChartParser
from benepar.ptb_unescape import guess_space_after, ptb_unescape
from transformers import PreTrainedTokenizerBase

from corpus.errors import InputError
from reorder.formats.bracketed import parse_bracketed
from reorder.parsers.parser import ParseBatch
from reorder.tree import Tree, unparsed_tree
from runtime.gpus import try_gpu

BATCH_TOKENS = 500  # a batch's memory grows with this times the length of its sentences


def load_benepar(model: Path, *, gpu: bool) -> ParseBatch:
    """A function that gives one tree for each sentence: unparsed, if the model cannot take it."""
    # A worker sees only the GPU that it was given.
    working = (n for n in range(torch.cuda.device_count() if gpu else 0) if not try_gpu(n))
    parser = _chart_parser(model).to(next(working, "cpu"))

    def parse(sentences: list[list[str]]) -> list[Tree]:
        examples = dict(enumerate(map(_example, sentences)))
        examples = {at: example for at, example in examples.items() if _fits(example, parser)}
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*arg_constraints")  # from its chart decoder
            charts = parser.parse(
                list(examples.values()), return_compressed=True, subbatch_max_tokens=BATCH_TOKENS
            )
        parsed = dict(zip(examples, charts, strict=True))
        return [
            _tree(parsed[at], words, parser) if at in parsed else unparsed_tree(words)
            for at, words in enumerate(sentences)
        ]

    return parse


def _example(tokens: list[str]) -> InputSentence:
    return InputSentence(ptb_unescape(tokens), guess_space_after(tokens), escaped_words=tokens)


def _fits(example: InputSentence, parser: ChartParser) -> bool:
    if parser.encoder is not None and len(example.words) + 2 > len(parser.add_timing.timing_table):
        return False
    try:
        return -100 not in parser.encode(example).get("words_from_tokens", ())
    except (ValueError, AssertionError, StopIteration):  # too many subwords, or a word with none
        return False


def _tree(chart: Any, forms: list[str], parser: ChartParser) -> Tree:
    blanks = ["_"] * len(forms)  # so that no word can be taken for a bracket
    nested = chart.to_tree(blanks, parser.decoder.label_from_index, parser.tag_from_index)
    [tree] = parse_bracketed([nested.pformat(margin=sys.maxsize)])
    if len(tree.words) != len(forms):  # a word was tagged as a trace
        return unparsed_tree(forms)
    words = [word._replace(form=form) for word, form in zip(tree.words, forms, strict=True)]
    return replace(tree, words=words)


class _PublishedParser(ChartParser):  # type: ignore[misc]
    def load_state_dict(self, weights: Mapping[str, torch.Tensor]) -> Any:
        # The published models hold a buffer that transformers no longer stores.
        current = {name: value for name, value in weights.items() if "position_ids" not in name}
        return super().load_state_dict(current)


def _chart_parser(path: Path) -> ChartParser:
    restore_tokenizer_method()
    try:
        parser = _PublishedParser.from_trained(str(path))  # torch.load takes plain data only
    except Exception as error:  # torch, transformers and benepar each fail in their own way
        cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0][:200]}"
        raise InputError(f"benepar cannot load this ({cause}). Fetch it again.", path) from None
    if parser.tag_from_index is None:
        cause = "this benepar model gives no part-of-speech tags, which rules need."
        raise InputError(f"{cause} Train it to predict tags.", path)
    return parser


def restore_tokenizer_method() -> None:
    """benepar finds its start and stop tokens with a method that transformers 5 has dropped."""

    def with_special_tokens(tokenizer: Any, ids: list[int]) -> list[int]:
        probe = tokenizer("a", return_special_tokens_mask=True)
        special, around = probe["special_tokens_mask"], probe["input_ids"]
        start, stop = special.index(0), len(special) - special[::-1].index(0)
        return [*around[:start], *ids, *around[stop:]]

    if not hasattr(PreTrainedTokenizerBase, "build_inputs_with_special_tokens"):
        PreTrainedTokenizerBase.build_inputs_with_special_tokens = with_special_tokens  # type: ignore[attr-defined]
