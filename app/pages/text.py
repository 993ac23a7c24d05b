"""Showing users' text as text. Streamlit reads nearly every string as Markdown."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Literal

import streamlit as st

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit turns these into emoji, icons, arrows and links even where they are escaped.
_REWRITTEN = re.compile(r"(?<=:)(?=\S)|(?<=[-<>~])(?=[-=>])|(?<=www)(?=\.)|(?<=@)")
_WORD_JOINER = "\u2060"


def literal(text: str) -> str:
    """Escape `text` for a label, a caption or any other Markdown."""
    return _PUNCTUATION.sub(r"\\\g<0>", _REWRITTEN.sub(_WORD_JOINER, text))


def plain(text: str) -> None:
    """Show `text` as it is, each line in its own writing direction."""
    st.html(f'<div class="plain">{escape(text)}</div>')


def alert(text: str, kind: Literal["error", "warning", "info", "success"] = "error") -> None:
    st.html(f'<div role="alert" class="plain alert {kind}">{escape(text)}</div>')


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The cells are Markdown. `st.table` would first spend half a second on importing pandas."""
    lines = header, ["-"] * len(header), *rows
    st.markdown("\n".join(f"| {' | '.join(cells)} |" for cells in lines))
