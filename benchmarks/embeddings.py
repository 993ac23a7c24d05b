"""Precision of each mapping on held-out EDICT words, with vectors trained on the Kyoto corpus.

Usage: python benchmarks/embeddings.py [--skip-gram]
It compares with gensim, so install that first. With --skip-gram it also trains gensim's word2vec
on the same text, which takes some minutes.
"""

import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from gensim.models import KeyedVectors, Word2Vec

from corpus.datasets import fetch
from corpus.languages import LanguagePair, find_language
from corpus.text import read_lines
from corpus.tokenise import tokeniser
from lexicon.dictionaries import read_dictionary
from lexicon.embeddings.dictionary import Method, induce_dictionary
from lexicon.embeddings.training import train_vectors
from lexicon.embeddings.vectors import Vectors, read_vectors, write_vectors

LANGUAGES = LanguagePair(find_language("ja"), find_language("en"))


def timed(function, *arguments, **options):
    start = time.process_time()
    return function(*arguments, **options), round(time.process_time() - start, 1)


def skip_gram(text):
    model = Word2Vec(text, vector_size=100, sg=1, window=10, sample=1e-4, epochs=8, workers=1)
    return Vectors(model.wv.index_to_key, model.wv.vectors)


def mapped(vectors, known, method):
    (_, precision), seconds = timed(induce_dictionary, *vectors, known, method=method)
    return {**precision._asdict(), "seconds": seconds}


def reading_seconds(vectors):
    with TemporaryDirectory() as folder:
        write_vectors(file := Path(folder, "en.vec"), vectors)
        return {
            "ours": timed(read_vectors, file, LANGUAGES.bridge)[1],
            "gensim": timed(KeyedVectors.load_word2vec_format, file)[1],
        }


def main():
    known = read_dictionary(fetch("dictionaries/edict-common.txt"), LANGUAGES)
    texts = [
        list(map(tokeniser(language).words, read_lines(fetch(f"kyoto/train.{language}"))))
        for language in ("en", "ja")
    ]
    vectors, seconds = timed(list, map(train_vectors, texts))
    results = {"training seconds": seconds, "reading seconds": reading_seconds(vectors[0])}
    results |= {method: mapped(vectors, known, method) for method in get_args(Method)}
    if "--skip-gram" in sys.argv:
        vectors, seconds = timed(list, map(skip_gram, texts))
        results["skip-gram"] = {"training seconds": seconds, **mapped(vectors, known, "geomm")}
    print(json.dumps(results))


if __name__ == "__main__":
    main()
