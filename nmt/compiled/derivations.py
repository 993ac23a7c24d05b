"""Parsing each piece of text, and reading translations out of the chart."""

from corpus.ngrams import Integers
from nmt.compiled.chart import parse
from nmt.compiled.rivals import drawn_rival
from nmt.hierarchical.chart import Chart, Derivations
from nmt.hierarchical.extraction import FIRST_GAP
from nmt.hierarchical.rules import Patterns, WeightedRules
from nmt.phrase_based.language_model import PADDING, LanguageModels
from runtime.compiled import compiled


@compiled
def draw_derivations(
    patterns: Patterns,
    rules: WeightedRules,
    models: LanguageModels,
    pieces: Integers,
    chart: Chart,
    found: Derivations,
) -> None:
    """`pieces` has rows of sentence, start and end. A sentence's first path is its best."""
    pending = chart.pending  # words, and items as the negatives of their numbers
    for piece in range(len(pieces)):
        sentence, best = pieces[piece, 0], parse(patterns, rules, models, pieces[piece], chart)
        for path in range(len(found.chances)):
            pending[0], size, draw = -best, 1, 2 * pieces[piece, 1]
            totals = found.features[sentence, path]
            while size:
                size -= 1
                number = -pending[size]
                if number < 0:
                    found.words[found.ends[sentence, path]] = -number
                    found.ends[sentence, path] += 1
                if number <= 0:  # item 0 is the empty beginning
                    continue
                if path:
                    chance, draw = found.chances[path, draw], draw + 1
                    number = drawn_rival(chart.items, number, found.temperature, chance)
                item = chart.items[number]
                for column in range(len(totals) - 1):
                    totals[column] += rules.features[item.rule, column]
                totals[-1] += item.fluency
                for place in range(rules.target.shape[1] - 1, -1, -1):
                    word = rules.target[item.rule, place]
                    pending[size] = -item.parts[FIRST_GAP - word] if word < PADDING else word
                    size += word != PADDING
