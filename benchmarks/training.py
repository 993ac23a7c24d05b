"""Training and decoding beside Eole, OpenNMT-py and JoeyNMT. See docs/benchmarks.md.

    python benchmarks/training.py [--parts speed learning memory] [--threads N] [--venvs DIR]

Needs Tanaka and Kyoto in REORDERLAB_DATA. The peers are installed on first use. On one thread the
clock is the process's CPU time; on more, the wall clock, so keep the machine quiet.
"""

import argparse
import json
import tempfile
from collections import Counter
from itertools import chain, cycle, islice, product
from pathlib import Path

import torch
from peers.toolkits import run_jobs
from platformdirs import user_cache_path

from app.console import print_table
from corpus.datasets import fetch
from corpus.text import read_lines
from corpus.tokenise import tokeniser
from eval.metrics import corpus_score
from experiment.config import load_experiment
from experiment.grid import plan_grid
from experiment.stages.models import examples_of
from experiment.text.prepared import Bitext, read_tokens, write_tokens
from nmt.device import choose_dtype
from nmt.neural.presets import Amount, choose_hyperparameters
from nmt.neural.vocabulary import learn_words
from nmt.settings import Settings
from runtime.cache import Cache
from runtime.workers import available_cores

OURS = "reorderlab"
PAIRS = {"tanaka": 50_000, "kyoto": 30_000}
DECODED = {"tanaka": 2_048, "kyoto": 768}
CHOSEN = "bf16" if choose_dtype("auto", torch.device("cpu")) == torch.bfloat16 else "fp32"
"""The precision that Reorderlab takes on this processor. Emulated bf16 is slower than fp32."""
PRECISIONS = {
    OURS: sorted({CHOSEN, "fp32"}),
    "eole": sorted({CHOSEN, "fp32"}),
    "opennmt": ["fp32"],
    "joeynmt": ["fp32"],
}
BATCHES = {
    "throughput": {"tanaka": [64, 128, 256], "kyoto": [24, 48, 96]},
    "decoding": {"tanaka": [128, 256, 512], "kyoto": [64, 128, 256]},
}
"""In sentences. A peer counts at its best; we use what the preset chooses."""
TOKENS = {OURS: 200_000, "eole": 40_000, "opennmt": 14_000, "joeynmt": 7_000}
"""Timed after half as many for warming up. A third for `paper`, or a slower precision."""
PEER_EPOCHS = 10


def write_corpus(folder: Path, train: list, dev: list) -> dict:
    """Write what every toolkit reads. Returns the sizes of each preset's model on it."""
    amount = Amount(len(train), sum(len(target) + 1 for _, target in train))
    hypers = {p: choose_hyperparameters(Settings(preset=p), amount) for p in ("default", "paper")}
    for index, side in enumerate(("src", "trg")):
        for part, pairs in (("train", train), ("dev", dev)):
            write_tokens(folder / f"{part}.{side}", (pair[index] for pair in pairs))
        counts = Counter(chain.from_iterable(pair[index] for pair in train))
        for preset, hyper in hypers.items():
            words = learn_words(counts, hyper.vocabulary_size, drop_rare=hyper.drop_rare_words)
            write_tokens(folder / f"{preset}.{side}", ([word] for word in words.stored))
    shared = (
        "embedding_size",
        "hidden_size",
        "feed_context",
        "dropout",
        "label_smoothing",
        "shortlist",
    )
    length = round(amount.tokens / amount.pairs) - 1
    return {
        preset: {name: getattr(hyper, name) for name in shared}
        | {"preset": preset, "data": folder, "length": length}
        for preset, hyper in hypers.items()
    }


def known_pairs(corpus: str, part: str, count: int | None = None) -> list:
    def side(language: str):
        words = tokeniser(language, tokenized=corpus == "tanaka").words
        return map(words, islice(read_lines(fetch(f"{corpus}/{part}.{language}")), count))

    pairs = zip(side("ja"), side("en"), strict=True)
    return [pair for pair in pairs if all(0 < len(words) <= 100 for words in pair)]


def measure_speed(work: Path, options: argparse.Namespace) -> dict:
    figures = {}
    for corpus in options.corpora:
        pairs, unseen = known_pairs(corpus, "train", PAIRS[corpus]), DECODED[corpus]
        models = write_corpus(work / corpus, pairs[:-unseen], pairs[-unseen:])
        results = []
        for toolkit in [OURS, *options.peers]:
            jobs = list(speed_jobs(toolkit, corpus, models, work, options.threads))
            results += run_jobs(toolkit, options.venvs, jobs)
        figures[corpus] = report_speed(corpus, results)
    ratios = {
        f"{name}_ratio": min(figures[c][f"{task} default {CHOSEN}"] for c in options.corpora)
        for name, task in (("train", "throughput"), ("decode", "decoding"))
    }
    return figures | ratios | {"precision": CHOSEN}


