"""The lexicon of the chosen corpus, built in the background and edited in place."""

import streamlit as st

from app.pages import session
from app.pages.display import STYLE
from app.pages.lexicon import layers, words
from app.pages.lexicon.overview import show_coverage, show_preview
from app.pages.lexicon.view import LexiconView
from app.pages.navigation import page
from app.pages.waiting import choose_pairs, examined, finished, open_tab
from app.report.formats import as_csv
from corpus.languages import Language
from corpus.tables.workbook import workbook_bytes
from experiment.config import Experiment
from experiment.settings import validated
from experiment.stages.lexicons import LexiconSettings
from experiment.text.data import prepared
from experiment.workspace.user_lexicon import lexicon_settings
from lexicon.coverage import Coverage
from lexicon.dictionaries import edit_entries
from lexicon.lexicon import Lexicon
from runtime.cache import Cache
from workbench.lexicon_report import LexiconReport, lexicon_report

TABS = ("Missing words", "Look up", "Markers", "Dictionaries", "Embeddings", "Alignment")


def render() -> None:
    st.html(STYLE)
    workspace = session.workspace()
    with (bar := st.container(horizontal=True, vertical_alignment="bottom")):
        corpus, data = session.choose_corpus(width=220)
    if not examined(data):
        return
    with bar:
        pairs = choose_pairs(corpus, prepared(Cache(), data))
        rules, source = session.choose_rules(width=200)
    settings = lexicon_settings(workspace, data.source_language)
    table = {
        "data": data,
        "pairs": pairs or (),
        "rules": source,
        "corrections": workspace.root / "corrections",
        "lexicon": settings.model_copy(update={"edits": {}}),  # they are laid on here, at once
    }
    desk, notes = None, []
    with st.container(), session.explaining():
        experiment = validated(table, Experiment)
        if job := finished("lexicon", experiment):
            desk, notes = _desk(job.run.parent.name, experiment, settings), job.history().notes
            show_coverage(desk)
            with st.container(border=True):
                show_preview(desk)
    with bar:
        if desk:
            _export(desk.lexicon, corpus)
        chosen = {"corpus": corpus, "rules": rules, "pairs": str(pairs or "all")}
        st.page_link(page("runs"), label="Train with this lexicon →", query_params=chosen)

    _tabs(desk, data.tokenisers[0].language, settings, notes)


def _tabs(
    desk: LexiconView | None, language: Language, settings: LexiconSettings, notes: list[str]
) -> None:
    number, tab = open_tab(TABS, "lexicon tab")
    with tab:
        # The last three stay within reach while the lexicon is being built, or has failed to be.
        match TABS[number]:
            case "Missing words" if desk:
                words.show_missing(desk)
            case "Look up" if desk:
                words.show_lookup(desk)
            case "Markers" if desk:
                words.show_markers(desk)
            case "Dictionaries":
                layers.show_dictionaries(language, settings, desk.lexicon.entries if desk else [])
            case "Embeddings":
                layers.show_embeddings(language, settings, notes)
            case "Alignment":
                layers.show_alignment(language, settings)


def _desk(key: str, experiment: Experiment, settings: LexiconSettings) -> LexiconView:
    survey = _survey(key, experiment)
    lexicon, coverage = _edited(key, settings.edits, survey, experiment)
    return LexiconView(key, experiment.data.source_language, settings, survey, lexicon, coverage)


@st.cache_resource(max_entries=2, show_spinner="Loading the lexicon")
def _survey(key: str, _experiment: Experiment) -> LexiconReport:
    return lexicon_report(Cache(), _experiment)


@st.cache_resource(max_entries=2, show_spinner=False)
def _edited(
    key: str, edits: dict[str, str], _survey: LexiconReport, _experiment: Experiment
) -> tuple[Lexicon, Coverage]:
    return _survey.edited(edit_entries(edits, _experiment.data.tokenisers[0]))


def _export(lexicon: Lexicon, corpus: str) -> None:
    with st.popover("Export", icon=":material/download:"):
        stem = f"{corpus}-lexicon"
        st.download_button(
            "Excel workbook",
            lambda: workbook_bytes(lexicon.table()),
            f"{stem}.xlsx",
            on_click="ignore",
        )
        st.download_button("CSV", lambda: as_csv(lexicon.table()), f"{stem}.csv", on_click="ignore")
