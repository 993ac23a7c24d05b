"""Finding a function word of the bridge in the translation, where links do not show it.

"From" may be a particle, a suffix or the gloss ABL. Its markers are the words, affixes and glosses
that are far commoner around the translations of nouns with "from" than around those of other nouns.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from math import sqrt
from typing import NamedTuple

from corpus.glosses import GlossedWord
from reorder.profile.pairs import Case, Instance, LinkedPair

REACH = 3  # in words, from the head or from the ends of its phrase
SHORTEST_STEM = 3
AFFIX_LENGTHS = range(2, 5)
MIN_HEADS = 4  # different words that a marker is seen with, or it may be part of a fixed phrase
MIN_FORMS = 3
MIN_INFLECTED = 0.15
MIN_RATIO = 3
MIN_Z = 5  # high, since thousands of candidates are tried


class Sighting(NamedTuple):
    place: int
    is_before: bool


Surroundings = dict[str, Sighting]
"""What could be a marker of a word. Of each, the nearest."""


class Markers:
    def __init__(self, pairs: Sequence[LinkedPair]) -> None:
        self._pairs = pairs
        self._around = cache(self._surroundings)
        self._usual = cache(self._counts_around)

    def cases(self, instances: Sequence[Instance]) -> Iterator[Case]:
        """Those instances whose second part is linked, and whose first has a marker or a link."""
        groups: dict[tuple[str, str], list[Instance]] = defaultdict(list)
        for each in instances:
            function_word, head = (each.pair.tree.words[word] for word in each.words)
            if each.words[1] in each.pair.places:
                groups[(function_word.lemma or function_word.form).lower(), head.pos].append(each)
        for (_, pos), group in groups.items():
            markers = self._markers(group, pos)
            found = (self._case(each, markers) for each in group if self._is_true_head(each))
            yield from filter(None, found)

    def _case(self, instance: Instance, markers: Sequence[str]) -> Case | None:
        number, pair, words = instance.sentence, instance.pair, instance.words
        around, head = self._around(number, words[1]), pair.places[words[1]]
        if marker := next((marker for marker in markers if marker in around), ""):
            place, is_before = around[marker]
            return Case(number, words, (place, head), is_before, marker)
        if (place := pair.places.get(words[0], head)) == head:
            return None
        marker = pair.translation[place] if pair.translation else ""
        return Case(number, words, (place, head), place < head, marker)

    def _is_true_head(self, instance: Instance) -> bool:
        """Where verbs inflect, one that never does is the noun in "make an announcement".

        Negation that follows such a noun may well precede the real verb.
        """
        pair, head = instance.pair, instance.words[1]
        if pair.tree.words[head].pos != "VERB" or pair.glosses or not self._inflected_verbs:
            return True
        return pair.translation[pair.places[head]] in self._inflected_verbs

    @cached_property
    def _inflected_verbs(self) -> set[str]:
        """Translations of a verb that begin as another of them does. Empty if such are rare."""
        forms: dict[str, Counter[str]] = defaultdict(Counter)
        for pair in self._pairs:
            for word, place in pair.places.items() if pair.translation else ():
                if (verb := pair.tree.words[word]).pos == "VERB":
                    forms[verb.lemma or verb.form][pair.translation[place]] += 1
        inflected = Counter[str]()
        for own in forms.values():
            for form, count in own.items():
                stem = form[: max(1, len(form) // 2)]
                if sum(other.startswith(stem) for other in own) >= MIN_FORMS:
                    inflected[form] += count
        total = sum(own.total() for own in forms.values())
        return set(inflected) if inflected.total() >= MIN_INFLECTED * total else set()

    def _markers(self, group: Sequence[Instance], pos: str) -> list[str]:
        """The surest first."""
        seen, heads = Counter[str](), defaultdict(set)
        for each in group:
            head = each.pair.tree.words[each.words[1]]
            seen.update(around := self._around(each.sentence, each.words[1]).keys())
            for marker in around:
                heads[marker].add(head.lemma or head.form)
        usual, total = self._usual(pos)
        strength = {}
        for marker, count in seen.items():
            elsewhere = (max(0, usual[marker] - count) + 1) / (max(0, total - len(group)) + 1)
            expected = elsewhere * len(group)
            if len(heads[marker]) >= MIN_HEADS and count >= MIN_RATIO * expected:
                strength[marker] = (count - expected) / sqrt(expected + 0.5)
        least = max(MIN_Z, max(strength.values(), default=0) / 2)
        return sorted((m for m, z in strength.items() if z >= least), key=lambda m: -strength[m])

    def _counts_around(self, pos: str) -> tuple[Counter[str], int]:
        """Around all linked words of a part of speech, and how many those are."""
        counts, total = Counter[str](), 0
        for number, pair in enumerate(self._pairs):
            for word in pair.places:
                if pair.tree.words[word].pos == pos:
                    counts.update(self._around(number, word).keys())
                    total += 1
        return counts, total

    def _surroundings(self, number: int, word: int) -> Surroundings:
        pair = self._pairs[number]
        phrase = len(pair.head_words) - 1 - pair.head_words[::-1].index(word)
        own, under = pair.places[word], pair.places_under(phrase)
        near = {*range(own - REACH, own + REACH + 1), *range(min(under) - REACH + 1, min(under))}
        near |= {*range(max(under) + 1, max(under) + REACH)}
        taken = {place for linked, place in pair.places.items() if _is_content(pair, linked)}
        found: Surroundings = {}
        for place in sorted(near - taken - {own}, key=lambda place: (-abs(place - own), place)):
            if 0 <= place < len(pair.translation) and any(
                map(str.isalpha, pair.translation[place])
            ):
                found[pair.translation[place]] = Sighting(place, place < own)
        if own < len(pair.translation):
            spelled = pair.glosses[own] if pair.glosses else GlossedWord(pair.translation[own])
            found |= {affix: Sighting(own, affix.endswith("-")) for affix in _affixes(spelled)}
        return found


def _is_content(pair: LinkedPair, word: int) -> bool:
    return pair.tree.words[word].pos in ("NOUN", "PROPN", "VERB", "ADJ", "NUM")


@lru_cache(maxsize=1 << 16)
def _affixes(word: GlossedWord) -> list[str]:
    """Written `pre-` and `-suf`. Without an analysis, any letters outside the likely stem."""
    if not word.morphs and not word.gloss:
        form = word.form
        prefixes = [form[:n] for n in AFFIX_LENGTHS if n + SHORTEST_STEM <= len(form)]
        starts = range(SHORTEST_STEM, len(form))
        suffixes = [form[at : at + n] for at in starts for n in AFFIX_LENGTHS]
    else:
        parts = word.parts()
        stem = max(range(len(parts)), key=lambda n: (not parts[n][1].isupper(), len(parts[n][0])))
        labels = [gloss.split(".") if gloss else [morph] for morph, gloss in parts]
        prefixes = [label for own in labels[:stem] for label in own]
        suffixes = [label for own in labels[stem + 1 :] for label in own]
    return [*(f"{each}-" for each in prefixes), *(f"-{each}" for each in suffixes)]
