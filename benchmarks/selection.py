"""Moore-Lewis selection: how well it finds planted lines, and its speed beside nltk.lm.

Usage: python benchmarks/selection.py

5,000 Kyoto lines are hidden among the English of Tanaka, Multi30k, Tanzil and NTREX. 20,000
other Kyoto lines are the in-domain sample. Both sides score with two Witten-Bell bigram models.
"""

import json
import random
import subprocess
import sys
import time
from collections import Counter
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from nltk.lm import Vocabulary, WittenBellInterpolated
from nltk.lm.preprocessing import pad_both_ends
from nltk.util import bigrams, everygrams

from corpus.datasets import fetch
from corpus.files import write_lines
from corpus.selection import DomainModels, select
from corpus.text import read_lines
from corpus.tokenise import tokeniser

OTHERS = ("tanaka/train.en", "multi30k/train.en.gz", "tanzil/quran.en", "ntrex/ntrex.en")
PLANTED, SAMPLE, TIMED = 5_000, 20_000, 8_000
ENGLISH = tokeniser("en")
PEAK_MEMORY = """
import sys, app.cli
sys.argv[0] = "reorderlab"
try:
    app.cli.main()
finally:
    print(*(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def draw(seed):
    kyoto = random.Random(seed).sample(
        sorted(set(read_lines(fetch("kyoto/train.en")))), PLANTED + SAMPLE
    )
    pool = [*kyoto[:PLANTED], *chain.from_iterable(read_lines(fetch(name)) for name in OTHERS)]
    random.Random(seed).shuffle(pool)
    return set(kyoto[:PLANTED]), kyoto[PLANTED:], pool


def recall(seed):
    planted, sample, pool = draw(seed)
    kept = select(sample, lambda: pool, ENGLISH, keep=PLANTED).kept
    return sum(line.text in planted for line in kept) / PLANTED


def nltk_scorer(sample, pool):
    domain = [ENGLISH.words(line) for line in sample]
    general = [ENGLISH.words(line) for line in pool[: len(sample)]]
    counts = Counter(word for words in domain for word in pad_both_ends(words, 2))
    models = []
    for text in (domain, general):
        models.append(WittenBellInterpolated(2, vocabulary=Vocabulary(counts, unk_cutoff=2)))
        models[-1].fit(everygrams(list(pad_both_ends(words, 2)), max_len=2) for words in text)

    def score(line):
        grams = list(bigrams(pad_both_ends(ENGLISH.words(line), 2)))
        return models[0].entropy(grams) - models[1].entropy(grams)

    return lambda lines: list(map(score, lines))


def lines_a_second(score, lines):
    start = time.process_time()
    score(lines)
    return len(lines) / (time.process_time() - start)


def peak_megabytes(sample, pool, copies):
    with TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("pool", "sample", "out")]
        write_lines(files[0], (f"{line} {n}" for n in range(copies) for line in pool))
        write_lines(files[1], sample)
        options = [files[0], "--in-domain", files[1], "--keep", str(PLANTED), "--out", files[2]]
        command = [sys.executable, "-P", "-c", PEAK_MEMORY, "select", *options]
        return int(subprocess.run(command, capture_output=True, check=True).stdout) // 1024


def main():
    recalls = [recall(seed) for seed in (1, 2, 3)]
    _, sample, pool = draw(1)
    timed = pool[-TIMED:]
    ours = lines_a_second(DomainModels(sample, pool, ENGLISH).score, timed)
    theirs = lines_a_second(nltk_scorer(sample, pool), timed)
    figures = {
        "recall": recalls,
        "lines_a_second": round(ours),
        "nltk_lines_a_second": round(theirs),
        "speed_ratio": round(ours / theirs, 1),
    }
    if sys.platform == "linux":
        figures["peak_megabytes"] = {
            len(pool) * n: peak_megabytes(sample, pool, n) for n in (1, 10)
        }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
