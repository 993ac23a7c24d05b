"""The health report of a corpus."""

from collections import Counter
from typing import Any

import streamlit as st

from app.pages.display import show_lines
from app.pages.session import without_folders
from app.pages.text import alert, literal
from app.report.plots import text
from corpus.health import KINDS, Finding, Health

HANDLED = ("empty", "too-long", "leaks", "duplicates")
BLUE, ORANGE = "#0f7fc4", "#e69f00"


def show_health(sources: list[str], reports: list[Health], notes: list[str]) -> None:
    """There is a report for each source."""
    number = 0
    if len(reports) > 1:
        troubled = [n for n, report in enumerate(reports) if _to_mend(report)]
        labels = [name + " (needs a look)" * (n in troubled) for n, name in enumerate(sources)]
        labels = [f"{n}. {label}" for n, label in enumerate(labels, 1)]
        worst = min(
            troubled, key=lambda n: list(KINDS).index(_to_mend(reports[n])[0].kind), default=0
        )
        number = st.selectbox("Source", range(len(sources)), worst, labels.__getitem__, width=420)
    health = reports[number]
    findings, plots = st.columns([3, 2], gap="large")
    with findings:
        _findings(health)
        for note in dict.fromkeys(notes):
            st.caption(literal(without_folders(note)))
    if not health.sides[0].lengths:
        return
    with plots:
        for side in health.sides:
            st.caption(
                literal(
                    f"{side.language}: {side.script or 'no'} script, {sum(side.lengths):,} tokens, "
                    f"{side.vocabulary:,} different; expect {side.seen_once:.0%} of the tokens "
                    "in new text to be unseen."
                )
            )
        _lengths(health)
        _ratios(health)


def plot(traces: list[dict[str, Any]], title: str, x: str, y: str, **layout: Any) -> None:
    frame = {
        "title": {"text": title, "font": {"size": 14}},
        "xaxis": {"title": {"text": x}},
        "yaxis": {"title": {"text": y}},
        "height": 290,
        "margin": {"t": 40, "b": 0, "l": 0, "r": 0},
        "legend": {"x": 1, "xanchor": "right", "y": 1, "bgcolor": "rgba(0,0,0,0)"},
    }
    figure = {"data": traces, "layout": frame | layout}
    st.plotly_chart(figure, config={"displayModeBar": False}, alt=title)


def _to_mend(health: Health) -> list[Finding]:
    return [finding for finding in health.findings if finding.kind not in HANDLED]


def _findings(health: Health) -> None:
    if not (to_mend := _to_mend(health)):
        alert("Nothing here needs mending.", "success")
    for finding in health.findings:
        if not finding.lines:
            alert(f"{finding.title}. {finding.advice}", "warning")
            continue
        icon = ":material/check_circle:" if finding.kind in HANDLED else ":material/warning:"
        label = f"{finding.title} · **{len(finding.lines):,}**"
        with st.expander(label, expanded=[finding] == to_mend[:1], icon=icon):
            st.caption(literal(f"{finding.advice} See {finding.place}."))
            with st.container(height=340 if len(finding.examples) > 5 else "content", border=False):
                show_lines(finding.examples, [side.language for side in health.sides])


def _lengths(health: Health) -> None:
    traces = []
    for side, colour in zip(health.sides, (BLUE, ORANGE), strict=True):
        lengths, counts = zip(*sorted(Counter(side.lengths).items()), strict=True)
        bars = {"x": lengths, "y": counts, "marker": {"color": colour}, "opacity": 0.65}
        traces.append({"type": "bar", "name": text(side.language), **bars})
    plot(traces, "Sentence length", "tokens", "sentences", barmode="overlay", bargap=0.05)


def _ratios(health: Health) -> None:
    language, bridge = health.sides
    counts = Counter(zip(bridge.lengths, language.lengths, strict=True))
    largest = max(counts.values())
    cloud = {
        "type": "scatter",
        "mode": "markers",
        "x": [x for x, _ in counts],
        "y": [y for _, y in counts],
        "text": [f"{n:,} pairs" for n in counts.values()],
        "hoverinfo": "x+y+text",
        "marker": {
            "color": BLUE,
            "opacity": 0.55,
            "line": {"width": 0},
            "size": [round(3 + 11 * (n / largest) ** 0.5, 1) for n in counts.values()],
        },
    }
    title = "Length against length: true pairs lie along a line"
    plot([cloud], title, f"{text(bridge.language)} tokens", f"{text(language.language)} tokens")
