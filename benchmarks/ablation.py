"""What each part of reorder-plus adds on `tanaka-3k`, with seed 1.

It shares the stage cache with that experiment, after which it trains two more models.
"""

import json

from eval.metrics import corpus_score
from experiment.config import load_experiment
from experiment.grid import plan_grid
from experiment.reorder_plus import PHRASES_TAG, WORDS_TAG
from experiment.stages.models import TrainedSystem
from experiment.systems import reorder, supervised
from experiment.text.prepared import Bitext, read_tokens
from runtime.cache import Cache
from runtime.workers import available_cores


def main():
    cache = Cache(cores=available_cores())
    pipeline = next(plan_grid(cache, load_experiment("tanaka-3k"))).pipeline
    lexicon, corpus = pipeline.lexicon(), pipeline.corpus
    draws = {WORDS_TAG: pipeline.chunk_draws(lexicon), PHRASES_TAG: pipeline.phrase_draws(lexicon)}

    def trained_on(*tags):
        pseudo = [Bitext(draws[tag].draws, corpus.monolingual.folded, tag=tag) for tag in tags]
        bitexts = pipeline.beside_real(*pseudo, usual_weight=2 * len(tags))
        return TrainedSystem(pipeline.train(bitexts, finish=pipeline.real), lexicon)

    def bleu(translations, part):
        sides = (list(read_tokens(file)) for file in (translations, part.bridge.folded))
        return corpus_score("bleu", *sides)

    def scores(system):
        found = pipeline.held_out_translations(system)
        return {"dev": bleu(found.dev, corpus.dev), "test": bleu(found.test, corpus.test)}

    systems = {
        "real pairs alone": supervised(pipeline),
        "reorder": reorder(pipeline),
        "word draws": trained_on(WORDS_TAG),
        "phrase draws": trained_on(PHRASES_TAG),
        "both draws": trained_on(WORDS_TAG, PHRASES_TAG),
    }
    channel = pipeline.reverse_model()
    figures = {
        name: {"plain": scores(system), "reranked": scores(pipeline.reranked(system, channel))}
        for name, system in systems.items()
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
