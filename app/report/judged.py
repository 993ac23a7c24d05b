"""The results of a blind study, as tables and as rows for a spreadsheet."""

from collections.abc import Iterator
from itertools import combinations
from math import isnan

from app.report.summary import CsvRow
from app.report.tables import ScoreTable, TableCell, show_p
from eval.agreement import Judgments, agreement, combined, totals
from workbench.comparisons.judgments import Study

_WORDS = {1: "better", 0: "equal", -1: "worse"}


def tables(study: Study) -> Iterator[ScoreTable]:
    design = study.design
    judges = {answers.judge: answers.lines for answers in study.everyone()}
    rows = [_totals(judge, lines) for judge, lines in judges.items()]
    caption = f"{design.identical:,} sentences with identical translations were not drawn."
    if len(judges) > 1:
        rows.append(_totals("All together", combined(judges.values())))
        caption += " Together, each sentence counts once, the way that its judges lean."
    header = ["Judge", "Judged", "Better", "Equal", "Worse", "Sign test p"]
    yield ScoreTable(f"{design.system} against {design.baseline}", header, rows, caption)

    pairs = []
    for (first, ours), (second, theirs) in combinations(judges.items(), 2):
        both, share, kappa = agreement(ours, theirs)
        figures = [f"{share:.0%}" if both else "–", "–" if isnan(kappa) else f"{kappa:.2f}"]
        pairs.append([TableCell(text) for text in (f"{first} and {second}", f"{both:,}", *figures)])
    if pairs:
        header = ["Judges", "Both judged", "Same answer", "Cohen's κ"]
        yield ScoreTable("Agreement between judges", header, pairs)


def rows(study: Study) -> Iterator[CsvRow]:
    design = study.design
    yield ["judge", "line", "reference", design.baseline, design.system, "the second is"]
    for answers in study.everyone():
        for item in design.items:
            if item.line in answers.lines:
                texts = item.reference, item.baseline, item.system
                yield [answers.judge, item.line, *texts, _WORDS[answers.lines[item.line]]]


def _totals(name: str, judgments: Judgments) -> list[TableCell]:
    signs, size = totals(judgments), len(judgments)
    counts = (
        TableCell(f"{n:,}", f"{n / size:.0%}") for n in (signs.better, signs.equal, signs.worse)
    )
    return [TableCell(name), TableCell(f"{size:,}"), *counts, TableCell(show_p(signs.p))]
