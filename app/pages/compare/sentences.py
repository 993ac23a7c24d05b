"""Side by side: source, reference and every system, a page of sentences at a time."""

from html import escape
from pathlib import Path

import numpy as np
import streamlit as st

from app.pages.compare import translate
from app.pages.compare.view import View, kept
from app.pages.session import workspace
from app.pages.text import alert, literal
from app.report.sentences import LEGEND, SCRIPT, card
from corpus.ngrams import Integers
from eval.metrics import METRICS
from eval.selection import ORDERS, filters, select
from runtime.cache import fingerprint
from workbench.comparisons.runs import studio_addresses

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
        with_lines = st.toggle("Word-order lines", **kept("word-order"))
    cards = st.container()
    if not len(lines):
        return
    page = st.pagination(-(-len(lines) // PAGE_SIZE), key=fingerprint(lines.tobytes().hex()))
    shown = lines[(page - 1) * PAGE_SIZE : page * PAGE_SIZE].tolist()
    actions = _actions(view, shown)
    html = "".join(card(view.comparison, line, view.colours, actions[line]) for line in shown)
    with cards:
        data = {"html": html, "lines": with_lines}
        clicked = _cards(key="cards", data=data, on_attention_change=lambda: None)
    if clicked.attention:
        translate.attention_dialog(view, int(clicked.attention))


def _chosen(view: View) -> Integers:
    comparison = view.comparison
    several = len(comparison.systems) > 1
    with st.container(horizontal=True):
        hint = 'Text, or a "whole word"'
        query = st.text_input("Search", type="search", placeholder=hint, **kept(view.key("search")))
        name = st.selectbox(
            "System", comparison.names[several:], max(0, comparison.challenger - 1), width=200
        )
        orders = ORDERS if several else ORDERS[2:]
        order = st.selectbox("Sort by", orders, width=160, **kept(f"order-{several}"))
        metric = st.selectbox(
            "Metric", comparison.quality_metrics, format_func=lambda m: METRICS[m].label, width=110
        )
        system = comparison.names.index(name)
        kinds = filters(comparison, system, metric)
        only = st.selectbox("Show", kinds, width=220, **kept(view.key("only")))
    lines = select(comparison, system, metric, order=order, only=only, query=query)
    bucket = st.session_state.get(view.bucket_key)
    return lines[np.isin(lines, bucket[1])] if bucket else lines


def _actions(view: View, lines: list[int]) -> dict[int, str]:
    """The buttons and links in each sentence's heading, as HTML."""
    if not view.trained:
        return dict.fromkeys(lines, "")
    actions = {line: f'<button data-attention="{line}">Attention</button>' for line in lines}
    if view.split == "dev":
        addresses = studio_addresses(workspace(), view.trained[0].run, lines)
        for line in lines:
            actions[line] += (
                f'<a href="{escape(addresses[line])}" target="_blank">Tree in the rule studio</a>'
                if addresses
                else "<span>No tree: the run's corpus or rules have changed or gone</span>"
            )
    return actions
