"""The affixes that rules join to words, and what the real pairs have in their place."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corpus.links import Links
from corpus.ngrams import Pair
from corpus.token import INSERTED, Side, Token, is_marker
from lexicon.affixes import Affixes
from lexicon.entries import Entry, Origin
from lexicon.linked import Slots, first_run, partners_of

_LEAST_SHARE = 0.05  # low, since an ending that is cut together with the next one counts apart


class Host(NamedTuple):
    position: int
    prefixes: list[Token]
    suffixes: list[Token]


def hosts_in(tokens: Sequence[Token]) -> list[Host]:
    """The words of the bridge, each with the affixes that rules have joined to it."""
    hosts: list[Host] = []
    waiting: list[Token] = []
    for position, token in enumerate(tokens):
        if token.relation != INSERTED:
            hosts.append(Host(position, waiting, []))
            waiting = []
        elif token.joins == "next":
            waiting.append(token)
        elif token.joins and hosts:
            hosts[-1].suffixes.append(token)
    return hosts


def affix_entries(
    pairs: Sequence[Pair],
    links: Sequence[Links],
    reordered: Iterable[tuple[Slots, Sequence[Token]]],
    affixes: Affixes,
) -> list[Entry]:
    """A joined marker gets the affixes that set its hosts apart from other words of their kind.

    So the cells of a paradigm each find their own ending, and none takes the tense that all share.
    """
    # By a kind of word, and by a marker on it: how often each affix is there. "" counts the words.
    on_kind: dict[str, Counter[str]] = defaultdict(Counter)
    on_marked: dict[tuple[str, Side], dict[str, Counter[str]]] = {}
    for (_, units), linked, (slots, tokens) in zip(pairs, links, reordered, strict=True):
        partners = partners_of(linked)
        for position, prefixes, suffixes in hosts_in(tokens):
            kind, slot = tokens[position].tag[:2], slots[position]
            run = first_run(partners.get(slot, [])) if isinstance(slot, int) else []
            found = ["", *_affixes_on(run, units, affixes)] if run else []
            on_kind[kind].update(found)
            for marker in {(t.word.lower(), t.joins) for t in prefixes + suffixes}:
                on_marked.setdefault(marker, defaultdict(Counter))[kind].update(found)
    entries = []
    for (word, side), by_kind in on_marked.items():
        if is_marker(word):
            marked = sum(by_kind.values(), Counter[str]())
            others = sum((on_kind[kind] for kind in by_kind), Counter[str]()) - marked
            fits = affixes.is_prefix if side == "next" else affixes.is_suffix
            telling = [(affix, n) for affix, n in _telling(marked, others) if fits(affix)]
            entries += [Entry(word, affix, Origin.LINKS, n) for affix, n in telling or [("", 1)]]
    return entries


def _affixes_on(run: Sequence[int], units: Sequence[str], affixes: Affixes) -> list[str]:
    around = affixes.prefixes_before(run[0], units), run, affixes.suffixes_after(run[-1], units)
    return sorted({units[j] for part in around for j in part if affixes.is_affix(units[j])})


def _telling(marked: Counter[str], others: Counter[str]) -> list[tuple[str, int]]:
    """What is steady on the marked words, and at least twice as common as on the others."""
    least = max(2, _LEAST_SHARE * marked[""])
    return [
        (affix, n)
        for affix, n in marked.most_common()
        if n >= least and n * others[""] >= 2 * others[affix] * marked[""]
    ]
