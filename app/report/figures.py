"""The figures of a comparison."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

from app.report.plots import Figure, Series, banded, figure, line, text, with_counts
from corpus.scripts import is_right_to_left
from eval.buckets import Buckets
from eval.comparison import Comparison
from eval.metrics import METRICS
from eval.vocabulary import by_frequency
from nmt.curve import Point

Colours = Mapping[str, str]
Curves = Mapping[str, Sequence[Sequence[Point]]]
CURVES = {
    "Dev score": "dev_score",
    "Dev BLEU": "dev_bleu",
    "Dev chrF++": "dev_chrf",
    "Dev loss": "dev_loss",
    "Training loss": "loss",
}


def by_bucket(
    comparison: Comparison,
    buckets: Buckets,
    metric: str,
    colours: Colours,
    *,
    difference: bool = False,
    bands: bool = True,
) -> Figure:
    """Each system's score with its 95% band, or its paired difference from the baseline."""
    rows = [estimates[metric] for estimates in comparison.by_bucket(buckets)]
    systems, label = comparison.systems, METRICS[metric].label
    if difference:
        rows, systems = [[each - row[0] for each in row[1:]] for row in rows], systems[1:]
    traces: list[Figure] = []
    for index, (system, own) in enumerate(zip(systems, zip(*rows, strict=True), strict=True)):
        aside = 0 if buckets.ordered else (index - (len(systems) - 1) / 2) * 0.5 / len(systems)
        bounds = [each.interval for each in own] if bands else []
        series = Series(system.label, colours[system.name], [each.value for each in own], bounds)
        x = [place + aside for place in range(len(rows))]
        traces += banded(x, series, METRICS[metric].decimals, joined=buckets.ordered)
    y_title = f"{label} minus {comparison.labels[0]}" if difference else label
    title = f"{label}{' gain' * difference} by {buckets.title.lower()}"
    plot = figure(traces, title, buckets.meaning, y_title)
    if difference:
        zero = {"zeroline": True, "zerolinecolor": colours[comparison.names[0]], "zerolinewidth": 2}
        plot["layout"]["yaxis"] |= {**zero, "rangemode": "tozero"}
    return with_counts(plot, buckets.typeset, buckets.sizes, "Lines")


def by_amount(comparison: Comparison, metric: str, colours: Colours) -> Figure:
    """The band is one standard deviation over seeds. Uploads and a ceiling are level lines."""
    scores, label = comparison.by_amount(metric), METRICS[metric].label
    traces: list[Figure] = []
    if name := comparison.ceiling:
        most, row = scores.popitem()
        index = comparison.names.index(name)
        legend = f"{comparison.labels[index]} on {most:,} pairs"
        series = Series(legend, colours[name], [row[index].value] * len(scores), dash="dot")
        trace = line(list(scores), series, METRICS[metric].decimals)
        traces.append(trace | {"mode": "lines"} if len(scores) > 1 else trace)
    amounts, columns = list(scores), zip(*scores.values(), strict=True)
    for system, own in zip(comparison.systems, columns, strict=True):
        bounds = [(each.value - each.deviation, each.value + each.deviation) for each in own]
        dash = "solid" if system.grid else "dash"
        values = [each.value for each in own]
        series = Series(system.label, colours[system.name], values, bounds, dash)
        traces += banded(amounts, series, METRICS[metric].decimals, joined=True)
    plot = figure(traces, f"{label} by amount of real data", "Real sentence pairs", label)
    ticks = {"tickvals": amounts, "ticktext": [f"{pairs:,}" for pairs in amounts]}
    plot["layout"]["xaxis"] |= {"type": "log", **ticks, "showgrid": False}
    return plot


def word_accuracy(comparison: Comparison, measure: str, colours: Colours) -> Figure:
    labels, counted_in = by_frequency([], {}).typeset, comparison.sample.frequencies_from
    traces = [
        line(range(len(labels)), Series(each.label, colours[each.name], list(accuracy[measure])), 1)
        for each, accuracy in zip(comparison.systems, comparison.word_accuracy, strict=True)
    ]
    x_title = f"Times that the word occurs in {counted_in}"
    plot = figure(traces, "Word accuracy by frequency", x_title, f"{measure} (%)")
    counts = [round(count) for count in comparison.word_accuracy[0]["words"]]
    return with_counts(plot, labels, counts, "Words")


def curve_measures(curves: Curves) -> list[str]:
    """A curve of version 0.2 has no chrF++, so its score could not stand beside a newer one's."""
    is_old = any(point.dev_chrf is None for own in chain(*curves.values()) for point in own)
    return [each for each in CURVES if not (is_old and each in ("Dev score", "Dev chrF++"))]


def learning_curves(curves: Curves, measure: str, colours: Colours) -> Figure:
    """A line for each seed of each system. `measure` is one of `curve_measures`."""
    traces = []
    for name, seeds in curves.items():
        for number, points in enumerate(seeds):
            values = [getattr(point, CURVES[measure]) for point in points]
            trace = line(
                [point.updates for point in points], Series(name, colours[name], values), 2
            )
            trace["marker"]["size"] = 5
            traces.append(trace | {"showlegend": number == 0})
    return figure(traces, "Learning curves", "Updates", measure)


def attention(
    name: str,
    source: Sequence[str],
    target: Sequence[str],
    weights: Sequence[Sequence[float]],
    colours: Colours,
) -> Figure:
    """A row for each word of the translation, over the source words that the model looked at."""
    colour = colours[name]
    red, green, blue = bytes.fromhex(colour[1:])
    heat = {
        "type": "heatmap",
        "z": [list(row) for row in weights],
        "zmin": 0,
        "zmax": 1,
        "xgap": 1,
        "ygap": 1,
        "colorscale": [[0, f"rgba({red},{green},{blue},0.04)"], [1, colour]],
        "showscale": False,
        "hovertemplate": "%{x} → %{y}: %{z:.2f}<extra></extra>",
    }
    plot = figure([heat], name, "Source", "Translation")
    # Positions, not the words themselves, are the coordinates, since words repeat.
    for axis, words in (("xaxis", source), ("yaxis", target)):
        ticks = {"tickvals": list(range(len(words))), "ticktext": [*map(text, words)]}
        plot["layout"][axis] |= {**ticks, "showgrid": False, "constrain": "domain"}
    plot["layout"]["yaxis"] |= {"autorange": "reversed"}
    if is_right_to_left(source):
        plot["layout"]["xaxis"] |= {"autorange": "reversed"}
    plot["layout"] |= {
        "height": 160 + 22 * len(target),
        "hovermode": "closest",
        "showlegend": False,
    }
    return plot


def all_figures(
    comparison: Comparison,
    breakdowns: Mapping[str, Buckets],
    colours: Colours,
    metrics: Sequence[str],
) -> Iterator[Figure]:
    for kind, buckets in breakdowns.items():
        draw = partial(by_bucket, comparison, buckets, colours=colours)
        yield from map(draw, metrics)
        if kind == "length" and len(comparison.systems) > 1:
            yield from (draw(metric, difference=True) for metric in metrics)
    if len(comparison.amounts) > 1:
        recorded = (metric for metric in metrics if metric in comparison.quality_metrics)
        yield from (by_amount(comparison, metric, colours) for metric in recorded)
    yield word_accuracy(comparison, "F1", colours)
