"""Trying the trained systems on a new sentence, and seeing where they look."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import streamlit as st

from app.pages import navigation
from app.pages.compare.view import View, kept
from app.pages.text import alert, literal
from app.pages.translate import NEW
from app.report import figures
from app.report.formats import named
from app.report.sentences import text_row
from workbench.comparisons.runs import translator

if TYPE_CHECKING:
    from experiment.translating.translator import Translated

MAX_LENGTH = 2_000


def render(view: View) -> None:
    if not view.trained:
        alert("Only systems that were trained in a run can translate here.", "info")
        return
    sample = view.comparison.sample
    sentence = st.text_input(
        "A sentence to translate",
        max_chars=MAX_LENGTH,
        placeholder=sample.source.lines[0] if sample.source and view.split == "dev" else None,
        **kept(view.key("to-translate")),
    )
    address = {"translation": NEW, "run": view.trained[0].run.name}
    label = "For a whole text or a document, go to the Translate page →"
    st.page_link(navigation.page("translate"), label=label, query_params=address)
    if sentence.strip():
        translations = _translate(view, sentence, tokenized=False)
        right_to_left = sample.references[0].right_to_left
        rows = (
            text_row(named(name, view.colours), each.text, right_to_left)
            for name, each in translations.items()
        )
        st.html(f'<article class="sentence">{"".join(rows)}</article>')
        _attention(view, translations)


@st.dialog("Attention", width="large")
def attention_dialog(view: View, line: int) -> None:
    if source := view.comparison.sample.source:
        _attention(view, _translate(view, source.lines[line], tokenized=True))


def _translate(view: View, sentence: str, *, tokenized: bool) -> dict[str, "Translated"]:
    with st.spinner("Translating"):
        models = {each.name: translator(each) for each in view.trained}
        return {
            name: model.translate([sentence], tokenized=tokenized, attention=True)[0]
            for name, model in models.items()
        }


def _attention(view: View, translations: Mapping[str, "Translated"]) -> None:
    with st.container(horizontal=True):
        for name, each in translations.items():
            if not each.attention:
                st.caption(literal(f"{name} gives no attention for this sentence."))
                continue
            plot = figures.attention(name, each.source, each.tokens, each.attention, view.colours)
            with st.container(width=max(340, 140 + 22 * len(each.source))):
                view.chart(plot, f"attention-{list(translations).index(name)}")
