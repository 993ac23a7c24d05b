"""The form that makes a corpus from a user's files."""

from pathlib import Path

import streamlit as st

from app.pages import inputs, session
from app.pages.display import show_lines
from app.pages.text import alert, literal
from corpus.cleaning import Line
from corpus.errors import InputError
from corpus.health import looks_tokenised
from corpus.languages import LANGUAGES, Language, find_language
from corpus.links import read_links_for
from corpus.scripts import english_likeness
from corpus.splitting import default_held_out
from corpus.tables.table import Table, read_table
from corpus.tokenise import Tokeniser, tokeniser
from experiment.cache import fingerprint
from experiment.text.corpora import corpus_files, save_corpus
from experiment.text.data import HELD_OUT, Data
from experiment.text.sources import Pairs, read_pairs, read_text
from experiment.text.splits import Draw, split_lines
from experiment.workspace.folder import checked_name
from reorder.formats.files import tree_format

PREVIEW_ROWS = 6
FORMATS = (
    "One table (xlsx, CSV, TSV, ||| pairs or TMX), or two files with a sentence on each line. "
    "The English one may be a treebank (.conllu, .ptb, TIGER .xml). Text may be gzipped."
)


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
    if not (chosen := _ask_pairs("Sentence pairs", "train", typed)):
        return
    train, lines = chosen
    language = find_language(typed or "")
    checked_name(language.code)  # its lexicon gets a folder
    tokenized = st.checkbox(
        "The text is tokenised already",
        all(looks_tokenised([line.sides[side] for line in lines]) for side in (0, 1)),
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
        description=f"{len(lines):,} {language.name}-English pairs",
        source_language=language.code if language in LANGUAGES else language.name,
        tokenized=tokenized,
        train=train,
        monolingual=tuple(english),
    )
    _save(data.model_copy(update=held_out), language)


def _ask_pairs(label: str, key: str, typed: str | None) -> tuple[Pairs, list[Line]] | None:
    files = inputs.ask_files(label, key, several=True, paths=2)
    if len(files) > 2:
        raise InputError(f"Give one table or two files, not {len(files)}.")
    if files and not typed:
        alert("Now choose the language above.", "info")
    if not files or not typed:
        return None
    language = find_language(typed)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pairs = _two_files(files, key) if files[1:] else _one_table(files[0], language, key)
    if pairs is None:
        alert("Choose the two columns.", "info")
        return None
    lines = _lines(pairs, language.code, fingerprint(pairs))
    show_lines(lines[:PREVIEW_ROWS], [language.name, "English"])
    st.caption(f"{len(lines):,} pairs")
    return pairs, lines


def _one_table(file: Path, language: Language, key: str) -> Pairs | None:
    encoding, header = inputs.ask_reading(key)
    table = _table(file, encoding, None, header, fingerprint(file))
    if sheet := inputs.ask_sheet(table, f"{key} sheet {file}"):
        table = _table(file, encoding, sheet, header, fingerprint(file))
    if not (columns := inputs.ask_columns(table, language.code, language.name, key)):
        return None
    return Pairs(table=file, columns=columns, sheet=sheet, header=header, encoding=encoding)


def _two_files(files: list[Path], key: str) -> Pairs:
    encoding = inputs.ask_encoding(f"{key} encoding")

    def likeness(file: Path) -> float:
        start = zip(read_text(file, encoding), range(200), strict=False)
        return english_likeness(" ".join(line.sides[0] for line, _ in start))

    source, target = sorted(files, key=lambda file: (bool(tree_format(file)), likeness(file)))
    if st.toggle("Swap sides", key=f"{key} swapped"):
        source, target = target, source
    st.caption(literal(f"English is {target.name}"))
    return Pairs(source=source, target=target, encoding=encoding)


def _check_links(file: Path, lines: list[Line], tokenisers: list[Tokeniser]) -> None:
    tokens = [(source, target) for source, target in (line.split(tokenisers) for line in lines)]
    st.caption(f"{sum(map(len, read_links_for(tokens, file))):,} links fit these pairs.")


def _ask_held_out(lines: list[Line], language: Language) -> dict[str, object] | None:
    ways = "Draw them from these pairs", "I have my own"
    if st.radio("Dev and test", ways, horizontal=True, label_visibility="collapsed") == ways[1]:
        given = {n: _ask_pairs(f"{n.title()} pairs", n, language.name) for n in HELD_OUT}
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


@st.cache_resource(max_entries=4, show_spinner="Reading the table")
def _table(
    file: Path, encoding: str, sheet: str | None, header: bool | None, content: str
) -> Table:
    return read_table(file, encoding=encoding, sheet=sheet, header=header)


@st.cache_resource(max_entries=4, show_spinner="Reading the pairs")
def _lines(_pairs: Pairs, language: str, content: str) -> list[Line]:
    return list(read_pairs(_pairs, language))
