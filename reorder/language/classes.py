"""Reading a class of words from a file."""

from pathlib import Path

from corpus.errors import InputError
from corpus.text import read_lines
from corpus.unicode import INVISIBLE

SUFFIX = ".txt"
MAX_LINES = 50_000
MAX_LETTERS = 200
MAX_WILDCARDS = 1_000  # each is tried on every new word


def read_class(file: Path) -> tuple[str, ...]:
    """One word on each line. What follows a tab or a # is a comment."""
    words: dict[str, None] = {}
    for number, line in enumerate(read_lines(file), 1):
        if number > MAX_LINES:
            raise InputError(f"a word class has at most {MAX_LINES:,} lines.", file, number)
        word = line.partition("#")[0].strip().partition("\t")[0].strip()
        if len(word.split()) > 1 or len(word) > MAX_LETTERS:
            cause = "rules test one word at a time, so give each word its own line."
            raise InputError(f"{cause} A comment starts with a tab or #.", file, number)
        if INVISIBLE.sub("", word):
            words[word] = None
    if not words:
        raise InputError("this word class is empty. Write one word on each line.", file)
    if sum("*" in word for word in words) > MAX_WILDCARDS:
        raise InputError(f"a word class has at most {MAX_WILDCARDS:,} words with *.", file)
    return tuple(words)
