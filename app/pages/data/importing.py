"""The form that makes a corpus from a user's files."""

from pathlib import Path

import streamlit as st

from app.pages import inputs, session
from app.pages.data.pairs import FORMATS, all_tokenised, ask_pairs
from app.pages.text import literal
from corpus.cleaning import Line
from corpus.languages import LANGUAGES, Language, find_language
from corpus.links import read_links_for
from corpus.splitting import default_held_out
from corpus.tokenise import Tokeniser, tokeniser
from experiment.text.corpora import corpus_files, save_corpus
from experiment.text.data import HELD_OUT, Data
from experiment.text.splits import Draw, split_lines
from experiment.workspace.folder import checked_name


def new_corpus() -> None:
    st.subheader("1. Sentence pairs", anchor=False)
    names = sorted(each.name for each in LANGUAGES if each.code != "en")
    typed = st.selectbox(
        "Language",
        names,
        None,
        placeholder="Choose one, or type any other",
        accept_new_options=True,
        width=320,
    )
    st.caption(literal(FORMATS))
    if not (chosen := ask_pairs("Sentence pairs", "train", typed)):
        return
    train, lines = chosen
    language = find_language(typed or "")
    checked_name(language.code)  # its lexicon gets a folder
    tokenized = st.checkbox(
        "The text is tokenised already",
        all_tokenised(lines),
        help="Then it is cut at spaces only.",
    )
    with st.expander("I have word links for these pairs"):
        links = inputs.ask_files("Word links", "links", hint="A line of `0-1 2-0` for each pair.")
    if links:
        _check_links(
            links[0], lines, [tokeniser(c, tokenized=tokenized) for c in (language.code, "en")]
        )
    train = train.model_copy(update={"links": next(iter(links), None)})

    st.subheader("2. Dev and test", anchor=False)
    if (held_out := _ask_held_out(lines, language)) is None:
        return
    st.subheader("3. Plain English", anchor=False)
    st.caption("Your rules and lexicon turn it into more training data. You can add it later too.")
    english = inputs.ask_english("English text, a sentence a line", "monolingual")
    data = Data(
        description=f"{language.name}-English pairs",
        source_language=language.code if language in LANGUAGES else language.name,
        tokenized=tokenized,
        train=train,
        monolingual=tuple(english),
    )
    _save(data.model_copy(update=held_out), language)


def _check_links(file: Path, lines: list[Line], tokenisers: list[Tokeniser]) -> None:
    tokens = [(source, target) for source, target in (line.split(tokenisers) for line in lines)]
    st.caption(f"{sum(map(len, read_links_for(tokens, file))):,} links fit these pairs.")


def _ask_held_out(lines: list[Line], language: Language) -> dict[str, object] | None:
    ways = "Draw them from these pairs", "I have my own"
    if st.radio("Dev and test", ways, horizontal=True, label_visibility="collapsed") == ways[1]:
        given = {n: ask_pairs(f"{n.title()} pairs", n, language.name) for n in HELD_OUT}
        st.caption("One that you leave out is drawn. Their sentences are removed from training.")
        return {name: found[0] for name, found in given.items() if found} or None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        usual, most = default_held_out(len(lines)), max(1, len(lines))
        dev, test = (st.number_input(n.title(), 1, most, usual, 50, width=150) for n in HELD_OUT)
        draw = Draw(dev=dev, test=test)
        if dev + test >= len(lines) / 2:  # try now what may well fail
            split_lines({"train": lines}, draw)
        st.caption(
            f"That leaves {len(lines) - dev - test:,} to train on. No sentence is in two parts."
        )
    return {"split": draw}


def _save(data: Data, language: Language) -> None:
    workspace = session.workspace()
    taken = corpus_files(workspace)
    numbered = (f"{language.code}-en-{n}" for n in range(2, len(taken) + 3))
    proposal = next(name for name in (f"{language.code}-en", *numbered) if name not in taken)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name", placeholder=proposal, width=320).strip() or proposal
        save = st.button("Save corpus", type="primary")
    if save:
        save_corpus(workspace, name, data, new=True)
        st.query_params.from_dict({"corpus": name})
        st.rerun()
