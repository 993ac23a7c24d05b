"""Choosing, making and uploading the rule set and the sentences to work on."""

from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from app.pages import session
from experiment.studio.bench import MAX_SIZE, USUAL_SIZE, CorpusSentences, FileSentences, Sentences
from experiment.studio.rulebook import Sheet, create, rule_set_names
from experiment.studio.uploads import keep_sentences, sentence_files
from experiment.workspace.uploads import keep_upload
from reorder.language.loader import read_rule_text
from reorder.language.shipped import shipped_rule_sets

FIRST_NAME = "my-rules"
BLANK = """\
language en
trees dependency spacy

# Drag a word in the tree to where it belongs,
# add a suggestion from below, or write a rule
# like this one and press Ctrl+Enter:
#
# rule "Object before verb"
#   at VB*
#   move dobj before self
"""
EMPTY = "An empty file"
DEV, TYPED = "Dev pairs", "Only typed sentences"


def choose_rules() -> Sheet:
    workspace = session.workspace()
    names = rule_set_names(workspace) or [FIRST_NAME]
    name = session.choose("Rule set", names, "rules", **_compact("Rules", 230))
    with st.popover("New"), session.explaining():
        _new_rule_set()
    sheets: dict[str, Sheet] = st.session_state.setdefault("sheets", {})
    if name not in sheets:
        sheets[name] = Sheet(workspace, name, blank=BLANK)
    return sheets[name]


def choose_sentences() -> tuple[str, Sentences]:
    """The sentences, and a label that says which they are."""
    corpus, data = session.choose_corpus(**_compact("Corpus", 210))
    parts: dict[str, Sentences] = {
        f"{USUAL_SIZE:,} training pairs": CorpusSentences(data),
        f"{MAX_SIZE:,} training pairs": CorpusSentences(data, size=MAX_SIZE),
        DEV: CorpusSentences(data, "dev"),
    }
    files = {
        name: FileSentences(path) for name, path in sentence_files(session.workspace()).items()
    }
    options = {**parts, **files, TYPED: FileSentences()}
    if "sentence" in st.query_params:
        st.query_params["sentences"] = DEV
    chosen = session.choose("Sentences", list(options), "sentences", **_compact("On", 230))
    with st.popover("Upload trees"), session.explaining():
        _upload_sentences()
    return f"{corpus}, {chosen.lower()}" if chosen in parts else chosen, options[chosen]


def _compact(prefix: str, width: int) -> dict[str, object]:
    return {
        "width": width,
        "label_visibility": "collapsed",
        "format_func": f"{prefix}: {{}}".format,
    }


def _new_rule_set() -> None:
    shipped = {f"{each.name} ({each.scheme})": each for each in shipped_rule_sets() if each.scheme}
    with st.form("new rule set", clear_on_submit=True, border=False, width=380):
        start = st.selectbox("Start from", [EMPTY, *shipped])
        upload = st.file_uploader("Or import a rule file")
        name = st.text_input("Name").strip()
        if not st.form_submit_button("Create", type="primary"):
            return
    if upload:
        proposal, text = Path(upload.name).stem, _uploaded_text(upload)
    elif start in shipped:
        proposal, text = f"my-{shipped[start].name}", read_rule_text(shipped[start].file)
    else:
        proposal, text = FIRST_NAME, BLANK
    st.query_params["rules"] = create(session.workspace(), name or proposal, text, exact=bool(name))
    st.rerun()


def _uploaded_text(upload: UploadedFile) -> str:
    return read_rule_text(keep_upload(session.workspace(), upload.name, upload.getvalue()))


def _upload_sentences() -> None:
    with st.form("upload trees", clear_on_submit=True, border=False, width=380):
        upload = st.file_uploader(
            "CoNLL-U, bracketed trees (.ptb), TIGER-XML, or plain text (.txt)"
        )
        if not (st.form_submit_button("Add", type="primary") and upload):
            return
    st.query_params["sentences"] = keep_sentences(
        session.workspace(), upload.name, upload.getvalue()
    )
    st.rerun()
