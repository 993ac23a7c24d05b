"""Translations side by side as HTML, with their words marked. `sentences.js` draws the lines."""

from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path

from app.report.formats import named
from eval.comparison import Comparison
from eval.marking import Marks, mark_words
from eval.metrics import METRICS
from eval.systems import System
from eval.texts import Text

STYLE = Path(__file__).with_name("report.css")
SCRIPT = Path(__file__).with_name("sentences.js")
LEGEND = (
    '<p class="legend"><span class="matching">matching</span> '
    '<span class="misplaced">misplaced</span> <span class="extra">not in the reference</span> '
    '<span class="missing">missing</span></p>'
)


def card(comparison: Comparison, line: int, colours: Mapping[str, str], actions: str = "") -> str:
    """One sentence. `actions` is HTML for the end of its heading."""
    sample = comparison.sample
    facts = f"{sample.references[0].lengths[line]} tokens"
    if sample.near_duplicates is not None and sample.near_duplicates[line]:
        facts += " · near-duplicate in training"
    labels = "".join(
        f"<span>{METRICS[metric].label}</span>" for metric in comparison.quality_metrics
    )
    source = sample.source
    rows = [text_row("Source", source.lines[line], source.right_to_left)] if source else []
    for number, text in enumerate(sample.references):
        words = _words(
            text, line, {n: f'data-place="{number}.{n}"' for n in range(text.lengths[line])}
        )
        label = f"Reference {number + 1}" if len(sample.references) > 1 else "Reference"
        rows.append(row(label, paragraph(words, text.right_to_left), kind="reference"))
    rows += [_translation(comparison, system, line, colours) for system in comparison.systems]
    kind = "sentence leftward" if sample.references[0].right_to_left else "sentence"
    return (
        f'<article class="{kind}"><header><b>Line {line + 1:,}</b><div><span>{facts}</span>'
        f'<button class="lines" aria-pressed="false">Word order</button>{actions}</div>'
        f'<div class="figures">{labels}</div></header>{"".join(rows)}</article>'
    )


def row(label: str, body: str, *, kind: str = "", figures: str = "") -> str:
    """All three parts are HTML."""
    parts = f'<div class="label">{label}</div><div class="body">{body}</div>'
    return f'<div class="row {kind}">{parts}<div class="figures">{figures}</div></div>'


def text_row(label: str, text: str, right_to_left: bool, kind: str = "") -> str:
    """The label is HTML, and the text is not."""
    return row(label, paragraph([escape(text)], right_to_left), kind=kind)


def paragraph(words: Iterable[str], right_to_left: bool, kind: str = "words") -> str:
    # A line's first letter is no guide: a Uyghur sentence may open with a Latin name.
    return f'<p class="{kind}" dir="{"rtl" if right_to_left else "ltr"}">{" ".join(words)}</p>'


def _translation(
    comparison: Comparison, system: System, line: int, colours: Mapping[str, str]
) -> str:
    output, references = system.outputs[0], comparison.sample.references
    marks = mark_words(output.text.words[line], *(text.words[line] for text in references))
    reference = references[marks.reference]
    attributes = {n: _mark(marks, n) for n in range(output.text.lengths[line])}
    words = _words(output.text, line, attributes) or ["<i>(empty)</i>"]
    body = paragraph(words, reference.right_to_left)
    missing = {n: f'class="missing" data-link="{marks.reference}.{n}"' for n in marks.missing}
    if missing:
        body += paragraph(_words(reference, line, missing), reference.right_to_left, "absent")
    figures = "".join(
        f"<span>{METRICS[metric].show(float(METRICS[metric].score(output.counts(metric)[line])))}</span>"
        for metric in comparison.quality_metrics
    )
    label = named(system.name, colours, system.caveat)
    return row(label, body, kind="translation", figures=figures)


def _mark(marks: Marks, position: int) -> str:
    for kind, links in (("matching", marks.matching), ("misplaced", marks.misplaced)):
        if position in links:
            return f'class="{kind}" data-link="{marks.reference}.{links[position]}"'
    return 'class="extra"'


def _words(text: Text, line: int, attributes: Mapping[int, str]) -> list[str]:
    """The tokens at these positions, with their case as it was written."""
    tokens = text.tokenised[line].split()
    return [f"<span {own}>{escape(tokens[n])}</span>" for n, own in attributes.items()]
