"""What morphs and glosses add. Usage: python benchmarks/glosses.py ddo|usp dev|test [SYSTEM...]

Needs the SIGMORPHON 2023 files in REORDERLAB_DATA/glossed. Every figure stands beside its control,
which has the same pairs without their morphs and glosses. Scores are of folded tokens.
"""

import json
import os
import sys
from itertools import accumulate
from pathlib import Path
from statistics import fmean

from sacrebleu import CHRF

from corpus.glosses import parse_glosses, tokenised_glosses
from corpus.text import read_lines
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
SEEDS = [1, 2, 3]


def experiment(code, systems, **lexicon):
    folder = Path(os.environ["REORDERLAB_DATA"]) / "glossed"
    parts = {name: {"table": folder / f"{code}-{name}.txt"} for name in ("train", "dev", "test")}
    data = {"source_language": code, "target_language": BRIDGES[code], **parts}
    settings = {"data": data, "systems": systems, "seeds": SEEDS, "lexicon": lexicon}
    return validated(settings, Experiment)


def lexicon_figures(cache, wanted, split):
    """The bridge's words that the lexicon covers, and how well it cuts words that train lacks."""
    steps = for_side(pipeline_for(cache, wanted, None, RuleSet()), "target", None)
    lexicon, part = steps.lexicon().load(), getattr(steps.corpus, split)
    coverage = measure_coverage(lexicon, (each.tokens for each in steps.reordered(part.bridge)))
    figures = {"coverage": 1 - coverage.shares[MISSING]}
    if lexicon.morphology:
        seen = {word for words in read_tokens(steps.real.source) for word in words}
        gold = {w.form: w for w in analysed_words(cache, wanted.data, split) if w.form not in seen}
        figures["cuts_f1"] = cuts_f1(lexicon.morphology, gold.values())
    return {name: round(100 * value, 1) for name, value in figures.items()}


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


def translation_figures(cache, wanted, split):
    scores = {}
    for plan in plan_grid(cache, wanted):
        _, translations = SYSTEMS[plan.system].build(plan.pipeline)
        references = list(read_lines(getattr(plan.pipeline.corpus, split).bridge.folded))
        output = list(read_lines(getattr(translations, split)))
        score = CHRF(word_order=2).corpus_score(output, [references]).score
        scores.setdefault(plan.system, []).append(round(score, 2))
        print(plan.label, round(score, 2), file=sys.stderr)
    return {name: {"chrf++": round(fmean(own), 1), "seeds": own} for name, own in scores.items()}


def main() -> None:
    code, split, *systems = sys.argv[1:]
    cache, systems = Cache(), systems or ["sup-smt"]
    control = {"glosses": False}
    for name, lexicon in {"glosses": {}, "control": control}.items():
        figures = translation_figures(cache, experiment(code, systems, **lexicon), split)
        print(json.dumps({name: figures}), flush=True)
    in_words, in_morphs = (control | {"morphs": cut} for cut in (False, True))
    for name, lexicon in {"glosses": {}, "words": in_words, "learned morphs": in_morphs}.items():
        figures = lexicon_figures(cache, experiment(code, systems, **lexicon), split)
        print(json.dumps({name: figures}), flush=True)


if __name__ == "__main__":
    main()
