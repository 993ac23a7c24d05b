"""The sources of a corpus's training pairs: adding them, cleaning them and limiting them."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from app.pages import inputs, session
from app.pages.data.pairs import FORMATS, all_tokenised, ask_pairs
from app.pages.text import literal
from corpus.cleaning import MAX_TOKENS
from corpus.sifting import Drop
from experiment.cache import fingerprint
from experiment.text.corpora import save_corpus
from experiment.text.data import Data
from experiment.text.mixture import Portion, Source, shares

DROPS: dict[Drop, str] = {
    "brackets": "Text in brackets",
    "repeats": "Repeated passages",
    "odd-lengths": "One side far longer",
    "other-script": "In another script",
    "untranslated": "Both sides the same",
}


def show_sources(name: str, data: Data, portions: Sequence[Portion]) -> None:
    """`portions` is empty unless the sources have been mixed."""
    st.caption(
        "Piece the training pairs together from all that you have. Give scripture or any other "
        "large, distant text a share, so that it does not swamp the rest."
    )
    outcomes = [
        f"{each.taken:,} of {each.given:,} pairs, {share:.0%} of the tokens"
        for each, share in zip(portions, shares(portions), strict=True)
    ]
    key, wanted = fingerprint([name, data.model_dump_json()]), []
    for number, source in enumerate(data.sources):
        with st.container(horizontal=True, vertical_alignment="bottom", border=True):
            outcome = outcomes[number] if outcomes else "Used whole"
            st.html(f"<b>{escape(source.name)}</b><br><small>{outcome}</small>", width=270)
            wanted.append(_ask_options(source, f"{key} {number}"))
            if data.sources[1:] and st.button("Remove", key=f"{key} {number}", type="tertiary"):
                _save(name, data, [*data.sources[:number], *data.sources[number + 1 :]])
    if st.button("Apply", type="primary", disabled=wanted == list(data.sources)):
        _save(name, data, wanted)
    with st.expander("Add more pairs"), session.explaining():
        _new_source(name, data)


def _ask_options(source: Source, key: str) -> Source:
    drop = st.multiselect(
        "Leave out", DROPS, source.drop, DROPS.__getitem__, f"{key} drop", placeholder="Nothing"
    )

    def limit(label: str, now: int | None, most: int | None) -> int | None:
        own = f"{key} {label}"
        if own not in st.session_state:  # a box that starts with a number cannot be emptied
            st.session_state[own] = now
        return st.number_input(label, 1, most, None, key=own, placeholder="any", width=140)

    percent = max(1, round(100 * source.max_share)) if source.max_share else None
    changes: dict[str, object] = {
        "drop": tuple(drop),
        "max_tokens": limit("Longest (tokens)", source.max_tokens, MAX_TOKENS),
        "max_pairs": limit("Most pairs", source.max_pairs, None),
    }
    if (share := limit("Largest share (%)", percent, 100)) != percent:  # else it stays unrounded
        changes["max_share"] = share and share / 100
    return source.model_copy(update=changes)


def _new_source(name: str, data: Data) -> None:
    st.caption(literal(FORMATS))
    if not (chosen := ask_pairs("More sentence pairs", "more pairs", data.source_language)):
        return
    pairs, lines = chosen
    raw = data.tokenized and st.checkbox(
        "Tokenise these pairs, as the corpus is", not all_tokenised(lines)
    )
    if st.button("Add these pairs", type="primary"):
        inputs.clear_files("more pairs")
        _save(name, data, [*data.sources, Source(**dict(pairs), tokenize=raw)])


def _save(name: str, data: Data, sources: Sequence[Source]) -> None:
    with session.explaining():
        save_corpus(session.workspace(), name, data.with_sources(sources))
        st.rerun()
