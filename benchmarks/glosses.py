"""What morphs and glosses add. Usage: python benchmarks/glosses.py ddo|usp dev|test [SYSTEM]

Needs the SIGMORPHON 2023 files in REORDERLAB_DATA/glossed. Every figure stands beside its control,
which has the same pairs without their morphs and glosses. Scores are of folded tokens.
"""

import json
import os
import sys
from itertools import accumulate
from pathlib import Path

import numpy as np

from corpus.glosses import parse_glosses, tokenised_glosses
from eval.metrics import METRICS, sentence_counts
from eval.significance import resample
from experiment.config import Experiment
from experiment.grid import for_side, pipeline_for, plan_grid
from experiment.settings import validated
from experiment.systems import SYSTEMS
from experiment.text.data import split_parts
from experiment.text.prepared import read_tokens
from lexicon.coverage import MISSING, measure_coverage
from lexicon.glossary import surface_pieces
from reorder.language.syntax import RuleSet
from runtime.cache import Cache

BRIDGES = {"ddo": "en", "usp": "es"}
CHRF = "chrf++"


def experiment(code, system, glosses):
    folder = Path(os.environ["REORDERLAB_DATA"]) / "glossed"
    parts = {name: {"table": folder / f"{code}-{name}.txt"} for name in ("train", "dev", "test")}
    data = {"source_language": code, "target_language": BRIDGES[code], **parts}
    settings = {"data": data, "systems": system, "lexicon": {"glosses": glosses}}
    return validated(settings, Experiment)


def lexicon_figures(cache, wanted, split):
    """The bridge's words that the lexicon covers, and what becomes of words that train lacks."""
    steps = for_side(pipeline_for(cache, wanted, None, RuleSet()), "target", None)
    lexicon, part = steps.lexicon().load(), getattr(steps.corpus, split)
    coverage = measure_coverage(lexicon, (each.tokens for each in steps.reordered(part.bridge)))
    seen = {word for words in read_tokens(steps.real.source) for word in words}
    guesses = [
        (lexicon.to_bridge(word), reference)
        for words, reference in part.bitext.pairs()
        for word in words
        if word not in seen
    ]
    figures = {
        "covered": 1 - coverage.shares[MISSING],
        "unseen words translated as in the reference": np.mean(
            [bool(guess) and set(guess.split()) <= set(words) for guess, words in guesses]
        ),
    }
    if lexicon.morphology:
        gold = {w.form: w for w in analysed_words(cache, wanted.data, split) if w.form not in seen}
        figures["F1 of their cuts"] = cuts_f1(lexicon.morphology, gold.values())
    return {name: round(100 * float(value), 1) for name, value in figures.items()}


def analysed_words(cache, data, split):
    reader = data.tokenisers.language
    for line in split_parts(cache, data)[split]:
        tokens = reader.split(line.sides[0])
        yield from parse_glosses(tokenised_glosses(line.glosses, tokens, reader))


def cuts_f1(morphology, words):
    def places(pieces):
        return set(accumulate(map(len, pieces))) - {0, len("".join(pieces))}

    shared = total = 0
    for word in words:
        gold = places(surface_pieces(word.form, [morph for morph, _ in word.parts()]))
        found = places(list(map(morphology.affixes.bare, morphology.cut(word.form))))
        shared, total = shared + len(gold & found), total + len(gold) + len(found)
    return 2 * shared / total


def chrf_counts(cache, wanted, split):
    [plan] = plan_grid(cache, wanted)
    _, translations = SYSTEMS[plan.system].build(plan.pipeline)
    references = list(read_tokens(getattr(plan.pipeline.corpus, split).bridge.folded))
    return sentence_counts(CHRF, list(read_tokens(getattr(translations, split))), references)


def main() -> None:
    code, split, system = [*sys.argv[1:], "sup-smt"][:3]
    cache, score, counts = Cache(), METRICS[CHRF].score, []
    for glosses in True, False:
        wanted = experiment(code, system, glosses)
        counts.append(chrf_counts(cache, wanted, split))
        figures = {"glosses": glosses, CHRF: round(float(score(counts[-1].sum(axis=0))), 1)}
        print(json.dumps(figures | lexicon_figures(cache, wanted, split)), flush=True)
    ours, control = map(score, resample([each[None] for each in counts]))
    interval = np.percentile(ours - control, [2.5, 97.5]).round(1).tolist()
    print(json.dumps({f"95% interval of the gain in {CHRF}": interval}))


if __name__ == "__main__":
    main()
