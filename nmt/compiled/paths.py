"""Searching each piece of text, and reading translations out of the lattice."""

from corpus.ngrams import Integers
from nmt.compiled.rivals import drawn_rival
from nmt.compiled.search import orientation, search
from nmt.phrase_based.features import FIRST_TO_NEXT, FIRST_TO_PREVIOUS, PAST_ORIENTATIONS
from nmt.phrase_based.language_model import LanguageModels
from nmt.phrase_based.lattice import Draws, Lattice
from nmt.phrase_based.options import WeightedOptions
from nmt.records import NONE
from runtime.compiled import compiled, compiled_part


@compiled
def draw_paths(
    options: WeightedOptions,
    models: LanguageModels,
    pieces: Integers,
    lattice: Lattice,
    draws: Draws,
) -> None:
    """`pieces` has rows of sentence, start and end. A sentence's first path is its best."""
    for piece in range(len(pieces)):
        sentence, start, end = pieces[piece, 0], pieces[piece, 1], pieces[piece, 2]
        best = search(options, models, options.phrases[start:end], lattice)
        for path in range(len(draws.options)):
            number, later, place = best, NONE, end
            while number:
                place -= 1
                if path:
                    chance = draws.chances[path, place]
                    number = drawn_rival(lattice.arcs, number, draws.temperature, chance)
                draws.options[path, place] = lattice.arcs[number].option
                _add_features(options, lattice, number, later, draws.features[sentence, path])
                later, number = number, lattice.arcs[number].parent
            _add_features(options, lattice, number, later, draws.features[sentence, path])


@compiled_part
def _add_features(
    options: WeightedOptions, lattice: Lattice, number: int, later: int, totals: Integers
) -> None:
    """Those of an arc's phrase, and of the step from it to the `later` arc."""
    arc, columns = lattice.arcs[number], options.features.shape[1]
    if number:
        for column in range(columns):
            if not FIRST_TO_PREVIOUS <= column < PAST_ORIENTATIONS:
                totals[column] += options.features[arc.option, column]
        for model in range(len(options.fluency)):
            totals[columns + model] += lattice.fluency[number, model]
    if later != NONE:
        following = lattice.arcs[later]
        lie = orientation(arc, following.start, following.end)
        totals[-1] += abs(following.start - arc.end)
        totals[FIRST_TO_PREVIOUS + lie] += options.features[
            following.option, FIRST_TO_PREVIOUS + lie
        ]
        if number:
            totals[FIRST_TO_NEXT + lie] += options.features[arc.option, FIRST_TO_NEXT + lie]
