"""What `rules learn` makes of NTREX's 1,997 pairs, and its memory on 30,000 Kyoto pairs.

usage: REORDERLAB_DATA=DIR python benchmarks/learning.py [quality] [memory]
"""

import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil

from corpus.datasets import fetch
from corpus.files import write_lines
from corpus.links import read_links
from corpus.text import read_lines
from corpus.tokenise import tokeniser
from lexicon.order_links import order_links
from reorder.language.loader import load_rules, parse_rules
from reorder.language.syntax import RuleSet
from reorder.learning.rule_set import learn_rule_set
from reorder.parsers.parse import parse
from reorder.profile.pairs import LinkedPair
from reorder.scoring.scorer import Scorer
from reorder.tree import Tree

LANGUAGES = ("ja", "ko", "hi", "tr", "ug")
HUMAN_LINKS = {"ja": "pud", "ko": "pud-ko"}
MEMORY_PAIRS = 30_000


@cache
def trees(file: str) -> list[Tree]:
    split = str.split if file.startswith("alignments") else tokeniser("en").split
    return list(parse(map(split, read_lines(fetch(file)))))


def linked(stems: list[str], language: str) -> list[LinkedPair]:
    """The pairs of the first corpus. The others only help to link them."""
    english = [tree for stem in stems for tree in trees(f"{stem}.en")]
    lines = (line for stem in stems for line in read_lines(fetch(f"{stem}.{language}")))
    translations = list(map(tokeniser(language).words, lines))
    folded = (tokeniser("en").fold(tree.forms) for tree in english)
    links = order_links(list(zip(folded, translations, strict=True)))
    return list(map(LinkedPair, trees(f"{stems[0]}.en"), translations, links))


def yardsticks(language: str) -> dict[str, Scorer]:
    flores = linked(["flores/devtest", "ntrex/ntrex"], language)
    found = {"FLORES": Scorer([p.tree for p in flores], [p.links for p in flores])}
    if name := HUMAN_LINKS.get(language):
        english = trees(f"alignments/{name}.en")
        links = list(read_links(fetch(f"alignments/{name}.en-{language}.align")))
        half = len(links) // 2
        found[f"{name}, first half"] = Scorer(english[:half], links[:half])
        found["second half"] = Scorer(english[half:], links[half:])
    return found


def quality() -> None:
    for language in LANGUAGES:
        pairs, scorers = linked(["ntrex/ntrex"], language), yardsticks(language)
        sets = {"unchanged": RuleSet(), "en-ja": load_rules("en-ja")}
        sets["learned"] = parse_rules((learned := learn_rule_set(pairs)).text)
        with patch("reorder.learning.starts.shipped_for", return_value=[]):
            sets["learned with no shipped set"] = parse_rules(learn_rule_set(pairs).text)
        print(f"{language}: {learned.summary}")
        for name, rules in sets.items():
            taus = (f"{part} {scorer.score(rules).tau:.3f}" for part, scorer in scorers.items())
            print(f"  {name} ({len(rules.rules)} rules):", "; ".join(taus))


def memory() -> None:
    with TemporaryDirectory() as folder:
        files = [Path(folder) / f"train.{language}" for language in ("en", "ja")]
        for file in files:
            write_lines(file, islice(read_lines(fetch(f"kyoto/{file.name}")), MEMORY_PAIRS))
        command = [sys.executable, "-P", "-c", "from app.cli import main; main()", "rules", "learn"]
        start, peak = time.perf_counter(), 0
        main = psutil.Popen([*command, files[0], "--target", files[1]], stdout=subprocess.DEVNULL)
        while main.poll() is None:
            with suppress(psutil.Error):
                processes = [main, *main.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in processes))
            time.sleep(0.2)
    print(f"{peak / 1e6:.0f} MB in all processes, {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    parts = {"quality": quality, "memory": memory}
    for name in sys.argv[1:] or parts:
        parts[name]()
