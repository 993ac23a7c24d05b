"""How text is cut into words and folded before it is scored."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from html import unescape

import regex

from corpus.errors import InputError, suggest
from corpus.languages import BRIDGES, Language
from corpus.orthography import LINES_READ, proposed
from corpus.recognition import likely_bridge
from corpus.scripts import sample
from corpus.tokenise import Tokeniser, tokeniser

JAPANESE = "mecab-ipadic"
TOKENISERS = ("13a", "intl", "zh", "char", JAPANESE, "none")
"""sacreBLEU's, so that scores can stand beside published ones, and MeCab."""

_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
_PRIVATE_USE = 0x10F000  # no tokeniser cuts at these characters


@dataclass(frozen=True)
class Scoring:
    tokeniser: str = "none"
    cased: bool = False
    applied: bool = False
    """The text has been through this tokeniser already, as a run's has."""
    letters: str = ""
    """Marks at which the tokeniser must not cut."""
    separators: str = ""
    """Marks that count as spaces."""
    reader: Tokeniser | None = None
    """A run's own tokeniser. It finds the words, so that `tokeniser` serves BLEU alone."""

    @classmethod
    def folded(cls, reader: Tokeniser) -> "Scoring":
        """For the tokens of a run."""
        return cls(reader.name, applied=True, reader=reader)

    @classmethod
    def shared_task(cls, reader: Tokeniser, references: Sequence[str]) -> "Scoring":
        """For the running text of a run, which is scored as sacreBLEU scores the files."""
        name = "intl" if reader.language.separators else suitable_tokeniser(references)
        return cls(name, cased=True, reader=reader)

    @property
    def is_shared_task(self) -> bool:
        return self.reader is not None and not self.applied

    @property
    def cutting(self) -> str:
        """How words are found, in the terms of a signature."""
        own = self.reader.language if self.reader and not self.reader.tokenized else self
        name = self.reader.name if self.reader else self.tokeniser
        marks = {"letters": own.letters, "separators": own.separators}
        return name + "".join(f"|{kind}:{each}" for kind, each in marks.items() if each)

    def tokenise(self, line: str) -> str:
        if self.applied or self.tokeniser == "none":
            return line
        if self.reader:
            return " ".join(self.reader.written(line))
        return cutter(self.tokeniser, self.letters, self.separators)(line)

    def fold(self, line: str) -> str:
        return line if self.cased else line.lower()

    def words(self, line: str) -> list[str]:
        return self.fold(self.tokenise(composed(line))).split()


def suitable_scoring(lines: Sequence[str], language: Language | None = None) -> Scoring:
    """sacreBLEU's tokeniser for the script, with the letters and separators that `lines` show."""
    language = language or Language("", "")
    name = suitable_tokeniser(lines)
    found = proposed(language, [*map(unescape, sample(lines, LINES_READ))])  # as 13a reads &amp;
    if found.separators and name == "char":
        name = "intl"  # such as Tibetan, whose closing mark 13a would leave on the last syllable
    if name not in ("13a", "intl"):
        return Scoring(name)
    # With only the letters that it would cut at, most texts keep sacreBLEU's plain signature.
    letters = "".join(mark for mark in found.letters if " " in cutter(name)(f"a{mark}a"))
    if letters and (language.code in BRIDGES.split() or likely_bridge(" ".join(sample(lines)))):
        letters = language.letters  # as in a run, where a bridge keeps the words of its parser
    return Scoring(name, letters=letters, separators=found.separators)


def suitable_tokeniser(lines: Sequence[str]) -> str:
    """13a, unless the script puts no spaces between words."""
    scripts: Counter[str] = Counter()
    for letter, count in Counter(filter(str.isalpha, "".join(sample(lines, 200)))).items():
        scripts[unicodedata.name(letter, "").partition(" ")[0]] += count
    unspaced = sum(scripts[script] for script in _UNSPACED)
    if unspaced * 4 <= scripts.total():  # a Latin word has some four letters for each of theirs
        return "13a"
    if (scripts["HIRAGANA"] + scripts["KATAKANA"]) * 20 > unspaced:
        return JAPANESE
    return "zh" if scripts["CJK"] * 2 > unspaced else "char"


def composed(line: str) -> str:
    """Some editors save é as two characters. It is the same word all the same."""
    return unicodedata.normalize("NFC", line)


@cache
def cutter(name: str, letters: str = "", separators: str = "") -> Callable[[str], str]:
    """One of TOKENISERS, as a function that puts spaces between tokens."""
    if name not in TOKENISERS:
        raise InputError(f"There is no tokeniser '{name}'. {suggest(name, TOKENISERS)}")
    if letters or separators:
        return _respecting(cutter(name), letters, separators)
    if name == JAPANESE:
        japanese = tokeniser("ja")
        return lambda line: " ".join(japanese.split(line))
    from sacrebleu.metrics.bleu import BLEU

    split = BLEU(tokenize=name).tokenizer
    return lambda line: str(split(line.rstrip()))


def _respecting(cut: Callable[[str], str], letters: str, separators: str) -> Callable[[str], str]:
    hidden = {ord(mark): _PRIVATE_USE + number for number, mark in enumerate(letters)}
    restored = {stand_in: mark for mark, stand_in in hidden.items()}
    # A doubled separator is a full stop, and so stays as a token.
    runs = regex.compile(f"[{regex.escape(separators)}]+" if separators else "(?!)")

    def spaced(line: str) -> str:
        return runs.sub(lambda run: f" {run[0]} " if len(run[0]) > 1 else " ", line)

    return lambda line: cut(spaced(line).translate(hidden)).translate(restored)
