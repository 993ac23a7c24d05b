"""Each shipped rule set's Kendall's tau for six verb-final languages, on automatic links.

The English of NTREX is parsed once and linked to each translation. FLORES is aligned along with
it, to give the aligner more text, but is not scored. Usage: python benchmarks/languages.py
"""

import json
from random import Random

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


def align_blind(pairs):
    """Links that favour no order of the English, since the aligner sees its words shuffled."""
    random = Random(1)
    orders = [random.sample(range(len(english)), len(english)) for english, _ in pairs]
    shuffled = [([e[i] for i in order], f) for (e, f), order in zip(pairs, orders, strict=True)]
    return [
        sorted((order[i], j) for i, j in links)
        for links, order in zip(align(shuffled), orders, strict=True)
    ]


def main():
    trees = list(parse(sentences("en")[0]))
    names = ["identity", *(each.name for each in shipped_rule_sets() if each.scheme == "spacy")]
    english = folded("en")
    results = {}
    for kind, aligner in {"order-blind links": align_blind, "default links": align}.items():
        taus = results[kind] = {name: {} for name in names}
        for language in LANGUAGES:
            links = aligner(list(zip(english, folded(language), strict=True)))
            scorer = Scorer(trees, links[: len(trees)])
            for name in names:
                taus[name][language] = round(scorer.score(load_rules(name, trees=trees)).tau, 3)
        print_table([kind, *LANGUAGES], [[name, *row.values()] for name, row in taus.items()])
    print(json.dumps(results))


if __name__ == "__main__":
    main()
