"""The phrase-based engine's dev BLEU and speed on Tanaka. Usage: python benchmarks/phrase_based.py

Each half of dev is translated with weights tuned on the other half. Times are CPU seconds.
"""

import json
import time

from corpus.progress import silent
from eval.metrics import corpus_score
from experiment.text.data import prepared
from experiment.workspace.corpora import load_corpus
from lexicon.alignment import align
from nmt.phrase_based.decoder import BEAM, FAST_BEAM
from nmt.phrase_based.training import untuned_model
from nmt.phrase_based.tuning import tune
from runtime.cache import Cache

REAL_PAIRS = 3_000
BACK_BEAM = 8


def turned(pairs):
    return [(target, source) for source, target in pairs]


def measured(name, pairs, dev, beams, monolingual=()):
    """Prints a row for each beam. Returns the rows, and one of the tuned models."""
    links = align(pairs, symmetrisation="grow-diag-final-and")
    start, halves = time.process_time(), (dev[::2], dev[1::2])
    untuned = untuned_model(pairs, links, monolingual)
    models = [tune(untuned, halves[1], lookup=None, seed=1, progress=silent)]
    training = time.process_time() - start
    models.append(tune(untuned, halves[0], lookup=None, seed=1, progress=silent))
    rows = {}
    for beam in beams:
        start, outputs = time.process_time(), []
        for model, half in zip(models, halves, strict=True):
            outputs += model.translate([source for source, _ in half], beam=beam)
        speed = len(dev) / (time.process_time() - start)
        bleu = corpus_score("bleu", outputs, [target for half in halves for _, target in half])
        figures = {
            "bleu": round(bleu, 1),
            "lines_a_second": round(speed),
            "training": round(training),
        }
        rows[f"{name}, beam {beam}"] = figures
        print(f"{name}, beam {beam}: {figures}", flush=True)
    return rows, models[0]


def main() -> None:
    text = prepared(Cache(), load_corpus("tanaka"))
    train, dev = (list(part.bitext.pairs()) for part in (text.train, text.dev))
    real, english = train[:REAL_PAIRS], [target for _, target in train[REAL_PAIRS:]]
    rows, _ = measured("Japanese to English", real, dev, [BEAM])
    rows |= measured("with monolingual lines", real, dev, [BEAM, 50, FAST_BEAM], english)[0]
    reverse, backward = measured("English to Japanese", turned(real), turned(dev), [50, FAST_BEAM])
    synthetic = zip(backward.translate(english, beam=BACK_BEAM), english, strict=True)
    rows |= measured("with them back-translated", [*real, *synthetic], dev, [50])[0]
    print(json.dumps(rows | reverse))


if __name__ == "__main__":
    main()
