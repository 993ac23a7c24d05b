"""A corpus at a glance, or the form for a new one."""

import zipfile
from io import BytesIO
from itertools import islice

import streamlit as st

from app.pages import session
from app.pages.data.changing import ask_for_missing, show_change_menu
from app.pages.data.health import show_health
from app.pages.data.importing import new_corpus
from app.pages.data.monolingual import show_english, show_files
from app.pages.data.sources import show_sources
from app.pages.display import STYLE, show_lines
from app.pages.navigation import page
from app.pages.text import alert, literal
from app.pages.waiting import choose_pairs, examined, open_tab
from corpus.cleaning import Line
from corpus.text import read_parallel
from experiment.text.data import Data, mixed, prepared
from experiment.text.prepared import PreparedCorpus
from experiment.workspace.corpora import corpus_files, is_own, load_corpus
from runtime.cache import Cache
from workbench.corpora.export import split_files
from workbench.corpora.inspection import health_of

ROWS = 25
TABS = ("Health", "Sources", "Sentences", "English text")


def render() -> None:
    st.html(STYLE)
    if "new" in st.query_params:
        with st.container(width=1000), session.explaining():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.header("Add a corpus", anchor=False)
                st.button("Cancel", on_click=st.query_params.clear)
            new_corpus()
        return
    with session.explaining():
        _corpus()


def _corpus() -> None:
    workspace = session.workspace()
    with (bar := st.container(horizontal=True, vertical_alignment="bottom")):
        form = st.query_params.from_dict
        st.button(
            "Add a corpus", type="primary", icon=":material/add:", on_click=form, args=[{"new": ""}]
        )
        name = session.choose("Corpus", list(corpus_files(workspace)), "corpus", width=260)
    data = None
    with session.explaining():
        data = load_corpus(name, workspace)
    if own := is_own(workspace, name):
        with bar:
            show_change_menu(name, data)
    if data is None:
        return
    st.caption(literal(data.description))
    if ask_for_missing(name, data):
        return
    if not (job := examined(data)):
        if own or isinstance(data.train, tuple):  # one of its files may be the trouble
            with st.expander("Its files"):
                show_sources(name, data, [])
                show_files(name, data)
        return
    text = prepared(Cache(), data)
    train = text.train.bridge.lines
    with bar:
        pairs = choose_pairs(name, text)
        _actions(name, data, pairs)
    real = pairs or train
    english = text.monolingual.lines + train - real
    figures = {"Real pairs": real, "Dev": text.dev.bridge.lines, "Test": text.test.bridge.lines}
    figures["English lines"] = min(english, data.selection.keep if data.selection else english)
    with st.container(horizontal=True, gap="large"):
        for label, size in figures.items():
            st.metric(label, f"{size:,}", width="content")
    if not english:
        alert("Reordering needs plain English to work on. Add some under “English text”.", "info")
    number, tab = open_tab(TABS, "data tab")
    with tab:
        match TABS[number]:
            case "Health":
                sources = [source.name for source in data.sources]
                show_health(sources, health_of(Cache(), data), job.history().notes)
            case "Sources":
                is_mixed = isinstance(data.train, tuple)
                show_sources(name, data, mixed(Cache(), data).portions() if is_mixed else [])
            case "Sentences":
                _sentences(text, data)
            case "English text":
                show_english(name, data, pairs, english)


def _actions(name: str, data: Data, pairs: int | None) -> None:
    def archive() -> bytes:
        with zipfile.ZipFile(content := BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
            for file, text in split_files(Cache(), data, pairs=pairs).items():
                packed.writestr(file, text)
        return content.getvalue()

    st.download_button(
        "Export splits", archive, f"{name}.zip", icon=":material/download:", on_click="ignore"
    )
    chosen = {"corpus": name, "pairs": str(pairs or "all")}
    st.page_link(page("lexicon"), label="See its lexicon →", query_params=chosen)
    st.page_link(page("runs"), label="Train on it →", query_params=chosen)


def _sentences(text: PreparedCorpus, data: Data) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        part = st.segmented_control("Part", ["train", "dev"], default="train", required=True)
        wanted = st.text_input("Containing", width=300).casefold().strip()
        start = (st.number_input("Page", 1, width=130) - 1) * ROWS
    shown = text.dev if part == "dev" else text.train
    rows = enumerate(read_parallel(shown.language.cased, shown.bridge.cased), 1)
    found = (Line(n, sides) for n, sides in rows if wanted in "\t".join(sides).casefold())
    st.caption("As the tokeniser cuts them, in the order of training. Test stays unseen.")
    show_lines(islice(found, start, start + ROWS), [each.language.name for each in data.tokenisers])
