"""From words to the numbers that a network reads, and back: whole words or subwords."""

import io
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from nmt.engine import NO_CUTS, Cuts

END = 0
"""Ends a sentence, starts the decoder and fills short rows."""
UNKNOWN = 1
RESERVED = 2

_WORD_START, _CUT = "▁", "‖‖"
_MOST_RARE_SHARE = 0.01


class WordVocabulary:
    def __init__(self, stored: list[str]) -> None:
        self.stored = stored
        self.size = RESERVED + len(stored)
        self._numbers = {word: number for number, word in enumerate(stored, RESERVED)}

    def encode(self, words: Sequence[str]) -> list[int]:
        return list(map(self._numbers.get, words, repeat(UNKNOWN)))

    def decode(self, numbers: Sequence[int]) -> list[tuple[str | None, int]]:
        """Each word, or None if it is unknown, with how many of the numbers spell it."""
        return [(self.stored[n - RESERVED] if n >= RESERVED else None, 1) for n in numbers]


class SubwordVocabulary:
    def __init__(self, stored: str) -> None:
        self.stored = stored
        self._pieces = SentencePieceProcessor(model_proto=b64decode(stored))
        self.size: int = self._pieces.get_piece_size()
        self._spell = lru_cache(maxsize=200_000)(
            lambda word: self._pieces.encode(word) or [UNKNOWN]
        )

    def encode(self, words: Sequence[str]) -> list[int]:
        return list(chain.from_iterable(map(self._spell, words)))

    def decode(self, numbers: Sequence[int]) -> list[tuple[str | None, int]]:
        """Each word, or None if it is unknown, with how many of the numbers spell it."""
        spellings: list[list[int]] = []
        for number in numbers:
            if not spellings or self._pieces.id_to_piece(number).startswith(_WORD_START):
                spellings.append([])
            spellings[-1].append(number)
        return [
            (None if UNKNOWN in spelling else self._pieces.decode(spelling) or None, len(spelling))
            for spelling in spellings
        ]


Vocabulary = WordVocabulary | SubwordVocabulary


def restore_vocabulary(stored: list[str] | str) -> Vocabulary:
    return SubwordVocabulary(stored) if isinstance(stored, str) else WordVocabulary(stored)


def learn_words(counts: Counter[str], size: int, *, drop_rare: bool) -> WordVocabulary:
    """The commonest words. Those seen once are many, so they go if they hardly occur in all."""
    ranked = sorted(counts.keys() - {"<unk>"}, key=lambda word: (-counts[word], word))
    common = [word for word in ranked if counts[word] > 1]
    if drop_rare and len(ranked) - len(common) <= _MOST_RARE_SHARE * counts.total():
        ranked = common
    return WordVocabulary(ranked[: size - RESERVED])


def learn_subwords(counts: Counter[str], size: int, cuts: Cuts = NO_CUTS) -> SubwordVocabulary:
    """Byte-pair encoding that keeps every character seen, even if that takes more than `size`.

    No piece is learned across one of the `cuts`, so the common morphs become pieces.
    """
    characters = {_WORD_START, *chain.from_iterable(counts)}
    cut = ((_CUT.join(cuts.get(word, [word])), count) for word, count in sorted(counts.items()))
    # A tab would end the word early in the trainer's table of words and counts.
    table = (f"{word.expandtabs(1)}\t{count}" for word, count in cut if word)
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=table,
        input_format="tsv",
        model_writer=model,
        model_type="bpe",
        pretokenization_delimiter=_CUT * bool(cuts),
        vocab_size=max(size, RESERVED + len(characters) * 3 // 2),
        hard_vocab_limit=False,
        character_coverage=1.0,
        normalization_rule_name="identity",
        split_by_unicode_script=False,
        eos_id=END,
        eos_piece="<end mark>",  # with a space, so that no word spells it
        unk_id=UNKNOWN,
        bos_id=-1,
        num_threads=1,
        minloglevel=2,
    )
    return SubwordVocabulary(b64encode(model.getvalue()).decode())
