"""The stages that train a translation model, and translate with it."""

from dataclasses import dataclass
from pathlib import Path

from experiment.cache import Work, stage
from experiment.data import read_tokens, write_tokens
from lexicon.lexicon import Lexicon
from nmt.settings import Settings
from nmt.stream import Source, mix


@dataclass(frozen=True)
class Bitext:
    """Two files of folded tokens, and how often an epoch holds each of their pairs."""

    source: Path
    target: Path
    weight: float = 1

    def pairs(self) -> "zip[tuple[list[str], list[str]]]":
        return zip(read_tokens(self.source), read_tokens(self.target), strict=True)

    def as_source(self) -> Source:
        return Source(lambda seed, epoch: self.pairs(), self.weight)


@stage(version=1, resumable=True)
def train(work: Work, bitexts: list[Bitext], dev: Bitext, settings: Settings, seed: int) -> None:
    from nmt import training

    examples = mix(*(bitext.as_source() for bitext in bitexts))
    training.train(
        examples,
        list(dev.pairs()),
        work.out,
        settings,
        seed=seed,
        threads=work.cache.cores,
        progress=work.progress,
    )


@stage(version=1)
def translate(
    work: Work, model: Path, lexicon: Path | None, sources: dict[str, Path], settings: Settings
) -> None:
    """Writes one file for each name in `sources`."""
    from nmt.model import load_model

    loaded = load_model(model, device=settings.device)
    lookup = Lexicon.load(lexicon).to_english if lexicon else None
    for name, source in sources.items():
        found = loaded.translate(list(read_tokens(source)), lookup=lookup, progress=work.progress)
        write_tokens(work.out / name, (translation.tokens for translation in found))
