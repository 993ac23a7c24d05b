"""The stages that train a translation model with any engine, and translate with it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from shutil import copytree

from corpus.conventions import Conventions
from corpus.files import write_text
from corpus.links import Links, read_links
from corpus.progress import Step
from experiment.stages.alignment import align
from experiment.stages.lexicons import LexiconFolder, plain_lexicon
from experiment.text.prepared import Bitext, read_tokens, write_tokens
from lexicon.alignment import DEFAULT_ALIGNER
from lexicon.morphology import Morphology
from lexicon.verbatim.verbatim import VERBATIM_FILE
from nmt import criterion, training
from nmt.engine import Cuts, Model, Search
from nmt.engines import ENGINES
from nmt.model import load_model
from nmt.pretrained.hub import own_files
from nmt.reranking import BEAM, CHANNEL_FOLDER, Reranker
from nmt.settings import Settings
from nmt.stream import Examples, Source, mix
from nmt.tuning import cross_fitted
from runtime.cache import WITHOUT_MANIFEST, Cache, Work, one_file, stage

MODEL_FOLDER = "model"
SYNTHETIC_TAG = "<synthetic>"


@dataclass(frozen=True)
class ModelFolder:
    path: Path

    def load(self, settings: Settings) -> Model:
        return load_model(self.path, device=settings.device, precision=settings.precision)

    def copy_to(self, folder: Path) -> None:
        copytree(self.path, folder, ignore=WITHOUT_MANIFEST, dirs_exist_ok=True)


@dataclass(frozen=True)
class TrainedSystem:
    model: ModelFolder
    lexicon: LexiconFolder
    """Also translates the words that the model does not know."""
    examples: Path | None = None
    """A table that shows how the synthetic pairs were made."""
    dev: Path | None = None
    """Its translation of dev, if tuning has made one already."""
    verbatim: Path | None = None
    """What carries numbers and names through it."""
    is_preordered: bool = False
    """Its model reads the source in the rules' order."""
    summary: str = ""
    """A sentence for the user on what dev decided."""

    def copy_to(self, folder: Path) -> None:
        self.model.copy_to(folder / MODEL_FOLDER)
        copytree(self.lexicon.path, folder, ignore=WITHOUT_MANIFEST, dirs_exist_ok=True)
        if self.verbatim:
            (folder / VERBATIM_FILE).write_bytes(self.verbatim.read_bytes())
        if self.examples:
            (folder / "examples.tsv").write_bytes(self.examples.read_bytes())


@dataclass(frozen=True)
class Reranking:
    model: ModelFolder
    dev: Path

    @classmethod
    def within(cls, folder: Path) -> "Reranking":
        return cls(ModelFolder(folder / MODEL_FOLDER), folder / "dev")


@dataclass(frozen=True)
class HeldOutTranslations:
    dev: Path
    test: Path

    @classmethod
    def within(cls, folder: Path) -> "HeldOutTranslations":
        return cls(folder / "dev", folder / "test")


@dataclass(frozen=True)
class PretrainedStart:
    """What decides the training of a pretrained model, beside the pairs and the settings."""

    files: list[Path]
    """The model's, if it is in the user's folder. One from the hub is downloaded only once."""
    source: Path
    target: Path

    def conventions(self) -> tuple[Conventions, Conventions]:
        return Conventions.load(self.source), Conventions.load(self.target)


def trained(
    cache: Cache,
    engine: str,
    bitexts: list[Bitext],
    dev: Bitext,
    settings: Settings,
    seed: int,
    finish: Bitext | None = None,
    conventions: Callable[[], list[Path]] = list,
) -> ModelFolder:
    """The first of `bitexts` holds the real pairs. `conventions` makes those of both sides."""
    deciding = replace(ENGINES[engine].used(settings), beam=None)
    name = deciding.pretrained
    start = PretrainedStart(own_files(name), *conventions()) if name else None
    return train(cache, engine, bitexts, dev, deciding, seed, finish, start)


