"""Pseudo-source in the bridge: the language's own text, translated back in several ways."""

from pathlib import Path

from corpus.ngrams import Sentences
from corpus.progress import track
from corpus.text import count_lines
from experiment.stages.augmentation import draws_for, write_side_by_side
from experiment.stages.lexicons import LexiconFolder
from experiment.stages.models import ModelFolder
from experiment.text.prepared import read_tokens
from lexicon.chunks import UNKNOWN
from nmt.engine import Search
from nmt.settings import Settings
from runtime.cache import Work, one_file, stage
from runtime.workers import batched

BEAM = 8
_SENTENCES_AT_ONCE = 10_000


@stage(one_file, version=1)
def draw_back(work: Work[Path], text: Path, lexicon: LexiconFolder, model: ModelFolder) -> None:
    """A folder with a file for each draw. `text` is in morphs, if the lexicon is."""
    known, drawing, count = lexicon.load(), model.load(Settings()), draws_for(count_lines(text))

    def lookup(word: str) -> str | None:
        is_copied = known.morphology or not word.isalpha()
        return known.to_bridge(word) or (None if is_copied else UNKNOWN)

    def drawn(sentences: Sentences) -> list[list[str]]:
        search = Search(beam=BEAM, lookup=lookup, threads=work.cache.cores)
        found = drawing.candidates(sentences, count, search)
        # They come best first, and each epoch should have its share of the best.
        return [
            [" ".join(own[(line + n) % len(own)].tokens) for n in range(count)]
            for line, own in enumerate(found)
        ]

    parts = map(drawn, batched(read_tokens(text), _SENTENCES_AT_ONCE))
    write_side_by_side(work.out, count, track(parts, "Translating back", work.progress))
