"""Translating each word together with the particles and endings that follow its translation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from random import Random
from typing import NamedTuple

from corpus.links import Links
from corpus.token import Token
from corpus.tokenise import tokeniser
from lexicon.entries import NAME_TAGS, Entry, Origin, is_suffix
from lexicon.lexicon import Lexicon
from lexicon.spelling import Spelling

COMMON_WORDS = 200
"""On each side, this many of the commonest words count as function words."""

NOVELTY = 0.5
"""How much each different outcome of a context speaks for asking a wider one."""
UNKNOWN = "<unk>"

_INFLECTED = ("V", "J", "ADJ")  # beginnings of Penn and universal tags
_fold = tokeniser("en").fold

Context = tuple[str, ...]


class Linked(NamedTuple):
    """A real pair, with its English in the order that the rules give."""

    english: Sequence[Token]
    foreign: Sequence[str]
    links: Links


class _Place(NamedTuple):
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


class _Urns:
    """What was seen in each context. A draw falls back on wider contexts as Witten-Bell does."""

    def __init__(self, observations: Iterable[tuple[Sequence[Context], str]]) -> None:
        seen: dict[Context, list[str]] = defaultdict(list)
        for contexts, outcome in observations:
            for context in contexts:
                seen[context].append(outcome)
        self._urns = {key: (urn, len(urn) + NOVELTY * len(set(urn))) for key, urn in seen.items()}

    def draw(self, contexts: Sequence[Context], random: Random) -> str | None:
        urn = None
        for urn, size in filter(None, map(self._urns.get, contexts)):
            if (ball := int(random.random() * size)) < len(urn):
                return urn[ball]
        return random.choice(urn) if urn else None


class Chunks:
    """A word gives a core, the words that it is linked to, and a tail of unlinked function words.

    Function words that are often unlinked, such as articles, often give nothing.
    """

    def __init__(self, pairs: Sequence[Linked], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._english = _commonest(_fold(token.word for token in pair.english) for pair in pairs)
        self._foreign = _commonest(pair.foreign for pair in pairs)
        seen = [chunk for pair in pairs for chunk in self._observe(pair)]
        self._cores = _Urns((place.for_core(), core) for place, core, _ in seen)
        self._tails = _Urns((place.for_tail(core), tail) for place, core, tail in seen if core)

    def translate(self, tokens: Sequence[Token], random: Random) -> list[str]:
        """One draw of a pseudo-source sentence."""
        sentence = Spelling(self._lexicon.morphology)
        for token, place in zip(tokens, self._places(tokens), strict=True):
            core = self._core(token, place, random)
            if core.translation and sentence.fitting(token, [core]):
                sentence.add(token, core)
                sentence.extend(self._tails.draw(place.for_tail(core.translation), random) or "")
        return sentence.words

    def _core(self, token: Token, place: _Place, random: Random) -> Entry:
        """The user's edits still come first, and the lower layers fill the gaps."""
        known = stand_in(self._lexicon, token, place.word)
        copied_always = any(map(str.isdigit, place.word))
        if known.origin is Origin.EDIT or copied_always:
            return known
        drawn = self._cores.draw(place.for_core(), random)
        return known if drawn is None else Entry(place.word, drawn, Origin.LINKS)

    def _places(self, tokens: Sequence[Token]) -> list[_Place]:
        words = _fold(token.word for token in tokens)
        following = [word if word in self._english else "" for word in words[1:]]
        return [
            _Place(word, token.lemma.lower() or word, token.tag, token.relation, after)
            for word, token, after in zip(words, tokens, [*following, ""], strict=False)
        ]

    def _observe(self, pair: Linked) -> Iterator[tuple[_Place, str, str]]:
        foreign, taken = pair.foreign, {j for _, j in pair.links}

        def trails(j: int) -> bool:
            return j not in taken and (foreign[j] in self._foreign or is_suffix(foreign[j]))

        for position, place in enumerate(self._places(pair.english)):
            if partners := sorted(j for i, j in pair.links if i == position):
                run = [j for step, j in enumerate(partners) if j == partners[0] + step]
                tail = takewhile(trails, range(run[-1] + 1, len(foreign)))
                core, rest = (" ".join(foreign[j] for j in part) for part in (run, tail))
                yield place, core, rest
            elif place.word in self._english:
                yield place, "", ""


def stand_in(lexicon: Lexicon, token: Token, word: str) -> Entry:
    """The lexicon's translation of a token, whose folded form is `word`."""
    known = lexicon.look_up(word, token.lemma)[0]
    # No real sentence holds an English word here, but many hold one that the model never saw.
    is_word = word.isalpha() and not token.tag.startswith(NAME_TAGS)
    if known.origin is Origin.COPY and is_word and not lexicon.morphology:
        return known._replace(translation=UNKNOWN)
    return known


def _commonest(sentences: Iterable[Sequence[str]]) -> set[str]:
    counts = Counter(word for sentence in sentences for word in sentence)
    return {word for word, _ in counts.most_common(COMMON_WORDS)}
