"""What the capitals of a source line say of the words in its translation."""

from corpus.capitals import bare, parts_of
from corpus.openings import Openings
from corpus.tokenise import Tokeniser

Source = tuple[str, Tokeniser]
"""A line that was translated, with its tokeniser."""

# Log odds for a capital, by how the source has the word.
NAME, OPENING, LOWER = 4, 2, -2
_STEM = 5  # letters; a name may take a suffix in either language


class SourceNames:
    def __init__(self, source: Source | None) -> None:
        self._words: dict[str, tuple[str, int]] = {}
        self._stems: dict[str, tuple[str, int]] = {}
        if not source or source[0].islower():
            return
        line, reader = source
        forms = [part for token in reader.split(line) for part in parts_of(token)]
        words = reader.fold(forms)
        opening = Openings().within(words)
        for at in sorted(range(len(words)), key=lambda at: at not in opening):
            form, word = forms[at], bare(words[at])
            if form.islower():
                self._words[word] = form, LOWER
            elif word.islower():
                found = form, OPENING if at in opening and form[1:].islower() else NAME
                self._words[word] = found
                self._stems[word[:_STEM]] = self._stems[word[: _STEM - 1]] = found

    def evidence(self, word: str) -> tuple[str, int]:
        """The source's form of a folded word, whatever their accents, and the weight of that."""
        return self._words.get(plain := bare(word)) or self._stems.get(plain[:_STEM], ("", 0))
