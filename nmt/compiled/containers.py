"""A heap and a hash table in plain arrays."""

from corpus.ngrams import Integers
from nmt.records import FREE, Records
from runtime.compiled import compiled_part

_ODD = 0x2545F4914F6CDD1D


@compiled_part
def mixed(key: int, value: int) -> int:
    """A hash of both. It is never FREE."""
    key = (key ^ (key >> 29) ^ value) * _ODD + value + 1
    return key & 0x7FFFFFFFFFFFFFFF


@compiled_part
def find(keys: Integers, key: int) -> int:
    """Where `key` stands, or else the free slot for it. The table's size is a power of two."""
    slot = (key * _ODD >> 32) & (len(keys) - 1)
    while keys[slot] != key and keys[slot] != FREE:
        slot = (slot + 1) & (len(keys) - 1)
    return slot


@compiled_part
def sink(heap: Records, size: int, place: int, worth: float, item: int) -> None:
    """Put an item at `place`, or as far below as its worth demands."""
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += child + 1 < size and heap[child + 1].worth > heap[child].worth
        if heap[child].worth <= worth:
            break
        heap[place] = heap[child]
        place = child
    heap[place].worth, heap[place].item = worth, item


@compiled_part
def rise(heap: Records, place: int, worth: float, item: int) -> None:
    """Put an item at `place`, or as far above as its worth demands."""
    while place and heap[(place - 1) // 2].worth < worth:
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place].worth, heap[place].item = worth, item


@compiled_part
def heapify(heap: Records, size: int) -> None:
    for place in range(size // 2 - 1, -1, -1):
        sink(heap, size, place, heap[place].worth, heap[place].item)


@compiled_part
def drop_top(heap: Records, size: int) -> int:
    """Returns the new size."""
    sink(heap, size - 1, size - size, heap[size - 1].worth, heap[size - 1].item)
    return size - 1
