"""The stages that combine a neural and a phrase-based model."""

import json
from dataclasses import dataclass
from pathlib import Path

from corpus.files import write_text
from corpus.ngrams import Pair
from experiment.stages.lexicons import LexiconFolder
from experiment.stages.models import MODEL_FOLDER, ModelFolder
from experiment.text.prepared import Bitext, read_tokens, write_tokens
from lexicon.entries import Origin
from lexicon.lexicon import Lexicon
from lexicon.spelling import join_morphs
from nmt.combination.counts import learn_counts
from nmt.combination.model import Combination
from nmt.combination.storage import PHRASE_BASED_FOLDER, save_combination
from nmt.combination.tuning import tune
from nmt.engine import Search
from nmt.reranking import BEAM
from nmt.settings import Settings
from runtime.cache import Work, stage

_STATED = (Origin.EDIT, Origin.GLOSSES, Origin.DICTIONARY)


@dataclass(frozen=True)
class CombinedModel:
    model: ModelFolder
    dev: Path
    report: Path

    @classmethod
    def within(cls, folder: Path) -> "CombinedModel":
        return cls(ModelFolder(folder / MODEL_FOLDER), folder / "dev", folder / "scores.json")

    def scores(self) -> dict[str, float]:
        """On dev, of each engine and of both, the winner's first."""
        return dict(json.loads(self.report.read_bytes()))


@stage(CombinedModel.within, version=2)
def combine(
    work: Work[CombinedModel],
    neural: ModelFolder,
    phrase_based: ModelFolder,
    lexicon: LexiconFolder,
    real: Bitext,
    monolingual: Path,
    dev: Bitext,
    settings: Settings,
) -> None:
    folder, known, pairs = work.out.model.path, lexicon.load(), list(real.pairs())
    neural.copy_to(folder)
    phrase_based.copy_to(folder / PHRASE_BASED_FOLDER)
    text = [*(target for _, target in pairs), *read_tokens(monolingual)]
    counts = learn_counts([*_stated_pairs(known), *pairs], text)
    engines = neural.load(settings), phrase_based.load(settings)
    search = Search(lookup=known.to_bridge, threads=work.cache.cores, progress=work.progress)
    tuned = tune(Combination(*engines, counts, beam=settings.beam or BEAM), [*dev.pairs()], search)
    save_combination(tuned.model, folder)
    write_tokens(work.out.dev, (each.tokens for each in tuned.translations))
    write_text(work.out.report, json.dumps(tuned.scores))


def _stated_pairs(lexicon: Lexicon) -> list[Pair]:
    """The entries that a person made."""
    return [
        (join_morphs(entry.translation.split(), lexicon.morphology), entry.bridge.split())
        for entry in lexicon.entries
        if entry.origin in _STATED
    ]
