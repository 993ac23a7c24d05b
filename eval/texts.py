"""Lines of text with the tokeniser and the case that they are scored with."""

import hashlib
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from corpus.errors import InputError, suggest
from corpus.ngrams import Integers, Sentences
from corpus.scripts import is_right_to_left, sample
from eval.ngrams import lengths_of

MAX_WORDS = 5_000
JAPANESE = "mecab-ipadic"
TOKENISERS = ("13a", "intl", "zh", "char", JAPANESE, "none")
"""sacreBLEU's, so that scores can stand beside published ones, and MeCab."""

_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")


@dataclass(frozen=True)
class Scoring:
    tokeniser: str = "none"
    cased: bool = False
    applied: bool = False
    """The text has been through this tokeniser already, as a run's has."""

    def tokenise(self, line: str) -> str:
        if self.applied or self.tokeniser == "none":
            return line
        return _tokeniser(self.tokeniser)(line)

    def fold(self, line: str) -> str:
        return line if self.cased else line.lower()

    def words(self, line: str) -> list[str]:
        return self.fold(self.tokenise(_composed(line))).split()


class Text:
    def __init__(self, lines: Iterable[str], scoring: Scoring, *, name: str = "") -> None:
        self.name = name
        self.scoring = scoring
        self.lines = list(map(_composed, lines))
        self.tokenised = list(map(scoring.tokenise, self.lines))
        for number, line in enumerate(self.tokenised, 1):
            if len(line) > MAX_WORDS and len(line.split()) > MAX_WORDS:
                cause = f"more than {MAX_WORDS:,} words. Put one sentence on each line."
                raise InputError(cause, name or None, number)

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def words(self) -> Sentences:
        """The tokens as they are scored."""
        folded = map(self.scoring.fold, self.tokenised)
        return [tuple(map(sys.intern, line.split())) for line in folded]

    @cached_property
    def lengths(self) -> Integers:
        return lengths_of(self.words)

    @cached_property
    def digest(self) -> str:
        """The same for texts that score the same."""
        return digest_of(self.words)

    @cached_property
    def right_to_left(self) -> bool:
        return is_right_to_left(self.lines)

    @cached_property
    def untokenised(self) -> Sentences:
        """For chrF, which needs no tokeniser."""
        return [("".join(self.scoring.fold(line).split()),) for line in self.lines]


def digest_of(sentences: Sentences) -> str:
    text = "\n".join(map(" ".join, sentences))
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]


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


def _composed(line: str) -> str:
    """Some editors save é as two characters. It is the same word all the same."""
    return unicodedata.normalize("NFC", line)


@cache
def _tokeniser(name: str) -> Callable[[str], str]:
    if name not in TOKENISERS:
        raise InputError(f"There is no tokeniser '{name}'. {suggest(name, TOKENISERS)}")
    if name == JAPANESE:
        from corpus.tokenise import tokeniser

        japanese = tokeniser("ja")
        return lambda line: " ".join(japanese.split(line))
    from sacrebleu.metrics.bleu import BLEU

    split = BLEU(tokenize=name).tokenizer
    return lambda line: str(split(line.rstrip()))
