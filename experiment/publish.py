"""Scoring trained cells, and writing a run's folder so that it needs no cache."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path

from corpus.conventions import CONVENTIONS_FILE, Conventions
from corpus.files import write_lines, write_text
from corpus.text import read_lines
from eval.duplicates import near_duplicates
from eval.texts import Text
from experiment.config import Experiment
from experiment.destination import SYSTEMS, TEXT, holds_settings, replacing_run
from experiment.grid import Plan
from experiment.postediting.confidence import store_calibration
from experiment.results import (
    RESULTS,
    SETTINGS,
    Cell,
    HeldOut,
    Preordering,
    Results,
    ScoredOutput,
    TrainingData,
)
from experiment.scoring import read_text, scored, signatures
from experiment.settings import write_settings
from experiment.stages.conventions import conventions_of
from experiment.stages.models import HeldOutTranslations, TrainedSystem
from experiment.synthetic_pairs import store_pairs
from experiment.text.data import SIDES
from experiment.text.prepared import Bitext, ParallelText, PreparedCorpus, read_tokens
from lexicon.verbatim.verbatim import VERBATIM_FILE, Verbatim
from runtime.cache import Cache, Work, fingerprint, one_file, stage


@dataclass(frozen=True)
class TrainedCell:
    plan: Plan
    system: TrainedSystem
    translations: HeldOutTranslations
    synthetic: Sequence[Bitext] = ()


def publish(
    cache: Cache,
    experiment: Experiment,
    trained: Sequence[TrainedCell],
    out: Path,
    name: str,
    notes: list[str],
    seconds: float,
) -> Results:
    with replacing_run(out) as folder:
        plans = {each.plan.pairs: each.plan for each in trained}
        sets = _copy_held_out(trained[0].plan.pipeline.corpus, folder)
        for split, others in experiment.outputs.read(cache, experiment.data).items():
            for number, (system, lines) in enumerate(others.items(), 1):
                sets[split].outputs[system] = f"{TEXT}/{split}.output-{number}.raw"
                write_lines(folder / sets[split].outputs[system], lines)
        training = {pairs: _copy_training(cache, plan, folder) for pairs, plan in plans.items()}
        data = experiment.directed
        references = {
            split: read_text(folder, own.references, own.raw_references, data.tokenisers.bridge)
            for split, own in sets.items()
        }
        cells = [
            _copy_cell(cache, each, training[each.plan.pairs], references, folder)
            for each in trained
        ]
        tokenisers = {side: each.name for side, each in zip(SIDES, data.tokenisers, strict=True)}
        results = Results(
            name=name,
            finished=datetime.now(UTC),
            seconds=round(seconds, 1),
            demonstration=data.is_sample,
            source_language=data.source_language,
            target_language=data.target_language,
            languages=dict(zip(SIDES, data.languages, strict=True)),
            tokenisers=tokenisers,
            signatures=signatures(references["test"]),
            cased_signatures=signatures(references["test"].readable),
            notes=notes,
            references=sets["test"].references,
            systems={c.system: next(d for d in cells if d.system == c.system) for c in cells},
            runs=cells,
            sets=sets,
            training=list(training.values()),
            dev_cross_fitted=True,
        )
        # Settings that are there already keep their comments and relative paths.
        if not holds_settings(out / SETTINGS, experiment):
            write_settings(folder / SETTINGS, experiment)
        write_text(folder / RESULTS, results.model_dump_json(indent=2) + "\n")
        for cell in cells:
            store_calibration(cache, folder, cell)
    return results


@stage(one_file, version=3)
def flag_near_duplicates(work: Work[Path], references: Path, seen: list[Path]) -> None:
    flags = near_duplicates(list(read_tokens(references)), chain(*map(read_tokens, seen)))
    write_lines(work.out, (str(int(flag)) for flag in flags))


def _held_out(corpus: PreparedCorpus) -> dict[str, ParallelText]:
    return {"dev": corpus.dev, "test": corpus.test}


def _copy(file: Path, folder: Path, name: str) -> str:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(file, folder / name)
    return name


def _copy_held_out(corpus: PreparedCorpus, folder: Path) -> dict[str, HeldOut]:
    return {
        split: HeldOut(
            source=_copy(text.language.folded, folder, f"{TEXT}/{split}.source"),
            references=_copy(text.bridge.folded, folder, f"{TEXT}/{split}.reference"),
            raw_source=_copy(text.language.raw, folder, f"{TEXT}/{split}.source.raw"),
            raw_references=_copy(text.bridge.raw, folder, f"{TEXT}/{split}.reference.raw"),
        )
        for split, text in _held_out(corpus).items()
    }


def _copy_training(cache: Cache, plan: Plan, folder: Path) -> TrainingData:
    corpus, real, stem = plan.pipeline.corpus, plan.pipeline.real, f"{TEXT}/train-{plan.pairs}"
    seen = [real.target, corpus.monolingual.folded]
    flags = {
        s: flag_near_duplicates(cache, t.bridge.folded, seen) for s, t in _held_out(corpus).items()
    }
    return TrainingData(
        pairs=plan.pairs,
        monolingual=corpus.monolingual.lines,
        monolingual_digest=fingerprint(corpus.monolingual.folded),
        source=_copy(real.source, folder, f"{stem}.source"),
        target=_copy(real.target, folder, f"{stem}.target"),
        raw_source=_copy(corpus.train.language.raw, folder, f"{stem}.source.raw"),
        raw_target=_copy(corpus.train.bridge.raw, folder, f"{stem}.target.raw"),
        near_duplicates={s: _copy(file, folder, f"{stem}.near-{s}") for s, file in flags.items()},
    )


def _copy_cell(
    cache: Cache,
    trained: TrainedCell,
    training: TrainingData,
    references: dict[str, Text],
    folder: Path,
) -> Cell:
    plan, pipeline = trained.plan, trained.plan.pipeline
    own = f"{SYSTEMS}/{plan.label.replace(', ', '_').replace(' ', '-')}"
    trained.system.copy_to(folder / own)
    for name, text in plan.rule_files.items():
        write_text(folder / own / "rules" / name, text)
    corpus, (source, target) = pipeline.corpus, pipeline.tokenisers
    learned = conventions_of(cache, [corpus.train.bridge, corpus.monolingual], target)
    conventions = Conventions.load(folder / _copy(learned, folder, f"{own}/{CONVENTIONS_FILE}"))
    verbatim, lexicon = Verbatim.load(folder / own / VERBATIM_FILE), trained.system.lexicon.load()
    # To be scored against references that are tokenised, output must be so too.
    join = " ".join if target.tokenized else conventions.joined

    def output(split: str, translations: Path) -> ScoredOutput:
        hypotheses = _copy(translations, folder, f"{own}/{split}.txt")
        text, cased = _held_out(corpus)[split], f"{own}/{split}.cased.txt"
        lines = ((line, source) for line in read_lines(text.language.raw))
        names = (verbatim.new_names(forms, lexicon) for forms in read_tokens(text.language.cased))
        written = map(conventions.cased, read_tokens(translations), lines, names)
        write_lines(folder / cased, map(join, written))
        return scored(folder, hypotheses, cased, references[split], training.near_duplicates[split])

    preordering = None
    if trained.system.is_preordered:
        rules = f"{own}/rules/{next(iter(plan.rule_files))}"
        preordering = Preordering(rules=rules, parser=pipeline.parser)
    return Cell(
        **dict(output("test", trained.translations.test)),
        system=plan.system,
        pairs=plan.pairs,
        seed=pipeline.seed,
        rules=plan.rules,
        dev=output("dev", trained.translations.dev),
        folder=own,
        preordering=preordering,
        beam=pipeline.search_settings.beam,
        synthetic=store_pairs(trained.synthetic, folder, f"{own}/synthetic"),
    )
