"""The stages from real pairs to a lexicon."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from pydantic import model_validator

from corpus.cleaning import LEAKED
from corpus.languages import Language, LanguagePair
from corpus.leaks import LeakFilter
from corpus.links import Links
from corpus.ngrams import Pair
from corpus.progress import Note, Progress, silent
from corpus.suffixes import citation_endings
from corpus.text import read_lines
from corpus.tokenise import Tokenisers
from experiment.stages.alignment import AlignedPairs, align_units
from experiment.stages.embeddings import EmbeddingSettings, embedding_entries
from experiment.stages.trees import ReorderedText, Treebank
from experiment.text.prepared import Bitext, PreparedCorpus
from experiment.text.sources import Location, TableSettings, locate
from lexicon import alignment
from lexicon.affixes import Affixes, affixes_of
from lexicon.dictionaries import edit_entries, fitted_to_corpus, read_dictionary
from lexicon.entries import UNSTATED, Entry, Origin, read_entries, write_entries
from lexicon.glossed import gloss_entries
from lexicon.joined import affix_entries
from lexicon.lexicon import MORPHS_FILE, Lexicon
from lexicon.linked import linked_entries, marker_entries
from runtime.cache import Cache, Work, one_file, stage
from runtime.sections import OneOrMore, Section

MAX_PAIRS_ALIGNED = 30_000  # aligning a large corpus takes more time and memory than training


class Dictionary(TableSettings):
    file: Location

    @model_validator(mode="before")
    @classmethod
    def _just_a_file(cls, value: object) -> object:
        return {"file": value} if isinstance(value, str | Path) else value

    def entries(
        self, file: Path, languages: LanguagePair, progress: Progress = silent
    ) -> list[Entry]:
        """`file` is where this dictionary turned out to be."""
        reading = self.model_dump(exclude={"file"}, exclude_none=True)
        return read_dictionary(file, languages, **reading, progress=progress)


class LexiconSettings(Section):
    aligner: alignment.Aligner = alignment.DEFAULT_ALIGNER
    morphs: bool | None = None
    """Cut words into morphs before aligning. By default, if the language is `suffixing`."""
    glosses: bool = True
    """Use the analyses of interlinear text, which also make `morphs` the default."""
    dictionaries: OneOrMore[Dictionary] = ()
    embeddings: EmbeddingSettings | None = None
    edits: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it
    """The user's own translations of words, phrases and markers such as `_va0`."""

    def cuts_morphs(self, language: Language, *, is_glossed: bool = False) -> bool:
        return language.suffixing or is_glossed if self.morphs is None else self.morphs


_loaded = lru_cache(maxsize=1)(Lexicon.load)
"""A stage's path says what it holds, and a run reads one lexicon many times."""


@dataclass(frozen=True)
class LexiconFolder:
    path: Path

    def load(self) -> Lexicon:
        return _loaded(self.path)

    @property
    def morphs(self) -> Path | None:
        return file if (file := self.path / MORPHS_FILE).exists() else None


def lexicon_for(
    cache: Cache,
    corpus: PreparedCorpus,
    aligned: AlignedPairs,
    real: ReorderedText,
    settings: LexiconSettings,
    tokenisers: Tokenisers,
    encoding: str,
) -> LexiconFolder:
    """Each layer is a stage, so that an edit rebuilds only the last step."""
    affixes = affixes_of(tokenisers.languages.language)
    layers = [count_links(cache, aligned, real.trees)]
    if aligned.bitext.glosses:
        layers.append(count_glosses(cache, aligned))
    for dictionary in settings.dictionaries:
        path = locate(cache, dictionary.file)
        entries = import_dictionary(cache, path, path.name, dictionary, tokenisers.languages)
        layers.append(screen_dictionary(cache, entries, path.name, corpus.held_out, affixes))
    if embeddings := settings.embeddings:
        layers.append(embedding_entries(cache, corpus, tokenisers, encoding, layers, embeddings))
    return build_lexicon(cache, aligned, layers, real, settings.edits, tokenisers, corpus.held_out)


def plain_lexicon(
    cache: Cache, bitext: Bitext, languages: LanguagePair = UNSTATED
) -> LexiconFolder:
    """A lexicon from the pairs alone, in either direction, to replace a model's unknown words."""
    sample = replace(first_pairs(cache, bitext, MAX_PAIRS_ALIGNED), glosses=bitext.glosses)
    in_morphs = bitext.glosses.language if bitext.glosses else None
    return lexicon_of_links(
        cache, align_units(cache, sample, alignment.DEFAULT_ALIGNER, in_morphs), languages
    )


