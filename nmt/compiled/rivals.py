"""Partial translations that can only be continued alike. They form a list, with the best first."""

from math import exp

from corpus.ngrams import Integers
from nmt.compiled.containers import find
from nmt.records import FREE, NONE, Records
from runtime.compiled import compiled_part


@compiled_part
def recombine(found: Records, keys: Integers, heads: Integers, number: int, key: int) -> None:
    """Enter one of `found` in the list of its key. `heads` has the best for each slot of `keys`."""
    slot, new = find(keys, key), found[number]
    if keys[slot] == FREE:
        new.rival, keys[slot], heads[slot] = NONE, key, number
        return
    head = found[heads[slot]]
    if new.score > head.score:
        new.rival, heads[slot] = heads[slot], number
    else:
        new.rival, head.rival = head.rival, number


@compiled_part
def drawn_rival(found: Records, head: int, temperature: float, chance: float) -> int:
    if not found[head].odds:  # worked out only for the few lists that a path comes by
        number, total = head, 0.0
        while number != NONE:
            total += exp((found[number].score - found[head].score) / temperature)
            found[number].odds, number = total, found[number].rival
        number = head
        while number != NONE:
            found[number].odds, number = found[number].odds / total, found[number].rival
    while found[head].rival != NONE and found[head].odds < chance:
        head = found[head].rival
    return head
