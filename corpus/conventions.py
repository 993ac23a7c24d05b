"""How a language's text is cased and spaced: what turns a model's words into running text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from corpus.casing import Casing, learn_casing
from corpus.errors import InputError
from corpus.source_names import Source
from corpus.spacing import Spacing
from corpus.tokenise import Tokeniser
from corpus.unicode import visible

CONVENTIONS_FILE = "conventions.json"


@dataclass(frozen=True)
class Conventions:
    reader: Tokeniser
    casing: Casing
    spacing: Spacing

    @classmethod
    def usual(cls, reader: Tokeniser) -> "Conventions":
        """For a model that has stored none."""
        return cls(reader, Casing(), reader.spacing)

    @classmethod
    def load(cls, path: Path) -> "Conventions":
        try:
            return TypeAdapter(cls).validate_json(path.read_bytes())
        except ValidationError:
            cause = "this is damaged. Train again, or remove it to get only the usual capitals."
            raise InputError(cause, path) from None

    def save(self, path: Path) -> None:
        path.write_bytes(TypeAdapter(Conventions).dump_json(self) + b"\n")

    def cased(
        self, words: Sequence[str], source: Source | None = None, names: Sequence[str] = ()
    ) -> list[str]:
        """Folded words as they are written. `names` are written so, also before a suffix."""
        forms = self.casing.restore(words, self.reader, source)
        if not (capitals := self.casing.capitals):
            return forms
        for folded, name in sorted(zip(self.reader.fold(names), names, strict=True)):
            for at, word in enumerate(words):
                if word == folded or (word.startswith(folded) and not any(capitals.count(word))):
                    forms[at] = name + word.removeprefix(folded)
        return forms

    def joined(self, tokens: Sequence[str]) -> str:
        return self.spacing.join(self.reader.contractions.join(tokens))

    def text(
        self, words: Sequence[str], source: Source | None = None, names: Sequence[str] = ()
    ) -> str:
        return self.joined(self.cased(words, source, names))


def learn_conventions(
    reader: Tokeniser, *texts: Sequence[str], tokenised: Sequence[str] = ()
) -> Conventions:
    """From texts as they were typed. The spaces of `tokenised` lines are no guide for a reader."""
    cut = [list(map(reader.written, text)) for text in texts]
    spacing = reader.spacing
    if not reader.tokenized:
        lines = zip(chain(*texts), chain(*cut), strict=True)
        spacing = spacing.learned((tokens, reader.gaps(line, tokens)) for line, tokens in lines)
    cut.append(list(map(str.split, tokenised)))
    words = [[reader.contractions.split(_visible(each)) for each in text] for text in cut]
    return Conventions(reader, learn_casing(words, reader), spacing)


def _visible(tokens: Sequence[str]) -> list[str]:
    return visible(" ".join(tokens)).split()
