"""The speed of parsing, reordering and rescoring, on the Kyoto corpus, and the order that results.

usage: REORDERLAB_DATA=DIR python benchmarks/reordering.py [edit parse memory order accurate]
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from corpus.datasets import fetch
from corpus.files import write_lines
from corpus.links import read_links_for
from corpus.text import read_lines
from corpus.tokenise import tokeniser
from lexicon.order_links import order_links
from reorder.language.loader import load_rules, parse_rules
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import DEFAULT_PARSER
from reorder.parsers.parse import parse
from reorder.parsers.spacy_models import ACCURATE_PARSER, find_model
from reorder.scoring.scorer import Scorer

EDIT_LINES, PARSE_LINES, MEMORY_LINES = 2_000, 20_000, (20_000, 200_000)
HUMAN_LINKS = {"kftt": ("ja", "ja-en"), "pud": ("ja", "en-ja"), "pud-ko": ("ko", "en-ko")}
REORDERLAB = [sys.executable, "-P", "-c", "from app.cli import main; main()"]

PLAIN_SPACY = """
import sys, spacy
nlp = spacy.load(sys.argv[1], exclude=["ner", "senter"])
with open(sys.argv[2], encoding="utf-8") as lines:
    for doc in nlp.pipe(line.strip() for line in lines):
        pass
"""


def kyoto(language: str, size: int) -> Iterator[str]:
    return islice(read_lines(fetch(f"kyoto/train.{language}")), size)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def edits(rules: RuleSet) -> Iterator[tuple[str, str]]:
    """Each rule in turn taken out, and made to put the head first wherever its pattern fits."""
    lines = rules.text.split("\n")
    for rule in rules.rules:
        before, after = lines[: rule.line - 1], lines[rule.last_line :]
        yield "removed", "\n".join(before + after)
        yield "upset", "\n".join([*lines[: rule.last_line], "  move self first", *after])


def edit_speed() -> dict[str, float]:
    """From a rule file's new text to tau and each rule's effect, beside parsing on one core."""
    english, japanese = tokeniser("en"), tokeniser("ja")
    sentences = list(map(english.split, kyoto("en", EDIT_LINES)))
    list(parse([["Loading", "the", "model"]]))
    trees = []
    parsing = seconds(lambda: trees.extend(parse(sentences)))
    translations = map(japanese.words, kyoto("ja", EDIT_LINES))
    links = order_links(list(zip(map(english.fold, sentences), translations, strict=True)))
    scorer, rules = Scorer(trees, links), load_rules("en-ja")

    def score(text: str) -> float:
        def figures() -> object:
            result = scorer.score(parse_rules(text))
            return result.tau, result.effects

        return seconds(figures)

    figures = {"parse_2000_s": parsing, "first_score_s": score(rules.text)}
    ratios: dict[str, list[float]] = {"removed": [], "upset": []}
    for kind, text in edits(rules):
        ratios[kind].append(score(text) / parsing)
        score(rules.text)
    for kind, found in ratios.items():
        figures[f"{kind}_median_ratio"] = median(found)
        figures[f"{kind}_worst_ratio"] = max(found)
        figures[f"{kind}_within_a_tenth"] = sum(ratio <= 0.1 for ratio in found) / len(found)
    return figures


def run(*command: object) -> tuple[float, float]:
    """Wall seconds of a whole command, and the peak megabytes of its largest process."""
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def parse_speed() -> dict[str, float]:
    with TemporaryDirectory() as folder:
        write_lines(text := Path(folder) / "text", kyoto("en", PARSE_LINES))
        plain, _ = run(sys.executable, "-P", "-c", PLAIN_SPACY, find_model(DEFAULT_PARSER), text)
        ours, _ = run(*REORDERLAB, "parse", text, "--out", Path(folder) / "trees.jsonl")
    return {"nlp_pipe_s": plain, "parse_s": ours, "parse_ratio": plain / ours}


def memory() -> dict[str, float]:
    figures = {}
    with TemporaryDirectory() as folder:
        for size in MEMORY_LINES:
            write_lines(text := Path(folder) / "text", kyoto("en", size))
            wall, peak = run(*REORDERLAB, "reorder", "--rules", "en-ja", text)
            figures |= {f"reorder_{size}_s": wall, f"reorder_{size}_mb": peak}
    return figures


def order(parser: str) -> dict[str, float]:
    """Tau on the second half of each set of human links, which no rules were tuned on."""
    figures = {}
    for name, (other, links) in HUMAN_LINKS.items():
        english, translations = (
            [line.split() for line in read_lines(fetch(f"alignments/{name}.{code}"))]
            for code in ("en", other)
        )
        pairs, half = list(zip(english, translations, strict=True)), len(english) // 2
        found = read_links_for(pairs, fetch(f"alignments/{name}.{links}.align"))
        scorer = Scorer(list(parse(english[half:], parser)), found[half:])
        for rules in ("xu-2009", "head-final", "en-ja"):
            figures[f"{rules}_{name}_{parser}"] = scorer.score(load_rules(rules)).tau or 0
    return figures


if __name__ == "__main__":
    parts = {"edit": edit_speed, "parse": parse_speed, "memory": memory}
    parts |= {"order": partial(order, DEFAULT_PARSER), "accurate": partial(order, ACCURATE_PARSER)}
    results = {}
    for name in sys.argv[1:] or parts:
        results |= {key: round(value, 3) for key, value in parts[name]().items()}
    print(json.dumps(results))
