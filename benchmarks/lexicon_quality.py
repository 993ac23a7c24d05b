"""The aligners against human links, and the lexicon's coverage of Kyoto layer by layer.

Usage: python benchmarks/lexicon_quality.py aligners|coverage
"""

import json
import sys
import time
from itertools import islice

from corpus.datasets import fetch
from corpus.links import read_links, swap_links
from corpus.text import read_parallel
from corpus.tokenise import tokeniser
from experiment.config import Experiment
from experiment.settings import validated
from lexicon.alignment import align
from lexicon.coverage import measure_coverage
from lexicon.lexicon import Lexicon
from lexicon.linked import linked_entries
from runtime.cache import Cache
from runtime.workers import available_cores
from workbench.lexicon_report import lexicon_report

PAIRS = 3_000
MODELS = ("agreement", "eflomal", "hmm", "fast-align")  # ibm4 takes minutes on sentences this long


def load(stem, size=None, *, tokenized=True):
    english, japanese = (tokeniser(code, tokenized=tokenized) for code in ("en", "ja"))
    rows = islice(read_parallel(fetch(f"{stem}.en"), fetch(f"{stem}.ja")), size)
    return [(english.words(left), japanese.words(right)) for left, right in rows]


def against(found, gold):
    right = sum(len(set(ours) & set(theirs)) for ours, theirs in zip(found, gold, strict=True))
    precision, recall = right / sum(map(len, found)), right / sum(map(len, gold))
    return {"precision": precision, "recall": recall, "f1": 2 / (1 / precision + 1 / recall)}


def dictionary_hits(model):
    """The share of Tanaka's English dev words whose translation stands in the reference."""
    pairs = load("tanaka/train", PAIRS)
    lexicon = Lexicon(linked_entries(pairs, align(pairs, model=model)))
    hits = [
        lexicon.look_up(word)[0].translation in japanese
        for english, japanese in load("tanaka/dev")
        for word in filter(str.isalpha, english)
    ]
    return sum(hits) / len(hits)


def aligners():
    kftt, pud = load("alignments/kftt"), load("alignments/pud")
    pairs = [*kftt, *pud, *load("kyoto/train", PAIRS - len(kftt) - len(pud), tokenized=False)]
    gold = [
        *map(swap_links, read_links(fetch("alignments/kftt.ja-en.align"))),
        *read_links(fetch("alignments/pud.en-ja.align")),
    ]
    for model in MODELS:
        start = time.process_time()
        links = align(pairs, model=model)[: len(gold)]
        seconds = time.process_time() - start
        yield model, {**against(links, gold), "seconds": seconds, "hits": dictionary_hits(model)}


def coverage():
    embeddings = {"source_text": "known:kyoto/train.ja"}
    lexicon = {"dictionaries": "known:dictionaries/edict-common.txt", "embeddings": embeddings}
    experiment = validated({"data": "kyoto", "pairs": PAIRS, "lexicon": lexicon}, Experiment)
    report = lexicon_report(Cache(cores=available_cores()), experiment)
    origins = []
    for origin in ("links", "dictionary", "embeddings"):
        origins.append(origin)
        so_far = Lexicon(entry for entry in report.lexicon.entries if entry.origin in origins)
        yield f"up to {origin}", measure_coverage(so_far, (s.tokens for s in report.sample)).shares


def main():
    results = {}
    for name, figures in {"aligners": aligners, "coverage": coverage}[sys.argv[1]]():
        results[name] = {key: round(value, 3) for key, value in figures.items()}
        print(name, results[name], flush=True)
    print(json.dumps(results))


if __name__ == "__main__":
    main()
