"""The stages of the lexicon's embedding layer."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from pydantic import Field

from corpus.cleaning import LEAKED, SameLines, left_out
from corpus.languages import LanguagePair
from corpus.leaks import LeakFilter
from corpus.text import read_lines
from corpus.tokenise import Tokeniser, Tokenisers
from experiment.text.prepared import PreparedCorpus, read_tokens
from experiment.text.sources import Location, locate, read_text
from lexicon.affixes import affixes_of
from lexicon.embeddings.dictionary import DEFAULT_METHOD, Method, induce_dictionary
from lexicon.embeddings.vectors import DIMENSIONS, read_vectors, write_vectors
from lexicon.entries import read_entries, write_entries
from runtime.cache import Cache, Work, one_file, stage
from runtime.sections import OneOrMore, Section


class EmbeddingSettings(Section):
    """A language with no file of vectors gets them trained, on the corpus and any further text."""

    method: Method = DEFAULT_METHOD
    dimensions: int = Field(default=DIMENSIONS, ge=2, le=1_000)
    """Of the vectors that are trained."""
    source_vectors: Location | None = None
    target_vectors: Location | None = None
    source_text: OneOrMore[Location] = ()
    target_text: OneOrMore[Location] = ()

    def turned(self) -> "EmbeddingSettings":
        vectors = {"source_vectors": self.target_vectors, "target_vectors": self.source_vectors}
        texts = {"source_text": self.target_text, "target_text": self.source_text}
        return self.model_copy(update=vectors | texts)


def embedding_entries(
    cache: Cache,
    corpus: PreparedCorpus,
    tokenisers: Tokenisers,
    encoding: str,
    known: list[Path],
    settings: EmbeddingSettings,
) -> Path:
    """The file of entries. `known` holds those of the better layers, which the mapping learns."""
    train, vectors = corpus.train, []
    sides = [
        (settings.source_vectors, [corpus.language_text, train.language], settings.source_text),
        (settings.target_vectors, [corpus.monolingual, train.bridge], settings.target_text),
    ]
    for (file, own, further), tokeniser in zip(sides, tokenisers, strict=True):
        if file:
            vectors.append(locate(cache, file))
        else:
            texts = [text.folded for text in own], [locate(cache, each) for each in further]
            size, held_out = settings.dimensions, corpus.held_out
            vectors.append(train_embeddings(cache, *texts, tokeniser, encoding, held_out, size))
    return map_embeddings(cache, vectors, tokenisers.languages, known, settings.method)


@stage(one_file, version=4)
def train_embeddings(
    work: Work[Path],
    corpus: list[Path],
    further: list[Path],
    tokeniser: Tokeniser,
    encoding: str,
    held_out: Path,
    dimensions: int = DIMENSIONS,
) -> None:
    from lexicon.embeddings.training import train_vectors  # scipy is slow to import

    banned = LeakFilter(read_lines(held_out) if further else ())
    # Further text often holds the corpus itself, whose sentences would then count twice.
    had = SameLines(chain.from_iterable(map(read_lines, corpus if further else ())))
    leaks: dict[Path, set[int]] = {path: set() for path in further}

    def sentences() -> Iterator[list[str]]:
        for path in corpus:
            yield from read_tokens(path)
        for path in further:
            for line in read_text(path, encoding, tokeniser.language):
                if line.sides[0] in banned:
                    leaks[path].add(line.number)
                elif line.sides[0] not in had:
                    yield tokeniser.words(line.sides[0])

    vectors = train_vectors(sentences(), dimensions=dimensions, progress=work.progress)
    write_vectors(work.out, vectors)
    for path, numbers in leaks.items():
        if numbers:
            work.progress(left_out(path.name, LEAKED, list(numbers)))


@stage(one_file, version=3)
def map_embeddings(
    work: Work[Path],
    vectors: list[Path],
    languages: LanguagePair,
    known: list[Path],
    method: Method,
) -> None:
    language, bridge = map(partial(read_vectors, progress=work.progress), vectors, languages)
    entries = chain.from_iterable(map(read_entries, known))
    affixes = affixes_of(languages.language)
    seeds = (entry._replace(translation=affixes.joined(entry.translation)) for entry in entries)
    induced, _ = induce_dictionary(
        bridge, language, seeds, method=method, drop_doubtful=True, progress=work.progress
    )
    write_entries(work.out, induced)
