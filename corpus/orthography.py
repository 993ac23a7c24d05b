"""Proposing, from a text alone, which of its marks are letters and which separate words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import regex

from corpus.apostrophes import APOSTROPHES, quotation_marks
from corpus.languages import Language
from corpus.scripts import UNSPACED, sample
from corpus.spacing import SPACE_IN_UNSPACED, SPACE_TOKEN

WORD_SEPARATORS = "፡་༌᛫⸱"
"""Unicode has these for nothing else."""
LINES_READ = 5_000

_PARTS = {
    "letter": rf"[[\p{{L}}\p{{M}}]--[{UNSPACED}]]",
    "small": rf"[\p{{L}}--[\p{{Lu}}{UNSPACED}]]",
    "tone": r"[\d¹²³⁰⁴-⁹]",
    "symbol": r"[[\p{Sm}\p{Sc}\p{Sk}°*#@&%§†‡·‧‖]--[<>`´]]",
    "apostrophe": f"[{APOSTROPHES}]",
}
_PARTS["stem"] = "{letter}[{tone}{symbol}]{{0,4}}".format(**_PARTS)
# Where a mark stands as only a letter would, and in how many lines once is more than a slip.
_AS_LETTERS = [
    (regex.compile("(?V1)" + pattern.format(**_PARTS)), lines)
    for pattern, lines in (
        (
            r"(?<={stem})[{symbol}{apostrophe}](?=[{letter}{tone}{symbol}])",
            500,
        ),
        (r"(?<={stem}){apostrophe}(?!\w)|(?<!\w){apostrophe}(?={letter})", 50),
        (
            r"(?<={stem}){symbol}(?=[ ,;:.?!] ?\S)|(?<!\S){symbol}(?={letter})",
            20,
        ),
        (r"(?<={letter})[:?!](?={small})|(?<!\S)[?!](?={letter})", 50),
        (r"(?<=\w )/(?=/?{letter}[^/\n]{{0,60}}+(?!(?<=\S)/(?!\w)))", 20),
        (r"(?<=\w )-(?={small})", 2),
    )
]
_SHARE_AS_LETTER = 0.2
_NEVER_A_LETTER = {"en": APOSTROPHES, "tr": APOSTROPHES}
_AFTER_A_NAME = regex.compile(r"(?<=\b[\p{Lu}\d]\w{0,40})['’](?=\w)")
_BETWEEN_WORDS = regex.compile(
    rf"(?V1)(?<={_PARTS['letter']} ?)[{WORD_SEPARATORS}](?= ?\w)"
    rf"|(?<={_PARTS['letter']})[[\p{{Po}}|]--[.,'\"]](?=\w)"
)


def proposed(language: Language, lines: Sequence[str]) -> Language:
    """`language` with the letters and separators that `lines` show, beside any that it has."""
    lines = sample(lines, LINES_READ)
    separators = (_separators(lines) - set(language.letters)) | set(language.separators)
    letters = (_letters(lines, language) - separators) | set(language.letters)
    return replace(
        language, letters="".join(sorted(letters)), separators="".join(sorted(separators))
    )


def _separators(lines: Sequence[str]) -> set[str]:
    """Any mark is one if it far outnumbers spaces. One that is made for it need not."""
    text = "\n".join(lines)
    spaces = text.count(" ")
    return {
        mark
        for mark, uses in Counter(_BETWEEN_WORDS.findall(text)).items()
        if uses > (spaces / 10 if mark in WORD_SEPARATORS else 2 * max(spaces, len(lines) + 1))
    }


def _letters(lines: Sequence[str], language: Language) -> set[str]:
    text = "\n".join(map(_without_quotation_marks, lines))
    if language.splits_clitics:  # the Turkish apostrophe, before the suffixes of a name
        text = _AFTER_A_NAME.sub(" ", text)
    everywhere = Counter("".join(lines))
    uses, frequency = Counter[str](), Counter[str]()
    for pattern, lines_for_one in _AS_LETTERS:
        for mark, count in Counter(pattern.findall(text)).items():
            uses[mark] += count
            frequency[mark] += count * lines_for_one
    letters = {
        mark
        for mark, count in uses.items()
        if frequency[mark] > len(lines) and count >= _SHARE_AS_LETTER * everywhere[mark]
    }
    # Thai, Khmer or Burmese text has a space where other scripts have a comma.
    if len(SPACE_IN_UNSPACED.findall(text)) * 20 > len(lines) and language.script != "Han":
        letters.add(SPACE_TOKEN)
    return letters - set(_NEVER_A_LETTER.get(language.code, ""))


def _without_quotation_marks(line: str) -> str:
    places = set(quotation_marks(line))
    return "".join(c for at, c in enumerate(line) if at not in places) if places else line
