"""Words that only one language has: articles to drop, and case markers to insert."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt

from reorder.describe import lemma_test
from reorder.engine.reorderer import Reorderer
from reorder.language.syntax import Insert, RuleSet
from reorder.learning.candidate import Candidate
from reorder.learning.wording import Wording
from reorder.profile.pairs import LinkedPair
from reorder.tree import NO_NODE, Word

MIN_CASES = 30
SENTENCES_TRIED = 200
ARTICLE_SHARE = 0.025  # of the nouns, that a determiner must have to be a mere article
MIN_LINKED_NOUNS = 0.25  # below which the links say too little about what is missing
SELDOM = 0.45  # of the share of nouns that are linked
MIN_RATIO, MIN_Z = 2, 5  # of a particle's count in one role to what other nouns would give
MIN_HOSTS = 10  # different nouns, or an ending may be part of a few words
MIN_MARKED = 0.35
SUFFIX_LENGTHS, SHORTEST_STEM = (1, 2, 3), 2

_NOUNS = ("NOUN", "PROPN")
_CORE_ROLES = (
    "nsubj",
    "nsubjpass",
    "nsubj:pass",
    "dobj",
    "obj",
    "dative",
    "iobj",
    "sb",
    "oa",
    "da",
)
_SIDES = ("after", "before")


def function_word_rules(
    pairs: Sequence[LinkedPair], articles: dict[str, float], earlier: RuleSet, words: Wording
) -> list[Candidate]:
    """Rules that drop the `articles` and insert markers, unless the `earlier` ones do so."""
    actions = [action for rule in earlier.rules for action in rule.actions]
    has_markers = any(isinstance(action, Insert) for action in actions)
    reorderer = Reorderer(earlier)
    sentences = (reorderer.apply(pair.tree) for pair in pairs[:SENTENCES_TRIED])
    dropped = {_as_article(s.tree.words[word]) for s in sentences for word in s.dropped}
    left = {article: share for article, share in articles.items() if article not in dropped}
    return [*_dropping(left, words), *(() if has_markers else _marking(pairs, words))]


def untranslated_articles(pairs: Sequence[LinkedPair]) -> dict[str, float]:
    """The lemma test of each common determiner that is seldom linked, and how often it is."""
    seen, linked = Counter[str](), Counter[str]()
    for pair in pairs:
        for number, word in enumerate(pair.tree.words) if pair.links else ():
            kind = "NOUN" if word.pos == "NOUN" else _as_article(word)
            seen[kind] += 1
            linked[kind] += number in pair.places
    usual = linked["NOUN"] / max(1, seen["NOUN"])
    least = max(MIN_CASES, ARTICLE_SHARE * seen["NOUN"])
    shares = {kind: linked[kind] / n for kind, n in seen.most_common() if kind and n >= least}
    rare = {kind: share for kind, share in shares.items() if share < SELDOM * usual}
    return rare if usual >= MIN_LINKED_NOUNS else {}


def unlinking(pair: LinkedPair, articles: dict[str, float]) -> LinkedPair:
    """The few links that such articles have are mistakes, which would teach rules."""
    words = pair.tree.words
    return replace(pair, links=[k for k in pair.links if _as_article(words[k[0]]) not in articles])


def _dropping(articles: dict[str, float], words: Wording) -> Iterator[Candidate]:
    if articles:
        lemmas = [test.removeprefix("lemma=") for test in articles]
        shares = ", ".join(f"{a} {b:.0%}" for a, b in zip(lemmas, articles.values(), strict=True))
        at = f"DET {words.literal('lemma=' + '|'.join(lemmas))} size<2"
        reason = f"These are seldom linked to any word: {shares}."
        yield Candidate("Articles are left out", at, "drop this", reason)


def _marking(pairs: Sequence[LinkedPair], words: Wording) -> Iterator[Candidate]:
    """A marker for each kind of subject or object that has particles or endings of its own."""
    cases: dict[str, list[set[tuple[str, str]]]] = defaultdict(list)
    hosts: dict[tuple[str, str], set[str]] = defaultdict(set)
    for pair in pairs:
        for noun, role, signs in _nouns(pair):
            cases[role].append(signs)
            for sign in signs:
                hosts[sign].add(noun)
    everywhere = Counter(sign for own in cases.values() for signs in own for sign in signs)
    total, actions, evidence = sum(map(len, cases.values())), [], []
    for role, own in sorted(cases.items(), key=lambda entry: -len(entry[1])):
        typical = []
        for sign, count in Counter(sign for signs in own for sign in sorted(signs)).most_common():
            expected = len(own) * (everywhere[sign] - count + 1) / (total - len(own) + 1)
            least = max(MIN_RATIO * expected, expected + MIN_Z * sqrt(expected + 1))
            if count >= least and len(hosts[sign]) >= MIN_HOSTS:
                typical.append(sign)
        side = typical[0][0] if typical else ""
        typical = [sign for sign in typical if sign[0] == side]
        marked = sum(not signs.isdisjoint(typical) for signs in own) / len(own)
        if role in _CORE_ROLES and len(own) >= MIN_CASES and marked >= MIN_MARKED:
            marker = f"_{role.replace(':', '-')}"
            actions.append(f'insert "{marker}" {side} {_bare(role, words)}')
            forms = ", ".join(form for _, form in typical[:3])
            evidence.append(f"{marked:.0%} of {len(own):,} nouns that are {role} have {forms}")
    if actions:
        reason = f"In the translations, {'; '.join(evidence)}."
        yield Candidate("Case markers", "VERB|AUX", "\n  ".join(actions), reason)


def _bare(role: str, words: Wording) -> str:
    """In UD a preposition hangs from its noun, and is marker enough."""
    return f"[{role} without case ADP]" if words.known("obl") else role


def _as_article(word: Word) -> str:
    return lemma_test(word.lemma or word.form) if word.pos == "DET" else ""


def _nouns(pair: LinkedPair) -> Iterator[tuple[str, str, set[tuple[str, str]]]]:
    """Each linked noun, its role if that could need a marker, and what could mark it."""
    words, translation, arcs = pair.tree.words, pair.translation, pair.tree.dependencies()
    has_adposition = {to for word, (to, _) in zip(words, arcs, strict=True) if word.pos == "ADP"}
    taken = {j for i, j in pair.links if words[i].pos in (*_NOUNS, "VERB", "ADJ", "NUM")}
    for number, place in pair.places.items():
        if words[number].pos not in _NOUNS or place >= len(translation):
            continue
        governor, role = arcs[number]
        is_bare = governor != NO_NODE and number not in has_adposition
        form = translation[place]
        signs = {
            ("after", f"-{form[-n:]}") for n in SUFFIX_LENGTHS if len(form) >= n + SHORTEST_STEM
        }
        for side, at in zip(_SIDES, (place + 1, place - 1), strict=True):
            if 0 <= at < len(translation) and at not in taken and translation[at][0].isalpha():
                signs.add((side, translation[at]))
        is_argument = is_bare and words[governor].pos in ("VERB", "AUX")
        yield words[number].form, role if is_argument else "", signs
