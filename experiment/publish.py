"""Scoring trained cells, and writing a run's folder so that it needs no cache."""

import shutil
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpus.files import write_lines, write_text
from corpus.text import read_lines
from eval.duplicates import near_duplicates
from eval.metrics import METRICS, sentence_counts, signature
from experiment.cache import WITHOUT_MANIFEST, Cache, Work, fingerprint, stage
from experiment.config import Experiment
from experiment.destination import SYSTEMS, TEXT, holds_settings, replacing_run
from experiment.grid import Plan, Trained
from experiment.results import (
    RESULTS,
    SETTINGS,
    Cell,
    HeldOut,
    Output,
    Preordering,
    Results,
    Scores,
    Training,
)
from experiment.settings import write_settings
from experiment.text.data import HELD_OUT, SIDES, read_tokens


def publish(
    cache: Cache,
    experiment: Experiment,
    trained: Sequence[Trained],
    out: Path,
    name: str,
    notes: list[str],
    seconds: float,
) -> Results:
    with replacing_run(out) as folder:
        plans = {each.plan.pairs: each.plan for each in trained}
        sets = _copy_held_out(trained[0].plan.given.held_out, folder)
        training = {pairs: _copy_training(cache, plan, folder) for pairs, plan in plans.items()}
        cells = [_copy_cell(each, training[each.plan.pairs], folder) for each in trained]
        data = experiment.directed
        tokenisers = {side: each.name for side, each in zip(SIDES, data.tokenisers, strict=True)}
        results = Results(
            name=name,
            finished=datetime.now(UTC),
            seconds=round(seconds, 1),
            demonstration=data.is_sample,
            source_language=data.source_language,
            target_language=data.target_language,
            tokenisers=tokenisers,
            signatures={
                m: signature(m, tokeniser=tokenisers["target"]) for m in Scores.model_fields
            },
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
    return results


@stage(version=2)
def flag_near_duplicates(work: Work, text: Path, references: dict[str, Path]) -> None:
    for split, path in references.items():
        seen = chain(read_tokens(text / "real.target"), read_tokens(text / "monolingual.target"))
        flags = near_duplicates(list(read_tokens(path)), seen)
        write_lines(work.out / split, (str(int(flag)) for flag in flags))


def _copy(file: Path, folder: Path, name: str) -> str:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(file, folder / name)
    return name


def _copy_held_out(text: Path, folder: Path) -> dict[str, HeldOut]:
    return {
        split: HeldOut(
            source=_copy(text / f"{split}.source", folder, f"{TEXT}/{split}.source"),
            references=_copy(text / f"{split}.target", folder, f"{TEXT}/{split}.reference"),
        )
        for split in HELD_OUT
    }


def _copy_training(cache: Cache, plan: Plan, folder: Path) -> Training:
    given = plan.given
    stem, monolingual = f"{TEXT}/train-{plan.pairs}", given.monolingual
    references = {split: given.held_out / f"{split}.target" for split in HELD_OUT}
    flags = flag_near_duplicates(cache, given.text, references)
    return Training(
        pairs=plan.pairs,
        monolingual=sum(1 for _ in read_lines(monolingual)),
        monolingual_digest=fingerprint(monolingual),
        source=_copy(given.real.source, folder, f"{stem}.source"),
        target=_copy(given.real.target, folder, f"{stem}.target"),
        near_duplicates={s: _copy(flags / s, folder, f"{stem}.near-{s}") for s in HELD_OUT},
    )


def _copy_cell(trained: Trained, training: Training, folder: Path) -> Cell:
    plan, built = trained.plan, trained.built
    own = f"{SYSTEMS}/{plan.label.replace(', ', '_').replace(' ', '-')}"
    shutil.copytree(built.model, folder / own / "model", ignore=WITHOUT_MANIFEST)
    shutil.copytree(built.lexicon, folder / own, ignore=WITHOUT_MANIFEST, dirs_exist_ok=True)
    if built.examples:
        _copy(built.examples / "examples.tsv", folder, f"{own}/examples.tsv")
    for name, text in plan.rule_files.items():
        write_text(folder / own / "rules" / name, text)

    def output(split: str) -> Output:
        hypotheses = _copy(trained.translations / split, folder, f"{own}/{split}.txt")
        references = plan.given.held_out / f"{split}.target"
        return _scored(folder, hypotheses, references, training.near_duplicates[split])

    preordering = None
    if plan.preorders:
        rules = f"{own}/rules/{next(iter(plan.rule_files))}"
        preordering = Preordering(rules=rules, parser=plan.given.parser)
    return Cell(
        **dict(output("test")),
        system=plan.system,
        pairs=plan.pairs,
        seed=plan.given.seed,
        rules=plan.rules,
        dev=output("dev"),
        folder=own,
        preordering=preordering,
    )


def _scored(folder: Path, hypotheses: str, references: Path, near_duplicates: str) -> Output:
    sentences = [list(read_tokens(path)) for path in (folder / hypotheses, references)]
    counts = {metric: sentence_counts(metric, *sentences) for metric in Scores.model_fields}
    novel = np.array([flag == "0" for flag in read_lines(folder / near_duplicates)])

    def scores(lines: NDArray[np.bool_]) -> Scores:
        return Scores(**{m: float(METRICS[m].score(n[lines].sum(0))) for m, n in counts.items()})

    overall = dict(scores(np.ones_like(novel)))
    return Output(**overall, hypotheses=hypotheses, novel=scores(novel) if novel.any() else None)
