"""The loops over every two words of a pair of sentences. See `lexicon.agreement`."""

import numpy as np

from corpus.ngrams import Integers
from lexicon.agreement import Cells, Direction, Indices, Side, Singles
from runtime.compiled import compiled, compiled_part

_TINY = 1e-15  # far smaller chances become subnormal numbers, which processors are slow at


@compiled
def number_cells(
    first: Side, second: Side, visits: Integers, cells: Cells, latest: Integers
) -> int:
    """`visits` has rows of pair and position in `second`, sorted by word. Counts the kinds."""
    count = 0
    for visit in range(len(visits)):
        pair, j = visits[visit, 0], visits[visit, 1]
        word = second.words[second.starts[pair] + 1 + j]
        others = first.words[first.starts[pair] + 1 : first.starts[pair + 1]]
        for i in range(len(others)):
            if latest[others[i]] < 0 or cells.second[latest[others[i]]] != word:
                cells.first[count], cells.second[count], latest[others[i]] = others[i], word, count
                count += 1
            cells.kinds[cells.starts[pair] + j * len(others) + i] = latest[others[i]]
    return count


@compiled
def expect(cells: Cells, there: Direction, back: Direction, agree: bool, counts: Singles) -> None:
    """Count each link by its chances in the two directions: by their product, if they `agree`."""
    for pair in range(len(cells.starts) - 1):
        kinds = cells.kinds[cells.starts[pair] : cells.starts[pair + 1]]
        width = back.side.starts[pair + 1] - back.side.starts[pair] - 1
        height = len(kinds) // width
        _chances(there, pair, kinds, width, width, width // width)
        _chances(back, pair, kinds, height, width // width, width)
        for j in range(height):
            for i in range(width):
                one, other = there.work.linked[j, i], back.work.linked[i, j]
                counts[kinds[j * width + i]] += one * other if agree else (one + other) / 2


@compiled_part
def _chances(
    model: Direction, pair: int, kinds: Indices, size: int, down: int, across: int
) -> None:
    """Leave in `work.linked` the chance that each word is linked to each of `size` others."""
    start, end = model.side.starts[pair] + 1, model.side.starts[pair + 1]
    for j in range(end - start):
        for i in range(size):
            model.work.emitted[j, i] = model.translation[kinds[j * down + i * across]]
    _forward(model, model.side.words[start:end], size)
    _backward(model, model.side.words[start:end], size, model.links[start:end])


@compiled_part
def _forward(model: Direction, words: Integers, size: int) -> None:
    """The state is the last link so far, counted from 1. An unlinked word leaves it as it is."""
    work, zero = model.work, len(model.jumps) // 2
    for state in range(size + 1):
        total = model.jump_totals[zero + size + 1 - state] - model.jump_totals[zero + 1 - state]
        work.leaving[state], work.forward[0, state] = 1 / total, state == 0
    for j in range(len(words)):
        before, linked = work.forward[j], work.linked[j, :size]
        for i in range(size):
            linked[i] = 0
        for state in range(size + 1):
            _add(linked, before[state] * work.leaving[state], model.jumps[zero + 1 - state :])
        total = unlinked = model.unlinked[words[j]]
        for i in range(size):
            linked[i] *= work.emitted[j, i]
            total += linked[i]
        work.scales[j] = scale = np.float32(1) / total
        work.forward[j + 1, 0] = before[0] * unlinked * scale + _TINY
        for i in range(size):
            linked[i] *= scale
            work.forward[j + 1, i + 1] = linked[i] + before[i + 1] * unlinked * scale + _TINY


@compiled_part
def _backward(model: Direction, words: Integers, size: int, links: Integers) -> None:
    work, zero, total = model.work, len(model.jumps) // 2, 0.0
    later, arriving, sums = work.later, work.arriving, work.sums[: size + 1]
    for state in range(size + 1):
        total += model.jumps[zero + size + 1 - state] * work.forward[len(words), state]
    for state in range(size + 1):
        later[state], sums[state] = model.jumps[zero + size + 1 - state] / total, 0
    for j in range(len(words) - 1, -1, -1):
        linked, rest, links[j] = work.linked[j], 1.0, -1
        for i in range(size):
            linked[i] *= later[i + 1]
            rest -= linked[i]
            if linked[i] > 0.5:
                links[j] = i
            arriving[i] = later[i + 1] * work.emitted[j, i] * work.scales[j]
            _add(sums, arriving[i], model.mirrored[zero - 1 - i :])
        model.unlinked_counts[words[j]] += rest if rest > 0 else 0
        stay = model.unlinked[words[j]] * work.scales[j]
        for state in range(size + 1):
            counts = model.jump_counts[zero + 1 - state : zero + size + 1 - state]
            _add(counts, work.forward[j, state] * work.leaving[state], arriving)
            later[state], sums[state] = sums[state] * work.leaving[state] + later[state] * stay, 0


@compiled_part
def _add(totals: Singles, factor: float, values: Singles) -> None:
    for n in range(len(totals)):
        totals[n] += factor * values[n]
