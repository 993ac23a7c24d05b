"""The word-order profile against grammars, and its rules against learned ones.

usage: REORDERLAB_DATA=DIR python benchmarks/word_order.py [grammars] [rules] [news]

`news` prints the contents of reorder/profile/news.toml.
"""

import json
import os
import subprocess
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from corpus.files import write_lines
from corpus.text import read_lines
from reorder.profile.findings import find_profile
from reorder.profile.pairs import LinkedPair
from reorder.source import Reading, trees_in

DATA = Path(os.environ["REORDERLAB_DATA"])
REORDERLAB = [sys.executable, "-P", "-c", "from app.cli import main; main()"]

# Model-written, from the usual descriptions of these languages.
VERB_FINAL = dict.fromkeys(["subject", "object", "subject-object", "genitive"], "before")
VERB_FINAL |= dict.fromkeys(["adjective", "numeral", "demonstrative", "relative"], "before")
VERB_FINAL |= dict.fromkeys(["adposition", "auxiliary", "negation", "question"], "after")
GRAMMARS = {
    "ja": VERB_FINAL,
    "tr": VERB_FINAL,
    "hi": VERB_FINAL | {"relative": "after", "negation": "before"},
    "ddo": VERB_FINAL,
}
GLOSSED = {"ddo": "en", "usp": "es"}
HUMAN_LINKS = {"ja": "pud", "ko": "pud-ko"}
NEWS = {"en": "ntrex/ntrex.en", "de": "ntrex/ntrex.de", "es": "americas/news.es"}


def rules(*arguments):
    command = [*REORDERLAB, "rules", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def ntrex(code):
    return DATA / "ntrex/ntrex.en", "--target", DATA / f"ntrex/ntrex.{code}", "--language", code


def profile(code, folder):
    if code not in GLOSSED:
        return json.loads(rules("profile", *ntrex(code), "--json"))
    lines = [f'source_language = "{code}"', f'target_language = "{GLOSSED[code]}"']
    for part in "train", "dev", "test":
        lines += [f"{part} = {{ table = '{DATA}/glossed/{code}-{part}.txt' }}"]
    write_lines(corpus := folder / f"{code}.toml", lines)
    return json.loads(rules("profile", "--corpus", corpus, "--json"))


def grammars(folder):
    for code, expected in GRAMMARS.items():
        traits = profile(code, folder)["traits"]
        others = {n: traits[n]["language"] for n in expected}
        others = {n: found for n, found in others.items() if found["verdict"] != expected[n]}
        print(json.dumps({code: f"{len(expected) - len(others)} of {len(expected)}", **others}))
    for name, trait in profile("usp", folder)["traits"].items():
        if trait["differs"]:
            sides = {side: trait[side] for side in ("language", "bridge", "bridge_in_news")}
            print(json.dumps({"usp differs": name, **sides}))


def tau(folder):
    """From NTREX's pairs alone, on the second half of the human links, which tuned nothing."""
    for code, name in HUMAN_LINKS.items():
        text, links = folder / f"{name}.en", folder / f"{name}.align"
        for half, whole in (text, f"{name}.en"), (links, f"{name}.en-{code}.align"):
            lines = list(read_lines(DATA / "alignments" / whole))
            write_lines(half, lines[len(lines) // 2 :])
        sets = {"identity": "identity", "head-final": "head-final"}
        for command in "profile", "learn":
            sets[command] = folder / f"{command}-{code}.rules"
            rules(command, *ntrex(code), "--out", sets[command])
        for label, file in sets.items():
            score = json.loads(
                rules("score", file, text, "--links", links, "--tokenized", "--json")
            )
            figures = {"tau": round(score["tau"], 3), "rules": len(score["rules"])}
            print(json.dumps({name: label, **figures}))


def news(_):
    for code, file in NEWS.items():
        trees = list(islice(trees_in(DATA / file, Reading(bridge=code)), 2_000))
        findings = find_profile([LinkedPair(tree, (), []) for tree in trees], trees[0].scheme)
        print(f"\n[{code}]")
        print("\n".join(f"{name} = {list(each.in_bridge)}" for name, each in findings.items()))


if __name__ == "__main__":
    parts = {"grammars": grammars, "rules": tau, "news": news}
    with TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or ["grammars", "rules"]:
            parts[part](Path(scratch))
