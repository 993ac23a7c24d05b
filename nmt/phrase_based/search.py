"""Beam search with a stack for each number of source words covered, for many sentences at once."""

from collections import defaultdict
from typing import Any, NamedTuple, TypeVar

import numpy as np

from corpus.ngrams import BOUNDARY, Floats, Integers
from nmt.phrase_based.extraction import LONGEST_PHRASE
from nmt.phrase_based.features import JUMPS, LANGUAGE_MODEL, orientation
from nmt.phrase_based.language_model import LanguageModel
from nmt.phrase_based.options import TranslationOptions, WeightedTable, find_options
from nmt.phrase_based.table import UNKNOWN_ENTRY
from nmt.phrase_based.trie import ranks_in_runs

MAX_WORDS = 50  # a bit for each must fit in the mantissa of a float
MAX_SENTENCES = 1 << 10  # the room that `_best` has for them
DISTORTION_LIMIT = 20
ALL_COVERED = -1
# The language model is the costly part, so candidates are thinned twice before it sees them.
_SPANS_PER_BEAM, _PHRASES_PER_BEAM, _TRANSLATIONS_TRIED = 3, 6, 12


class Arcs(NamedTuple):
    """Partial translations, each of them an earlier one (`parent`) and one more phrase."""

    sentence: Integers
    parent: Integers
    start: Integers
    end: Integers
    covered: Integers
    """A bit for each source word. Those past the end of the sentence are set."""
    score: Floats
    future: Floats
    entry: Integers
    state: Integers
    fluency: Floats
    """The language model's score for the last phrase."""
    rivals: Integers
    """How many arcs from here on can only be continued alike. The best of them is first."""


class _Moves(NamedTuple):
    """Arcs whose span is chosen, but not yet its translation."""

    sentence: Integers
    parent: Integers
    start: Integers
    end: Integers
    covered: Integers
    score: Floats
    future: Floats
    state: Integers
    lie: Integers
    promise: Floats


Columnar = TypeVar("Columnar", bound=tuple[Any, ...])


def search(
    weighted: WeightedTable, model: LanguageModel, words: Integers, lengths: Integers, beam: int
) -> tuple[Arcs, Integers]:
    """All arcs that were scored, and the best complete one of each sentence.

    The first arcs are the empty translations, one for each sentence.
    """
    options = find_options(weighted, words)
    sentences, zeros = np.arange(len(words)), np.zeros_like(lengths)
    stack = Arcs(
        sentence=sentences,
        parent=sentences,
        start=zeros - 1,
        end=zeros,
        covered=ALL_COVERED << lengths,
        score=np.zeros(len(words)),
        future=options.future[sentences, 0, lengths],
        entry=zeros + UNKNOWN_ENTRY,
        state=zeros + model.start(),
        fluency=np.zeros(len(words)),
        rivals=zeros + 1,
    )
    lattice, numbers, best = [stack], sentences, sentences.copy()
    waiting: dict[int, list[_Moves]] = defaultdict(list)
    for size in range(1, lengths.max() + 1):
        moves = _moves(stack, numbers, options, weighted)
        for length in range(1, LONGEST_PHRASE + 1):
            chosen = np.flatnonzero(moves.end - moves.start == length)
            waiting[size - 1 + length].append(_rows(moves, chosen))
        moves = _joined(waiting.pop(size))
        moves = _rows(moves, _best(moves.sentence, moves.promise, beam * _SPANS_PER_BEAM))
        arcs, heads = _recombined(_translated(moves, options, weighted, model, beam))
        outlook = arcs.score + arcs.future + weighted.weights[JUMPS] * _way_back(arcs)
        heads = heads[_best(arcs.sentence[heads], outlook[heads], beam)]
        stack, numbers = _rows(arcs, heads), heads + sum(len(old.entry) for old in lattice)
        best[stack.sentence] = numbers  # a sentence's last stack holds one arc
        lattice.append(arcs)
    return _joined(lattice), best


