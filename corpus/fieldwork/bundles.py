"""Matching a line of words with the lines of morphs and of glosses that stand under it."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from corpus.glosses import BOUNDARIES, GlossedWord, cut

UNMATCHED_MORPHS = "the morphs do not match the words, so only the pair is kept"
UNMATCHED_GLOSSES = "the glosses do not match the words, and are left out"

_CELL = re.compile(r"(\s*)(\S+)")
_WIDTHS: tuple[Callable[[str], int], ...] = (
    len,
    lambda text: len(text.encode()),  # Toolbox aligns its columns by bytes
    lambda text: sum(not unicodedata.combining(char) for char in text),
)


class Bundle(NamedTuple):
    """Lines whose columns are aligned. Toolbox wraps a long sentence into several."""

    text: str = ""
    morphs: str = ""
    glosses: str = ""


def glossed_words(bundles: Sequence[Bundle]) -> tuple[list[GlossedWord], str]:
    """The analysis of a sentence as far as it can be used, and if not all can, why."""
    whole = Bundle(*map(" ".join, zip(*bundles, strict=True)))
    words, fault = _matched(whole)
    if fault and bundles[1:]:  # columns are aligned only within a bundle
        parts = list(map(_matched, bundles))
        if not any(fault for _, fault in parts):
            return [word for words, _ in parts for word in words], ""
    return words, fault


def as_one_gloss(gloss: str) -> str:
    """As the Leipzig rules write a gloss of several words: `mother.in.law`."""
    return ".".join(word for part in cut(gloss) for word in part.split())


def _matched(bundle: Bundle) -> tuple[list[GlossedWord], str]:
    forms = bundle.text.split()
    if not bundle.morphs.strip():
        if not bundle.glosses.strip():
            return [], ""
        glosses = _under_words(bundle.text, bundle.glosses)
        if glosses is None:
            return [], UNMATCHED_GLOSSES
        cells = bundle.glosses.split()
        found = [_word([(cells[n], "") for n in own])[0] for own in glosses]
        return [GlossedWord(form, "", gloss) for form, gloss in zip(forms, found, strict=True)], ""
    if (words := _under_words(bundle.text, bundle.morphs)) is None:
        return [], UNMATCHED_MORPHS
    morphs, under = bundle.morphs.split(), _under_morphs(bundle.morphs, bundle.glosses)
    columns = list(zip(morphs, under or [""] * len(morphs), strict=True))
    analyses = (_word([columns[n] for n in own]) for own in words)
    fault = UNMATCHED_GLOSSES if under is None and bundle.glosses.strip() else ""
    return [GlossedWord(form, *own) for form, own in zip(forms, analyses, strict=True)], fault


def _under_words(text: str, lower: str) -> list[list[int]] | None:
    """The cells of `lower` that belong to each word. Either line may leave out punctuation."""
    words, cells = text.split(), lower.split()
    groups = _grouped(cells)
    return _one_for_one(words, groups, cells) or _by_columns(text, lower)


def _under_morphs(morphs: str, glosses: str) -> list[str] | None:
    """The gloss of each cell of the morphs' line."""
    upper, cells = morphs.split(), glosses.split()
    words, glossed = _grouped(upper), _grouped(cells)
    # The glosses of affixes may lack their boundaries, but they have none that the morphs lack.
    if len(upper) == len(cells) and {own[0] for own in words} <= {own[0] for own in glossed}:
        return cells
    if columns := _by_columns(morphs, glosses):
        return [".".join(cells[n] for n in own) for own in columns]
    spelt = ["".join(upper[n] for n in own) for own in words]
    if not (groups := _one_for_one(spelt, glossed, cells)):
        return None
    found = []
    for own, group in zip(words, groups, strict=True):
        parts = cut("".join(cells[n] for n in group))
        ends = list(accumulate(len(cut(upper[n])) for n in own))
        if parts and ends[-1] != len(parts):
            return None
        found += ["-".join(parts[a:b]) for a, b in zip([0, *ends], ends, strict=False)]
    return found


def _grouped(cells: Sequence[str]) -> list[list[int]]:
    """Cells as words: one that begins or ends with a boundary joins its neighbour."""
    words: list[list[int]] = []
    for n, cell in enumerate(cells):
        if n and (cell[0] in BOUNDARIES or cells[n - 1][-1] in BOUNDARIES):
            words[-1].append(n)
        else:
            words.append([n])
    return words


def _one_for_one(
    words: Sequence[str], groups: list[list[int]], cells: Sequence[str]
) -> list[list[int]] | None:
    if len(words) == len(groups):
        return groups
    # A dash between two words looks like a boundary, unless the text has it too.
    if len(words) == len(cells) and any(not cut(word) for word in words):
        return [[n] for n in range(len(cells))]
    spelt = [group for group in groups if any(_is_spelt(cells[n]) for n in group)]
    for usable in groups, spelt:  # `***` stands for a word that is not yet analysed
        if sum(map(_is_spelt, words)) == len(usable):
            remaining = iter(usable)
            return [next(remaining) if _is_spelt(word) else [] for word in words]
    return None


def _by_columns(upper: str, lower: str) -> list[list[int]] | None:
    """The cells of `lower` under each cell of `upper`, if spaces have lined the two up."""
    if "  " not in upper.strip() and "  " not in lower.strip():
        return None
    for width in _WIDTHS:
        starts, lower_starts = _starts(upper, width), _starts(lower, width)
        columns: list[list[int]] = [[] for _ in starts]
        for n, start in enumerate(lower_starts):
            column = bisect_right(starts, start) - 1
            if column < 0 or not (columns[column] or starts[column] == start):
                break
            columns[column].append(n)
        else:
            return columns if 2 * sum(map(bool, columns)) > len(columns) else None
    return None


def _starts(line: str, width: Callable[[str], int]) -> list[int]:
    edges = accumulate(width(part) for cell in _CELL.findall(line.rstrip()) for part in cell)
    return list(edges)[::2]


def _word(columns: Sequence[tuple[str, str]]) -> tuple[str, str]:
    """The morphs and the gloss of a word, from its columns, with a boundary between any two."""
    morphs, glosses, boundary = "", "", "-"
    for morph, gloss in columns:
        boundary = "=" if morph[0] == "=" else boundary
        if bare := morph.strip(BOUNDARIES):
            gloss = gloss.strip(BOUNDARIES) if cut(bare)[1:] else as_one_gloss(gloss)
            joint = boundary * bool(morphs)
            morphs, glosses = morphs + joint + bare, glosses + joint + (gloss or "?")
        boundary = "=" if morph[-1] == "=" else "-"
    return morphs, glosses if glosses.strip(f"?{BOUNDARIES}") else ""


def _is_spelt(word: str) -> bool:
    return any(map(str.isalnum, word))
