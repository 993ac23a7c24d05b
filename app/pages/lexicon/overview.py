"""The top of the Lexicon page: coverage, and one sentence on its way to pseudo-source."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from app.pages.lexicon.view import LAYER_NAMES, NOTHING, LexiconView, chip, layer_class
from app.pages.text import literal
from corpus.scripts import is_right_to_left
from corpus.token import Token
from lexicon.coverage import MISSING, layer_of
from lexicon.entries import Entry


def show_coverage(view: LexiconView) -> None:
    shares, report = view.coverage.shares, view.report
    text = literal(
        f"dev {view.bridge_name}" if report.sample_is_dev else f"{view.bridge_name} text"
    )
    st.subheader(f"{1 - shares[MISSING]:.1%} of the words in your {text} are covered", anchor=False)
    bar = "".join(
        f'<span class="{layer_class(layer)}" style="width:{share:.2%}"></span>'
        for layer, share in shares.items()
    )
    legend = "".join(
        chip(layer, f"{LAYER_NAMES[layer]} {share:.1%}") for layer, share in shares.items()
    )
    st.html(f'<div class="coverage">{bar}</div><div class="legend">{legend}</div>')
    st.caption(f"Counted on {len(report.sample):,} lines. A layer overrules those to its right.")


def show_preview(view: LexiconView) -> None:
    report, state = view.report, st.session_state

    def another() -> None:
        state["preview number"], state["preview text"] = state.get("preview number", 0) + 1, ""

    shown = [sentence for sentence in report.sample[:2000] if 6 <= len(sentence.bridge) <= 16]
    sentence = (shown := shown or list(report.sample))[state.get("preview number", 0) % len(shown)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(
            "Try a sentence",
            key="preview text",
            placeholder=f"Type a sentence in {view.bridge_name} to see what it becomes",
            label_visibility="collapsed",
            max_chars=1000,
        )
        st.button("Another from the text", on_click=another)
    if typed.strip():
        sentence = report.reorder(typed)
    glosses = "".join(_column(*gloss) for gloss in view.lexicon.gloss(sentence.tokens))
    # Copied words of the bridge must not turn a right-to-left line round.
    pseudo = " ".join(f"<bdi>{escape(w)}</bdi>" for w in view.lexicon.translate(sentence.tokens))
    way = "rtl" if is_right_to_left(["".join(words) for _, words in report.pairs[:20]]) else "ltr"
    st.html(
        f'<div class="steps"><small>{escape(view.bridge_name)}</small>'
        f"<div>{escape(' '.join(sentence.bridge))}</div>"
        f'<small>Reordered</small><div class="gloss">{glosses}</div>'
        f'<small>Pseudo-source</small><div class="pseudo" dir="{way}">{pseudo}</div></div>'
    )


def _column(tokens: Sequence[Token], choices: Sequence[Entry]) -> str:
    best, layer = choices[0], layer_of(tokens[0], choices[0].origin)
    others = ", ".join(choice.translation for choice in choices[1:5])
    hint = LAYER_NAMES[layer] + (f"; also {others}" if others else "")
    bridge = " ".join(token.word for token in tokens)
    return (
        f'<span class="{layer_class(layer)}" title="{escape(hint)}">{escape(bridge)}'
        f"<bdi>{escape(best.translation or NOTHING)}</bdi></span>"
    )
