"""The word links and the entries that glosses give."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from corpus.links import Links
from corpus.ngrams import Pair
from corpus.spelling import plain
from lexicon.entries import Entry, Origin
from lexicon.glossary import Meanings

_LEAST_SHARE = 0.2  # of a unit's glosses, for a meaning to be looked for in the translation
_LONGEST_ENDING = 4
_LEAST_KNOWN = 0.25  # of all glosses, that are words of the translations
_TELLING = 20  # a gloss so common, and like no word of the translations, is a label


def glossed_links(
    pairs: Sequence[Pair], meanings: Meanings, align: Callable[[Sequence[Pair]], list[Links]]
) -> list[Links]:
    """Link (bridge, language) pairs. A gloss that stands in the translation overrules `align`.

    The aligner sees each unit as its gloss, so that it counts all forms of a stem together and
    finds what spelling does not show, such as `go` and `went`.
    """
    if not meanings:
        return align(pairs)
    usual = {unit: _usual(counts) for unit, counts in meanings.items()}
    labels = {unit: max(own[0].split(), key=len) for unit, own in usual.items() if own and own[0]}
    found = align([(bridge, [labels.get(u, u) for u in units]) for bridge, units in pairs])
    for number, (bridge, units) in enumerate(pairs):
        sure = _matches(bridge, [usual.get(unit, ()) for unit in units])
        words, taken = {i for i, _ in sure}, {j for _, j in sure}
        others = ((i, j) for i, j in found[number] if i not in words and j not in taken)
        found[number] = sorted([*sure, *others])
    return found


def gloss_entries(pairs: Sequence[Pair], meanings: Meanings) -> list[Entry]:
    """An entry for each meaning of each unit, or none if the glosses are in another language."""
    vocabulary = {word for bridge, _ in pairs for word in bridge}
    openings = {word[:3] for word in vocabulary}
    counts = Counter[str]()
    for own in meanings.values():
        counts.update(own)
    del counts[""]
    known = sum(n for sense, n in counts.items() if vocabulary.issuperset(sense.split()))
    if known < _LEAST_KNOWN * counts.total():
        return []
    labels = {
        sense for sense, n in counts.items() if n >= _TELLING and sense[:3].strip() not in openings
    }
    entries = (
        Entry(sense, unit, Origin.GLOSSES, count)
        for unit, own in meanings.items()
        for sense, count in own.items()
        if sense and sense not in labels
    )
    return sorted(entries, key=lambda entry: -entry.weight)


def _usual(counts: Counter[str]) -> list[str]:
    least = _LEAST_SHARE * counts.total()
    return [sense for sense, count in counts.most_common(5) if count >= least]


def _matches(bridge: Sequence[str], senses: Sequence[Sequence[str]]) -> Links:
    """Where a unit's gloss stands in the translation. If either has a rival, order would have to
    tell which is meant, and that is left to the aligner."""
    words = list(map(plain, bridge))
    by_opening: dict[str, list[int]] = defaultdict(list)
    for i, word in enumerate(words):
        by_opening[word[:2]].append(i)
    links = []
    for j, own in enumerate(senses):
        places = {span for sense in own if sense for span in _spans(sense, words, by_opening)}
        links += [(i, j, len(places)) for span in places for i in span]
    claims = Counter(i for i, _, _ in links)
    return [(i, j) for i, j, places in links if places == claims[i] == 1]


def _spans(sense: str, words: Sequence[str], by_opening: dict[str, list[int]]) -> list[range]:
    """Where all of a gloss stands, or failing that its longest word. The same spelling is best."""
    parts = plain(sense).split()
    for wanted in (parts, [max(parts, key=len)])[: len(parts)]:
        for alike in str.__eq__, _is_form_of:
            starts = by_opening.get(wanted[0][:2], ())
            spans = [range(i, i + len(wanted)) for i in starts if i + len(wanted) <= len(words)]
            if found := [s for s in spans if all(map(alike, wanted, words[s.start : s.stop]))]:
                return found
    return []


def _is_form_of(lemma: str, word: str) -> bool:
    """They differ only in a short ending, as `give` and `giving` or `buscar` and `busca` do."""
    shared = max(3, len(lemma) - 2, len(word) - _LONGEST_ENDING)
    return lemma == word or lemma[:shared] == word[:shared]
