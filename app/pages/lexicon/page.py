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
from corpus.languages import LanguagePair
from corpus.tables.workbook import workbook_bytes
from experiment.config import Experiment
from experiment.settings import validated
from experiment.stages.lexicons import LexiconSettings
from experiment.text.data import prepared
from experiment.workspace.parsers import chosen_parser
from experiment.workspace.user_lexicon import lexicon_settings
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
        rules, source = session.choose_rules(data, width=200)
    settings = lexicon_settings(workspace, data.source_language, data.target_language)
    table = {
        "data": data,
        "pairs": pairs or (),
        "rules": source,
        "parser": chosen_parser(workspace, data.languages.bridge),
        "corrections": workspace.root / "corrections",
        "lexicon": settings.model_copy(update={"edits": {}}),  # they are laid on here, at once
    }
    view, notes = None, []
    with st.container(), session.explaining():
        experiment = validated(table, Experiment)
        if job := finished("lexicon", experiment):
            view = _view(job.run.parent.name, settings.edits, experiment)
            notes = job.history().notes
            show_coverage(view)
            with st.container(border=True):
                show_preview(view)
    with bar:
        if view:
            _export(view.lexicon, corpus)
        chosen = {"corpus": corpus, "rules": rules, "pairs": str(pairs or "all")}
        st.page_link(page("runs"), label="Train with this lexicon →", query_params=chosen)

    _tabs(view, data.languages, settings, notes)


def _tabs(
    view: LexiconView | None, languages: LanguagePair, settings: LexiconSettings, notes: list[str]
) -> None:
    number, tab = open_tab(TABS, "lexicon tab")
    with tab:
        # The last three stay within reach while the lexicon is being built, or has failed to be.
        match TABS[number]:
            case "Missing words" if view:
                words.show_missing(view)
            case "Look up" if view:
                words.show_lookup(view)
            case "Markers" if view:
                words.show_markers(view)
            case "Dictionaries":
                layers.show_dictionaries(languages, settings, view.lexicon.entries if view else [])
            case "Embeddings":
                layers.show_embeddings(languages, settings, notes)
            case "Alignment":
                usual = settings.cuts_morphs(languages.language)
                is_cut = bool(view.lexicon.morphology) if view else usual
                layers.show_alignment(languages, settings, is_cut)


@st.cache_resource(max_entries=2, show_spinner=False)
def _report(key: str, _experiment: Experiment) -> LexiconReport:
    return lexicon_report(Cache(), _experiment)


@st.cache_resource(max_entries=2, show_spinner="Loading the lexicon")
def _view(key: str, edits: dict[str, str], _experiment: Experiment) -> LexiconView:
    report = _report(key, _experiment)
    lexicon, coverage = report.edited(edit_entries(edits, _experiment.data.tokenisers))
    return LexiconView(key, edits, report, lexicon, coverage)


def _export(lexicon: Lexicon, corpus: str) -> None:
    with st.popover("Export", icon=":material/download:"):
        stem = f"{corpus}-lexicon"
        workbook, csv = lambda: workbook_bytes(lexicon.table()), lambda: as_csv(lexicon.table())
        st.download_button("Excel workbook", workbook, f"{stem}.xlsx", on_click="ignore")
        st.download_button("CSV", csv, f"{stem}.csv", on_click="ignore")