@stage(Bitext.within, version=2)
def first_pairs(work: Work[Bitext], bitext: Bitext, count: int) -> None:
    work.out.write(islice(bitext.pairs(), count))


@stage(LexiconFolder, version=4)
def lexicon_of_links(
    work: Work[LexiconFolder], aligned: AlignedPairs, languages: LanguagePair
) -> None:
    pairs, links = aligned.read()
    entries = linked_entries(pairs, links, affixes=aligned.affixes())
    entries += gloss_entries(pairs, aligned.meanings())
    Lexicon(entries, aligned.morphology(), languages).save(work.out.path)


@stage(one_file, version=3)
def count_links(work: Work[Path], aligned: AlignedPairs, trees: Treebank) -> None:
    relations = ([label for _, label in tree.dependencies()] for tree in trees)
    entries = linked_entries(*aligned.read(), relations=relations, affixes=aligned.affixes())
    write_entries(work.out, entries)


@stage(one_file, version=1)
def count_glosses(work: Work[Path], aligned: AlignedPairs) -> None:
    meanings = aligned.meanings()
    entries = gloss_entries(aligned.read()[0], meanings)
    if not entries and any(sense for own in meanings.values() for sense in own):
        cause = "The glosses are not in the language of the translations"
        work.progress(Note(f"{cause}, so they help to link words but give no entries."))
    write_entries(work.out, entries)


@stage(one_file, version=5)
def import_dictionary(
    work: Work[Path], file: Path, name: str, settings: Dictionary, languages: LanguagePair
) -> None:
    """`name` is here for the key: entries carry it."""
    write_entries(work.out, settings.entries(file, languages, work.progress))


@stage(one_file, version=2)
def screen_dictionary(
    work: Work[Path], entries: Path, name: str, held_out: Path, affixes: Affixes
) -> None:
    fit = _without_leaks(list(read_entries(entries)), held_out, affixes, name, work.progress)
    write_entries(work.out, fit)


@stage(LexiconFolder, version=11)
def build_lexicon(
    work: Work[LexiconFolder],
    aligned: AlignedPairs,
    layers: list[Path],
    real: ReorderedText,
    edits: dict[str, str],
    tokenisers: Tokenisers,
    held_out: Path,
) -> None:
    """The first of the `layers` is that of the links, and the next that of any glosses."""
    (pairs, links), morphology = aligned.read(), aligned.morphology()
    counts = Counter(unit for _, units in pairs for unit in units)
    counted = 1 + bool(aligned.bitext.glosses)
    own, lower = ([*chain(*map(read_entries, n))] for n in (layers[:counted], layers[counted:]))
    if morphology and not morphology.language.citation_endings:
        cited = (entry.translation for entry in lower if entry.origin is Origin.DICTIONARY)
        endings = citation_endings(cited, morphology.cuts)
        morphology.language = morphology.language.changed({"citation_endings": endings})
    typed, affixes = edit_entries(edits, tokenisers), affixes_of(tokenisers.languages.language)
    entries = [
        *_without_leaks(typed, held_out, affixes, "Your edits", work.progress),
        *_for_markers(pairs, links, real, aligned.affixes()),
        *own,
        *fitted_to_corpus(lower, counts, morphology.stem_of if morphology else str),
    ]
    Lexicon(entries, morphology, tokenisers.languages).save(work.out.path)


def _for_markers(
    pairs: list[Pair], links: list[Links], real: ReorderedText, affixes: Affixes
) -> list[Entry]:
    if not real.rules.joins_words:
        return marker_entries(pairs, links, (sentence.slots for sentence in real), affixes)
    said = [(sentence.slots, sentence.tokens) for sentence in real]
    free = ([slot for slot, t in zip(*each, strict=True) if not t.is_affix] for each in said)
    return marker_entries(pairs, links, free, affixes) + affix_entries(pairs, links, said, affixes)


def _without_leaks(
    entries: list[Entry], held_out: Path, affixes: Affixes, what: str, progress: Progress
) -> list[Entry]:
    """A word for a word stays even if it is a whole test line, as `Yes.` may be."""
    banned = LeakFilter(read_lines(held_out) if entries else ())
    leaks = {e for e in entries if e.bridge in banned or affixes.joined(e.translation) in banned}
    words = {e for e in leaks if " " not in e.bridge and e.translation.count(" ") < 3}
    for found, done in (leaks - words, "left out"), (words, "kept, as single words,"):
        if found:
            example = f"such as '{min(entry.bridge for entry in found)}'"
            progress(Note(f"{what}: {done} {len(found):,} where {LEAKED} ({example})."))
    return [entry for entry in entries if entry not in leaks or entry in words]
