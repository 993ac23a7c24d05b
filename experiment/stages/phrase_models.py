"""The stage that trains a phrase-based model."""

from itertools import chain
from pathlib import Path

from corpus.links import read_links
from experiment.cache import Cache, Work, stage
from experiment.stages.lexicons import align
from experiment.stages.models import Bitext, plain_lexicon
from experiment.text.data import write_tokens
from lexicon.lexicon import Lexicon


def phrase_model(
    cache: Cache, real: Bitext, dev: Bitext, seed: int, synthetic: Bitext | None = None
) -> Path:
    pairs = Bitext.within(join_pairs(cache, [real, synthetic])) if synthetic else real
    links = align(cache, pairs.source, pairs.target, "eflomal", "grow-diag-final-and") / "links"
    return train_phrases(cache, pairs, links, dev, plain_lexicon(cache, real), seed)


@stage(version=1)
def join_pairs(work: Work, bitexts: list[Bitext]) -> None:
    for side, name in enumerate(("source", "target")):
        pairs = chain.from_iterable(bitext.pairs() for bitext in bitexts)
        write_tokens(work.out / name, (pair[side] for pair in pairs))


@stage(version=1)
def train_phrases(
    work: Work, pairs: Bitext, links: Path, dev: Bitext, lexicon: Path, seed: int
) -> None:
    from nmt.phrase_based.training import train

    train(
        list(pairs.pairs()),
        list(dev.pairs()),
        work.out,
        links=list(read_links(links)),
        lookup=Lexicon.load(lexicon).to_english,
        seed=seed,
        progress=work.progress,
    )
