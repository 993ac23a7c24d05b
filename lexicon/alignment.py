"""Word alignment in both directions, with the models of sil-thot."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import Any, Literal

from corpus.cleaning import MAX_TOKENS, name_lines
from corpus.links import Links
from corpus.ngrams import Pair
from corpus.progress import Note, Progress, Step, silent, track
from runtime.separate import SeparateProcess

Aligner = Literal["eflomal", "hmm", "ibm4", "fast-align"]
Symmetrisation = Literal["intersection", "grow-diag-final-and", "union"]
Stems = list[list[str]]

_STEM_LENGTH = 5
_EM_ROUNDS = 5
_THOT_METHODS = {"intersection": "intersect", "grow-diag-final-and": "grow_diag_final_and"}


def align(
    pairs: Sequence[Pair],
    *,
    model: Aligner = "eflomal",
    symmetrisation: Symmetrisation = "intersection",
    seed: int = 1,
    progress: Progress = silent,
) -> list[Links]:
    """Link the words of each pair of folded token lists, as (first side, second side).

    A pair with an empty or overlong side gets no links. The same input gives the same links.
    """
    usable = [n for n, pair in enumerate(pairs) if all(0 < len(s) <= MAX_TOKENS for s in pair)]
    if skipped := sorted(set(range(len(pairs))) - set(usable)):
        lines = name_lines([index + 1 for index in skipped])
        progress(Note(f"Not aligned, as a side is empty or over {MAX_TOKENS} tokens: {lines}."))
    links: list[Links] = [[] for _ in pairs]
    if not usable:
        return links
    sides = [_stems([pairs[index][side] for index in usable]) for side in (0, 1)]
    # On macOS sil-thot and PyTorch each bring an OpenMP library, and the two abort in one process.
    with closing(SeparateProcess()) as process:
        task = partial(_both_ways, sides, model, symmetrisation, seed)
        for index, found in zip(usable, process.call(task, progress), strict=True):
            links[index] = found
    return links


def _stems(sentences: Sequence[Sequence[str]]) -> Stems:
    """Number words by their first letters, which pools the inflected forms of a small corpus.

    Numbers also keep the user's words apart from those that thot reserves, such as NULL.
    """
    numbers: dict[str, str] = {}
    return [
        [numbers.setdefault(word[:_STEM_LENGTH], str(len(numbers))) for word in sentence]
        for sentence in sentences
    ]


def _both_ways(
    sides: list[Stems], model: Aligner, way: Symmetrisation, seed: int, progress: Progress
) -> list[Links]:
    first, second = sides
    models = partial(_cascade, model, seed, len(first))
    forward = _one_way(first, second, models(), "Aligning words, one way", progress)
    backward = _one_way(second, first, models(), "Aligning words, the other way", progress)
    return [_symmetrised(*both, way) for both in zip(forward, backward, strict=True)]


def _one_way(
    sources: Stems, targets: Stems, cascade: list[Any], task: str, progress: Progress
) -> list[Any]:
    progress(Step(task, 0))
    last = cascade[-1]
    last.emit_training_alignments = True
    for source, target in zip(sources, targets, strict=True):
        last.add_sentence_pair(source, target)
    for part in cascade:
        part.start_training()
        for _ in track(range(getattr(part, "scheduled_iterations", _EM_ROUNDS)), task, progress):
            part.train()
        part.end_training()
    return [last.get_training_alignment(index)[1] for index in range(len(sources))]


def _cascade(model: Aligner, seed: int, size: int) -> list[Any]:
    """The models to train in turn, each starting from the one before."""
    import thot.alignment as thot

    if model == "eflomal":
        sampler = thot.EflomalAlignmentModel()
        sampler.seed, sampler.deterministic = seed, True
        # A third of eflomal's own schedule, for nearly the same links.
        rounds = min(64, max(4, round(900 / size**0.5)))
        sampler.set_iterations(rounds, rounds // 2, rounds)
        return [sampler]
    if model == "fast-align":
        diagonal = thot.FastAlignModel()
        diagonal.variational_bayes = True
        return [diagonal]
    ibm1 = thot.Ibm1AlignmentModel()
    hmm = thot.HmmAlignmentModel(ibm1)
    if model == "hmm":
        return [ibm1, hmm]
    ibm3 = thot.Ibm3AlignmentModel(hmm)
    return [ibm1, hmm, ibm3, thot.Ibm4AlignmentModel(ibm3)]


def _symmetrised(there: Any, back: Any, symmetrisation: Symmetrisation) -> Links:
    back.transpose()
    getattr(there, _THOT_METHODS.get(symmetrisation, symmetrisation))(back)
    rows, columns = there.to_numpy().nonzero()
    return list(zip(rows.tolist(), columns.tolist(), strict=True))
