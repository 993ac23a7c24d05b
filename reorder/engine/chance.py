"""Deciding where an optional rule applies."""

from hashlib import blake2b

from reorder.engine.search import Check, MatchContext
from reorder.language.syntax import Chance


def by_chance(chance: Chance, fits: Check | None) -> Check:
    """The draw is a hash and has no state, so no other sentence, rule or worker can change it."""

    def check(search: MatchContext, node: int) -> bool:
        if fits and not fits(search, node):
            return False
        words = " ".join(search.sentence.tree.forms).casefold()
        key = ascii((chance.seed, chance.rule, node, words)).encode()
        return int.from_bytes(blake2b(key, digest_size=6).digest()) < chance.probability * 2**48

    return check
