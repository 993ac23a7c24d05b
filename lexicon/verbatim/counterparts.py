"""Finding the words that both sides of a pair have, by their spelling or by their sound."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from corpus.capitals import bare
from corpus.scripts import main_script
from lexicon.sounds import consonants

_ALIKE = 0.75
_LONGEST = 40


def counterparts(word: str, others: Sequence[str], *, fewest_sounds: int = 2) -> Iterator[int]:
    """The places of the folded `others` that are `word`, but for spelling and a suffix."""
    letters, script, sounds = _forms(word)
    for at, other in enumerate(others):
        their_letters, their_script, their_sounds = _forms(other)
        if script != their_script:
            is_same = _one_begins_the_other(sounds, their_sounds, fewest_sounds)
        elif _one_begins_the_other(letters, their_letters, 1):
            is_same = True
        else:
            is_same = len(sounds) > 1 and sounds[:2] == their_sounds[:2]
            is_same = is_same and SequenceMatcher(a=letters, b=their_letters).ratio() >= _ALIKE
        if is_same:
            yield at


def script_of(word: str) -> str:
    return _forms(word)[1]


@lru_cache(maxsize=1 << 16)
def _forms(word: str) -> tuple[str, str, str]:
    word = word[:_LONGEST]
    return bare(word).replace("ı", "i"), main_script(word), consonants(word)


def _one_begins_the_other(one: str, other: str, shortest: int) -> bool:
    if one == other:
        return len(one) >= shortest
    short, long = (one, other) if len(one) < len(other) else (other, one)
    return long.startswith(short) and len(short) >= max(3, shortest + 1, len(long) - len(short))
