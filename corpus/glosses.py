"""The morphs and glosses that interlinear text gives for the words of a sentence."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from corpus.cleaning import Line, fingerprint
from corpus.errors import InputError
from corpus.text import read_lines
from corpus.tokenise import Tokeniser

BOUNDARIES = "-="
"""Between morphs, as in the Leipzig Glossing Rules: of an affix, and of a clitic."""

_BOUNDARY = re.compile(f"[{BOUNDARIES}]+")


class GlossedWord(NamedTuple):
    form: str
    """As the text has it."""
    morphs: str = ""
    """Such as `esyu-bi`. They may be underlying ones, which do not spell the form."""
    gloss: str = ""
    """Such as `sister-PL`."""

    def parts(self) -> list[tuple[str, str]]:
        """Each morph with its gloss. Glosses that cannot be shared out go to the longest morph."""
        morphs, glosses = cut(self.morphs) or [self.form], cut(self.gloss)
        if len(morphs) == len(glosses):
            return list(zip(morphs, glosses, strict=True))
        longest = morphs.index(max(morphs, key=len))
        return [(morph, self.gloss * (n == longest)) for n, morph in enumerate(morphs)]


_WORDS = TypeAdapter(list[GlossedWord])


def cut(word: str) -> list[str]:
    return list(filter(None, _BOUNDARY.split(word)))


def format_glosses(words: Iterable[GlossedWord]) -> str:
    """A line of JSON, which is empty for a sentence with no analysis."""
    analysed = [word for word in words if word.morphs or word.gloss]
    return json.dumps(analysed, ensure_ascii=False) if analysed else ""


def parse_glosses(line: str) -> list[GlossedWord]:
    return _WORDS.validate_json(line) if line.strip() else []


def read_glosses(path: Path) -> Iterator[list[GlossedWord]]:
    for number, line in enumerate(read_lines(path, held=True), 1):
        try:
            words = parse_glosses(line)
        except ValidationError:
            example = '[["evde", "ev-de", "house-LOC"]]'
            cause = f"these are not the glosses of a sentence. Write them like {example}."
            raise InputError(cause, path, number) from None
        yield words


def with_glosses(lines: Iterable[Line], path: Path) -> list[Line]:
    """Pairs with the glosses from a file that has a line for each."""
    pairs, glosses = list(lines), list(map(format_glosses, read_glosses(path)))
    if len(glosses) != len(pairs) and (len(glosses) < len(pairs) or any(glosses[len(pairs) :])):
        cause = f"has {len(glosses):,} lines of glosses for {len(pairs):,} pairs."
        raise InputError(f"{cause} Give a line for each pair, which may be empty.", path)
    return [line._replace(glosses=own) for line, own in zip(pairs, glosses, strict=False)]


def placed(words: Iterable[GlossedWord], tokens: Sequence[str]) -> list[GlossedWord]:
    """A word for each token, found by its spelling, so that the tokens may be in any order."""
    waiting: dict[str, deque[GlossedWord]] = defaultdict(deque)
    for word in words:
        waiting[fingerprint(word.form)].append(word)
    return [
        own.popleft()._replace(form=token)
        if (own := waiting.get(fingerprint(token)))
        else GlossedWord(token)
        for token in tokens
    ]


def tokenised_glosses(line: str, tokens: Sequence[str], tokeniser: Tokeniser) -> str:
    """With folded tokens as forms. A word that is cut in two is taken for its longest token."""

    def as_token(word: GlossedWord) -> GlossedWord:
        form = max(tokeniser.split(word.form), key=lambda t: sum(map(str.isalnum, t)), default="")
        return GlossedWord(form, "".join(tokeniser.fold(word.morphs.split())), word.gloss)

    if not line:
        return ""
    return format_glosses(placed(map(as_token, parse_glosses(line)), tokeniser.fold(tokens)))
