"""The word-order profile, which is the studio's first step."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from app.pages import session
from app.pages.data.language import ask_bridge, ask_language
from app.pages.rules.choosers import TYPED, compact
from app.pages.rules.profile_lines import show_lines
from app.pages.text import literal
from app.pages.waiting import is_here
from corpus.languages import DEFAULT_BRIDGE, LanguagePair, find_language
from experiment.text.data import Data
from experiment.workspace.corrections import read_corrections
from experiment.workspace.parsers import chosen_parser
from reorder.language.loader import parse_rules
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import usual_schemes
from reorder.profile.findings import proposals, usual_order
from reorder.profile.templates import profile_schemes
from reorder.profile.traits import Answers
from reorder.profile.wording import caution
from reorder.profile.writing import profile_rules
from runtime.cache import fingerprint
from workbench.studio import rule_sets
from workbench.studio.correcting import corrections_folder
from workbench.studio.file_sentences import SentenceSource
from workbench.studio.profiles import CorpusProfile, SavedProfile
from workbench.studio.sentences import MAX_SIZE, USUAL_SIZE, CorpusSentences, SentenceSet
from workbench.studio.starters import Start

SOURCES = {f"{size:,} training pairs": size for size in (USUAL_SIZE, MAX_SIZE)} | {"A grammar": 0}

Load = Callable[[str, SentenceSource, RuleSet], SentenceSet]


def is_wanted(start: Start) -> bool:
    """It comes first where there are no rules yet, unless the address asks for something else."""
    if not {"view", "rules", "sentences", "sentence"} & set(st.query_params):
        workspace = session.workspace()
        is_new = rule_sets.names_for(workspace, start.data)[0] not in rule_sets.rule_set_names(
            workspace
        )
        if (
            is_new
            and start.schemes[0] in profile_schemes()
            and "left profile" not in st.session_state
        ):
            st.query_params["view"] = "profile"
    return st.query_params.get("view") == "profile"


def render(load: Load) -> None:
    st.html(Path(__file__).with_name("profile.css"))
    bar = st.container(horizontal=True, vertical_alignment="center")
    notes, lines = st.container(), st.container(key="profile")
    with bar:
        st.subheader("Word order", anchor=False, width="content")
        st.button("To the editor", on_click=_leave, help="Leave without writing any rules.")
        size = SOURCES[session.choose("Evidence", list(SOURCES), "from", **compact("From"))]
        data = session.choose_corpus(**compact("Corpus"))[1] if size else None
        languages = data.languages if data else _ask_languages()
    with notes:
        if languages is None:
            st.info("Name the language, and then answer from its grammar.")
            return
        if data and not is_here(data):
            return
        found = _found(data, size, load) if data else None
    saved = SavedProfile(session.workspace(), languages)
    proposed = proposals(found.findings) if found else {}
    answers = proposed | saved.answers
    scheme = found.scheme if found else usual_schemes(languages.bridge)[0]
    rules = profile_rules(answers, scheme, languages.bridge.code)
    with bar:
        with st.popover("Preview"):
            st.code(rules, None, height=520, width=720)
        if st.button("Write the rules", type="primary"):
            _open(saved.write_rules(answers, rules), languages)
    with notes:
        _summary(found, answers, rules, saved, is_overruled=bool(found) and answers != proposed)
    with lines:
        show_lines(languages, found, answers, saved)


def _ask_languages() -> LanguagePair | None:
    """They stay in the address, and begin as those of the corpus in view."""
    data, address = session.corpus_in_view(), st.query_params
    own = data.languages if data else (None, find_language(DEFAULT_BRIDGE))
    before = (
        find_language(address[role]) if address.get(role) else usual
        for role, usual in zip(("language", "bridge"), own, strict=True)
    )
    language = ask_language(next(before), label_visibility="collapsed", placeholder="Language")
    st.markdown("Bridge:", width="content")
    bridge = ask_bridge(next(before), label_visibility="collapsed")
    if not (language and bridge):
        return None
    if (address.get("language"), address.get("bridge")) != (language.code, bridge.code):
        address.update(language=language.code, bridge=bridge.code)
        st.rerun()
    return LanguagePair(language, bridge)


def _found(data: Data, size: int, load: Load) -> CorpusProfile:
    workspace, bridge = session.workspace(), data.languages.bridge
    source = CorpusSentences(data, size=size, parser=chosen_parser(workspace, bridge))
    header = parse_rules(Start.of(workspace, data).blank)  # the editor then shares the sentences
    sentences, folder = load(fingerprint(source), source, header), corrections_folder(workspace)
    key = fingerprint(source), read_corrections(folder, sentences.schemes[0])
    if st.session_state.get("profile of") != key:
        with session.progress_bar() as progress:
            st.session_state["found profile"] = CorpusProfile.of(sentences, folder, progress)
        st.session_state["profile of"] = key
    found: CorpusProfile = st.session_state["found profile"]
    return found


def _summary(
    found: CorpusProfile | None,
    answers: Answers,
    rules: str,
    saved: SavedProfile,
    is_overruled: bool,
) -> None:
    order, count = (
        usual_order(found.findings if found else {}, answers),
        len(parse_rules(rules).rules),
    )
    parts = [f"**{order}.**"] if order else []
    parts += [f"Confirm or change each line. These answers give {count} rule{'s' * (count != 1)}."]
    if found and (before := found.unchanged.tau) is not None:
        parts += [
            f"Tau on these pairs: **{found.tau(rules):.3f}**, and {before:.3f} with no rules."
        ]
    if saved.is_rule_set_edited:
        parts += [literal(f"You have edited '{saved.rule_set}', so they go into a new set.")]
    elif saved.rule_set:
        parts += [literal(f"They replace '{saved.rule_set}', which you have not edited.")]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(" ".join(parts), width="stretch")
        if is_overruled:
            st.button("Take the corpus's answers", type="tertiary", on_click=saved.forget_answers)
    if found and (warning := caution(found.findings)):
        st.caption(warning)


def _open(name: str, languages: LanguagePair) -> None:
    data = session.corpus_in_view()
    if data is None or data.languages != languages:
        st.query_params["sentences"] = TYPED
    st.query_params["rules"] = name
    st.session_state.pop("studio of", None)  # its text may have changed
    _leave()
    st.rerun()


def _leave() -> None:
    st.session_state["left profile"] = True
    for key in "view", "from", "language", "bridge":
        st.query_params.pop(key, None)
