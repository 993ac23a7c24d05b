"""Choosing, making and uploading the rule set and the sentences to work on."""

from functools import partial
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from app.pages import session
from app.pages.removal import remove_button, rename_button
from app.pages.rules.channel import BrowserLink
from app.pages.text import literal
from corpus.languages import Language
from experiment.workspace.folder import name_from
from experiment.workspace.parsers import choose_parser, chosen_parser
from experiment.workspace.uploads import keep_upload
from reorder.language.loader import read_rule_text
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import default_parser, find_parser
from reorder.parsers.spacy_models import ACCURATE_PARSER
from workbench.studio import rule_sets, uploads
from workbench.studio.file_sentences import FileSentences, SentenceSource
from workbench.studio.sentences import (
    MAX_SIZE,
    USUAL_SIZE,
    CorpusSentences,
)
from workbench.studio.starters import Start

EMPTY = "An empty file"
DEV, TYPED = "Dev pairs", "Only typed sentences"


def choose_rules(channel: BrowserLink, start: Start) -> str:
    names = rule_sets.names_for(session.workspace(), start.data)
    wanted = st.query_params.get("rules")
    if wanted and wanted not in names and wanted in st.session_state.get("studio of", ())[:1]:
        names.append(wanted)  # the editor still has its text, and says what became of the file
    name = session.choose("Rule set", names, "rules", **compact("Rules"))
    st.button(
        "Profile",
        help="Start from the language's word order.",
        on_click=partial(st.query_params.update, view="profile"),
    )
    with st.popover("New"), session.explaining():
        _new_rule_set(start)
    with st.popover("Change"), session.explaining():
        _change_rule_set(name, channel)
    return name


def choose_sentences() -> tuple[str, SentenceSource]:
    """The sentences, and a label that says which they are."""
    corpus, data = session.choose_corpus(**compact("Corpus"))
    bridge = data.languages.bridge
    parser = chosen_parser(session.workspace(), bridge)
    parts: dict[str, SentenceSource] = {
        f"{USUAL_SIZE:,} training pairs": CorpusSentences(data, parser=parser),
        f"{MAX_SIZE:,} training pairs": CorpusSentences(data, size=MAX_SIZE, parser=parser),
        DEV: CorpusSentences(data, "dev", parser=parser),
    }
    files = uploads.sentence_files(session.workspace())
    options = {
        **parts,
        **{n: FileSentences(path, bridge.code, parser) for n, path in files.items()},
        TYPED: FileSentences(None, bridge.code, parser),
    }
    if "sentence" in st.query_params:
        st.query_params["sentences"] = DEV
    chosen = session.choose("Sentences", list(options), "sentences", **compact("On"))
    with st.popover("Trees"):
        with session.explaining():
            _upload_sentences(chosen if chosen in files else None)
        with session.explaining():
            _choose_parser(bridge, parser)
    return f"{corpus}, {chosen.lower()}" if chosen in parts else chosen, options[chosen]


def compact(prefix: str) -> dict[str, object]:
    return {"label_visibility": "collapsed", "format_func": f"{prefix}: {{}}".format}


def _change_rule_set(name: str, channel: BrowserLink) -> None:
    workspace, label = session.workspace(), f"the rule set '{name}'"

    def rename(new: str) -> None:
        rule_sets.rename_rule_set(workspace, name, new)
        st.query_params["rules"] = new

    def remove() -> None:
        rule_sets.remove_rule_set(workspace, name)
        st.query_params.pop("rules", None)
        channel.ask_for("reopen")  # the next rule set may be a blank one of the same name

    with st.container(horizontal=True):
        rename_button(label, name, rename, key="rename rules")
        remove_button(label, remove, key="remove rules")
    with st.form("replace rules", clear_on_submit=True, border=False, width=380):
        upload = st.file_uploader("Replace it with a rule file. Its text stays under Versions.")
        if st.form_submit_button("Replace") and upload:
            text = _uploaded_text(upload)
            channel.ask_for("replace", rules=text, why="importing a file", then="save")


def _new_rule_set(start: Start) -> None:
    files = uploads.sentence_files(session.workspace())
    offered = start.sets_for(files.get(st.query_params.get("sentences", "")))
    shipped = {f"{each.name} ({each.scheme})": each for each in offered if each.scheme}
    with st.form("new rule set", clear_on_submit=True, border=False, width=380):
        chosen = st.selectbox("Start from", [EMPTY, *shipped])
        upload = st.file_uploader("Or import a rule file")
        name = st.text_input("Name").strip()
        if not st.form_submit_button("Create", type="primary"):
            return
    if upload:
        proposal, text = name_from(Path(upload.name).stem), _uploaded_text(upload)
    elif chosen in shipped:
        proposal, text = f"my-{shipped[chosen].name}", start.copy_of(shipped[chosen])
    else:
        proposal, text = rule_sets.FIRST_NAME, start.blank
    made = rule_sets.create(session.workspace(), name or proposal, text, exact=bool(name))
    st.query_params["rules"] = made
    st.rerun()


def _choose_parser(bridge: Language, chosen: str | None) -> None:
    with st.form(f"parser {bridge.code}", border=False, width=380):
        typed = st.text_input(
            literal(f"Parser for {bridge.name}"),
            chosen or "",
            placeholder=default_parser(RuleSet(language=bridge.code)) or "none is known",
            help="A spaCy model's name or folder, or benepar:FOLDER. The Lexicon page and new runs "
            "use it too. Leave it empty for the default.",
        )
        accurate = find_parser(ACCURATE_PARSER)
        is_offered = bridge.code == accurate.language and chosen != accurate.name
        with st.container(horizontal=True):
            use_typed = st.form_submit_button("Use this parser")
            if is_offered and st.form_submit_button("Use the accurate one"):
                typed, use_typed = accurate.name, True
        if is_offered:
            about = f"{accurate.name} makes fewer mistakes, and is about 50 times slower."
            st.caption(literal(f"{about} You see its cost before it starts."))
        if not use_typed:
            return
    with st.spinner("Getting the parser"):
        choose_parser(session.workspace(), bridge, typed)
    st.rerun()


def _uploaded_text(upload: UploadedFile) -> str:
    return read_rule_text(keep_upload(session.workspace(), upload.name, upload.getvalue()))


def _upload_sentences(shown: str | None) -> None:
    """`shown` is the uploaded file that is in use, if any."""
    workspace = session.workspace()

    def rename(old: str, new: str) -> None:
        st.query_params["sentences"] = uploads.rename_sentences(workspace, old, new)

    def remove(name: str) -> None:
        uploads.remove_sentences(workspace, name)
        st.query_params.pop("sentences", None)

    with st.form("upload trees", clear_on_submit=True, border=False, width=380):
        upload = st.file_uploader(
            "CoNLL-U, bracketed trees (.ptb), TIGER-XML, or plain text (.txt)"
        )
        with st.container(horizontal=True):
            add = st.form_submit_button("Add", type="primary")
            replace = shown and st.form_submit_button(literal(f"Replace {shown}"))
    if shown:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(shown)
            rename_button(f"the file '{shown}'", shown, partial(rename, shown), key="rename file")
            remove_button(f"the file '{shown}'", partial(remove, shown), key="remove file")
    if upload and (add or replace):
        st.query_params["sentences"] = uploads.keep_sentences(
            workspace, upload.name, upload.getvalue(), instead_of=shown if replace else None
        )
        st.rerun()
