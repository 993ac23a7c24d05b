"""Side by side: source, reference and every system, a page of sentences at a time."""

from html import escape
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import streamlit as st

from app.pages.compare import translate
from app.pages.compare.view import View
from app.pages.session import workspace
from app.pages.text import alert, literal
from app.report.sentences import LEGEND, SCRIPT, card
from corpus.ngrams import Integers
from eval.metrics import METRICS
from eval.selection import ORDERS, filters, select
from runtime.cache import fingerprint

PAGE_SIZE = 10
_cards = st.components.v2.component(
    "sentence_cards",
    html="<section></section>",
    js="".join(path.read_text("utf-8") for path in (SCRIPT, Path(__file__).with_name("cards.js"))),
    isolate_styles=False,
)


def render(view: View) -> None:
    if view.split == "test":
        alert(
            "These are test sentences. Tune rules on dev, or test scores will flatter them.",
            "warning",
        )
    lines = _chosen(view)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        if bucket := st.session_state.get(view.bucket_key):
            st.button(
                literal(bucket[0]),
                icon=":material/close:",
                icon_position="right",
                on_click=lambda: st.session_state.pop(view.bucket_key, None),
            )
        st.text(f"{len(lines):,} of {len(view.comparison.sample):,} sentences")
        st.html(LEGEND)
        with_lines = st.toggle("Word-order lines", key="word-order", persist_state="session")
    cards = st.container()
    if not len(lines):
        return
    page = st.pagination(-(-len(lines) // PAGE_SIZE), key=fingerprint(lines.tobytes().hex()))
    shown = map(int, lines[(page - 1) * PAGE_SIZE : page * PAGE_SIZE])
    studio = view.trained[0].run.studio_choices(workspace()) if view.trained else {}
    html = "".join(card(view.comparison, n, view.colours, _actions(view, n, studio)) for n in shown)
    with cards:
        data = {"html": html, "lines": with_lines}
        clicked = _cards(key="cards", data=data, on_attention_change=lambda: None)
    if clicked.attention:
        translate.attention_dialog(view, int(clicked.attention))


def _chosen(view: View) -> Integers:
    comparison = view.comparison
    several = len(comparison.systems) > 1
    with st.container(horizontal=True):
        query = st.text_input(
            "Search",
            type="search",
            placeholder='Text, or a "whole word"',
            key=view.key("search"),
            persist_state="session",
        )
        name = st.selectbox(
            "System", comparison.names[several:], max(0, comparison.challenger - 1), width=200
        )
        orders = ORDERS if several else ORDERS[2:]
        order = st.selectbox(
            "Sort by", orders, key=f"order-{several}", persist_state="session", width=160
        )
        metric = st.selectbox(
            "Metric", comparison.quality_metrics, format_func=lambda m: METRICS[m].label, width=110
        )
        only = st.selectbox(
            "Show",
            filters(comparison),
            key=view.key("only"),
            persist_state="session",
            width=220,
        )
    lines = select(
        comparison, comparison.names.index(name), metric, order=order, only=only, query=query
    )
    bucket = st.session_state.get(view.bucket_key)
    return lines[np.isin(lines, bucket[1])] if bucket else lines


def _actions(view: View, line: int, studio: dict[str, str] | None) -> str:
    actions = f'<button data-attention="{line}">Attention</button>' if view.trained else ""
    if not view.english or view.split != "dev":
        return actions
    if studio is None:
        return f"{actions}<span>No tree: the run's corpus or rules have changed or gone</span>"
    address = f"rules?{urlencode({**studio, 'sentence': view.english.lines[line]})}"
    return f'{actions}<a href="{escape(address)}" target="_blank">Tree in the rule studio</a>'
