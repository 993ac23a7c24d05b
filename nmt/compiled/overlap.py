"""The n-grams that many translations of a sentence share with its references."""

from corpus.ngrams import Floats, Integers
from nmt.compiled.containers import find, mixed
from nmt.overlap import Lines
from nmt.records import FREE, Records
from runtime.compiled import compiled, compiled_part


@compiled
def expected_matches(
    found: Lines,
    wanted: Lines,
    shares: Floats,
    keys: Integers,
    ngrams: Records,
    used: Integers,
    matches: Floats,
) -> None:
    """By [found line, order]: clipped matches with each wanted line, weighted by its share."""
    orders = matches.shape[1]
    for sentence in range(len(found.firsts) - 1):
        count = 0
        for line in range(wanted.firsts[sentence], wanted.firsts[sentence + 1]):
            for start in range(wanted.starts[line], wanted.starts[line + 1]):
                key = 0
                for place in range(start, min(start + orders, wanted.starts[line + 1])):
                    key = mixed(key, wanted.symbols[place])
                    slot, own = _occurrence(keys, ngrams, key, -1 - line)
                    if keys[slot] == FREE:
                        keys[slot], used[count], count = own, slot, count + 1
                        ngrams[slot].share, ngrams[slot].line, ngrams[slot].seen = 0, -1 - line, 1
                    ngrams[slot].share += shares[line]
        for line in range(found.firsts[sentence], found.firsts[sentence + 1]):
            for start in range(found.starts[line], found.starts[line + 1]):
                key = 0
                for place in range(start, min(start + orders, found.starts[line + 1])):
                    key = mixed(key, found.symbols[place])
                    slot, own = _occurrence(keys, ngrams, key, line)
                    if keys[slot] != FREE:
                        matches[line, place - start] += ngrams[slot].share
                    elif own == key:
                        break  # no longer n-gram from here can match
        for slot in used[:count]:
            keys[slot] = FREE


@compiled_part
def _occurrence(keys: Integers, ngrams: Records, key: int, line: int) -> tuple[int, int]:
    """The slot and key for an n-gram's next occurrence in a line. Each has a key of its own."""
    slot = find(keys, key)
    if keys[slot] == FREE:
        return slot, key
    ngram = ngrams[slot]
    if ngram.line != line:
        ngram.line, ngram.seen = line, 1
        return slot, key
    ngram.seen += 1
    key = mixed(key, -ngram.seen)
    return find(keys, key), key
