"""The sources of a corpus's training pairs: adding them, cleaning them and limiting them."""

from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st

from app.pages import inputs, session
from app.pages.data.changing import change, remove_part_button
from app.pages.data.pairs import ask_pairs, show_formats
from app.pages.removal import remove_button
from corpus.cleaning import MAX_TOKENS
from corpus.sifting import Filter
from experiment.text.data import Data
from experiment.text.mixture import PairSource, Portion, shares
from experiment.workspace.accepted import AcceptedPairs
from workbench.corpora.edits import source_keys, with_options, with_source, without_source

DROPS: dict[Filter, str] = {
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
    changes = {}
    for number, (source, which) in enumerate(zip(data.sources, source_keys(data), strict=True)):
        key = f"{name} {which}"
        with st.container(horizontal=True, vertical_alignment="bottom", border=True):
            outcome = outcomes[number] if outcomes else "Used whole" * (not data.sources[1:])
            st.html(f"<b>{escape(source.name)}</b><br><small>{outcome}</small>", width=270)
            changes[which] = _ask_options(source, key)
            if data.sources[1:]:
                edit = partial(without_source, gone=which)
                remove_part_button(name, f"the source '{source.name}'", edit, key=key)
    _accepted(name)
    if st.button("Apply", type="primary", disabled=not any(changes.values())):
        change(name, partial(with_options, changes=changes))
    with st.expander("Add more pairs"), session.explaining():
        _new_source(name, data)


def _accepted(name: str) -> None:
    accepted = AcceptedPairs(session.workspace(), name)
    if not (pairs := accepted.pairs()):
        return
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.html(f"<b>Accepted translations</b><br><small>{len(pairs):,} pairs</small>", width=270)
        st.caption("Every new run trains on these too. They never enter dev or test.")
        remove_button(accepted.label, accepted.remove_all, key=f"{name} accepted")


def _ask_options(source: PairSource, key: str) -> dict[str, object]:
    """The options that were changed. A box starts afresh when another tab changes its option."""
    own = f"{key} {source.drop}"
    drop = st.multiselect(
        "Leave out", DROPS, source.drop, DROPS.__getitem__, own, placeholder="Nothing"
    )

    def limit(label: str, now: int | None, most: int | None) -> int | None:
        own = f"{key} {label} {now}"
        if own not in st.session_state:  # a box that starts with a number cannot be emptied
            st.session_state[own] = now
        return st.number_input(label, 1, most, None, key=own, placeholder="any", width=140)

    percent = max(1, round(100 * source.max_share)) if source.max_share else None
    wanted: dict[str, object] = {
        "drop": tuple(drop),
        "max_tokens": limit("Longest (tokens)", source.max_tokens, MAX_TOKENS),
        "max_pairs": limit("Most pairs", source.max_pairs, None),
    }
    if (share := limit("Largest share (%)", percent, 100)) != percent:  # else it stays unrounded
        wanted["max_share"] = share and share / 100
    return {option: value for option, value in wanted.items() if value != getattr(source, option)}


def _new_source(name: str, data: Data) -> None:
    show_formats(data.languages.bridge)
    if not (more := ask_pairs("More sentence pairs", key := f"more pairs {name}", data.languages)):
        return
    label = "Tokenise these pairs, as the corpus is"
    raw = data.tokenized and st.checkbox(label, not more.look_tokenised)
    if st.button("Add these pairs", type="primary"):
        inputs.clear_files(key)
        change(name, partial(with_source, source=PairSource(**dict(more.pairs), tokenize=raw)))
