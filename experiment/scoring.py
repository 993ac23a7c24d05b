"""Scoring a run's outputs for its results, as Compare later scores the same files."""

from pathlib import Path

import numpy as np

from corpus.ngrams import Flags
from corpus.text import read_lines
from corpus.tokenise import Tokeniser
from eval.metrics import METRICS, QUALITY_METRICS
from eval.scoring import Scoring
from eval.systems import Output
from eval.texts import Text
from experiment.results import ScoredOutput, Scores


def read_text(
    folder: Path, folded: str, running: str | None, reader: Tokeniser, like: Text | None = None
) -> Text:
    """One of a run's texts. An output is read `like` its references."""
    cased = None
    if running and (like is None or like.running):
        lines = list(read_lines(folder / running))
        scoring = like.readable.scoring if like else Scoring.shared_task(reader, lines)
        cased = Text(lines, scoring, name=str(folder / running))
    path = folder / folded
    return Text(read_lines(path), Scoring.folded(reader), name=str(path), running=cased)


def scored(
    folder: Path, hypotheses: str, cased: str | None, references: Text, near_duplicates: str
) -> ScoredOutput:
    assert references.scoring.reader
    text = read_text(folder, hypotheses, cased, references.scoring.reader, references)
    output = Output(text, [references])
    novel = np.array([flag == "0" for flag in read_lines(folder / near_duplicates)])
    return ScoredOutput(
        **dict(_scores(output)),
        hypotheses=hypotheses,
        novel=_scores(output, novel) if novel.any() else None,
        cased_hypotheses=cased,
        cased=_scores(output.cased) if output.cased else None,
    )


def signatures(references: Text) -> dict[str, str]:
    return {m: references.signature(m) for m in QUALITY_METRICS}


def _scores(output: Output, lines: Flags | slice = slice(None)) -> Scores:
    return Scores(**{m: METRICS[m].total(output.counts(m)[lines]) for m in QUALITY_METRICS})
