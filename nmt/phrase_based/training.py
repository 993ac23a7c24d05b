"""Training a phrase-based model: language model, phrase table, then weights."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from corpus.errors import InputError
from corpus.links import Links
from corpus.ngrams import Pair, Sentences, encode
from corpus.progress import Progress, Step, silent
from nmt.engine import Lookup
from nmt.phrase_based.decoder import Decoder
from nmt.phrase_based.extraction import LinkedSide, linked_sides
from nmt.phrase_based.features import STARTING_WEIGHTS
from nmt.phrase_based.language_model import learn_language_model
from nmt.phrase_based.statistics import Statistics, numbered
from nmt.phrase_based.storage import store
from nmt.phrase_based.table import learn_table
from nmt.phrase_based.tuning import D, tune, usable_pairs


def train(
    pairs: Sequence[Pair],
    dev: Sequence[Pair],
    folder: Path,
    *,
    links: Sequence[Links],
    monolingual: Iterable[Sequence[str]] = (),
    lookup: Lookup | None = None,
    seed: int = 1,
    progress: Progress = silent,
) -> None:
    """Leave a tuned model in `folder`.

    `links` are each pair's, as (source, target); grow-diag-final-and suits best. `monolingual` is
    more text in the target language. `lookup` is the one that the model will translate with.
    """
    count = partial(untuned_model, pairs, links, monolingual)
    store(tuned_model(count, dev, lookup, seed, progress), folder)


def tuned_model(
    count: Callable[[], D],
    dev: Sequence[Pair],
    lookup: Lookup | None,
    seed: int,
    progress: Progress,
) -> D:
    usable = usable_pairs(dev, seed)
    progress(Step("Counting phrases", 0, 1))
    model = count()
    progress(Step("Counting phrases", 1, 1))
    return tune(model, usable, lookup=lookup, seed=seed, progress=progress)


def untuned_model(
    pairs: Sequence[Pair], links: Sequence[Links], monolingual: Iterable[Sequence[str]] = ()
) -> Decoder:
    statistics, _ = counted(pairs, links, monolingual)
    return Decoder(statistics, np.array(list(STARTING_WEIGHTS.values())))


def counted(
    pairs: Sequence[Pair], links: Sequence[Links], monolingual: Iterable[Sequence[str]] = ()
) -> tuple[Statistics, tuple[LinkedSide, LinkedSide]]:
    """Also gives the pairs, in the numbers that the statistics have for their words."""
    check_links(pairs, links)
    sources, targets = zip(*pairs, strict=True)
    text = distinct_lines(chain(targets, monolingual))
    source_words, target_words = (sorted(set(chain(*side))) for side in (sources, text))
    source_numbers, target_numbers = numbered(source_words), numbered(target_words)
    language_model = learn_language_model(encode(text, target_numbers).words)
    sides = linked_sides(encode(sources, source_numbers), encode(targets, target_numbers), links)
    return Statistics(source_words, target_words, learn_table(*sides), language_model), sides


def distinct_lines(text: Iterable[Sequence[str]]) -> Sentences:
    """Kneser-Ney's discounts rest on what was seen once, so a repeated line counts only once."""
    return list(dict.fromkeys(tuple(line) for line in text if line))


def check_links(pairs: Sequence[Pair], links: Sequence[Links]) -> None:
    if len(links) != len(pairs):
        raise InputError(f"There are {len(pairs):,} pairs but links for {len(links):,}. Realign.")
    if not any(links):
        raise InputError("No words are linked, so there are no phrases to learn. Give more pairs.")
    for number, ((source, target), own) in enumerate(zip(pairs, links, strict=True), 1):
        if not all(0 <= i < len(source) and 0 <= j < len(target) for i, j in own):
            raise InputError(
                f"A link of pair {number:,} points past its words. Give links as (source, target)."
            )
