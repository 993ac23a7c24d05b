"""Writing a word in another script, letter by letter, as names and loans in the pairs are."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import log

from anyascii import anyascii

from corpus.scripts import sample
from lexicon.sounds import consonants

_MOST_LETTERS = 3  # that one letter becomes
_MOST_WORDS, _FEWEST_WORDS = 600, 10
_ROUNDS = 3
_SUFFIX = 3.0  # what it costs, in log chance, to leave one over
_RIGHT_ENOUGH = -2.5  # log chance a letter. A pair below this only happened to sound alike.

_Score = Callable[[str, str], float]


@dataclass(frozen=True)
class Transliteration:
    letters: dict[str, str] = field(default_factory=dict)
    """What a letter becomes, by its neighbours. The narrowest context that is here wins."""
    suffixes: list[str] = field(default_factory=list)
    """The endings that the other script leaves out, the longest first."""

    def apply(self, word: str) -> str | None:
        """None if the pairs show too few of its letters."""
        suffix = next((each for each in self.suffixes if word[3:].endswith(each)), "")
        known, word = self.letters, word.removesuffix(suffix)
        parts = [
            next((known[each] for each in _contexts(word, at) if each in known), None)
            for at in range(len(word))
        ]
        if 3 * parts.count(None) >= len(parts):
            return None
        is_latin = "".join(filter(None, parts)).isascii()
        usual = (anyascii(letter).lower() * is_latin for letter in word)
        return "".join(u if p is None else p for p, u in zip(parts, usual, strict=True)) or None


def learn_transliteration(words: Sequence[tuple[str, str]]) -> Transliteration:
    """Letters are first matched by their sounds, and then by how often they matched."""
    if len(words) < _FEWEST_WORDS:
        return Transliteration()
    words = sample(words, _MOST_WORDS)
    score: _Score = _by_sound
    cut: list[tuple[str, list[str]]] = []
    for round_ in range(_ROUNDS):
        found = ((word, *_best_cut(word, other, score)) for word, other in words)
        least = _RIGHT_ENOUGH if round_ else -float("inf")
        cut = [(word, parts) for word, total, parts in found if total > least * len(word)]
        score = _by_counts(
            Counter(each for w, parts in cut for each in zip(w, parts, strict=False))
        )
    seen = defaultdict[str, Counter[str]](Counter)
    for word, parts in cut:
        for at, part in enumerate(parts):
            for context in _contexts(word[: len(parts)], at):
                seen[context][part] += 1
    letters = {}
    for context, counts in seen.items():
        [(part, count)] = counts.most_common(1)
        if len(context) == 1 or (count > 1 and 2 * count > counts.total()):
            letters[context] = part
    lost = Counter(word[len(parts) :] for word, parts in cut)
    suffixes = [
        ending
        for ending, count in lost.items()
        if len(ending) > 1 and count >= max(3, sum(w.endswith(ending) for w, _ in cut) / 2)
    ]
    return Transliteration(letters, sorted(suffixes, key=len, reverse=True))


def _contexts(word: str, at: int) -> Iterator[str]:
    before, letter, after = word[at - 1 : at] or "^", word[at], word[at + 1 : at + 2] or "$"
    yield from (f"{before} {letter} {after}", f"_ {letter} {after}", f"{before} {letter} _", letter)


def _best_cut(word: str, other: str, score: _Score) -> tuple[float, list[str]]:
    """`other` in a part for each letter of `word`. Either may have a suffix that is left over."""
    best: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}
    whole = [(-float("inf"), list[str]())]
    for done, letter in enumerate(word, 1):
        reached, best = best, {}
        for start, (total, parts) in reached.items():
            for end in range(start, min(start + _MOST_LETTERS, len(other)) + 1):
                longer = total + score(letter, other[start:end])
                if end not in best or longer > best[end][0]:
                    best[end] = longer, [*parts, other[start:end]]
        for end, (total, parts) in best.items():
            left = len(word) - done, len(other) - end
            if not all(left) and min(done, end) >= min(3, len(word), len(other)):
                whole.append((total - (sum(left) and _SUFFIX + sum(left) / 2), parts))
    return max(whole)


@cache
def _by_sound(letter: str, part: str) -> float:
    own, theirs = (("".join(anyascii(c).lower() or "a" for c in t)) for t in (letter, part))
    other_sounds = consonants(letter) != consonants(part)
    return -3 * other_sounds - abs(len(theirs) - len(own)) - (own[:1] != theirs[:1]) / 2


def _by_counts(counts: Counter[tuple[str, str]]) -> _Score:
    totals = Counter[str]()
    for (letter, _), count in counts.items():
        totals[letter] += count

    @cache
    def score(letter: str, part: str) -> float:
        expected = 2 ** _by_sound(letter, part) / 4
        return log((counts[letter, part] + expected) / (totals[letter] + 1))

    return score
