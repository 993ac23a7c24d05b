"""Proposing, from a text alone, which of its marks are letters and which separate words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import regex

from corpus.languages import Language
from corpus.scripts import UNSPACED, sample

APOSTROPHES = "'’‘`´"
WORD_SEPARATORS = "፡་༌᛫⸱"
"""Unicode has these for nothing else."""
LINES_READ = 5_000
_PUNCTUATION = regex.compile(r"[\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Pd}\p{C}\p{Z}.,;/\"…،]")
_LETTER = rf"[[\p{{L}}\p{{M}}]--[{UNSPACED}]]"
_MARK = regex.compile(r"[^\p{L}\p{M}\p{N}\s]")
_INSIDE_A_WORD = regex.compile(
    rf"(?V1)(?<={_LETTER})[^\p{{L}}\p{{M}}\p{{N}}\s](?=[{_LETTER}--\p{{Lu}}])"
)
_QUOTED = regex.compile(
    rf"(?<![\p{{L}}\p{{M}}])[{APOSTROPHES}]\p{{L}}[^{APOSTROPHES}]*[{APOSTROPHES}]"
)
_BESIDE_A_LETTER = regex.compile(
    rf"(?<=[\p{{L}}\p{{M}}])[{APOSTROPHES}]|[{APOSTROPHES}](?=\p{{L}})"
)
_SHARE_AS_LETTER = 0.2
_LINES_FOR_A_WORD = 500  # rarer than this, a mark inside a word is a slip


def proposed(language: Language, lines: Sequence[str]) -> Language:
    """`language` with the letters and separators that `lines` show, beside any that it has."""
    lines = sample(lines, LINES_READ)
    text = "\n".join(lines)
    everywhere, inside = Counter(_MARK.findall(text)), Counter(_INSIDE_A_WORD.findall(text))
    outnumbers_spaces = 2 * max(text.count(" "), len(lines))
    separators = {
        mark for mark, n in inside.items() if mark in WORD_SEPARATORS or n > outnumbers_spaces
    }
    # At the edge of a word, only an apostrophe that closes no quotation is a sign of a letter.
    unquoted = Counter(
        _BESIDE_A_LETTER.findall("\n".join(_QUOTED.sub(" ", line) for line in lines))
    )
    evidence = {mark: n for mark, n in inside.items() if not _PUNCTUATION.match(mark)}
    evidence |= {mark: 0 if language.splits_clitics else unquoted[mark] for mark in APOSTROPHES}
    letters = {
        mark
        for mark, n in evidence.items()
        if n > len(lines) / _LINES_FOR_A_WORD and n >= _SHARE_AS_LETTER * everywhere[mark]
    }
    letters = (letters - separators - set(language.separators)) | set(language.letters)
    separators = (separators - letters) | set(language.separators)
    return replace(
        language, letters="".join(sorted(letters)), separators="".join(sorted(separators))
    )
