"""The one error that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches
from os import PathLike


class InputError(Exception):
    """A mistake that the user can mend. The message gives its cause and its remedy."""

    def __init__(
        self,
        message: str,
        file: str | PathLike[str] | None = None,
        line: int | None = None,
        column: int | None = None,
        option: str | None = None,
    ) -> None:
        """A message also shows on pages, so a command's `option` for the remedy stands apart."""
        super().__init__(message, file, line, column, option)  # so that it pickles
        self.message = message
        self.file = file
        self.line = line
        self.column = column
        self.option = option

    def __str__(self) -> str:
        place = [str(self.file)] if self.file is not None else []
        if self.line is not None:
            place.append(f"line {self.line}")
        if self.column is not None:
            place.append(f"column {self.column}")
        return f"{', '.join(place)}: {self.message}" if place else self.message

    @property
    def for_terminal(self) -> str:
        return f"{self} See {self.option}." if self.option else str(self)


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence to end an error with: the nearest known word, or else all of them."""
    choices = {choice.lower(): choice for choice in known}
    if nearest := get_close_matches(word.lower(), choices, n=1):
        return f"Did you mean '{choices[nearest[0]]}'?"
    return f"Choose from: {', '.join(choices.values())}."
