"""How much reordering each dev or test sentence needs, from automatic word links."""

from itertools import islice
from pathlib import Path

import numpy as np

from corpus.errors import InputError
from corpus.files import write_lines
from corpus.ngrams import Floats, Pair
from corpus.progress import Progress, Step, silent
from corpus.text import read_lines, read_parallel
from eval.order import kendall_tau, word_places
from eval.sample import Sample
from eval.texts import Text
from lexicon.order_links import order_links
from runtime.cache import Cache, Work, one_file, stage

ENOUGH_PAIRS = 10_000


def word_order_taus(sample: Sample, progress: Progress = silent) -> Floats:
    """Kendall's tau (-1 to 1) of each reference against its source; NaN without two links."""
    if sample.source is None:
        raise InputError("Grouping by reordering needs the source text.", option="--source")
    # The aligner's notes would number the lines of a corpus that the user never sees.
    cache = Cache(progress=lambda event: progress(event) if isinstance(event, Step) else None)
    taus_file = measure_word_order(cache, sample.source, sample.references[0], sample.more_pairs)
    return np.array([float(line) for line in read_lines(taus_file)])


@stage(one_file, version=4)
def measure_word_order(
    work: Work[Path], source: Text, reference: Text, more_pairs: tuple[Path, Path] | None
) -> None:
    pairs: list[Pair] = list(zip(reference.words, source.words, strict=True))
    more = read_parallel(*reversed(more_pairs)) if more_pairs else ()
    pairs += [(a.split(), b.split()) for a, b in islice(more, max(0, ENOUGH_PAIRS - len(pairs)))]
    links = order_links(pairs, progress=work.progress)
    taus = (
        kendall_tau(range(len(words)), word_places(own, len(words)))
        for words, own in zip(reference.words, links, strict=False)
    )
    write_lines(work.out, ("nan" if tau is None else str(tau) for tau in taus))
