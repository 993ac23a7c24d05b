"""The stages from real pairs to a lexicon."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path

from pydantic import model_validator

from corpus.cleaning import LEAKED
from corpus.files import write_lines
from corpus.leaks import HeldOut
from corpus.links import Links, format_links, read_links, swap_links
from corpus.progress import Note, Progress, silent
from corpus.text import read_lines
from corpus.tokenise import Tokeniser
from experiment.cache import Cache, Work, stage
from experiment.settings import OneOrMore, Section
from experiment.stages.embeddings import EmbeddingSettings, embedding_entries
from experiment.stages.trees import read_shards
from experiment.text.data import Data, read_tokens, write_tokens
from experiment.text.preparation import HELD_OUT_FILE
from experiment.text.sources import Location, TableSettings, locate
from experiment.workspace.corrections import Corrections
from lexicon import alignment
from lexicon.dictionaries import edit_entries, fitted_to_corpus, read_dictionary
from lexicon.entries import SUFFIX, Entry, read_entries, write_entries
from lexicon.lexicon import ENTRIES_FILE, MORPHS_FILE, Lexicon
from lexicon.linked import linked_entries, marker_entries
from lexicon.morphology import Morphology
from lexicon.segmentation import learn_morphology, links_to_morphs
from reorder.engine.reorderer import Reorderer
from reorder.language.syntax import RuleSet


class Dictionary(TableSettings):
    file: Location

    @model_validator(mode="before")
    @classmethod
    def _just_a_file(cls, value: object) -> object:
        return {"file": value} if isinstance(value, str | Path) else value

    def entries(self, file: Path, language: str, progress: Progress = silent) -> list[Entry]:
        """`file` is where this dictionary turned out to be."""
        reading = self.model_dump(exclude={"file"}, exclude_none=True)
        return read_dictionary(file, language, **reading, progress=progress)


class LexiconSettings(Section):
    aligner: alignment.Model = "eflomal"
    morphs: bool | None = None
    """Cut words into morphs before aligning. By default, for languages known to be suffixing."""
    dictionaries: OneOrMore[Dictionary] = ()
    embeddings: EmbeddingSettings | None = None
    edits: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it
    """The user's own translations of words, phrases and markers such as `_va0`."""


@dataclass(frozen=True)
class Real:
    """The real pairs in the folder `text`, with the trees of their English."""

    data: Data
    text: Path
    trees: list[Path]
    corrections: Corrections


def links_for(cache: Cache, real: Real, settings: LexiconSettings) -> Path:
    """The folder of the `link` stage. It does not depend on the rules."""
    foreign = real.data.tokenisers[0]
    source, target, given = (real.text / f"real.{part}" for part in ("source", "target", "links"))
    with_morphs = foreign.language.suffixing if settings.morphs is None else settings.morphs
    morphs = cut_into_morphs(cache, source, target, foreign) if with_morphs else None
    aligned = None
    if morphs or not (given.exists() and all(read_lines(given))):
        units = morphs / "source" if morphs else source
        aligned = align(cache, units, target, settings.aligner, "intersection") / "links"
    own = given if given.exists() else None
    return link(cache, source, target, morphs, aligned, own, real.trees, real.corrections)


def lexicon_for(cache: Cache, real: Real, rules: RuleSet, settings: LexiconSettings) -> Path:
    """The lexicon's folder. Each layer is a stage, so that an edit rebuilds only the last step."""
    foreign, linked = real.data.tokenisers[0], links_for(cache, real, settings)
    layers, held_out = [linked / ENTRIES_FILE], real.text / HELD_OUT_FILE
    for dictionary in settings.dictionaries:
        path = locate(cache, dictionary.file)
        entries = import_dictionary(cache, path, path.name, dictionary, foreign) / ENTRIES_FILE
        layers.append(screen_dictionary(cache, entries, path.name, held_out) / ENTRIES_FILE)
    if settings.embeddings:
        layers.append(embedding_entries(cache, real.data, real.text, layers, settings.embeddings))
    trees = real.trees, real.corrections
    return build_lexicon(
        cache, linked, layers[1:], *trees, rules, settings.edits, foreign, held_out
    )


def linked_pairs(linked: Path) -> tuple[list[alignment.Pair], list[Links]]:
    """From the folder of the `link` stage, the (English, foreign) pairs and their links."""
    return _pairs(linked / "source", linked / "target"), list(read_links(linked / "links"))


