"""Every test in a rule set gets one bit, so that matching a node's labels is a single AND."""

import re
from collections.abc import Callable
from fnmatch import translate
from functools import cache, lru_cache, partial
from operator import or_

from corpus.contractions import bare
from corpus.unicode import normalise
from reorder.engine.sentence import Sentence
from reorder.language.syntax import LABEL, SELF, Pattern, Test
from reorder.tree import Word

HIDDEN = 1
"""The bit of a dependency tree's head words. Their phrase stands for them, except as `self`."""

WORDS_REMEMBERED = 100_000

_READS = {LABEL: ("rel", "cat", "pos")}
_CASELESS = ("word", "lemma")


def folded(word: str) -> str:
    """A word as rules compare it."""
    return normalise(word).casefold()


def wildcard(value: str) -> Callable[[str], object]:
    """A test for a value in which * stands for anything. fnmatch's expressions cannot hang."""
    return re.compile(translate(re.sub(r"[?\[]", r"[\g<0>]", value))).match


class Labels:
    """Ask for all masks first, then for the bits of nodes."""

    def __init__(self) -> None:
        self._bits: dict[tuple[str, tuple[str, ...]], int] = {}
        self._exact: dict[tuple[str, str], int] = {}
        self._wildcards: dict[str, list[tuple[Callable[[str], object], int]]] = {}
        self._tests_words = False
        self._of_word = lru_cache(WORDS_REMEMBERED)(self._word_bits)
        self._of_grammar = cache(self._grammar_bits)
        self._of_role = [cache(partial(self._role_bits, hidden)) for hidden in (False, True)]

    def mask(self, pattern: Pattern) -> tuple[int, int]:
        """A node passes the pattern's tests if `bits & mask == wanted`."""
        wanted = refused = 0
        for test in pattern.tests:
            if test.negated:
                refused |= self._bit(test)
            else:
                wanted |= self._bit(test)
        if not any(is_head_test(test) for test in pattern.tests):
            refused |= HIDDEN
        return wanted | refused, (-1 if wanted & refused else wanted)

    def of_nodes(self, sentence: Sentence) -> list[int]:
        words = list(map(self._of_word, sentence.tree.words))
        roles = map(self._of_role[sentence.tree.kind == "dependency"], sentence.roles)
        return list(map(or_, map(words.__getitem__, sentence.head_words), roles))

    def _bit(self, test: Test) -> int:
        key = test.attribute, test.values
        if key not in self._bits:
            bit = self._bits[key] = 2 << len(self._bits)
            for attribute in _READS.get(test.attribute, [test.attribute]):
                for value in test.values:
                    self._register(attribute, value, bit)
        return self._bits[key]

    def _register(self, attribute: str, value: str, bit: int) -> None:
        if attribute in _CASELESS:
            value, self._tests_words = folded(value), True
        if "*" in value and (value != "*" or attribute not in _CASELESS):
            self._wildcards.setdefault(attribute, []).append((wildcard(value), bit))
        else:
            self._exact[attribute, value] = self._exact.get((attribute, value), 0) | bit

    def _passed(self, attribute: str, *values: str) -> int:
        bits = 0
        for value in values:
            bits |= self._exact.get((attribute, value), 0)
            for matches, bit in self._wildcards.get(attribute, ()):
                if value and matches(value):
                    bits |= bit
        return bits

    def _word_bits(self, word: Word) -> int:
        form, lemma, tag, pos, features, entity = word
        bits = self._of_grammar(tag, pos, features, entity)
        if self._tests_words:
            bits |= self._passed("word", folded(form), folded(bare(form)))
            bits |= self._passed("lemma", folded(lemma or form))
        return bits

    def _grammar_bits(self, tag: str, pos: str, features: str, entity: str) -> int:
        passed = self._passed
        bits = passed("tag", tag) | passed("pos", pos) | passed("entity", entity)
        return bits | passed("feature", *features.split("|"))

    def _role_bits(self, heads_are_hidden: bool, role: tuple[str, str, bool]) -> int:
        category, relation, is_head = role
        bits = self._passed("cat", category) | self._passed("rel", relation, *relation.split(":"))
        if is_head:
            bits |= self._exact.get(("rel", SELF), 0) | (HIDDEN if heads_are_hidden else 0)
        return bits


def is_head_test(test: Test) -> bool:
    return SELF in test.values and test.attribute in (LABEL, "rel") and not test.negated
