"""Beam search with a stack for each number of source words covered."""

from corpus.ngrams import BOUNDARY, Integers
from nmt.compiled.containers import drop_top, heapify, mixed, sink
from nmt.compiled.language_model import read_phrase, read_word
from nmt.compiled.rivals import recombine
from nmt.phrase_based.extraction import LONGEST_PHRASE
from nmt.phrase_based.features import APART, MONOTONE, SWAP
from nmt.phrase_based.language_model import LanguageModels
from nmt.phrase_based.lattice import DISTORTION_LIMIT, TRIES_PER_BEAM, Lattice
from nmt.phrase_based.options import WeightedOptions
from nmt.records import FREE, NONE, Record
from runtime.compiled import compiled_part, leading_zeros, trailing_zeros

_ALL_COVERED = -1


@compiled_part
def search(
    options: WeightedOptions, models: LanguageModels, phrases: Integers, lattice: Lattice
) -> int:
    """Fill the lattice for the words that offer `phrases`. Returns the best complete arc."""
    _estimate_future(options, phrases, lattice)
    empty = lattice.arcs[0]
    empty.covered, empty.future = _ALL_COVERED << len(phrases), lattice.future[0, len(phrases)]
    for size in range(1, len(phrases) + 1):
        moves = _collect_moves(options, phrases, lattice, size)
        _try_best_moves(options, models, lattice, size, moves)
        _keep_best_arcs(options, lattice, size)
    return lattice.stacks[len(phrases), 0]  # type: ignore[no-any-return]


@compiled_part
def orientation(previous: Record, start: int, end: int) -> int:
    """How a source span lies to that of the phrase that was translated before it."""
    return MONOTONE if start == previous.end else SWAP if end == previous.start else APART


@compiled_part
def _estimate_future(options: WeightedOptions, phrases: Integers, lattice: Lattice) -> None:
    future, words = lattice.future, len(phrases)
    for start in range(words - 1, -1, -1):
        for end in range(start + 1, words + 1):
            best = -1e30
            for cut in range(start + 1, min(end, start + LONGEST_PHRASE) + 1):
                first = phrases[start, cut - start - 1]
                if first != NONE:
                    best = max(best, options.scores[first].estimate + future[cut, end])
            future[start, end] = best


@compiled_part
def _collect_moves(options: WeightedOptions, phrases: Integers, lattice: Lattice, size: int) -> int:
    """Every way to cover `size` words by adding a span to a kept arc. Returns how many."""
    count, future = 0, lattice.future
    for length in range(1, min(size, LONGEST_PHRASE) + 1):
        for start in range(min(len(phrases), size - length + DISTORTION_LIMIT) - length + 1):
            first, end = phrases[start, length - 1], start + length
            if first == NONE:
                continue
            span = (1 << end) - (1 << start)
            for rank in range(lattice.sizes[size - length]):
                parent = lattice.stacks[size - length, rank]
                arc = lattice.arcs[parent]
                # No phrase may end so far from the first gap that the jump back is too long.
                if arc.covered & span or end > trailing_zeros(~arc.covered) + DISTORTION_LIMIT:
                    continue
                gap_start = 64 - leading_zeros(arc.covered & ((1 << start) - 1))
                gap_end = end + trailing_zeros(arc.covered >> end)
                move, lie = lattice.moves[count], orientation(arc, start, end)
                move.parent, move.option, move.covered = parent, first, arc.covered | span
                move.start, move.end, move.lie = start, end, lie
                move.future = arc.future - future[gap_start, gap_end]
                move.future += future[gap_start, start] + future[end, gap_end]
                move.score = arc.score + options.jump * abs(start - arc.end)
                if parent:
                    move.score += options.scores[arc.option].to_next[lie]
                lattice.heap[count].worth, lattice.heap[count].item = _promise(options, move), count
                count += 1
    return count


@compiled_part
def _try_best_moves(
    options: WeightedOptions, models: LanguageModels, lattice: Lattice, size: int, moves: int
) -> None:
    """The language models are the costly part, so they see only the most promising phrases."""
    heap, tries = lattice.heap, TRIES_PER_BEAM * lattice.stacks.shape[1]
    heapify(heap, moves)
    for number in range(1 + (size - 1) * tries, 1 + size * tries):
        if not moves:
            break
        move = lattice.moves[heap[0].item]
        lattice.arcs[number] = move
        key = _score_arc(options, models, lattice, number)
        recombine(lattice.arcs, lattice.keys, lattice.heads, number, key)
        if options.scores[move.option].is_last:
            moves = drop_top(heap, moves)
        else:
            move.option += 1
            sink(heap, moves, moves - moves, _promise(options, move), heap[0].item)


@compiled_part
def _score_arc(
    options: WeightedOptions, models: LanguageModels, lattice: Lattice, number: int
) -> int:
    """Returns a hash of all that the arc's continuations depend on."""
    arc = lattice.arcs[number]
    option, is_complete = options.scores[arc.option], arc.covered == _ALL_COVERED
    arc.score += option.score + option.to_previous[arc.lie]
    key = mixed(mixed(arc.covered, arc.start), arc.end)
    for model in range(len(options.fluency)):
        state = lattice.states[arc.parent, model]
        fluency, state = read_phrase(models, model, state, options.target[arc.option])
        if is_complete:
            fluency += read_word(models, state, models.symbols[model, BOUNDARY])[0]
        lattice.states[number, model], lattice.fluency[number, model] = state, fluency
        arc.score += options.fluency[model] * fluency
        key = mixed(key, state)
    return 0 if is_complete else key


@compiled_part
def _keep_best_arcs(options: WeightedOptions, lattice: Lattice, size: int) -> None:
    heap, count = lattice.heap, size - size
    for slot in range(len(lattice.keys)):
        if lattice.keys[slot] != FREE:
            lattice.keys[slot], head = FREE, lattice.heads[slot]
            heap[count].worth, heap[count].item = _outlook(options, lattice.arcs[head]), head
            count += 1
    heapify(heap, count)
    lattice.sizes[size] = min(count, lattice.stacks.shape[1])
    for rank in range(lattice.sizes[size]):
        lattice.stacks[size, rank] = heap[0].item
        count = drop_top(heap, count)


@compiled_part
def _promise(options: WeightedOptions, move: Record) -> float:
    option = options.scores[move.option]
    return _outlook(options, move) + option.estimate + option.to_previous[move.lie]  # type: ignore[no-any-return]


@compiled_part
def _outlook(options: WeightedOptions, arc: Record) -> float:
    """Counting the jump back to the first gap early keeps a long skip from looking cheap."""
    way_back = 0 if arc.covered == _ALL_COVERED else abs(arc.end - trailing_zeros(~arc.covered))
    return arc.score + arc.future + options.jump * way_back  # type: ignore[no-any-return]
