"""Translating each word together with the particles and endings that follow its translation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from random import Random
from typing import NamedTuple

from corpus.links import Links
from corpus.token import Token
from lexicon.affixes import NO_AFFIXES
from lexicon.entries import NAME_TAGS, Entry, Origin
from lexicon.joined import Host, hosts_in
from lexicon.lexicon import Lexicon
from lexicon.linked import first_run, partners_of, with_prefixes
from lexicon.spelling import Spelling

COMMON_WORDS = 200
"""On each side, this many of the commonest words count as function words."""

NOVELTY = 0.5
"""How much each different outcome of a context speaks for asking a wider one."""
UNKNOWN = "<unk>"

_MOST_REMEMBERED = 100_000
_INFLECTED = ("V", "J", "ADJ")  # beginnings of Penn and universal tags

Context = tuple[str, ...]
_Seen = list[tuple[list[str], float]]
"""From narrow contexts to wide ones: the outcomes, and their number with room for new ones."""


class ReorderedPair(NamedTuple):
    """A real pair, with its bridge side in the order that the rules give."""

    bridge: Sequence[Token]
    language: Sequence[str]
    links: Links


class _Features(NamedTuple):
    word: str
    lemma: str
    tag: str
    relation: str
    following: str
    """The next word, if it is a function word."""

    def for_core(self) -> Sequence[Context]:
        word, lemma, _, relation, following = self
        return [(word, relation, following), (word, relation), (word,), ("", lemma)]

    def for_tail(self, core: str) -> Sequence[Context]:
        word, _, tag, relation, following = self
        own = [(core, word, relation, following), (core, tag, relation)]
        # An ending depends on its stem, and a case particle on the word's role.
        stem = [(core, tag), (core,)] if tag.startswith(_INFLECTED) else []
        return [*own, *stem, ("", tag[:2], relation, following), ("", tag[:2], relation)]


class _Outcomes:
    """What was seen in each context."""

    def __init__(self, observations: Iterable[tuple[Sequence[Context], str]]) -> None:
        seen: dict[Context, list[str]] = defaultdict(list)
        for contexts, outcome in observations:
            for context in contexts:
                seen[context].append(outcome)
        self._seen = {
            key: (outcomes, len(outcomes) + NOVELTY * len(set(outcomes)))
            for key, outcomes in seen.items()
        }

    def seen_in(self, contexts: Sequence[Context]) -> _Seen:
        return list(filter(None, map(self._seen.get, contexts)))


def _draw_from(seen: _Seen, random: Random) -> str | None:
    """It falls back on wider contexts as Witten-Bell does."""
    outcomes = None
    for outcomes, size in seen:
        if (index := int(random.random() * size)) < len(outcomes):
            return outcomes[index]
    return random.choice(outcomes) if outcomes else None


class _Options(NamedTuple):
    """What a word may give in one context. That is looked up once, and drawn from often."""

    features: _Features
    known: Entry
    cores: _Seen
    by_core: dict[str | None, tuple[Entry, _Seen]]
    """For each core drawn so far, its entry and its tails."""


class Chunks:
    """A word gives a core, the words that it is linked to, and a tail of unlinked function words.

    Function words that are often unlinked, such as articles, often give nothing.
    """

    def __init__(self, pairs: Sequence[ReorderedPair], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._remembered: dict[tuple[_Features, str], _Options] = {}
        self._affixes = lexicon.morphology.affixes if lexicon.morphology else NO_AFFIXES
        self._common_words = _commonest(lexicon.fold(pair.bridge) for pair in pairs)
        self._common_units = _commonest(pair.language for pair in pairs)
        seen = [chunk for pair in pairs for chunk in self._observe(pair)]
        self._cores = _Outcomes((features.for_core(), core) for features, core, _ in seen)
        self._tails = _Outcomes(
            (features.for_tail(core), tail) for features, core, tail in seen if core
        )

    def draws(self, tokens: Sequence[Token], count: int, random: Random) -> list[list[str]]:
        """So many pseudo-source sentences for one of the bridge.

        Markers are left out, since each word brings its own particles.
        """
        hosts = hosts_in(tokens)
        words = [tokens[host.position] for host in hosts]
        options = map(self._options, words, self._features(words))
        steps = list(zip(words, hosts, options, strict=True))
        return [self._draw(steps, random) for _ in range(count)]

    def _options(self, token: Token, features: _Features) -> _Options:
        """The user's edits still come first, and the lower layers fill the gaps."""
        key = features, token.lemma
        if not (found := self._remembered.get(key)):
            known = fallback_entry(self._lexicon, token, features.word)
            is_fixed = known.origin is Origin.EDIT or any(map(str.isdigit, features.word))
            cores = [] if is_fixed else self._cores.seen_in(features.for_core())
            if len(self._remembered) > _MOST_REMEMBERED:
                self._remembered.clear()
            found = self._remembered[key] = _Options(features, known, cores, {})
        return found

    def _draw(self, words: Sequence[tuple[Token, Host, _Options]], random: Random) -> list[str]:
        sentence = Spelling(self._lexicon.morphology, self._lexicon.affixes)
        for token, (_, prefixes, suffixes), (features, known, cores, by_core) in words:
            if (drawn := _draw_from(cores, random)) not in by_core:
                core = known if drawn is None else Entry(features.word, drawn, Origin.LINKS)
                by_core[drawn] = core, self._tails.seen_in(features.for_tail(core.translation))
            core, tails = by_core[drawn]
            if (prefixes or suffixes) and drawn is None and core.translation:
                # Only a word that is not drawn from the real pairs lacks its affixes.
                for part in (*prefixes, token, *suffixes):
                    sentence.add(part, [core] if part is token else self._affix(part))
            elif (
                core.translation
                and sentence.add(token, [core])
                and (tail := _draw_from(tails, random))
            ):
                sentence.extend(tail)
        return sentence.words

    def _affix(self, token: Token) -> Sequence[Entry]:
        return self._lexicon.look_up(*self._lexicon.fold([token]))

    def _features(self, tokens: Sequence[Token]) -> list[_Features]:
        words = self._lexicon.fold(tokens)
        following = [word if word in self._common_words else "" for word in words[1:]]
        return [
            _Features(word, token.lemma.lower() or word, token.tag, token.relation, after)
            for word, token, after in zip(words, tokens, [*following, ""], strict=False)
        ]

    def _observe(self, pair: ReorderedPair) -> Iterator[tuple[_Features, str, str]]:
        units, partners, taken = pair.language, partners_of(pair.links), {j for _, j in pair.links}

        def trails(j: int) -> bool:
            is_common = units[j] in self._common_units and not self._affixes.is_prefix(units[j])
            return j not in taken and (is_common or self._affixes.is_suffix(units[j]))

        for position, features in enumerate(self._features(pair.bridge)):
            if position in partners:
                run = with_prefixes(first_run(partners[position]), units, taken, self._affixes)
                tail = takewhile(trails, range(run[-1] + 1, len(units)))
                core, rest = (" ".join(units[j] for j in part) for part in (run, tail))
                yield features, core, rest
            elif features.word in self._common_words:
                yield features, "", ""


def fallback_entry(lexicon: Lexicon, token: Token, word: str) -> Entry:
    """The lexicon's translation of a token, whose folded form is `word`."""
    known = lexicon.look_up(word, token.lemma)[0]
    # No real sentence holds a bridge word here, but many hold one that the model never saw.
    is_word = word.isalpha() and not token.tag.startswith(NAME_TAGS)
    if known.origin is Origin.COPY and is_word and not lexicon.morphology:
        return known._replace(translation=UNKNOWN)
    return known


def _commonest(sentences: Iterable[Sequence[str]]) -> set[str]:
    counts = Counter(word for sentence in sentences for word in sentence)
    return {word for word, _ in counts.most_common(COMMON_WORDS)}
