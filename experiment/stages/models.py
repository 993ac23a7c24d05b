"""The stages that train a translation model, and translate with it."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from shutil import copytree

from corpus.links import read_links, swap_links
from corpus.progress import Step
from experiment.cache import WITHOUT_MANIFEST, Cache, Work, stage
from experiment.stages.lexicons import align
from experiment.text.data import read_tokens, write_tokens
from lexicon.lexicon import Lexicon
from lexicon.linked import linked_entries
from nmt.settings import Settings
from nmt.stream import Source, mix

SYNTHETIC_TAG = "<synthetic>"
MAX_PAIRS_ALIGNED = 30_000  # aligning a large corpus takes more time and memory than training


@dataclass(frozen=True)
class Bitext:
    """Two files of folded tokens, and how often an epoch holds each of their pairs.

    A side may be a folder of several draws of its text, which the epochs take in turn.
    """

    source: Path
    target: Path
    weight: float = 1
    tag: str | None = None

    @classmethod
    def within(cls, folder: Path) -> "Bitext":
        return cls(folder / "source", folder / "target")

    def pairs(self, epoch: int = 0) -> "zip[tuple[list[str], list[str]]]":
        draws = [
            sorted(side.iterdir()) if side.is_dir() else [side]
            for side in (self.source, self.target)
        ]
        source, target = (read_tokens(files[epoch % len(files)]) for files in draws)
        return zip(source, target, strict=True)

    def turned(self) -> "Bitext":
        return replace(self, source=self.target, target=self.source)

    def as_source(self) -> Source:
        return Source(lambda seed, epoch: self.pairs(epoch), self.weight, self.tag)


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


@stage(version=2)
def rerank(
    work: Work, model: Path, channel: Path, lexicon: Path, dev: Bitext, settings: Settings
) -> None:
    """A copy of `model` that lets `channel` choose among its translations."""
    from nmt.model import load_model
    from nmt.reranking import BEAM, Reranker, save_channel

    work.progress(Step("Tuning the reranker", 0, 1))
    load = partial(load_model, device=settings.device, precision=settings.precision)
    reranker = Reranker(load(model), load(channel), beam=settings.beam or BEAM).tuned(
        list(dev.pairs()), lookup=Lexicon.load(lexicon).to_english, threads=work.cache.cores
    )
    copytree(model, work.out, ignore=WITHOUT_MANIFEST, dirs_exist_ok=True)
    save_channel(reranker, work.out)
    work.progress(Step("Tuning the reranker", 1, 1))


@stage(version=4)
def translate(
    work: Work,
    model: Path,
    lexicon: Path,
    sources: dict[str, Path],
    settings: Settings,
    fast: bool = False,
) -> None:
    """Writes one file for each name in `sources`."""
    from experiment.translating.engine import load_engine

    engine = load_engine(model, lexicon, device=settings.device, precision=settings.precision)
    for name, source in sources.items():
        found = engine.translate(
            list(read_tokens(source)),
            beam=engine.fast_beam if fast else None,
            threads=work.cache.cores,
            progress=work.progress,
        )
        write_tokens(work.out / name, (translation.tokens for translation in found))


def plain_lexicon(cache: Cache, bitext: Bitext) -> Path:
    """A lexicon from word links alone, in either direction, to replace a model's unknown words."""
    sample = Bitext.within(first_pairs(cache, bitext, MAX_PAIRS_ALIGNED))
    links = align(cache, sample.source, sample.target, "eflomal", "intersection") / "links"
    return count_links(cache, sample, links)


@stage(version=1)
def first_pairs(work: Work, bitext: Bitext, count: int) -> None:
    for name, path in (("source", bitext.source), ("target", bitext.target)):
        write_tokens(work.out / name, islice(read_tokens(path), count))


@stage(version=1)
def count_links(work: Work, bitext: Bitext, links: Path) -> None:
    turned = [(target, source) for source, target in bitext.pairs()]
    Lexicon(linked_entries(turned, list(map(swap_links, read_links(links))))).save(work.out)
