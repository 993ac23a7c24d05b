"""The top of the Lexicon page: coverage, and one sentence on its way to pseudo-source."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from app.pages.lexicon.view import LAYER_NAMES, NOTHING, LexiconView, chip, layer_class
from corpus.scripts import is_right_to_left
from corpus.token import Token
from lexicon.coverage import MISSING, layer_of
from lexicon.entries import Entry


def show_coverage(desk: LexiconView) -> None:
    shares, survey = desk.coverage.shares, desk.survey
    text = "dev English" if survey.sample_is_dev else "English text"
    st.subheader(f"{1 - shares[MISSING]:.1%} of the words in your {text} are covered", anchor=False)
    bar = "".join(
        f'<span class="{layer_class(layer)}" style="width:{share:.2%}"></span>'
        for layer, share in shares.items()
    )
    legend = "".join(
        chip(layer, f"{LAYER_NAMES[layer]} {share:.1%}") for layer, share in shares.items()
    )
    st.html(f'<div class="coverage">{bar}</div><div class="legend">{legend}</div>')
    st.caption(f"Counted on {len(survey.sample):,} lines. A layer overrules those to its right.")


def show_preview(desk: LexiconView) -> None:
    survey, state = desk.survey, st.session_state

    def another() -> None:
        state["preview number"], state["preview text"] = state.get("preview number", 0) + 1, ""

    shown = [sentence for sentence in survey.sample[:2000] if 6 <= len(sentence.english) <= 16]
    sentence = (shown := shown or list(survey.sample))[state.get("preview number", 0) % len(shown)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(
            "Try a sentence",
            key="preview text",
            placeholder="Type an English sentence to see what it becomes",
            label_visibility="collapsed",
            max_chars=1000,
        )
        st.button("Another from the text", on_click=another)
    if typed.strip():
        sentence = survey.reorder(typed)
    glosses = "".join(_column(*gloss) for gloss in desk.lexicon.gloss(sentence.tokens))
    # Copied English words must not turn a right-to-left line round.
    pseudo = " ".join(f"<bdi>{escape(w)}</bdi>" for w in desk.lexicon.translate(sentence.tokens))
    way = "rtl" if is_right_to_left(["".join(words) for _, words in survey.pairs[:20]]) else "ltr"
    st.html(
        f'<div class="steps"><small>English</small><div>{escape(" ".join(sentence.english))}</div>'
        f'<small>Reordered</small><div class="gloss">{glosses}</div>'
        f'<small>Pseudo-source</small><div class="pseudo" dir="{way}">{pseudo}</div></div>'
    )


def _column(tokens: Sequence[Token], choices: Sequence[Entry]) -> str:
    best, layer = choices[0], layer_of(tokens[0], choices[0].origin)
    others = ", ".join(choice.translation for choice in choices[1:5])
    hint = LAYER_NAMES[layer] + (f"; also {others}" if others else "")
    english = " ".join(token.word for token in tokens)
    return (
        f'<span class="{layer_class(layer)}" title="{escape(hint)}">{escape(english)}'
        f"<bdi>{escape(best.translation or NOTHING)}</bdi></span>"
    )