@stage(version=1)
def cut_into_morphs(work: Work, source: Path, target: Path, foreign: Tokeniser) -> None:
    """Writes the morphology, and `source` in morphs."""
    morphology = learn_morphology(_pairs(source, target), foreign.language)
    morphology.save(work.out / MORPHS_FILE)
    write_tokens(work.out / "source", map(morphology.segment, read_tokens(source)))


@stage(version=2)
def align(
    work: Work,
    source: Path,
    target: Path,
    model: alignment.Model,
    symmetrisation: alignment.Symmetrisation,
) -> None:
    """Writes `links`, source-target."""
    found = alignment.align(
        _pairs(source, target), model=model, symmetrisation=symmetrisation, progress=work.progress
    )
    write_lines(work.out / "links", (format_links(swap_links(links)) for links in found))


@stage(version=3)
def link(
    work: Work,
    source: Path,
    target: Path,
    morphs: Path | None,
    aligned: Path | None,
    given: Path | None,
    trees: list[Path],
    corrections: Corrections,
) -> None:
    """Settle the links, where a person's overrule the aligner's, and count their entries."""
    morphology = Morphology.load(morphs / MORPHS_FILE) if morphs else None
    words, links = _pairs(source, target), []
    for (english, foreign), found, own in zip(
        words, _turned(aligned), _turned(given), strict=False
    ):
        chosen = corrections.links_for(english, foreign, own or found)
        if morphology and chosen is not found:
            sizes = [len(morphology.segment([word])) for word in foreign]
            chosen = links_to_morphs(chosen, found, sizes)
        links.append(chosen)
    pairs = _pairs(morphs / "source", target) if morphs else words
    relations = ([label for _, label in t.dependencies()] for t in read_shards(trees, corrections))
    Lexicon(linked_entries(pairs, links, relations=relations), morphology).save(work.out)
    write_tokens(work.out / "target", (english for english, _ in pairs))
    write_tokens(work.out / "source", (foreign for _, foreign in pairs))
    write_lines(work.out / "links", map(format_links, links))


@stage(version=2)
def import_dictionary(
    work: Work, file: Path, name: str, settings: Dictionary, foreign: Tokeniser
) -> None:
    """`name` is here for the key: entries carry it."""
    entries = settings.entries(file, foreign.language.code, work.progress)
    write_entries(work.out / ENTRIES_FILE, entries)


@stage(version=1)
def screen_dictionary(work: Work, entries: Path, name: str, held_out: Path) -> None:
    fit = _without_leaks(list(read_entries(entries)), held_out, name, work.progress)
    write_entries(work.out / ENTRIES_FILE, fit)


@stage(version=5)
def build_lexicon(
    work: Work,
    linked: Path,
    lower_layers: list[Path],
    trees: list[Path],
    corrections: Corrections,
    rules: RuleSet,
    edits: dict[str, str],
    foreign: Tokeniser,
    held_out: Path,
) -> None:
    pairs, links = linked_pairs(linked)
    counted = Lexicon.load(linked)
    morphology = counted.morphology
    reordered = (s.slots for s in map(Reorderer(rules).apply, read_shards(trees, corrections)))
    counts = Counter(unit for _, units in pairs for unit in units)
    lower = chain.from_iterable(map(read_entries, lower_layers))
    entries = [
        *_without_leaks(edit_entries(edits, foreign), held_out, "Your edits", work.progress),
        *marker_entries(pairs, links, reordered),
        *counted.entries,
        *fitted_to_corpus(lower, counts, morphology.stem_of if morphology else str),
    ]
    Lexicon(entries, morphology).save(work.out)


def _without_leaks(
    entries: list[Entry], held_out: Path, what: str, progress: Progress
) -> list[Entry]:
    """A word for a word stays even if it is a whole test line, as `Yes.` may be."""
    banned = HeldOut(read_lines(held_out) if entries else ())
    leaks = {
        entry
        for entry in entries
        if entry.english in banned or entry.translation.replace(f" {SUFFIX}", "") in banned
    }
    words = {e for e in leaks if " " not in e.english and e.translation.count(" ") < 3}
    for found, done in (leaks - words, "left out"), (words, "kept, as single words,"):
        if found:
            example = f"such as '{min(entry.english for entry in found)}'"
            progress(Note(f"{what}: {done} {len(found):,} where {LEAKED} ({example})."))
    return [entry for entry in entries if entry not in leaks or entry in words]


def _pairs(source: Path, target: Path) -> list[alignment.Pair]:
    return list(zip(read_tokens(target), read_tokens(source), strict=True))


def _turned(links: Path | None) -> Iterator[Links]:
    """A file's links as English-foreign. With no file, none for every pair."""
    return map(swap_links, read_links(links)) if links else repeat([])
