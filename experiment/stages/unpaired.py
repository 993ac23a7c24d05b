"""The stages of `unsup`, which has text in both languages but no pairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from random import Random

from corpus.files import write_lines
from corpus.languages import LanguagePair
from corpus.text import read_lines
from corpus.tokenise import Tokenisers
from experiment.stages.embeddings import EmbeddingSettings, embedding_entries
from experiment.stages.lexicons import LexiconFolder
from experiment.stages.turning import turn_lexicon
from experiment.text.prepared import (
    Bitext,
    ParallelText,
    PreparedCorpus,
    SideText,
    read_tokens,
    write_tokens,
)
from lexicon.entries import read_entries
from lexicon.lexicon import Lexicon
from runtime.cache import Cache, Work, stage

DRAWS = 4
DROPPED = 0.1
REACH = 3
"""Noise moves a word by at most so many places."""
DEV_LINES = 300


@dataclass(frozen=True)
class NoisyPairs:
    """Real text as the target. Its source is a word-by-word translation, with noise in `train`."""

    train: Bitext
    dev: Bitext
    lexicon: LexiconFolder

    @classmethod
    def within(cls, folder: Path) -> "NoisyPairs":
        dev = Bitext(folder / "dev.source", folder / "dev.target")
        return cls(Bitext.within(folder), dev, LexiconFolder(folder / "lexicon"))


def noisy_pairs(
    cache: Cache,
    corpus: PreparedCorpus,
    tokenisers: Tokenisers,
    encoding: str,
    settings: EmbeddingSettings,
) -> tuple[NoisyPairs, NoisyPairs]:
    """Into the language, and into the bridge. The vectors are mapped with no known translation."""
    settings = settings.model_copy(update={"method": "dema-bwe"})
    entries = embedding_entries(cache, corpus, tokenisers, encoding, [], settings)
    lexicon = lexicon_of_entries(cache, entries, tokenisers.languages)
    return (
        add_noise(cache, corpus.language_text.folded, turn_lexicon(cache, lexicon)),
        add_noise(cache, corpus.monolingual.folded, lexicon),
    )


@stage(PreparedCorpus.within, version=1)
def take_pairs_apart(
    work: Work[PreparedCorpus], train: ParallelText, language: SideText, bridge: SideText
) -> None:
    """Each pair gives only one of its sides to the monolingual text, and none is left."""
    out = work.out
    for file in out.train.files:
        write_lines(file, ())
    sides = (out.language_text, train.language, language), (out.monolingual, train.bridge, bridge)
    for start, texts in enumerate(sides):
        for made, paired, own in zip(*(text.files for text in texts), strict=True):
            write_lines(made, chain(islice(read_lines(paired), start, None, 2), read_lines(own)))


@stage(LexiconFolder, version=1)
def lexicon_of_entries(work: Work[LexiconFolder], entries: Path, languages: LanguagePair) -> None:
    Lexicon(read_entries(entries), None, languages).save(work.out.path)


@stage(NoisyPairs.within, version=1)
def add_noise(work: Work[NoisyPairs], text: Path, lexicon: LexiconFolder) -> None:
    """`lexicon` is the one that the model will translate with, into the language of `text`."""
    known, lines, random = lexicon.load(), list(read_tokens(text)), Random(1)
    known.save(work.out.lexicon.path)
    guesses = [[known.look_up(word)[0].translation or word for word in line] for line in lines]
    held = min(DEV_LINES, len(lines) // 10)
    work.out.dev.write(zip(guesses[:held], lines[:held], strict=True))
    write_tokens(work.out.train.target, lines[held:])
    for draw in range(DRAWS):
        noisy = (_noisy(each, random.random) for each in guesses[held:])
        write_tokens(work.out.train.source / str(draw), noisy)


def _noisy(words: Sequence[str], chance: Callable[[], float]) -> list[str]:
    kept = [word for word in words if chance() >= DROPPED] or words
    places = sorted(range(len(kept)), key=lambda at: at + (REACH + 1) * chance())
    return [kept[at] for at in places]
