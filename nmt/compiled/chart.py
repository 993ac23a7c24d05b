"""Parsing with a synchronous grammar: CKY, with cube pruning in each cell."""

from corpus.ngrams import Integers
from nmt.compiled.containers import drop_top, find, heapify, rise
from nmt.compiled.items import score_item
from nmt.compiled.rivals import recombine
from nmt.hierarchical.chart import LONGEST_SPAN, TRIES_PER_BEAM, Chart
from nmt.hierarchical.features import GLUE
from nmt.hierarchical.rules import GAP, Patterns, WeightedRules
from nmt.phrase_based.extraction import LONGEST_PHRASE
from nmt.phrase_based.language_model import LanguageModels
from nmt.phrase_based.trie import ROOT, WORD_BITS
from nmt.records import FREE, NONE, Record
from runtime.compiled import compiled_part

_ROW = LONGEST_SPAN + 1


@compiled_part
def parse(
    patterns: Patterns, rules: WeightedRules, models: LanguageModels, piece: Integers, chart: Chart
) -> int:
    """Fill the chart for a piece of the text. Returns the best complete item."""
    offset, words = piece[1], piece[2] - piece[1]
    chart.items[0].state, chart.sizes[0] = models.starts[0], 1  # the empty beginning
    # From the right, so that all that a span holds is done. Start -1 glues the beginning.
    for start in range(words - 1, -2, -1):
        root = chart.matches[0]
        root.node, root.cells[0], root.cells[1], chart.match_ends[1] = ROOT, NONE, NONE, 1
        last = words if start < 0 else min(words, start + LONGEST_SPAN)
        for end in range(max(start, 0) + 1, last + 1):
            if start < 0:
                cell, corners = end * _ROW, _glue(rules, chart, end)
            else:
                cell, corners = (
                    end * _ROW + end - start,
                    _match(patterns, chart, offset, start, end),
                )
            _fill(rules, models, chart, cell, corners, cell == words * _ROW)
    return chart.cells[words * _ROW, 0]  # type: ignore[no-any-return]


@compiled_part
def _match(patterns: Patterns, chart: Chart, offset: int, start: int, end: int) -> int:
    """Lengthen the matches from `start` to `end`. Returns how many corners the whole ones give."""
    length = end - start
    count, corners = chart.match_ends[length], length - length
    if length <= LONGEST_PHRASE:
        rule = patterns.phrases[offset + start, length - 1]
        corners += _corner(chart.corners[0], rule, chart.matches[0].cells)
    for shorter in range(length):
        gap = end * _ROW + length - shorter
        for number in range(chart.match_ends[shorter], chart.match_ends[shorter + 1]):
            match = chart.matches[number]
            for is_gap in range(min(1, length - 1 - shorter), 2):  # a word adds only one
                symbol = GAP if is_gap else patterns.words[offset + end - 1]
                slot = find(patterns.keys, match.node << WORD_BITS | symbol)
                if patterns.keys[slot] != FREE:
                    chart.matches[count] = match
                    longer, count = chart.matches[count], count + 1
                    longer.node = slot + 1
                    if is_gap:
                        longer.cells[0 if match.cells[0] == NONE else 1] = gap
                    rule = patterns.first_rules[longer.node]
                    corners += _corner(chart.corners[corners], rule, longer.cells)
    chart.match_ends[length + 1] = count
    return corners


@compiled_part
def _glue(rules: WeightedRules, chart: Chart, end: int) -> int:
    """A beginning is a shorter one and one more span. Returns how many corners that gives."""
    cells, corners = chart.matches[0].cells, end - end
    for length in range(1, min(end, LONGEST_SPAN) + 1):
        cells[0], cells[1] = (end - length) * _ROW, end * _ROW + length
        corners += _corner(chart.corners[corners], len(rules.scores) + GLUE, cells)
    return corners


@compiled_part
def _corner(corner: Record, rule: int, cells: Integers) -> bool:
    """Make it that of the best target and the best items. Returns whether there is a rule."""
    corner.rule = rule
    for gap in range(2):
        corner.cells[gap], corner.ranks[gap] = cells[gap], 0
    return rule != NONE


@compiled_part
def _fill(
    rules: WeightedRules, models: LanguageModels, chart: Chart, cell: int, size: int, is_last: bool
) -> None:
    """The language model is the costly part, so it sees only the most promising corners."""
    heap, used, tries = chart.heap, size, TRIES_PER_BEAM * chart.cells.shape[1]
    for number in range(size):
        heap[number].worth = _promise(rules, chart, chart.corners[number])
        heap[number].item = number
    heapify(heap, size)
    for number in range(cell * tries, (cell + 1) * tries):
        if not size:
            break
        corner, item = chart.corners[heap[0].item], chart.items[number]
        size, item.rule, item.odds = drop_top(heap, size), corner.rule, 0
        for gap in range(2):
            own = corner.cells[gap]
            item.parts[gap] = NONE if own == NONE else chart.cells[own, corner.ranks[gap]]
        key = score_item(rules, models, chart.items, item, is_last)
        recombine(chart.items, chart.keys, chart.heads, number, key)
        # A step along an axis is taken only while no later axis has moved, so none comes twice.
        for axis in range(1, -2, -1):
            chart.corners[used] = corner
            if _step(rules, chart, chart.corners[used], axis):
                rise(heap, size, _promise(rules, chart, chart.corners[used]), used)
                size, used = size + 1, used + 1
            if corner.ranks[axis]:
                break
    _keep_best_items(chart, cell)


@compiled_part
def _step(rules: WeightedRules, chart: Chart, corner: Record, axis: int) -> bool:
    """To the next item of a gap or, on axis -1, the next target. Returns whether there is one."""
    if axis < 0:
        corner.rule += 1
        return not rules.scores[corner.rule - 1].is_last
    corner.ranks[axis] += 1
    return corner.cells[axis] != NONE and corner.ranks[axis] < chart.sizes[corner.cells[axis]]  # type: ignore[no-any-return]


@compiled_part
def _promise(rules: WeightedRules, chart: Chart, corner: Record) -> float:
    worth: float = rules.scores[corner.rule].estimate
    for gap in range(2):
        if corner.cells[gap] != NONE:
            worth += chart.items[chart.cells[corner.cells[gap], corner.ranks[gap]]].score
    return worth


@compiled_part
def _keep_best_items(chart: Chart, cell: int) -> None:
    heap, count = chart.heap, cell - cell
    for slot in range(len(chart.keys)):
        if chart.keys[slot] != FREE:
            chart.keys[slot], head = FREE, chart.heads[slot]
            heap[count].worth, heap[count].item = chart.items[head].score, head
            count += 1
    heapify(heap, count)
    chart.sizes[cell] = min(count, chart.cells.shape[1])
    for rank in range(chart.sizes[cell]):
        chart.cells[cell, rank] = heap[0].item
        count = drop_top(heap, count)
