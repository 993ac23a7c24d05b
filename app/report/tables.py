"""The tables of a comparison, before they take the form of HTML, LaTeX or terminal text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import isnan

from eval.buckets import Buckets
from eval.comparison import Comparison
from eval.contrast import LEVEL
from eval.estimates import Estimate
from eval.metrics import LOW_BLEU, METRICS
from eval.significance import SHUFFLES, seeds_p
from eval.systems import System
from eval.vocabulary import by_frequency


@dataclass(frozen=True)
class TableCell:
    text: str
    aside: str = ""
    """In smaller type: an interval, the deviation over seeds, or a caveat on a system."""
    bold: bool = False


@dataclass(frozen=True)
class ScoreTable:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[TableCell]]
    """The first cell of a row names it."""
    caption: str = ""


def scores(comparison: Comparison) -> ScoreTable:
    columns = []
    for metric, estimates in comparison.overall.items():
        cells = _column(metric, estimates)
        columns.append([
            TableCell(cell.text, f"{cell.aside} {_interval(metric, each)}".strip(), cell.bold)
            for cell, each in zip(cells, estimates, strict=True)
        ])  # fmt: skip
    size, name = len(comparison.sample), comparison.sample.description
    caption = f"The {size:,} sentences of {name}; 95% bootstrap intervals in brackets."
    if comparison.pairs:
        caption += f" Trained systems had {comparison.pairs:,} real pairs."
    caption += _seeds(columns)
    labels = [METRICS[metric].label for metric in comparison.overall]
    if comparison.shown_metrics != comparison.metrics:
        caption += f" {labels[0]} comes first, since BLEU is below {LOW_BLEU} for every system."
    if comparison.is_shared_task:
        caption += " Running text against the untouched references, as in a shared task."
    elif comparison.sample.references[0].scoring.applied:
        caption += " Output and references are tokenised and folded to lower case."
    rows = _rows(comparison.systems, columns)
    return ScoreTable(_title(comparison), ["System", *labels], rows, caption)


def overall(comparison: Comparison) -> list[ScoreTable]:
    """The scores, and the cased scores where there are any."""
    return [scores(each) for each in (comparison, comparison.cased) if each]


def by_amount(comparison: Comparison, metric: str) -> ScoreTable:
    columns = [_column(metric, each) for each in comparison.by_amount(metric).values()]
    header = ["System", *(f"{pairs:,}" for pairs in comparison.amounts)]
    caption = f"Columns give the number of real sentence pairs.{_seeds(columns)}"
    title = f"{METRICS[metric].label} by amount of real data"
    return ScoreTable(title, header, _rows(comparison.systems, columns), caption)


def by_bucket(comparison: Comparison, buckets: Buckets, metric: str) -> ScoreTable:
    columns = [_column(metric, each[metric]) for each in comparison.by_bucket(buckets)]
    rows = [*_rows(comparison.systems, columns), _count_row("Sentences", buckets.sizes)]
    title = f"{METRICS[metric].label} by {buckets.title.lower()}"
    caption = f"{buckets.meaning}.{_seeds(columns)}"
    return ScoreTable(title, ["System", *buckets.typeset], rows, caption)


def word_accuracy(comparison: Comparison) -> ScoreTable:
    shown = (
        [TableCell("–" if isnan(value) else f"{value:.1f}") for value in accuracy["F1"]]
        for accuracy in comparison.word_accuracy
    )
    rows = _rows(comparison.systems, list(zip(*shown, strict=True)))
    rows.append(_count_row("Words", comparison.word_accuracy[0]["words"]))
    title = f"Word F1 by frequency in {comparison.sample.frequencies_from}"
    return ScoreTable(title, ["System", *by_frequency([], {}).typeset], rows)


def significance(comparison: Comparison, metric: str) -> ScoreTable:
    seeded = any(len(system.outputs) > 1 for system in comparison.systems)
    rows = []
    for system, contrast in zip(comparison.systems[1:], comparison.contrasts(), strict=True):
        each, real = contrast.differences[metric], contrast.is_real(metric)
        gain = METRICS[metric].show(each.estimate.value, signed=True) + "*" * real
        signs = f"{each.signs.better:,} / {each.signs.worse:,} / {each.signs.equal:,}"
        tests = [each.bootstrap_p, each.randomisation_p, *[each.seeds_p] * seeded]
        rows.append([
            TableCell(system.name, system.caveat),
            TableCell(gain, _interval(metric, each.estimate, signed=True), real),
            *map(TableCell, [*map(show_p, tests), signs, show_p(each.signs.p)]),
        ])  # fmt: skip
    header = ["System", "Difference", "Bootstrap p", "Randomisation p", *["Seeds p"] * seeded]
    agreeing = "both, and the test over seeds," if seeded else "both, on one seed of each system,"
    caption = (
        f"{comparison.resamples:,} paired resamples and {SHUFFLES:,} randomisation trials; "
        f"* {agreeing} give a two-sided p < {LEVEL}."
    )
    title = f"{comparison.label(metric)} against {comparison.labels[0]}"
    return ScoreTable(title, [*header, "Better / worse / equal", "Sign test p"], rows, caption)


def all_pairs(comparison: Comparison, metric: str) -> ScoreTable:
    def cell(own: Estimate, base: Estimate, flattered: bool) -> TableCell:
        gain = own - base
        low, high = gain.interval
        chance = flattered or seeds_p(gain.value, gain.resampled, own.seeds, base.seeds) >= LEVEL
        text = METRICS[metric].show(gain.value, signed=True)
        return TableCell(
            text, _interval(metric, gain, signed=True), (low > 0 or high < 0) and not chance
        )

    estimates, systems = comparison.overall[metric], comparison.systems
    columns = [
        [TableCell("") if own is base else cell(own, base, system.flattered) for own in estimates]
        for base, system in zip(estimates, systems, strict=True)
    ]
    title = f"{comparison.label(metric)} of each row minus each column"
    caption = "Paired 95% bootstrap intervals; bold where they leave out 0 and any seeds agree."
    return ScoreTable(title, ["System", *comparison.labels], _rows(systems, columns), caption)


def change(comparison: Comparison) -> ScoreTable:
    """Two systems' scores, and the second's gain."""
    overall = comparison.overall
    rows = _rows(comparison.systems, [_column(metric, each) for metric, each in overall.items()])
    gains = (METRICS[m].show((each[1] - each[0]).value, signed=True) for m, each in overall.items())
    rows.append([TableCell(text) for text in ("Change", *gains)])
    header = ["System", *(METRICS[metric].label for metric in overall)]
    return ScoreTable(f"{_title(comparison)} on {comparison.sample.name}", header, rows)


def words_won(comparison: Comparison, winner: int, loser: int, most: int = 10) -> ScoreTable:
    """The reference words that one system gets most often where the other does not."""
    counts = [comparison.systems[n].outputs[0].word_counts.matches() for n in (winner, loser)]
    rows = [
        [TableCell(word), *(TableCell(f"{each[word]:,}") for each in counts)]
        for word, _ in (counts[0] - counts[1]).most_common(most)
    ]
    names = [comparison.labels[n] for n in (winner, loser)]
    return ScoreTable(f"Words won by {names[0]}", ["Word", *names], rows, "Times matched.")


def all_tables(comparison: Comparison, breakdowns: Mapping[str, Buckets]) -> Iterator[ScoreTable]:
    metrics = comparison.quality_metrics
    yield from overall(comparison)
    if len(comparison.amounts) > 1:
        yield from (by_amount(comparison, metric) for metric in metrics)
    for each in comparison.tested:
        yield from (significance(each, metric) for metric in each.quality_metrics)
    for buckets in breakdowns.values():
        yield from (by_bucket(comparison, buckets, metric) for metric in metrics)
    yield word_accuracy(comparison)


def show_p(p: float) -> str:
    if isnan(p):
        return "–"
    if p < 1e-300:
        return "<1e-300"
    return f"{p:.0e}".replace("e-0", "e-") if p < 0.00005 else f"{p:.{4 if p < 0.0005 else 3}f}"


def _title(comparison: Comparison) -> str:
    return "Cased scores" if comparison.is_shared_task else "Scores"


def _column(metric: str, estimates: Sequence[Estimate]) -> list[TableCell]:
    """The systems' scores, with the best in bold."""
    show = METRICS[metric].show
    values = [each.value for each in estimates if not isnan(each.value)]
    best = show(max(values)) if len(values) > 1 and metric != "length_ratio" else None
    return [
        TableCell(text, "" if isnan(each.deviation) else f"±{show(each.deviation)}", text == best)
        for each in estimates
        for text in [show(each.value)]
    ]


def _count_row(name: str, counts: Iterable[float]) -> list[TableCell]:
    return [TableCell(name), *(TableCell(f"{count:,.0f}") for count in counts)]


def _seeds(columns: Sequence[Sequence[TableCell]]) -> str:
    several = any("±" in cell.aside for column in columns for cell in column)
    return " Mean ± standard deviation over seeds." if several else ""


def _interval(metric: str, estimate: Estimate, *, signed: bool = False) -> str:
    bounds = [METRICS[metric].show(bound, signed=signed) for bound in estimate.interval]
    return f"[{bounds[0]}, {bounds[1]}]" if len(estimate.resampled) else ""


def _rows(
    systems: Sequence[System], columns: Sequence[Sequence[TableCell]]
) -> list[list[TableCell]]:
    """A flattered score is marked, and never stands out as the best."""
    return [
        [TableCell(system.name, system.caveat)]
        + [replace(cell, bold=False) if system.flattered else cell for cell in cells]
        for system, *cells in zip(systems, *columns, strict=True)
    ]
