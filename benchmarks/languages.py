"""Each English rule set's Kendall's tau for six verb-final languages, on automatic links.

Usage: python benchmarks/languages.py
"""

import json

from app.console import print_table
from corpus.datasets import fetch
from corpus.text import read_lines
from corpus.tokenise import tokeniser
from lexicon.order_links import order_links
from reorder.language.loader import load_rules
from reorder.language.shipped import shipped_rule_sets
from reorder.parsers.parse import parse
from reorder.scoring.scorer import Scorer

LANGUAGES = ("ug", "ja", "ko", "hi", "ur", "tr")


def lines(language):
    return read_lines(fetch(f"ntrex/ntrex.{language}"))


def main():
    trees = list(parse(map(tokeniser("en").split, lines("en"))))
    english = [tokeniser("en").fold(tree.forms) for tree in trees]
    names = ["identity", *(each.name for each in shipped_rule_sets() if each.scheme == "spacy")]
    taus = {name: {} for name in names}
    for language in LANGUAGES:
        pairs = list(zip(english, map(tokeniser(language).words, lines(language)), strict=True))
        scorer = Scorer(trees, order_links(pairs))
        for name in names:
            taus[name][language] = round(scorer.score(load_rules(name, trees=trees)).tau, 3)
    print_table(["tau", *LANGUAGES], [[name, *row.values()] for name, row in taus.items()])
    print(json.dumps(taus))


if __name__ == "__main__":
    main()