def speed_jobs(toolkit: str, corpus: str, models: dict, work: Path, threads: int):
    tasks = [("throughput", "default"), ("throughput", "paper"), ("decoding", "default")]
    fastest = PRECISIONS[toolkit][0]
    for (task, preset), precision in product(tasks, PRECISIONS[toolkit]):
        if preset == "paper" and precision != fastest:
            continue
        tokens = TOKENS[toolkit] // (1 if (preset, precision) == ("default", fastest) else 3)
        job = models[preset] | {
            "task": task,
            "precision": precision,
            "threads": threads,
            "warm_up": tokens // 2,
            "tokens": tokens,
            "sentences": DECODED[corpus] // (1 if toolkit in (OURS, "eole") else 3),
            "folder": work / "-".join([toolkit, corpus, task, preset, precision]),
        }
        for batch in [None] if toolkit == OURS else BATCHES[task][corpus]:
            yield job | {"batch": batch}
        if (toolkit, task, precision) == (OURS, "decoding", CHOSEN):
            yield job | {"batch": None, "shortlist": False}


def report_speed(corpus: str, results: list[dict]) -> dict:
    """A row in bf16 is against each peer's fastest precision; one in fp32 against its fp32."""
    ratios, rows = {}, []
    peers = list(dict.fromkeys(r["toolkit"] for r in results if r["toolkit"] != OURS))
    for ours in (result for result in results if result["toolkit"] == OURS):
        rivals = [
            result
            for result in results
            if (result["task"], result["preset"]) == (ours["task"], ours["preset"])
            and result["precision"] in (ours["precision"], "fp32")
        ]
        if ours["task"] == "decoding" and any(
            abs(r["words"] - ours["words"]) > 0.1 for r in rivals
        ):
            raise SystemExit(f"The outputs differ in length: {[r['words'] for r in rivals]}")
        best = [max((r for r in rivals if r["toolkit"] == p), key=_speed) for p in peers]
        name = " ".join(ours[key] for key in ("task", "preset", "precision"))
        name += " without shortlist" * (ours["task"] == "decoding" and not ours["shortlist"])
        ratios[name] = round(ours["speed"] / max(map(_speed, best)), 2)
        cells = (f"{r['speed']:,.0f} ({r['precision']}, {r['batch']})" for r in best)
        rows.append([name, f"{ours['speed']:,.0f}", *cells, ratios[name]])
    print_table([corpus, OURS, *peers, "ratio"], rows)
    return ratios


def _speed(result: dict) -> float:
    return result["speed"]


def measure_learning(work: Path, options: argparse.Namespace) -> dict:
    """CPU seconds on one thread until beam search reaches the fastest peer's best dev BLEU."""
    experiment = load_experiment("tanaka-3k").model_copy(update={"systems": ("reorder",)})
    [plan] = plan_grid(Cache(cores=options.threads), experiment)
    steps = plan.pipeline
    pseudo = Bitext(steps.word_by_word(steps.lexicon()).draws, steps.monolingual.folded)
    train = list(examples_of(steps.beside_real(pseudo))(1, 0))
    model = write_corpus(work / "reorder", train, list(steps.corpus.dev.bitext.pairs()))["default"]
    references = list(read_tokens(work / "reorder" / "dev.trg"))
    job = model | {"task": "learning", "precision": CHOSEN, "threads": 1}
    curves = {}
    for toolkit in ("eole", OURS):
        own = {"folder": work / toolkit, "batch": 128, "epochs": PEER_EPOCHS, "dropout": 0.3}
        [result] = run_jobs(toolkit, options.venvs, [job | own])
        curves[toolkit] = [
            (round(seconds), round(corpus_score("bleu", [*map(str.split, lines)], references), 2))
            for seconds, lines in result["curve"]
        ]
        print(toolkit, "(CPU seconds, dev BLEU):", *curves[toolkit], flush=True)
    theirs, goal = max(curves["eole"], key=lambda point: point[1])
    ours = next((seconds for seconds, bleu in curves[OURS] if bleu >= goal), None)
    return {
        "peer_best_bleu": goal,
        "best_bleu": max(bleu for _, bleu in curves[OURS]),
        "time_to_bleu_ratio": ours and round(theirs / ours, 2),
    }


def measure_memory(work: Path, options: argparse.Namespace) -> dict:
    """The peak over the set-up and the first million tokens of training on 400,000 pairs."""
    pairs = list(islice(cycle(known_pairs("kyoto", "train")), 400_000))
    model = write_corpus(work / "large", pairs, known_pairs("kyoto", "dev"))["default"]
    del pairs
    job = {"task": "throughput", "precision": "auto", "threads": options.threads}
    job |= {"warm_up": 0, "tokens": 1_000_000, "folder": work / "large-model"}
    [result] = run_jobs(OURS, options.venvs, [model | job])
    return {"peak_gigabytes": round(result["peak"] / 1e9, 2)}


def main() -> None:
    parts = {"speed": measure_speed, "learning": measure_learning, "memory": measure_memory}
    peers = [toolkit for toolkit in PRECISIONS if toolkit != OURS]
    parser = argparse.ArgumentParser(description=__doc__)
    for name, choices in (("--parts", parts), ("--corpora", PAIRS), ("--peers", peers)):
        parser.add_argument(name, nargs="+", choices=list(choices), default=list(choices))
    parser.add_argument("--threads", type=int, default=available_cores())
    parser.add_argument("--venvs", type=Path, default=user_cache_path("reorderlab") / "peers")
    options, figures = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as work:
        for part in options.parts:
            figures |= parts[part](Path(work), options)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
