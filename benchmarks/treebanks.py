"""The treebank readers and the rule sets for their trees. Usage: python benchmarks/treebanks.py"""

import json
import time
from dataclasses import replace

from nltk import Tree as NltkTree

from corpus.datasets import fetch
from corpus.links import read_links_for
from corpus.text import read_lines
from eval.order import kendall_tau, mean_score, word_places
from reorder.engine.reorderer import Reorderer
from reorder.formats.files import read_trees
from reorder.language.loader import load_rules
from reorder.parsers.parse import parse
from reorder.scoring.scorer import Scorer
from reorder.source import Reading, rules_and_trees


def against_links(rules, file, translations, links):
    rule_set, trees = rules_and_trees(rules, fetch(file), Reading(tokenized=True))
    trees = list(trees)
    others = [line.split() for line in read_lines(fetch(translations))]
    pairs = list(zip([tree.forms for tree in trees], others, strict=True))
    scorer = Scorer(trees, read_links_for(pairs, fetch(links)))
    return {"before": scorer.unchanged.tau, "after": scorer.score(rule_set).tau}


def orders(rules, trees):
    reorderer = Reorderer(load_rules(rules, trees=trees))
    return [reorderer.apply(tree).order for tree in trees]


def agreement(these, those):
    places = (word_places(zip(o, range(len(o)), strict=True), len(o)) for o in those)
    return mean_score([kendall_tau(*pair) for pair in zip(these, places, strict=True)])


def penn_against_spacy(trees):
    """Tau between head-final's order on gold Penn trees and on spaCy's parses of their words."""
    wanted = orders("head-final", list(parse([tree.forms for tree in trees])))
    untagged = [replace(tree, relations=[""] * len(tree.relations)) for tree in trees]
    return {
        "English order": agreement(orders("identity", trees), wanted),
        "Penn trees": agreement(orders("head-final", trees), wanted),
        "without function tags": agreement(orders("head-final", untagged), wanted),
    }


def reading_speed(file):
    """NLTK does less: it keeps traces, leaves labels whole and finds no heads."""
    readers = {
        "ours": lambda: sum(1 for _ in read_trees(file)),
        "nltk": lambda: sum(1 for _ in map(NltkTree.fromstring, read_lines(file))),
    }
    speeds = dict.fromkeys(readers, 0)
    for name, read in [*readers.items()] * 3:
        start = time.process_time()
        speeds[name] = max(speeds[name], round(read() / (time.process_time() - start)))
    return speeds


def main():
    masc = fetch("trees/masc.ptb")
    results = {
        "trees read a second": reading_speed(masc),
        "collins-2005": against_links(
            "collins-2005", *(f"alignments/europarl.{end}" for end in ("de", "en", "de-en.align"))
        ),
        "sov-ud": against_links(
            "sov-ud", *(f"alignments/pud.{end}" for end in ("en.conllu", "ja", "en-ja.align"))
        ),
        "head-final": penn_against_spacy(list(read_trees(masc))),
    }
    print(json.dumps(results))


if __name__ == "__main__":
    main()
