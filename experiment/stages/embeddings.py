"""The stages of the lexicon's embedding layer."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from corpus.cleaning import HeldOut
from corpus.text import read_lines
from corpus.tokenise import Tokeniser
from experiment.cache import Cache, Work, stage
from experiment.settings import OneOrMore, Section
from experiment.text.data import Data, read_tokens
from experiment.text.preparation import HELD_OUT_FILE
from experiment.text.sources import Location, locate
from lexicon.embeddings.dictionary import DEFAULT_METHOD, Method, induce_dictionary
from lexicon.embeddings.vectors import read_vectors, write_vectors
from lexicon.entries import SUFFIX, read_entries, write_entries
from lexicon.lexicon import ENTRIES_FILE

VECTORS_FILE = "vectors.vec"


class EmbeddingSettings(Section):
    """A language with no file of vectors gets them trained, on the corpus and any further text."""

    method: Method = DEFAULT_METHOD
    source_vectors: Location | None = None
    target_vectors: Location | None = None
    source_text: OneOrMore[Location] = ()
    target_text: OneOrMore[Location] = ()


def embedding_entries(
    cache: Cache, data: Data, text: Path, known: list[Path], settings: EmbeddingSettings
) -> Path:
    """The file of entries. `known` holds those of the better layers, which the mapping learns."""
    vectors = []
    for side, reader in zip(("source", "target"), data.tokenisers, strict=True):
        if file := getattr(settings, f"{side}_vectors"):
            vectors.append(locate(cache, file))
            continue
        corpus = sorted(text.glob(f"*.{side}"))
        further = [locate(cache, file) for file in getattr(settings, f"{side}_text")]
        held_out = text / HELD_OUT_FILE
        vectors.append(
            train_embeddings(cache, corpus, further, reader, data.encoding, held_out) / VECTORS_FILE
        )
    languages = data.source_language, data.target_language
    return map_embeddings(cache, vectors, languages, known, settings.method) / ENTRIES_FILE


@stage(version=2)
def train_embeddings(
    work: Work,
    corpus: list[Path],
    further: list[Path],
    reader: Tokeniser,
    encoding: str,
    held_out: Path,
) -> None:
    from lexicon.embeddings.training import train_vectors  # scipy is slow to import

    def sentences() -> Iterator[list[str]]:
        # Further text often holds the corpus itself, whose sentences would then count twice.
        had = [held_out, *(corpus if further else ())]
        banned = HeldOut(chain.from_iterable(map(read_lines, had)))
        for path in corpus:
            yield from read_tokens(path)
        for path in further:
            lines = read_lines(path, encoding=encoding)
            yield from (reader.words(line) for line in lines if line not in banned)

    write_vectors(work.out / VECTORS_FILE, train_vectors(sentences(), progress=work.progress))


@stage(version=1)
def map_embeddings(
    work: Work, vectors: list[Path], languages: tuple[str, str], known: list[Path], method: Method
) -> None:
    foreign, english = (
        read_vectors(path, language, progress=work.progress)
        for path, language in zip(vectors, languages, strict=True)
    )
    whole_words = (
        entry._replace(translation=entry.translation.replace(f" {SUFFIX}", ""))
        for entry in chain.from_iterable(map(read_entries, known))
    )
    induced = induce_dictionary(
        english, foreign, whole_words, method=method, progress=work.progress
    )
    write_entries(work.out / ENTRIES_FILE, induced.entries)
