"""A comparison as plain data: JSON for scripts, and rows for spreadsheets."""

from collections.abc import Iterator, Mapping, Sequence
from math import isnan, nan
from typing import Any

from eval.buckets import Buckets
from eval.comparison import Comparison
from eval.contrast import Contrast
from eval.estimates import Estimates
from eval.metrics import QUALITY_METRICS
from eval.systems import System
from eval.vocabulary import MEASURES, by_frequency

CsvRow = list[str | float | None]


def as_json(comparison: Comparison, breakdowns: Mapping[str, Buckets]) -> dict[str, Any]:
    """Each system's `buckets` are by length. Other groupings stand beside them."""
    systems, cased = [], comparison.cased
    for index, name in enumerate(comparison.names):
        system = {"name": name, "flattered": comparison.systems[index].flattered}
        system |= _scores(comparison.overall, index)
        for kind, buckets in breakdowns.items():
            groups = zip(buckets.labels, buckets.sizes, comparison.by_bucket(buckets), strict=True)
            system["buckets" if kind == "length" else f"by_{kind}"] = [
                {"label": label, "count": size, **_scores(estimates, index)}
                for label, size, estimates in groups
            ]
        if cased and name in cased.names:
            system["cased"] = _scores(cased.overall, cased.names.index(name))
        systems.append({**system, "word_accuracy": _word_accuracy(comparison, index)})
    return {
        "systems": systems,
        "comparisons": [_contrast(each) for each in comparison.contrasts()],
        "sentences": len(comparison.sample),
        "buckets_by": breakdowns["length"].title.lower(),
        "resamples": comparison.resamples,
        "signatures": comparison.signatures,
        "cased_signatures": cased.signatures if cased else {},
        "notes": list(comparison.notes),
    }


def score_rows(comparison: Comparison, breakdowns: Mapping[str, Buckets]) -> Iterator[CsvRow]:
    """One row for each group of sentences, system and metric, after a row of headings."""
    yield [
        *("grouping", "bucket", "sentences", "system", "metric", "score", "low", "high", "seed_sd"),
        *("difference", "difference_low", "difference_high", "p_bootstrap", "p_randomisation"),
        *("p_sign", "signature", "p_seeds"),
    ]
    yield from _score_rows(comparison, breakdowns)
    if comparison.cased:
        yield from _score_rows(comparison.cased, {}, "cased ")


def _score_rows(
    comparison: Comparison, breakdowns: Mapping[str, Buckets], prefix: str = ""
) -> Iterator[CsvRow]:
    groups = [("All", "all", len(comparison.sample), comparison.overall)]
    for buckets in breakdowns.values():
        for n, estimates in enumerate(comparison.by_bucket(buckets)):
            groups.append((buckets.title, buckets.typeset[n], buckets.sizes[n], estimates))
    signatures = comparison.signatures
    for title, label, count, estimates in groups:
        for metric, systems in estimates.items():
            for index, own in enumerate(systems):
                gain = own - systems[0]
                figures = [own.value, *own.interval, own.deviation]
                figures += [gain.value, *gain.interval] if index else [nan] * 3
                tests = [nan] * 4
                if index and estimates is comparison.overall and metric in QUALITY_METRICS:
                    each = comparison.contrast(index).differences[metric]
                    tests = [each.bootstrap_p, each.randomisation_p, each.signs.p, each.seeds_p]
                *cells, over_seeds = map(_number, [*figures, *tests])
                names = comparison.labels[index], prefix + metric
                yield [title, label, count, *names, *cells, signatures[metric], over_seeds]


def sentence_rows(comparison: Comparison) -> Iterator[CsvRow]:
    """One row for each sentence, with every system's translation and scores."""
    sample = comparison.sample
    columns: list[tuple[str, Any]] = [("line", range(1, len(sample) + 1))]
    columns += [("source", sample.source.readable.lines)] if sample.source else []
    columns += [("reference", text.readable.lines) for text in sample.references]
    for system in comparison.systems:
        columns.append((system.name, system.outputs[0].text.readable.lines))
        columns += _sentence_scores(system, comparison.quality_metrics)
    if cased := comparison.cased:
        for system in cased.systems:
            columns += _sentence_scores(system, cased.quality_metrics, "cased ")
    headings, values = zip(*columns, strict=True)
    yield list(headings)
    yield from map(list, zip(*values, strict=True))


def _sentence_scores(
    system: System, metrics: Sequence[str], prefix: str = ""
) -> Iterator[tuple[str, list[float]]]:
    for metric in metrics:
        scores = system.outputs[0].sentence_scores(metric)
        yield f"{prefix}{metric} of {system.label}", scores.round(6).tolist()


def _scores(estimates: Estimates, system: int) -> dict[str, Any]:
    own = {metric: systems[system] for metric, systems in estimates.items()}
    scores: dict[str, Any] = {metric: _number(each.value) for metric, each in own.items()}
    scores["intervals"] = {metric: _interval(each.interval) for metric, each in own.items()}
    if seeds := {
        metric: each.seeds.tolist() for metric, each in own.items() if len(each.seeds) > 1
    }:
        scores["seeds"] = seeds
    return scores


def _word_accuracy(comparison: Comparison, system: int) -> list[dict[str, Any]]:
    accuracy = comparison.word_accuracy[system]
    return [
        {"frequency": label, "words": round(accuracy["words"][n])}
        | {measure.lower(): _number(accuracy[measure][n]) for measure in MEASURES}
        for n, label in enumerate(by_frequency([], {}).labels)
    ]


def _contrast(contrast: Contrast) -> dict[str, Any]:
    return {
        "system": contrast.system,
        "baseline": contrast.baseline,
        "identical": contrast.identical,
        "verdict": contrast.verdict,
        **{
            metric: {
                "difference": each.estimate.value,
                "interval": _interval(each.estimate.interval),
                "p_value": each.bootstrap_p,
                "p_randomisation": each.randomisation_p,
                "p_seeds": _number(each.seeds_p),
                "sign_test": {**vars(each.signs), "p": each.signs.p},
            }
            for metric, each in contrast.differences.items()
        },
    }


def _number(value: float) -> float | None:
    return None if isnan(value) else float(value)


def _interval(bounds: tuple[float, float]) -> list[float] | None:
    return None if isnan(bounds[0]) else list(bounds)
