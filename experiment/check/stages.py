"""The stages of the check.

Nothing is tuned, and word links move with their words instead of being found again. So no chance
enters the training, and two versions of the rules differ only by what they do.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from corpus.files import write_lines
from corpus.links import Links, format_links, read_links
from corpus.progress import track
from corpus.text import read_lines
from corpus.token import is_marker
from corpus.tokenise import Tokeniser
from experiment.stages.trees import ReorderedText
from experiment.text.prepared import Bitext, ParallelText, read_tokens, write_tokens
from lexicon.linked import partners_of
from nmt.phrase_based.features import STARTING_WEIGHTS
from nmt.phrase_based.training import untuned_model
from runtime.cache import Work, one_file, stage

BEAM = 16
WEIGHTS = STARTING_WEIGHTS | {"words jumped": -20.0}
"""The order stays as the rules left it. A search that may jump makes up for their faults."""


@dataclass(frozen=True)
class ReorderedLines:
    text: Path
    moves: Path | None = None
    """Links from each word's old position to its new one. None if nothing moved."""

    @classmethod
    def within(cls, folder: Path) -> "ReorderedLines":
        return cls(folder / "text", folder / "moves")

    def carried(self, links: Iterator[Links]) -> Iterator[Links]:
        """Links from the words' old positions become links from their new ones."""
        if self.moves is None:
            return links
        return (
            [(new, j) for i, j in own for new in places.get(i, ())]
            for places, own in zip(map(partners_of, read_links(self.moves)), links, strict=True)
        )


@stage(lambda folder: ParallelText.within(folder, "pairs"), version=1)
def chosen_pairs(work: Work[ParallelText], pairs: ParallelText, numbers: list[int]) -> None:
    wanted = set(numbers)
    for made, whole in zip(work.out.files, pairs.files, strict=True):
        write_lines(made, (line for n, line in enumerate(read_lines(whole)) if n in wanted))


@stage(ReorderedLines.within, version=1)
def reorder_lines(work: Work[ReorderedLines], text: ReorderedText, reader: Tokeniser) -> None:
    assert work.out.moves
    lines, moves = [], []
    for sentence in track(text, "Reordering", work.progress):
        lines.append(reader.fold(token.word for token in sentence.tokens))  # with affixes apart
        places = enumerate(sentence.slots)
        moves.append(format_links([(old, new) for new, old in places if isinstance(old, int)]))
    write_tokens(work.out.text, lines)
    write_lines(work.out.moves, moves)


@stage(one_file, version=1)
def translate_dev(
    work: Work[Path], source: ReorderedLines, target: Path, links: Path, dev: Path
) -> None:
    """`links` are from the `source` in its old order."""
    pairs = list(Bitext(source.text, target).pairs())
    model = untuned_model(pairs, list(source.carried(read_links(links))))
    model = replace(model, weights=np.array(list(WEIGHTS.values())))
    found = model.translate(list(read_tokens(dev)), beam=BEAM, progress=work.progress)
    write_tokens(work.out, ([word for word in each if not is_marker(word)] for each in found))