@stage(ModelFolder, version=10, resumable=True)
def train(
    work: Work[ModelFolder],
    engine: str,
    bitexts: list[Bitext],
    dev: Bitext,
    settings: Settings,
    seed: int,
    finish: Bitext | None,
    start: PretrainedStart | None = None,
) -> None:
    cache = work.cache

    def links() -> list[Links]:
        pairs = replace(first_epoch(cache, bitexts, seed), glosses=bitexts[0].glosses)
        return list(read_links(align(cache, pairs, DEFAULT_ALIGNER, "grow-diag-final-and")))

    training.train(
        examples_of(bitexts),
        list(dev.pairs()),
        work.out.path,
        settings,
        engine=engine,
        seed=seed,
        finish=examples_of([finish]) if finish else None,
        links=links,
        lookup=lambda: plain_lexicon(cache, bitexts[0]).load().to_bridge,
        conventions=start.conventions() if start else None,
        cuts=lambda: _cuts(bitexts[0].morphs) if bitexts[0].morphs else {},
        threads=cache.cores,
        progress=work.progress,
    )


def _cuts(morphs: Path) -> Cuts:
    known = Morphology.load(morphs)
    return {word: [*map(known.affixes.bare, own)] for word, own in known.cuts.items()}


def examples_of(bitexts: list[Bitext]) -> Examples:
    def source(bitext: Bitext) -> Source:
        return Source(lambda _seed, epoch: bitext.pairs(epoch), bitext.weight, bitext.tag)

    return mix(*map(source, bitexts))


@stage(Bitext.within, version=1)
def first_epoch(work: Work[Bitext], bitexts: list[Bitext], seed: int) -> None:
    work.out.write(examples_of(bitexts)(seed, 0))


@stage(Reranking.within, version=4)
def rerank(
    work: Work[Reranking],
    model: ModelFolder,
    lexicon: LexiconFolder,
    channel: ModelFolder,
    dev: Bitext,
    settings: Settings,
) -> None:
    """A copy of `model` that lets `channel` choose among its translations."""
    work.progress(Step("Tuning the reranker", 0, 1))
    folder = work.out.model.path
    model.copy_to(folder)
    channel.copy_to(folder / CHANNEL_FOLDER)
    reranker = Reranker(model.load(settings), channel.load(settings), beam=settings.beam or BEAM)
    search = Search(lookup=lexicon.load().to_bridge, threads=work.cache.cores)
    tuned, translations = reranker.tuned(list(dev.pairs()), search)
    tuned.save_weights(folder)
    write_tokens(work.out.dev, (each.tokens for each in translations))
    work.progress(Step("Tuning the reranker", 1, 1))


@stage(HeldOutTranslations.within, version=2)
def translate_held_out(
    work: Work[HeldOutTranslations],
    system: TrainedSystem,
    dev: Path,
    test: Path,
    settings: Settings,
) -> None:
    model, search = system.model.load(settings), _search(work.cache, system, settings)
    if system.dev:
        work.out.dev.write_bytes(system.dev.read_bytes())
    else:
        found = cross_fitted(model, list(read_tokens(dev)), search)
        write_tokens(work.out.dev, (each.tokens for each in found))
    _write_best(work.out.test, model, test, search)


@stage(one_file, version=1)
def score_on_dev(work: Work[Path], model: ModelFolder, dev: Bitext) -> None:
    sources, references = zip(*dev.pairs(), strict=True)
    search = Search(fast=True, threads=work.cache.cores)
    found = cross_fitted(model.load(Settings()), sources, search)
    counts = criterion.count([each.tokens for each in found], references)
    write_text(work.out, str(float(criterion.score(counts.sum(axis=0)))))


@stage(one_file, version=1)
def translate_in_bulk(
    work: Work[Path], system: TrainedSystem, text: Path, settings: Settings
) -> None:
    search = replace(_search(work.cache, system, settings), fast=True)
    _write_best(work.out, system.model.load(settings), text, search)


def _search(cache: Cache, system: TrainedSystem, settings: Settings) -> Search:
    lookup = system.lexicon.load().to_bridge
    return Search(beam=settings.beam, lookup=lookup, threads=cache.cores, progress=cache.progress)


def _write_best(out: Path, model: Model, text: Path, search: Search) -> None:
    found = model.candidates(list(read_tokens(text)), 1, search)
    write_tokens(out, (best.tokens for best, *_ in found))
