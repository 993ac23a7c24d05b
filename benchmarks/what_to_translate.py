"""Chosen against random sentences. Usage: python benchmarks/what_to_translate.py CORPUS [OPTIONS]

For each seed, 1,000 pairs of the corpus are drawn, and one side of up to 20,000 others serves as
monolingual text. Their other side stands in for the translator. `sup-smt` is trained with 10,000
more words, once chosen and once at random. Scores are of folded tokens.
"""

import json
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from corpus.active_learning import words_in
from corpus.cleaning import fingerprint
from corpus.files import write_lines
from corpus.text import read_lines
from eval.metrics import corpus_score
from experiment.config import Experiment
from experiment.grid import plan_grid
from experiment.settings import validated
from experiment.stages.to_translate import to_translate
from experiment.systems import SYSTEMS
from experiment.text.data import Data, prepared, split_parts
from experiment.text.prepared import read_tokens
from experiment.workspace.corpora import load_corpus
from runtime.cache import Cache

PAIRS, TEXT, WORDS, DEV = 1_000, 20_000, 10_000, 300
METRICS = "bleu", "chrf++"
ROLES = "language", "bridge"


def written(folder, name, pairs):
    files = {"source": folder / f"{name}.language", "target": folder / f"{name}.bridge"}
    for side, file in enumerate(files.values()):
        write_lines(file, (pair[side] for pair in pairs))
    return files


def at_random(cache, data, role, paired, words):
    """The text is shuffled already. As in the choice, no sentence is translated twice."""
    corpus, done = prepared(cache, data), set(map(fingerprint, paired))
    text = corpus.language_text if role == "language" else corpus.monolingual
    for line, tokens in zip(read_lines(text.raw), read_tokens(text.folded), strict=True):
        if words > 0 and fingerprint(line) not in done:
            done.add(fingerprint(line))
            words -= words_in(tokens)
            yield line


def scores(cache, data, split):
    [plan] = plan_grid(cache, validated({"data": data, "systems": "sup-smt"}, Experiment))
    _, translations = SYSTEMS[plan.system].build(plan.pipeline)
    found = list(read_tokens(getattr(translations, split)))
    references = list(read_tokens(getattr(plan.pipeline.corpus, split).bridge.folded))
    return {metric: corpus_score(metric, found, references) for metric in METRICS}


def simulated(cache, whole, parts, role, split, seed, folder):
    side, random = ROLES.index(role), Random(seed)
    drawn = random.sample(parts["train"], min(PAIRS + TEXT, len(parts["train"])))
    real, others = drawn[:PAIRS], drawn[PAIRS:]
    dev = random.sample(parts["dev"], DEV)
    settings = {
        "source_language": whole.source_language,
        "language": whole.language,
        "dev": written(folder, "dev", dev),
        "test": written(folder, "test", parts["test"] if split == "test" else dev[:1]),
    }
    text = [*written(folder, "text", others).values()][side]
    own = {"train": written(folder, "real", real), ("language_text", "monolingual")[side]: text}
    data = validated(settings | own, Data)
    chosen = to_translate(cache, data, WORDS, role).sentences
    words, paired = sum(each.words for each in chosen), [pair[side] for pair in real]
    answers = {pair[side]: pair for pair in others}
    for name, lines in (
        ("chosen", [each.text for each in chosen]),
        ("random", list(at_random(cache, data, role, paired, words))),
    ):
        added = [answers[line] for line in lines]
        train = written(folder, name, real + added)
        figures = scores(cache, validated(settings | {"train": train}, Data), split)
        other_words = sum(words_in(whole.tokenisers[1 - side].words(p[1 - side])) for p in added)
        yield name, figures | {"sentences": len(added), "words of translation": other_words}


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--text", choices=ROLES, default="language")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    asked, cache = parser.parse_args(), Cache()
    whole, rows = load_corpus(asked.corpus), {"chosen": [], "random": []}
    parts = {name: [n.sides for n in lines] for name, lines in split_parts(cache, whole).items()}
    for seed in asked.seeds:
        with TemporaryDirectory() as folder:
            run = simulated(cache, whole, parts, asked.text, asked.split, seed, Path(folder))
            for name, figures in run:
                rows[name].append(figures)
                print(json.dumps({"seed": seed, "words": name, **figures}), flush=True)
    means = {
        name: {key: round(mean(row[key] for row in own), 2) for key in own[0]}
        for name, own in rows.items()
    }
    print(json.dumps(means))


if __name__ == "__main__":
    main()
