"""From our folded tokens to a published model's numbers and back.

Such a model has learned from cased running text, so that is what it is shown.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from corpus.conventions import Conventions
from corpus.ngrams import Pair
from corpus.tokenise import Tokeniser
from nmt.pretrained.tags import language_tags, tag_for

SPACE = " "
"""The tokeniser starts a word after every new letter, so a space beside one is a piece too."""


@dataclass(frozen=True)
class Extension:
    """All that a vocabulary has beside the model's own tokeniser, which stays as it is."""

    source: Conventions
    target: Conventions
    first: int
    """The number of the first of the new pieces: the tags, and then the letters."""
    new_tags: tuple[str, ...] = ()
    new_letters: tuple[str, ...] = ()
    tags: tuple[str, str] | None = None
    instruction: str = ""
    is_tuned: bool = True
    length_ratio: float = 1.5
    """The pieces of a translation for each piece of its source."""

    @property
    def pieces(self) -> tuple[str, ...]:
        return self.new_tags + self.new_letters


@dataclass(frozen=True)
class Vocabulary:
    tokeniser: Any
    extension: Extension

    def source(self, words: Sequence[str]) -> list[int]:
        text = self.extension.instruction + self.extension.source.text(words)
        return [*self._opening(0), *self.encode(text), self.tokeniser.eos_token_id]

    def target(self, words: Sequence[str]) -> list[int]:
        numbers = self.encode(self._written(words), is_target=True)
        return [*self.target_opening, *numbers, self.tokeniser.eos_token_id]

    @cached_property
    def target_opening(self) -> list[int]:
        """What every translation is made to start with."""
        return self._opening(1)

    def words(self, numbers: Sequence[int]) -> list[str]:
        """The folded tokens of a translation."""
        first, pieces = self.extension.first, self.extension.pieces
        text = "".join(
            "".join(pieces[n - first] for n in run) if is_new else self._decode(list(run))
            for is_new, run in groupby(numbers, key=lambda number: number >= first)
        )
        reader = self.extension.target.reader
        if reader.tokenized and not self.extension.is_tuned:
            return reader.fold(Tokeniser(reader.language).written(text))
        return reader.words(text)

    def encode(self, text: str, *, is_target: bool = False) -> list[int]:
        numbers = []
        for part in filter(None, self._at_new_letters.split(text)):
            if part in self._new:
                numbers.append(self._new[part])
            else:
                numbers += self._encode(part, is_target)
        return numbers

    def extended(self, pairs: Iterable[Pair]) -> "Vocabulary":
        """With each letter of the pairs that the tokeniser would lose, or turn into another."""
        sources, targets = set(self.extension.instruction), set[str]()
        for source, target in pairs:
            sources.update(self.extension.source.text(source))
            targets.update(self._written(target))
        new = {letter for letter in targets if not self._keeps(letter, is_target=True)}
        for letter in sources:  # a source's marks may be simplified, since nobody reads it again
            is_unknown = self.tokeniser.unk_token_id in self._encode(letter, False)
            if is_unknown or (letter.isalpha() and not self._keeps(letter, is_target=False)):
                new.add(letter)
        letters = (SPACE, *sorted(new - {SPACE})) if new else ()
        return replace(self, extension=replace(self.extension, new_letters=letters))

    def _written(self, words: Sequence[str]) -> str:
        """A target that came tokenised keeps its spaces: we could not cut it so again."""
        target = self.extension.target
        keeps_spaces = target.reader.tokenized and self.extension.is_tuned
        return " ".join(target.cased(words)) if keeps_spaces else target.text(words)

    def _opening(self, side: int) -> list[int]:
        if not (tags := self.extension.tags):
            return list(self.tokeniser("").input_ids[:-1])
        return [self._new.get(tags[side]) or self.tokeniser.convert_tokens_to_ids(tags[side])]

    def _keeps(self, letter: str, *, is_target: bool) -> bool:
        word = f"a{letter}a"
        return word[1] == SPACE or self._decode(self._encode(word, is_target)) == word

    def _encode(self, text: str, is_target: bool) -> list[int]:
        # Only a model for one pair of languages may have another tokeniser for its target.
        side = "text_target" if is_target and not self.extension.tags else "text"
        plain = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        return list(self.tokeniser(**{side: text}, **plain).input_ids)

    def _decode(self, numbers: list[int]) -> str:
        options = {"skip_special_tokens": True, "clean_up_tokenization_spaces": False}
        return str(self.tokeniser.decode(numbers, **options)).strip()

    @cached_property
    def _new(self) -> dict[str, int]:
        return {piece: n for n, piece in enumerate(self.extension.pieces, self.extension.first)}

    @cached_property
    def _at_new_letters(self) -> re.Pattern[str]:
        if not (letters := re.escape("".join(self.extension.new_letters[1:]))):
            return re.compile("(?!)")
        return re.compile(f"([{letters}]|(?<=[{letters}]) | (?=[{letters}]))")


def tagged_vocabulary(tokeniser: Any, config: Any, extension: Extension) -> Vocabulary:
    """It names the languages as the model has learned. One that the model lacks gets a new tag."""
    languages = [side.reader.language for side in (extension.source, extension.target)]
    if known := language_tags(tokeniser.get_added_vocab()):
        source, target = (tag_for(each, known) or f"<{each.code}>" for each in languages)
        new = tuple(tag for tag in dict.fromkeys([source, target]) if tag not in known)
        extension = replace(extension, tags=(source, target), new_tags=new)
    elif config.model_type == "t5":
        instruction = f"translate {languages[0].name} to {languages[1].name}: "
        extension = replace(extension, instruction=instruction)
    return Vocabulary(tokeniser, extension)
