"""One model trained outside any experiment, in a folder that `open_translator` reads."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from shutil import copyfile

from pydantic import Field

from corpus.conventions import CONVENTIONS_FILE
from corpus.errors import InputError
from corpus.files import new_folder, write_text
from corpus.languages import LanguagePair
from experiment.grid import settings_for
from experiment.pipeline import REAL_WEIGHT
from experiment.settings import validated
from experiment.stages.conventions import both_conventions, conventions_of
from experiment.stages.lexicons import plain_lexicon
from experiment.stages.models import SYNTHETIC_TAG, TrainedSystem, trained
from experiment.stages.training_text import with_accepted
from experiment.stages.verbatim import numbers_and_names
from experiment.text.data import Data, fix_held_out, prepared
from experiment.text.prepared import Bitext, ParallelText, PreparedCorpus
from experiment.text.sources import Pairs
from experiment.text.splits import NO_DRAW, SplitSettings
from experiment.translating.translator import LANGUAGES_FILE, ModelFacts
from nmt.curve import Point, read_curve
from nmt.engines import NEURAL, engine_for
from nmt.settings import Settings
from nmt.stream import MAX_WEIGHT
from runtime.cache import Cache
from runtime.sections import Section


class SingleModel(Section):
    data: Data
    dev: Pairs | None = None
    """Takes the place of the corpus's own. With neither, some pairs are set aside."""
    synthetic: Pairs | None = None
    real_weight: float = Field(REAL_WEIGHT, gt=0, le=MAX_WEIGHT)
    tag: bool = False
    finish_on_real: bool = False
    reverse: bool = False
    seed: int = Field(1, ge=0, lt=2**31)
    model: Settings = Settings()


def train_single_model(cache: Cache, table: Mapping[str, object], out: Path) -> list[Point]:
    """Train by a table of `SingleModel`, and give the curve. A stopped call resumes if repeated."""
    wanted = validated(table, SingleModel)
    if not wanted.synthetic and (wanted.tag or wanted.finish_on_real):
        raise InputError("Tagging and finishing on real pairs need synthetic pairs. Name some.")
    data = _with_dev(wanted.data, wanted.dev)
    way = -1 if wanted.reverse else 1
    source, target = data.tokenisers[::way]
    settings = settings_for(wanted.model, data)

    def directed(text: ParallelText) -> Bitext:
        return text.bitext.turned() if wanted.reverse else text.glossed_bitext(source.language)

    with new_folder(out) as folder:
        fix_held_out(cache, wanted.data)  # as the corpus has them, whatever dev is given here
        corpus = with_accepted(cache, prepared(cache, data), data)
        bitexts = [real := directed(corpus.train)]
        if wanted.synthetic:
            synthetic = directed(prepared(cache, _beside(data, corpus, wanted.synthetic)).train)
            tagged = replace(synthetic, tag=SYNTHETIC_TAG if wanted.tag else None)
            bitexts = [replace(real, weight=wanted.real_weight), tagged]
        finish = real if wanted.finish_on_real else None
        engine, dev = engine_for(NEURAL, settings), directed(corpus.dev)
        both = partial(both_conventions, cache, corpus, data.tokenisers, turned=wanted.reverse)
        model = trained(cache, engine, bitexts, dev, settings, wanted.seed, finish, both)
        lexicon = plain_lexicon(cache, real, LanguagePair(source.language, target.language))
        sides = (corpus.train.language.cased, corpus.train.bridge.cased)[::way]
        more = corpus.language_text if wanted.reverse else corpus.monolingual
        verbatim = numbers_and_names(cache, sides[0], sides[1], more.cased, (source, target))
        TrainedSystem(model, lexicon, verbatim=verbatim).copy_to(folder)
        own = [corpus.train.language, corpus.language_text]
        written = own if wanted.reverse else [corpus.train.bridge]
        copyfile(conventions_of(cache, written, target), folder / CONVENTIONS_FILE)
        facts = ModelFacts(
            source=source.language,
            target=target.language,
            own_segmentation=source.tokenized,
            beam=settings.beam,
        )
        write_text(folder / LANGUAGES_FILE, facts.model_dump_json())
    return read_curve(model.path)


def _with_dev(data: Data, dev: Pairs | None) -> Data:
    """A corpus keeps its own dev and test out of training. Bare files need only a dev set."""
    draw = SplitSettings.model_construct(test=0) if data.split == NO_DRAW else data.split
    changes = {"dev": dev or data.dev, "split": draw, "monolingual": (), "selection": None}
    return data.model_copy(update=changes)


def _beside(data: Data, corpus: PreparedCorpus, synthetic: Pairs) -> Data:
    """The synthetic pairs as a corpus with the same held-out text, which is thus kept out of it."""
    held_out = {
        name: Pairs(source=text.language.folded, target=text.bridge.folded, encoding="utf-8")
        for name, text in (("dev", corpus.dev), ("test", corpus.test))
        if text.bridge.lines
    }
    return data.model_copy(update={"train": synthetic, "split": NO_DRAW, **held_out})
