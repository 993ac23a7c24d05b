"""One model trained outside any experiment, in a folder that `open_translator` reads."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import Field

from corpus.errors import InputError
from corpus.files import new_folder, write_text
from corpus.languages import find_language
from experiment.cache import WITHOUT_MANIFEST, Cache
from experiment.settings import Section, validated
from experiment.stages.models import SYNTHETIC_TAG, Bitext, plain_lexicon, train
from experiment.text.data import HELD_OUT, Data, fix_held_out, prepared
from experiment.text.sources import Pairs
from experiment.text.splits import NO_DRAW, Draw
from experiment.translating.translator import LANGUAGES_FILE, MODEL_FOLDER, Languages
from nmt.curve import Point, read_curve
from nmt.settings import Settings
from nmt.stream import MAX_WEIGHT


class SingleModel(Section):
    data: Data
    dev: Pairs | None = None
    """Takes the place of the corpus's own. With neither, some pairs are set aside."""
    synthetic: Pairs | None = None
    real_weight: float = Field(5, gt=0, le=MAX_WEIGHT)
    tag: bool = False
    finish_on_real: bool = False
    reverse: bool = False
    seed: int = Field(1, ge=0, lt=2**31)
    model: Settings = Settings()


def settings_from(assignments: Sequence[str], **given: object) -> dict[str, object]:
    """A table for `SingleModel.model`, from texts such as `dropout=0.2`."""
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"'{assignment}' sets nothing. Write it like dropout=0.2.")
        given[name.strip().replace("-", "_")] = value.strip()
    return given


def train_single_model(cache: Cache, wishes: Mapping[str, object], out: Path) -> list[Point]:
    """Train by a table of `SingleModel`, and give the curve. A stopped call resumes if repeated."""
    wanted = validated(wishes, SingleModel)
    if not wanted.synthetic and (wanted.tag or wanted.finish_on_real):
        raise InputError("Tagging and finishing on real pairs need synthetic pairs. Name some.")
    data, step = _with_dev(wanted.data, wanted.dev), -1 if wanted.reverse else 1
    source, target = (data.source_language, data.target_language)[::step]
    settings = wanted.model
    if settings.subwords is None:
        settings = replace(settings, subwords=find_language(data.source_language).suffixing)

    def bitext(text: Path, part: str) -> Bitext:
        first, second = (text / f"{part}.source", text / f"{part}.target")[::step]
        return Bitext(first, second)

    with new_folder(out) as folder:
        fix_held_out(cache, wanted.data)  # as the corpus has them, whatever dev is given here
        text = prepared(cache, data)
        bitexts = [real := bitext(text, "train")]
        if wanted.synthetic:
            synthetic = bitext(prepared(cache, _beside(data, text, wanted.synthetic)), "train")
            tagged = replace(synthetic, tag=SYNTHETIC_TAG if wanted.tag else None)
            bitexts = [replace(real, weight=wanted.real_weight), tagged]
        finish = real if wanted.finish_on_real else None
        model = train(cache, bitexts, bitext(text, "dev"), settings, wanted.seed, finish)
        for made, place in ((model, folder / MODEL_FOLDER), (plain_lexicon(cache, real), folder)):
            shutil.copytree(made, place, ignore=WITHOUT_MANIFEST, dirs_exist_ok=True)
        spaced = data.tokenisers[::step][0].name == "spaces"
        languages = Languages(source=source, target=target, own_segmentation=spaced)
        write_text(folder / LANGUAGES_FILE, languages.model_dump_json())
    return read_curve(model)


def _with_dev(data: Data, dev: Pairs | None) -> Data:
    """A corpus keeps its own dev and test out of training. Bare files need only a dev set."""
    draw = Draw.model_construct(test=0) if data.split == NO_DRAW else data.split
    changes = {"dev": dev or data.dev, "split": draw, "monolingual": (), "selection": None}
    return data.model_copy(update=changes)


def _beside(data: Data, text: Path, synthetic: Pairs) -> Data:
    """The synthetic pairs as a corpus with the same held-out text, which is thus kept out of it."""
    held_out = {
        name: Pairs(source=source, target=text / f"{name}.target", encoding="utf-8")
        for name in HELD_OUT
        if (source := text / f"{name}.source").stat().st_size
    }
    return data.model_copy(update={"train": synthetic, "split": NO_DRAW, **held_out})
