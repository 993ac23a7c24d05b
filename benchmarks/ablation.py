"""What each part of reorder-plus adds on `tanaka-3k`, with seed 1.

It shares the stage cache with that experiment, after which it trains two more models.
"""

import json

from eval.metrics import corpus_score
from experiment.config import load_experiment
from experiment.grid import plan_grid
from experiment.stages.models import translate
from experiment.systems import PHRASES_TAG, WORDS_TAG, drawn, reorder, supervised
from experiment.text.data import HELD_OUT
from experiment.text.prepared import Bitext, read_tokens
from runtime.cache import Cache
from runtime.workers import available_cores


def main():
    cache = Cache(cores=available_cores())
    given = next(plan_grid(cache, load_experiment("tanaka-3k"))).given
    lexicon, draws = drawn(given)

    def trained_on(*tags):
        pseudo = [Bitext(draws[tag] / "source", given.monolingual, tag=tag) for tag in tags]
        bitexts = given.beside_real(*pseudo, usual_weight=2 * len(tags))
        return given.train(bitexts, finish=given.real), lexicon

    def scores(model, lexicon):
        sources = {split: given.held_out / f"{split}.source" for split in HELD_OUT}
        found = translate(cache, model, lexicon, sources, given.settings)
        return {
            split: corpus_score(
                "bleu",
                list(read_tokens(found / split)),
                list(read_tokens(given.held_out / f"{split}.target")),
            )
            for split in HELD_OUT
        }

    alone, plain = supervised(given), reorder(given)
    models = {
        "real pairs alone": (alone.model, alone.lexicon),
        "reorder": (plain.model, plain.lexicon),
        "word draws": trained_on(WORDS_TAG),
        "phrase draws": trained_on(PHRASES_TAG),
        "both draws": trained_on(WORDS_TAG, PHRASES_TAG),
    }
    figures = {
        name: {"plain": scores(model, own), "reranked": scores(given.reranked(model, own), own)}
        for name, (model, own) in models.items()
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
