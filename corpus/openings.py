"""Where sentences open, so that a word takes a capital for its place alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

START = "<start>"
_USUAL = (START, ".", "?", "!")


@dataclass(frozen=True)
class Openings:
    after: Mapping[str, bool] = field(default_factory=lambda: dict.fromkeys(_USUAL, True))
    """Whether a capital follows each mark, or pair of marks."""

    def within(self, words: Sequence[str]) -> set[int]:
        return {at for at, marks in _marks_before(words) if self._opens(marks)}

    def _opens(self, marks: Sequence[str]) -> bool:
        return self.after.get(" ".join(marks[-2:]), any(map(self.after.get, marks)))


def learn_openings(sentences: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Openings:
    """From each sentence's folded words and written forms."""
    seen, plain = Counter[tuple[str, str, bool]](), set[str]()
    for words, forms in sentences:
        plain.update(filter(str.islower, forms))
        places = ((at, marks) for at, marks in _marks_before(words) if words[at].islower())
        seen.update((" ".join(marks[-2:]), words[at], forms[at].islower()) for at, marks in places)
    # Names have a capital anywhere, so they tell nothing, unless there is nothing else to go by.
    votes = Counter[str]()
    for (marks, word, is_lower), count in seen.items():
        if word in plain or marks.startswith(START):
            votes[marks] += -count if is_lower else count
    usual = dict.fromkeys(_USUAL, votes.get(START, votes.total()) > 0)
    return Openings(usual | {marks: lead > 0 for marks, lead in votes.items() if abs(lead) > 1})


def _marks_before(words: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """The words that follow marks. A first letter that has no capital counts as a further mark."""
    marks = [START]
    for at, word in enumerate(words):
        if (initial := _caseless_initial(word)) is None:
            marks.append(word)
        elif marks:
            yield at, [*marks, initial] if initial else marks
            marks = []


@lru_cache(maxsize=1 << 16)
def _caseless_initial(word: str) -> str | None:
    """None for a mark."""
    if not any(map(str.isalnum, word)):
        return None
    return "" if word[0].lower() != word[0].upper() else f"{word[0]}…"
