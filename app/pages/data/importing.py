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
from corpus.tokenise import tokeniser
from experiment.text.data import HELD_OUT, Data
from experiment.text.splits import SplitSettings, split_lines, unfit_for_testing
from experiment.workspace.corpora import corpus_files, save_corpus
from experiment.workspace.folder import name_from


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
    files = sorted(map(str, train.files.values()))  # the answers below belong to these
    tokenized = st.checkbox(
        "The text is tokenised already",
        all_tokenised(lines),
        key=f"tokenised {files}",
        help="Then it is cut at spaces only.",
    )
    with st.expander("I have word links for these pairs"):
        hint = "A line of `0-1 2-0` for each pair."
        links = inputs.ask_files("Word links", f"links {files}", hint=hint)
    if links:
        _check_links(links[0], lines, language, tokenized)
    train = train.model_copy(update={"links": next(iter(links), None)})

    st.subheader("2. Dev and test", anchor=False)
    if (held_out := _ask_held_out(lines, language, str(files))) is None:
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


def _check_links(file: Path, lines: list[Line], language: Language, tokenized: bool) -> None:
    tokenisers = [tokeniser(code, tokenized=tokenized) for code in (language.code, "en")]
    tokens = [(source, target) for source, target in (line.split(tokenisers) for line in lines)]
    sides = language.name, "English"
    links = read_links_for(tokens, file, sides=sides, progress=inputs.show_note)
    st.caption(f"{sum(map(len, links)):,} links fit these pairs.")


def _ask_held_out(lines: list[Line], language: Language, key: str) -> dict[str, object] | None:
    ways = "Draw them from these pairs", "I have my own"
    if st.radio("Dev and test", ways, horizontal=True, label_visibility="collapsed") == ways[1]:
        given = {n: ask_pairs(f"{n.title()} pairs", n, language.name) for n in HELD_OUT}
        st.caption("One that you leave out is drawn. Their sentences are removed from training.")
        return {name: found[0] for name, found in given.items() if found} or None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        testable = _testable(lines, f"{key} {len(lines)}")
        usual, most = default_held_out(len(lines), testable), max(1, len(lines))
        dev, test = (
            st.number_input(n.title(), 1, most, usual, 50, key=f"{n} {key} {most}", width=150)
            for n in HELD_OUT
        )
        draw = SplitSettings(dev=dev, test=test)
        if dev + test >= testable / 2:  # try now what may well fail
            split_lines({"train": lines}, draw)
        st.caption(
            f"That leaves {len(lines) - dev - test:,} to train on. No sentence is in two parts."
        )
    return {"split": draw}


@st.cache_data(max_entries=4, show_spinner=False)
def _testable(_lines: list[Line], key: str) -> int:
    return len(_lines) - len(unfit_for_testing({"train": _lines}))


def _save(data: Data, language: Language) -> None:
    workspace = session.workspace()
    taken = corpus_files(workspace)
    stem = f"{name_from(language.code)[:50]}-en"
    numbered = (f"{stem}-{n}" for n in range(2, len(taken) + 3))
    proposal = next(name for name in (stem, *numbered) if name not in taken)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name", placeholder=proposal, width=320).strip() or proposal
        save = st.button("Save corpus", type="primary")
    if save:
        save_corpus(workspace, name, data, new=True)
        st.query_params.from_dict({"corpus": name})
        st.rerun()