def _moves(
    stack: Arcs, numbers: Integers, options: TranslationOptions, weighted: WeightedTable
) -> _Moves:
    """Every span that an arc of the stack may translate next."""
    places = np.arange(options.sizes.shape[1])
    # No phrase may end so far from the first gap that the jump back would break the limit.
    reach = _lowest_bit(~stack.covered)[:, None] + DISTORTION_LIMIT
    rows, start = np.nonzero((stack.covered[:, None] >> places & 1 == 0) & (places < reach))
    covered = stack.covered[rows]
    gap_start = np.frexp(covered & ((1 << start) - 1))[1]
    gap_end = start + _lowest_bit(covered >> start)
    room = np.minimum(gap_end, reach[rows, 0]) - start
    offered = options.sizes[stack.sentence[rows], start] > 0
    chosen, extra = np.nonzero(offered & (np.arange(LONGEST_PHRASE) < room[:, None]))
    rows, start, gap_start, gap_end = (each[chosen] for each in (rows, start, gap_start, gap_end))

    sentence, end, previous_end = stack.sentence[rows], start + extra + 1, stack.end[rows]
    future = stack.future[rows] - options.future[sentence, gap_start, gap_end]
    future += options.future[sentence, gap_start, start] + options.future[sentence, end, gap_end]
    lie = orientation(stack.start[rows], previous_end, start, end)
    score = stack.score[rows] + weighted.to_next[stack.entry[rows], lie]
    score += weighted.weights[JUMPS] * np.abs(start - previous_end)
    likeliest = weighted.ranking[options.first[sentence, start, extra]]
    promise = score + future + weighted.estimate[likeliest] + weighted.to_previous[likeliest, lie]
    covered = stack.covered[rows] | (1 << end) - (1 << start)
    moves = _Moves(
        sentence, numbers[rows], start, end, covered, score, future, stack.state[rows], lie, promise
    )
    return moves._replace(promise=promise + weighted.weights[JUMPS] * _way_back(moves))


def _translated(
    moves: _Moves,
    options: TranslationOptions,
    weighted: WeightedTable,
    model: LanguageModel,
    beam: int,
) -> Arcs:
    """The most promising translations of the moves' spans, scored in full."""
    span = moves.sentence, moves.start, moves.end - moves.start - 1
    rows, ranks = np.nonzero(np.arange(_TRANSLATIONS_TRIED) < options.sizes[span][:, None])
    entry = weighted.ranking[options.first[span][rows] + ranks]
    placed = weighted.to_previous[entry, moves.lie[rows]]
    worth = weighted.estimate[entry] + placed
    promise = moves.promise[rows] + worth - worth[ranks == 0][rows]
    kept = _best(moves.sentence[rows], promise, beam * _PHRASES_PER_BEAM)
    moves, entry = _rows(moves, rows[kept]), entry[kept]

    size = len(weighted.score)
    distinct, copies = np.unique(moves.state * size + entry, return_inverse=True)
    fluency, state = model.read(distinct // size, weighted.table.target[distinct % size])
    fluency, state = fluency[copies], state[copies]
    score = moves.score + weighted.score[entry] + placed[kept]
    done = np.flatnonzero(moves.covered == ALL_COVERED)
    fluency[done] += model.read(state[done], np.full((len(done), 1), BOUNDARY))[0]
    score += weighted.weights[LANGUAGE_MODEL] * fluency
    return Arcs(*moves[:5], score, moves.future, entry, state, fluency, np.ones_like(entry))


def _recombined(arcs: Arcs) -> tuple[Arcs, Integers]:
    """The arcs in groups of rivals, and where each group begins."""
    context = (arcs.state * 64 + arcs.start) * 64 + arcs.end
    context[arcs.covered == ALL_COVERED] = 0
    context = context * MAX_SENTENCES + arcs.sentence
    order = np.lexsort((-arcs.score, arcs.covered, context))
    changes = np.diff([context[order], arcs.covered[order]], prepend=-1).any(axis=0)
    arcs, heads = _rows(arcs, order), np.flatnonzero(changes)
    arcs.rivals[heads] = np.diff(heads, append=len(order))
    return arcs, heads


def _best(sentences: Integers, scores: Floats, count: int) -> Integers:
    """The rows of each sentence's highest scores. Sorting one packed number is far the fastest."""
    costs = np.clip((1 << 26) - scores * 1024, 0, (1 << 27) - 1).astype(np.int64)
    packed = np.sort(sentences << 53 | costs << 26 | np.arange(len(scores)))
    return np.asarray(packed[ranks_in_runs(packed >> 53) < count] & (1 << 26) - 1)


def _way_back(arcs: Arcs | _Moves) -> Integers:
    """The jump to the first gap. Counting it early keeps a long skip from looking cheap."""
    return np.where(arcs.covered == ALL_COVERED, 0, np.abs(arcs.end - _lowest_bit(~arcs.covered)))


def _lowest_bit(bits: Integers) -> Integers:
    return np.bitwise_count((bits & -bits) - 1).astype(np.int64)


def _rows(columns: Columnar, rows: Integers) -> Columnar:
    return type(columns)(*(column.take(rows) for column in columns))


def _joined(parts: list[Columnar]) -> Columnar:
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))
