"""Whole words, SentencePiece morphs and Morfessor morphs as the units of the lexicon.

Usage: python benchmarks/morphs.py [--train]     (needs `pip install morfessor`)

The data is Tatoeba, split by text: up to 3,000 real pairs and 500 for dev. With --train, a small
Turkish-English model is trained on each pseudo-source, with two seeds.
"""

import json
import random
import sys
import time
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from corpus.datasets import fetch
from corpus.languages import LanguagePair, find_language
from corpus.splitting import split_pairs
from corpus.text import read_parallel
from corpus.tokenise import Tokeniser, tokeniser
from eval.metrics import corpus_score
from lexicon.alignment import align
from lexicon.dictionaries import read_dictionary
from lexicon.lexicon import Lexicon
from lexicon.linked import linked_entries, marker_entries
from lexicon.morphology import Morphology
from lexicon.segmentation import learn_morphology, sentencepiece_cuts
from reorder.engine.reorderer import Reorderer
from reorder.language.loader import load_rules
from reorder.parsers.choice import find_parser
from reorder.parsers.parse import parse


def morfessor_cuts(counts):
    import morfessor

    morfessor.utils.show_progress_bar = False
    random.seed(1)
    model = morfessor.BaselineModel()
    model.load_data([(1, word) for word in counts])
    model.train_batch()
    return {word: model.segment(word) for word in counts}


CUTTERS = {"words": None, "sentencepiece": sentencepiece_cuts, "morfessor": morfessor_cuts}


def split_lines(code):
    """The real, dev and monolingual lines, as (English, the language)."""
    lines = list(read_parallel(*(fetch(f"tatoeba/en-{code}.{side}") for side in ("en", code))))
    split = split_pairs(lines, dev=500, test=500 if code == "tr" else 0)
    parts = {"real": split.train[:3000], "dev": split.dev, "monolingual": split.train[3000:]}
    return {name: [lines[n] for n in indices] for name, indices in parts.items()}


@cache
def trees_of(code, part):
    return list(
        parse([tokeniser("en").split(n[0]) for n in split_lines(code)[part]], find_parser())
    )


def load(code, language, *, monolingual):
    """Real, dev and monolingual rows of (English, the language, reordered English, tree)."""
    english, words = tokeniser("en"), Tokeniser(language).words
    reorderer = Reorderer(load_rules("head-final", schemes=find_parser().schemes))

    def rows(part):
        return [
            (english.fold(tree.forms), words(line[1]), reorderer.apply(tree), tree)
            for line, tree in zip(split_lines(code)[part], trees_of(code, part), strict=True)
        ]

    return rows("real"), rows("dev"), rows("monolingual") if monolingual else []


def build(real, language, cutter):
    pairs, morphology = [row[:2] for row in real], None
    if cutter:
        morphology = learn_morphology(pairs, language, cutter=cutter)
        pairs = [(english, morphology.segment(words)) for english, words in pairs]
    links = align(pairs)
    markers = marker_entries(pairs, links, [row[2].slots for row in real])
    relations = ([label for _, label in row[3].dependencies()] for row in real)
    return Lexicon(linked_entries(pairs, links, relations=relations) + markers, morphology)


def examine(lexicon, real, dev, code):
    morphology = lexicon.morphology
    units = morphology.segment if morphology else list
    seen = {unit for row in real for unit in units(row[1])}
    words = [word for row in dev for word in row[1] if word.isalpha()]
    stem_of = Morphology(tokeniser(code).language, {}).stem_of

    def in_words(word):
        return lexicon.affixes.joined(lexicon.look_up(word)[0].translation)

    gold = defaultdict(set)
    languages = LanguagePair(find_language(code), find_language("en"))
    for entry in read_dictionary(fetch(f"dictionaries/wiktionary.{code}-en.tsv"), languages):
        gold[entry.bridge] |= {entry.translation, stem_of(entry.translation)}
    listed = Counter(word for row in real for word in row[0] if word in gold)
    pseudo = [lexicon.translate(row[2].tokens) for row in dev]
    figures = {
        "unseen": mean(not seen.issuperset(units([word])) for word in words),
        "in_wiktionary": mean(in_words(word) in gold[word] for word in listed),
        "pseudo_source_chrf": corpus_score("chrf", pseudo, [row[1] for row in dev]),
    }
    if morphology:
        figures["right_form_of_suffix"] = right_forms(morphology, words)
    return figures


def right_forms(morphology, words):
    """Of unseen words that end in a known suffix, the share spelt right when it is joined."""
    right = []
    for word in sorted(set(words) - set(morphology.cuts)):
        *before, last = morphology.segment([word])
        for cut in range(1, len(word)) if before else ():
            if morphology.variants(f"+{word[cut:]}")[0] == last:
                right.append(morphology.form_after(word[:cut], last) == f"+{word[cut:]}")
                break
    return mean(right)


def trained(lexicon, real, dev, monolingual, seed):
    from nmt.model import load_model
    from nmt.settings import Settings
    from nmt.stream import Source, fixed, mix
    from nmt.training import train

    synthetic = [(lexicon.translate(row[2].tokens), row[0]) for row in monolingual]
    real, dev = ([(row[1], row[0]) for row in rows] for rows in (real, dev))
    examples = mix(Source(fixed(real), weight=3), Source(fixed(synthetic)))
    with TemporaryDirectory() as scratch:
        folder, settings = Path(scratch, "model"), Settings(preset="quick", subwords=True, epochs=6)
        train(examples, dev[:150], folder, settings, seed=seed, threads=1)
        found = load_model(folder).translate([pair[0] for pair in dev], lookup=lexicon.to_bridge)
    return corpus_score("bleu", [each.tokens for each in found], [pair[1] for pair in dev])


def main():
    results = {}
    for code in ("tr", "ug"):
        training = code == "tr" and "--train" in sys.argv
        real, dev, monolingual = load(code, find_language(code), monolingual=training)
        for name, cutter in CUTTERS.items():
            start = time.process_time()
            lexicon = build(real, find_language(code), cutter)
            figures = {"seconds": time.process_time() - start, **examine(lexicon, real, dev, code)}
            for seed in (1, 2) if training else ():
                figures[f"bleu_seed_{seed}"] = trained(lexicon, real, dev, monolingual, seed)
            results[f"{code} {name}"] = {key: round(value, 3) for key, value in figures.items()}
            print(code, name, results[f"{code} {name}"], flush=True)
    print(json.dumps(results))


if __name__ == "__main__":
    main()
