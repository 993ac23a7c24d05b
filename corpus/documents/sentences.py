"""Where the sentences of a paragraph end, in any script."""

from collections.abc import Iterator
from itertools import pairwise

import regex
import sentencex

from corpus.languages import BRIDGES, Language

LONG_QUOTATION = 80  # characters; a shorter one stays whole, with the words that introduce it

_OPENING_MARK = regex.compile(r"""(?<![^\s:：、])[\p{Pi}\p{Pf}„‚"'](?=\s?\w)|\p{Ps}""")
_SMALL_WORD_BEFORE_PERIOD = regex.compile(r"(?<![\w.])[a-z]{2,8}(?=\. +\W?\p{Lu})")
_PERIOD_AFTER_CAPITAL_OR_NUMBER = regex.compile(r"\W*(?:\p{Lu}.*|\d+)\.\s*", regex.DOTALL)


def sentence_spans(text: str, language: Language) -> list[tuple[int, int]]:
    """Spans that cover the text without gaps."""
    text = regex.sub(r"\s", " ", text)
    if language.code not in BRIDGES.split():
        # The library would apply the abbreviations of English, where "al." or "no." may be words.
        text = _SMALL_WORD_BEFORE_PERIOD.sub(lambda word: "z" * len(word[0]), text)
    starts = [0]
    for start, end in pairwise([0, *_ends(text, language), len(text)]):
        if start and not _continues(text[starts[-1] : start], text[start:end]):
            starts.append(start)
        if end - start > LONG_QUOTATION:  # the library ends no sentence in quotes or brackets
            opened = _OPENING_MARK.sub("_", text[start:end])
            for at in (start + each for each in _ends(opened, language)):
                if not _continues(text[starts[-1] : at], text[at:end]):
                    starts.append(at)
    return list(pairwise([*starts, len(text)]))


def _ends(text: str, language: Language) -> Iterator[int]:
    """Of all sentences but the last."""
    found = sentencex.get_sentence_boundaries(language.code, text)
    return (each["start_index"] for each in found[1:])


def _continues(before: str, after: str) -> bool:
    """After an ordinal, an abbreviation that the library lacks, or a Japanese quotation."""
    if after[:1].islower():
        return bool(_PERIOD_AFTER_CAPITAL_OR_NUMBER.fullmatch(before))
    return before.endswith(("」", "』")) and bool(regex.match(r"\p{Hiragana}", after))
