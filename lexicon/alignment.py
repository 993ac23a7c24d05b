"""Word alignment in both directions."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import Any, Literal

from corpus.cleaning import MAX_TOKENS, name_lines
from corpus.links import Links, swap_links
from corpus.ngrams import Pair, Sentences
from corpus.progress import Note, Progress, Step, silent, track
from lexicon.agreement import agreed_links
from runtime.separate import SeparateProcess

Aligner = Literal["agreement", "eflomal", "hmm", "ibm4", "fast-align"]
Symmetrisation = Literal["intersection", "grow-diag-final-and", "union"]

DEFAULT_ALIGNER: Aligner = "agreement"
STEM_LENGTH = 5
_EM_ROUNDS = 5
_TASKS = "Aligning words, one way", "Aligning words, the other way"
_NEIGHBOURS = (-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)


def align(
    pairs: Sequence[Pair],
    *,
    model: Aligner = DEFAULT_ALIGNER,
    symmetrisation: Symmetrisation = "intersection",
    stem_length: int = STEM_LENGTH,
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
    # Cutting words short pools the inflected forms of a small corpus.
    first, second = ([[w[:stem_length] for w in pairs[n][side]] for n in usable] for side in (0, 1))
    if model == "agreement":
        there, back = agreed_links(first, second, progress)
    else:
        directions = zip((first, second), (second, first), _TASKS, strict=True)
        # On macOS sil-thot and PyTorch each bring an OpenMP library, and abort in one process.
        with closing(SeparateProcess()) as process:
            there, back = (
                process.call(partial(_thot_links, *each, model, seed), progress)
                for each in directions
            )
    for index, one, other in zip(usable, there, map(swap_links, back), strict=True):
        links[index] = sorted(_symmetrised(set(one), set(other), symmetrisation))
    return links


def _symmetrised(
    there: set[tuple[int, int]], back: set[tuple[int, int]], way: Symmetrisation
) -> set[tuple[int, int]]:
    if way == "union":
        return there | back
    links = there & back
    if way == "intersection":
        return links
    doubtful, waiting = there ^ back, sorted(links)
    rows, columns = {i for i, _ in links}, {j for _, j in links}

    def add(i: int, j: int) -> None:
        waiting.append((i, j))
        rows.add(i)
        columns.add(j)

    for row, column in waiting:  # it grows meanwhile
        for down, right in _NEIGHBOURS:
            i, j = row + down, column + right
            if (i, j) in doubtful and (i not in rows or j not in columns):
                add(i, j)
    for i, j in sorted(doubtful):
        if i not in rows and j not in columns:
            add(i, j)
    return set(waiting)


def _thot_links(
    sources: Sentences, targets: Sentences, task: str, model: Aligner, seed: int, progress: Progress
) -> list[Links]:
    progress(Step(task, 0))
    cascade = _cascade(model, seed, len(sources))
    last = cascade[-1]
    last.emit_training_alignments = True
    for source, target in zip(_numbered(sources), _numbered(targets), strict=True):
        last.add_sentence_pair(source, target)
    for part in cascade:
        part.start_training()
        for _ in track(range(getattr(part, "scheduled_iterations", _EM_ROUNDS)), task, progress):
            part.train()
        part.end_training()
    found = (last.get_training_alignment(n)[1].to_numpy().nonzero() for n in range(len(sources)))
    return [list(zip(rows.tolist(), columns.tolist(), strict=True)) for rows, columns in found]


def _numbered(sentences: Sentences) -> Sentences:
    """Numbers keep the user's words apart from those that thot reserves, such as NULL."""
    numbers: dict[str, str] = {}
    return [[numbers.setdefault(word, str(len(numbers))) for word in each] for each in sentences]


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
