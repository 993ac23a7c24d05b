"""The stages that train a translation model, and translate with it."""

from dataclasses import dataclass
from pathlib import Path

from corpus.links import read_links, swap_links
from experiment.cache import Cache, Work, stage
from experiment.data import read_tokens, write_tokens
from experiment.lexicons import align
from lexicon.lexicon import Lexicon
from lexicon.linked import linked_entries
from nmt.settings import Settings
from nmt.stream import Source, mix


@dataclass(frozen=True)
class Bitext:
    """Two files of folded tokens, and how often an epoch holds each of their pairs."""

    source: Path
    target: Path
    weight: float = 1
    tag: str | None = None

    def pairs(self) -> "zip[tuple[list[str], list[str]]]":
        return zip(read_tokens(self.source), read_tokens(self.target), strict=True)

    def as_source(self) -> Source:
        return Source(lambda seed, epoch: self.pairs(), self.weight, self.tag)


@stage(version=4, resumable=True)
def train(
    work: Work,
    bitexts: list[Bitext],
    dev: Bitext,
    settings: Settings,
    seed: int,
    finish: Bitext | None = None,
) -> None:
    from nmt import training

    examples = mix(*(bitext.as_source() for bitext in bitexts))
    training.train(
        examples,
        list(dev.pairs()),
        work.out,
        settings,
        seed=seed,
        finish=mix(finish.as_source()) if finish else None,
        threads=work.cache.cores,
        progress=work.progress,
    )


@stage(version=3)
def translate(
    work: Work, model: Path, lexicon: Path | None, sources: dict[str, Path], settings: Settings
) -> None:
    """Writes one file for each name in `sources`."""
    from nmt.model import load_model

    loaded = load_model(model, device=settings.device, precision=settings.precision)
    lookup = Lexicon.load(lexicon).to_english if lexicon else None
    for name, source in sources.items():
        found = loaded.translate(
            list(read_tokens(source)),
            lookup=lookup,
            threads=work.cache.cores,
            progress=work.progress,
        )
        write_tokens(work.out / name, (translation.tokens for translation in found))


def plain_lexicon(cache: Cache, bitext: Bitext) -> Path:
    """A lexicon from word links alone, in either direction, to replace a model's unknown words."""
    links = align(cache, bitext.source, bitext.target, "eflomal", "intersection") / "links"
    return count_links(cache, bitext, links)


@stage(version=1)
def count_links(work: Work, bitext: Bitext, links: Path) -> None:
    turned = [(target, source) for source, target in bitext.pairs()]
    Lexicon(linked_entries(turned, list(map(swap_links, read_links(links))))).save(work.out)
