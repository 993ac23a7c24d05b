"""Translations side by side as HTML, with their words marked. `sentences.js` draws the lines."""

from collections.abc import Iterable, Mapping, Sequence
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
    source = sample.source and sample.source.readable
    roles = ["Source", "Reference"]
    if sample.languages:
        roles = [
            f"{role} <small><bdi>{escape(name)}</bdi></small>"
            for role, name in zip(roles, sample.languages, strict=True)
        ]
    rows = [text_row(roles[0], source.lines[line], source.right_to_left)] if source else []
    for number, text in enumerate(sample.references):
        places = [f'data-place="{number}.{n}"' for n in range(len(_tokens(text, line)))]
        body = paragraph([_running(text, line, places)], text.right_to_left)
        label = f"Reference {number + 1}" if len(sample.references) > 1 else roles[1]
        rows.append(row(label, body, kind="reference"))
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
    words, *wanted = (_matched(text, line) for text in (output.text, *references))
    marks = mark_words(words, *wanted)
    reference = references[marks.reference]
    marked = _running(output.text, line, [_mark(marks, n) for n in range(len(words))])
    body = paragraph([marked or "<i>(empty)</i>"], reference.right_to_left)
    tokens = _tokens(reference, line)
    if missing := [
        _span(tokens[n], f'class="missing" data-link="{marks.reference}.{n}"')
        for n in marks.missing
    ]:
        body += paragraph(missing, reference.right_to_left, "absent")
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


def _tokens(text: Text, line: int) -> list[str]:
    """With their case as it was written."""
    return text.readable.scoring.tokenise(text.readable.lines[line]).split()


def _matched(text: Text, line: int) -> Sequence[str]:
    """The same tokens, as the scores beside them see them."""
    if text.running and text.scoring.reader:
        return text.scoring.reader.fold(_tokens(text, line))
    return text.words[line]


def _running(text: Text, line: int, attributes: Sequence[str]) -> str:
    """Each token in a span, with what the line itself has between them."""
    written, at, pieces = text.readable.lines[line], 0, list[str]()
    for token, own in zip(_tokens(text, line), attributes, strict=True):
        start = written.find(token, at)
        if start < 0 or any(map(str.isalnum, written[at:start])):  # the tokeniser rewrote it
            return " ".join(map(_span, _tokens(text, line), attributes))
        pieces += escape(written[at:start]), _span(token, own)
        at = start + len(token)
    return "".join([*pieces, escape(written[at:])]).strip()


def _span(token: str, attributes: str) -> str:
    return f"<span {attributes}>{escape(token)}</span>"
