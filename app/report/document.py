"""A whole comparison as one HTML file, which loads nothing from anywhere."""

import json
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from string import Template

from app.report import sentences
from app.report.colours import colours_for
from app.report.figures import Colours, all_figures
from app.report.formats import as_html, signatures_html
from app.report.plots import on_paper, toolbar
from app.report.tables import all_tables, overall
from eval.buckets import Buckets
from eval.comparison import Comparison
from eval.metrics import METRICS
from eval.selection import select

EXAMPLES = 10


def as_document(
    comparison: Comparison, breakdowns: Mapping[str, Buckets], colours: Colours | None = None
) -> str:
    from plotly.offline import get_plotlyjs

    colours = colours or colours_for(comparison.names)
    tables = [as_html(table, colours) for table in all_tables(comparison, breakdowns)]
    leading = len(overall(comparison))
    figures = [
        on_paper(plot) | {"config": toolbar(plot)}
        for plot in all_figures(comparison, breakdowns, colours, comparison.quality_metrics)
    ]
    summary = [
        *(f'<p class="note">{escape(note)}</p>' for note in comparison.notes),
        *tables[:leading],
        *(f"<p>{escape(contrast.verdict)}</p>" for contrast in comparison.contrasts()),
        signatures_html(comparison),
    ]
    return Template(Path(__file__).with_suffix(".html").read_text("utf-8")).substitute(
        title=escape(f"Translations of {comparison.sample.description}"),
        style=sentences.STYLE.read_text("utf-8"),
        summary="\n".join(summary),
        tables="\n".join(tables[leading:]),
        sentences="\n".join(_examples(comparison, colours)),
        plotly=get_plotlyjs(),
        script=sentences.SCRIPT.read_text("utf-8"),
        figures=json.dumps(figures).replace("<", "\\u003c"),  # no name may end the script
    )


def _examples(comparison: Comparison, colours: Colours) -> Iterator[str]:
    """Where the strongest other system gains and loses most against the baseline."""
    for metric in comparison.quality_metrics[:1]:
        system = comparison.challenger
        against = f" against {comparison.labels[0]}" * bool(system)
        for order in ("Largest gain", "Largest loss") if system else ("Best", "Worst"):
            lines = select(comparison, system, metric, order=order)
            heading = f"{order} in {METRICS[metric].label}: {comparison.labels[system]}{against}"
            yield f"<h2>{escape(heading)}</h2>{sentences.LEGEND}"
            shown = lines[: min(EXAMPLES, (len(lines) + 1) // 2)]
            yield from (sentences.card(comparison, int(line), colours) for line in shown)
