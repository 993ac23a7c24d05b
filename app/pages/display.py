"""Sentences on the Data and Lexicon pages, each in its own writing direction."""

from collections.abc import Container, Iterable, Sequence
from html import escape
from pathlib import Path

import streamlit as st

from corpus.cleaning import Line

STYLE = Path(__file__).with_name("display.css")


def marked(words: Sequence[str], at: Container[int]) -> str:
    """HTML for a sentence with some of its words highlighted."""
    shown = (f"<mark>{escape(w)}</mark>" if n in at else escape(w) for n, w in enumerate(words))
    return " ".join(shown)


def html_table(header: Sequence[str], rows: Iterable[Sequence[str]], *, numbered: bool) -> None:
    """The cells are HTML already. With `numbered`, the first column is a narrow one of figures."""
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(
        "<tr>" + "".join(f'<td dir="auto">{cell}</td>' for cell in row) + "</tr>" for row in rows
    )
    kind = "sentences numbered" if numbered else "sentences"
    st.html(f'<table class="{kind}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>')


def show_lines(lines: Iterable[Line], languages: Sequence[str]) -> None:
    rows = ([str(line.number), *(escape(side[:600]) for side in line.sides)] for line in lines)
    html_table(["Line", *languages], rows, numbered=True)
