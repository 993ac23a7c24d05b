"""Telling from a text whether its words are built of morphs, and how its suffixes vary."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations
from math import log

VOWELS = frozenset("aeıioöuüäáéíóőúűəاەېىوۆۇۈаәеэыіиоөуұү")

_FEWEST_WORDS = 500
_WORDS_COMPARED = 8_000
_MORE_FORMS, _AS_MANY_FORMS = 1.3, 0.8
_SHORTEST_STEM, _LONGEST_ENDING = 3, 4
_ENDINGS_COMPARED, _FEWEST_STEMS, _FEWEST_SUFFIXES = 300, 6, 3
_DECIDED_BY_THE_STEM = 0.4
_FEWEST_CITED, _SHARE_CITED, _SHARE_INFLECTED = 20, 0.02, 0.15


def has_many_forms(
    pairs: Iterable[tuple[Sequence[str], Sequence[str]]], bridge_has_many: bool
) -> bool:
    """Whether the language repeats its words far less than their translations do.

    Both sides tell of the same things, so the domain and the amount of text cancel out.
    """
    counts: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    read = 0
    for pair in pairs:
        for count, words in zip(counts, pair, strict=True):
            count.update(words)
        if (read := read + len(pair[1])) > _WORDS_COMPARED:
            break
    if read < _FEWEST_WORDS or not counts[0]:
        return False
    own, bridge = (log((count.total() + 1) / len(count)) for count in counts)
    return bridge / own > (_AS_MANY_FORMS if bridge_has_many else _MORE_FORMS)


def alternations(words: Iterable[str]) -> str:
    """Sets of letters between which suffixes vary with their stems, as `Language` has them.

    Two endings that differ in one letter are variants if the stem's last sounds tell which it
    takes. Two different suffixes would follow the same stems.
    """
    stems = _stems_by_ending(set(words))
    votes: dict[frozenset[str], list[float]] = defaultdict(list)
    for one, other in combinations(stems, 2):
        if len(one) != len(other):
            continue
        changes = {frozenset(both) for both in zip(one, other, strict=True) if both[0] != both[1]}
        letters = changes.pop()
        is_harmony = letters <= VOWELS
        is_assimilation = not letters & VOWELS and one[1:] == other[1:] != ""
        if not changes and (is_harmony or is_assimilation):
            end = last_vowel if is_harmony else _last_consonant
            votes[letters].append(_told_by(end, stems[one], stems[other]))
    clear = {key: sum(told > _DECIDED_BY_THE_STEM for told in own) for key, own in votes.items()}
    varying = [key for key, n in clear.items() if n >= max(_FEWEST_SUFFIXES, len(votes[key]) / 2)]
    sets: list[frozenset[str]] = []
    for letters in sorted(varying, key=lambda key: (-clear[key], sorted(key))):
        joined = letters.union(*(each for each in sets if each & letters))
        # Turkish -e and -ı follow different stems too, but -a and -ı do not.
        if all(
            2 * clear.get(frozenset(two), 0) >= len(votes[frozenset(two)])
            for two in combinations(joined, 2)
        ):
            sets = [*(each for each in sets if not each & letters), joined]
    return " ".join(sorted("".join(sorted(each)) for each in sets))


def citation_endings(headwords: Iterable[str], words: Collection[str]) -> tuple[str, ...]:
    """The endings that a dictionary gives to many words whose forms in the text lack them.

    Such a word is itself seldom among the text's `words`, though several begin with its stem.
    """
    beginnings = Counter(word[:end] for word in words for end in range(2, min(len(word), 20)))
    cited, stems = Counter[str](), Counter[str]()
    for word in (entries := set(headwords)):
        for cut in range(max(2, len(word) - _LONGEST_ENDING), len(word) - 1):
            cited[word[cut:]] += 1
            stems[word[cut:]] += word not in words and beginnings[word[:cut]] > 2
    found: list[str] = []
    for ending, count in sorted(cited.items(), key=lambda each: (-len(each[0]), each[0])):
        if count < max(_FEWEST_CITED, _SHARE_CITED * len(entries)):
            continue
        in_text = sum(word.endswith(ending) for word in words) / max(1, len(words))
        if stems[ending] > _SHARE_INFLECTED * count and count / len(entries) > 2 * in_text:
            found.append(ending)
    # "-ak" is as common as "-mak" only because of it, and "-amak" is a small part of it.
    whole = [
        n
        for n in found
        if not any(x != n and x.endswith(n) and 2 * cited[x] > cited[n] for x in found)
    ]
    return tuple(n for n in whole if not any(x != n and n.endswith(x) for x in whole))


def last_vowel(stem: str) -> str:
    return next((letter for letter in reversed(stem) if letter in VOWELS), "-")


def _last_consonant(stem: str) -> str:
    return "" if stem[-1] in VOWELS else stem[-1]


def _stems_by_ending(words: set[str]) -> dict[str, list[str]]:
    """The commonest endings, with their stems: beginnings that go on in several ways."""
    endings: dict[str, list[str]] = defaultdict(list)
    for word in sorted(words):
        for cut in range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word)):
            endings[word[:cut]].append(word[cut:])
    stems: dict[str, list[str]] = defaultdict(list)
    for stem, own in endings.items():
        if stem in words or len({ending[0] for ending in own}) > 2:
            for ending in own:
                stems[ending].append(stem)
    common = sorted(stems, key=lambda ending: -len(stems[ending]))[:_ENDINGS_COMPARED]
    return {ending: stems[ending] for ending in common if len(stems[ending]) >= _FEWEST_STEMS}


def _told_by(end: Callable[[str], str], first: list[str], second: list[str]) -> float:
    """The share of the doubt between two endings that the stem's `end` removes.

    Each stem is judged by the others alone, or rare sounds would seem to tell everything.
    """
    groups, doubt = [Counter(filter(None, map(end, stems))) for stems in (first, second)], 0.0
    if min(group.total() for group in groups) < _FEWEST_STEMS:
        return 0
    for own, other in (groups, groups[::-1]):
        for sound, count in own.items():
            here = (count - 0.75) / own.total()
            there = (other[sound] + 0.25) / other.total()
            doubt -= count / own.total() * log(here / (here + there), 2) / 2
    return 1 - doubt
