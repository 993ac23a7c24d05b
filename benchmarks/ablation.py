"""What each part of a finished `reorder-plus` run adds: python benchmarks/ablation.py RUN

The combination is tuned again without each group of its features. Scores are of dev, and each
line is translated with weights that never saw it. Numbers and names get no special care here.
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

from eval.metrics import corpus_score
from experiment.results import read_results
from experiment.text.prepared import read_tokens
from experiment.translating.translator import open_translator
from nmt.combination.model import FEATURES, Combination
from nmt.combination.tuning import tune
from nmt.engine import Search

GROUPS = {
    "nothing": (),
    "agreement": ("against",),
    "language models": ("fluency",),
    "word tables": ("given",),
    "all three": ("against", "fluency", "given"),
}


@dataclass(frozen=True)
class Without(Combination):
    hidden: tuple[str, ...] = ()

    def choices(self, sentences, search):
        shown = [not any(word in name for word in self.hidden) for name in FEATURES]
        found = super().choices(sentences, search)
        return (each._replace(features=each.features * shown) for each in found)


def main():
    run = Path(sys.argv[1])
    results, translator = read_results(run), open_translator(run, "reorder-plus")
    if translator.preordering:
        sys.exit("This needs a run into the bridge, whose model reads dev as it stands.")
    dev = results.sets["dev"]
    sources, references = (list(read_tokens(run / name)) for name in (dev.source, dev.references))
    pairs, figures = list(zip(sources, references, strict=True)), {}
    for name, hidden in GROUPS.items():
        model = Without(**vars(translator.model), hidden=hidden)
        tuned = tune(model, pairs, Search(lookup=translator.lexicon.to_bridge))
        found = [each.tokens for each in tuned.translations]
        figures[f"without {name}"] = {
            metric: round(corpus_score(metric, found, references), 1) for metric in ("bleu", "chrf")
        }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
