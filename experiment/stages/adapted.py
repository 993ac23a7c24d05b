"""The stage that trains the phrase-based side of `reorder-plus`."""

from itertools import islice
from pathlib import Path

from corpus.languages import Language
from corpus.links import Links, read_links, swap_links
from experiment.stages.alignment import align, align_units
from experiment.stages.lexicons import LexiconFolder
from experiment.stages.models import ModelFolder
from experiment.text.prepared import Bitext, read_tokens
from lexicon.alignment import DEFAULT_ALIGNER, STEM_LENGTH, Symmetrisation
from nmt.adapted.engine import train
from runtime.cache import Cache, Work, stage

MONOLINGUAL_LINES = 100_000
_STEM_LENGTHS = STEM_LENGTH, 3
_GROWN: Symmetrisation = "grow-diag-final-and"

InMorphs = tuple[Language | None, Language | None]
"""The source's language and the target's, each only if it is cut into morphs."""


@stage(ModelFolder, version=1)
def train_adapted(
    work: Work[ModelFolder],
    real: Bitext,
    in_morphs: InMorphs,
    lexicon: LexiconFolder,
    monolingual: Path,
    dev: Bitext,
    seed: int,
) -> None:
    train(
        list(real.pairs()),
        list(dev.pairs()),
        work.out.path,
        alignments=_alignments(work.cache, real, in_morphs),
        monolingual=islice(read_tokens(monolingual), MONOLINGUAL_LINES),
        lookup=lexicon.load().to_bridge,
        seed=seed,
        progress=work.progress,
    )


def _alignments(cache: Cache, real: Bitext, in_morphs: InMorphs) -> list[list[Links]]:
    """Each way of seeing the words errs differently, so phrases from all are better than one's."""

    def through_morphs(words: Bitext, language: Language) -> list[Links]:
        return list(align_units(cache, words, DEFAULT_ALIGNER, language, _GROWN).word_links(words))

    files = (align(cache, real, DEFAULT_ALIGNER, _GROWN, None, length) for length in _STEM_LENGTHS)
    found, (source, target) = [list(read_links(file)) for file in files], in_morphs
    if source:
        found.append(through_morphs(real, source))
    if target:
        found.append(list(map(swap_links, through_morphs(real.turned(), target))))
    return found
