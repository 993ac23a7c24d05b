"""The entries that word links give: the intersection dictionary, and particles for markers."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import chain, repeat, takewhile

from corpus.links import Links
from corpus.ngrams import Pair
from corpus.token import is_marker
from lexicon.affixes import USUAL_AFFIXES, Affixes
from lexicon.entries import Entry, Origin

Slots = Sequence[int | str]
"""A sentence in its new order: the old position of each word, and inserted words as they are."""

_LEAST_PARTICLE_SHARE = 0.1
_AGREED_WITH = ("nsubj", "poss", "nmod:poss")  # a personal ending stays with its verb or noun


def linked_entries(
    pairs: Sequence[Pair],
    links: Sequence[Links],
    *,
    relations: Iterable[Sequence[str]] = (),
    affixes: Affixes = USUAL_AFFIXES,
) -> list[Entry]:
    """Count what each bridge word is linked to, in (bridge, language) pairs of folded tokens.

    With `relations`, the dependency label of each bridge word, counts are kept by label. A word
    that is linked to several neighbours, as people link them, translates to all of them; and a
    stem brings along those of its affixes that no other word is linked to.
    """
    counts: Counter[tuple[str, str, str]] = Counter()
    labelled = zip(pairs, links, chain(relations, repeat(())), strict=False)
    for (bridge, units), linked, labels in labelled:
        taken = {j for i, j in linked if not (labels and labels[i].startswith(_AGREED_WITH))}
        for i, partners in partners_of(linked).items():
            run = with_prefixes(first_run(partners), units, taken, affixes)
            run += takewhile(lambda j: j not in taken, affixes.suffixes_after(run[-1], units))  # noqa: B023
            counts[bridge[i], " ".join(units[j] for j in run), labels[i] if labels else ""] += 1
    return [
        Entry(word, translation, Origin.LINKS, count, relation)
        for (word, translation, relation), count in counts.most_common()
    ]


def marker_entries(
    pairs: Sequence[Pair],
    links: Sequence[Links],
    reordered: Iterable[Slots],
    affixes: Affixes = USUAL_AFFIXES,
) -> list[Entry]:
    """Learn which particles stand where the rules put each marker.

    A marker is taken to follow the translation of the word before it, or to precede that of the
    word after it, whichever predicts better. With no steady particle it translates to nothing.
    """
    seen: dict[str, tuple[Counter[str], Counter[str]]] = defaultdict(lambda: (Counter(), Counter()))
    loose = _seldom_linked(pairs, links)
    for (_, units), linked, sentence in zip(pairs, links, reordered, strict=True):
        # A particle may be linked here by chance, as to "is" or to a dropped "the".
        partners, taken = partners_of(linked), {j for i, j in linked if i in sentence}
        free = {j: word for j, word in enumerate(units) if j not in taken or word in loose}
        for place, marker in enumerate(sentence):
            if not isinstance(marker, str) or not is_marker(marker):
                continue
            after, before = seen[marker.lower()]
            if host := _host(reversed(sentence[:place]), partners):
                # Of a word's suffixes, case is the outermost.
                particle = max(affixes.suffixes_after(host[-1], units), default=host[-1] + 1)
                found = free.get(particle, "")
                after["" if affixes.is_prefix(found) else found] += 1  # that is the next word's
            if host := _host(sentence[place:], partners):
                before[free.get(host[0] - 1, "")] += 1
    return [entry for marker, sides in seen.items() for entry in _particles(marker, *sides)]


def first_run(positions: Sequence[int]) -> list[int]:
    """The first of some sorted positions, and those that follow it without a gap."""
    return [j for step, j in enumerate(positions) if j == positions[0] + step]


def with_prefixes(
    run: list[int], units: Sequence[str], taken: Container[int], affixes: Affixes
) -> list[int]:
    """Some positions, and those of the prefixes before them that no other word is linked to."""
    return [*takewhile(lambda j: j not in taken, affixes.prefixes_before(run[0], units))][
        ::-1
    ] + run


def partners_of(links: Links) -> dict[int, list[int]]:
    partners: dict[int, list[int]] = {}
    for i, j in sorted(links):
        partners.setdefault(i, []).append(j)
    return partners


def _seldom_linked(pairs: Sequence[Pair], links: Sequence[Links]) -> set[str]:
    counts = Counter(word for _, units in pairs for word in units)
    linked = Counter(pair[1][j] for pair, own in zip(pairs, links, strict=True) for _, j in own)
    return {word for word, count in counts.items() if linked[word] < count / 2}


def _host(items: Iterable[int | str], partners: dict[int, list[int]]) -> list[int] | None:
    """What the nearest real word is linked to."""
    return next((partners.get(item) for item in items if isinstance(item, int)), None)


def _particles(marker: str, after: Counter[str], before: Counter[str]) -> list[Entry]:
    def steady(counts: Counter[str]) -> list[tuple[str, int]]:
        least = max(2, _LEAST_PARTICLE_SHARE * counts.total())
        common = ((word, n) for word, n in counts.most_common() if n >= least)
        return [(word, n) for word, n in common if any(char.isalpha() for char in word)]

    def share(counts: Counter[str]) -> float:
        return sum(n for _, n in steady(counts)) / max(1, counts.total())

    # Particles after the phrase are what markers are for, so the other side must win clearly.
    found = steady(before if share(before) > 2 * share(after) else after)
    return [Entry(marker, word, Origin.LINKS, n) for word, n in found or [("", 1)]]
