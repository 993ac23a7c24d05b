"""Each shipped rule set's Kendall's tau for six verb-final languages, on automatic links.

The English of NTREX is parsed once and linked to each translation. FLORES is aligned along with
it, to give the aligner more text, but is not scored. Usage: python benchmarks/languages.py
"""

import json

from app.console import print_table
from corpus.datasets import fetch
from corpus.text import read_lines
from corpus.tokenise import tokeniser
from lexicon.alignment import align
from reorder.language.loader import load_rules
from reorder.language.shipped import shipped_rule_sets
from reorder.parsers.parse import parse
from reorder.scoring.scorer import Scorer

LANGUAGES = ("ug", "ja", "ko", "hi", "ur", "tr")


def sentences(language):
    files = fetch(f"ntrex/ntrex.{language}"), fetch(f"flores/devtest.{language}")
    return [[tokeniser(language).split(line) for line in read_lines(file)] for file in files]


def folded(language):
    return [tokeniser(language).fold(tokens) for part in sentences(language) for tokens in part]


def main():
    trees = list(parse(sentences("en")[0]))
    names = [shipped.name for shipped in shipped_rule_sets() if shipped.scheme == "spacy"]
    english = folded("en")
    taus = {name: {} for name in ("identity", *names, "best that the trees allow")}
    for language in LANGUAGES:
        links = align(list(zip(english, folded(language), strict=True)))
        scorer = Scorer(trees, links[: len(trees)])
        for name in ("identity", *names):
            taus[name][language] = round(scorer.score(load_rules(name, trees=trees)).tau, 3)
        taus["best that the trees allow"][language] = round(scorer.ceiling, 3)
    print_table(["tau", *LANGUAGES], [[name, *row.values()] for name, row in taus.items()])
    print(json.dumps(taus))


if __name__ == "__main__":
    main()
