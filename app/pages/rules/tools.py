"""The toolbar's other end: versions, downloads, and the way on to a run."""

from functools import partial
from io import BytesIO
from itertools import islice
from zipfile import ZipFile

import streamlit as st

from app.pages import session
from app.pages.navigation import page
from app.pages.rules.actions import Controller
from app.pages.text import alert, literal
from corpus.progress import track
from corpus.text import read_whole
from experiment.workspace.corrections import LINKS_FILE
from reorder.engine.reorderer import Reorderer
from runtime.cache import Cache
from workbench.studio.correcting import corrections_folder
from workbench.studio.document import Version
from workbench.studio.file_sentences import SentenceSource
from workbench.studio.rule_sets import difference

VERSIONS_SHOWN = 200


def show(controller: Controller, source: SentenceSource) -> None:
    ask = controller.channel.ask_for
    st.button("Versions", on_click=partial(ask, "tool", name="versions"))
    st.button("Export", on_click=partial(ask, "tool", name="export"))
    st.button("Train with these rules", type="primary", on_click=partial(ask, "train"))
    tool, controller.tool = controller.tool, ""
    if tool == "versions":
        _versions(controller)
    elif tool == "export":
        _export(controller, source)
    elif tool == "train":
        chosen = {"corpus": st.query_params["corpus"], "rules": controller.studio.document.name}
        st.switch_page(page("runs"), query_params=chosen)


@st.dialog("Versions", width="large")
def _versions(controller: Controller) -> None:
    document = controller.studio.document
    # By their times, since another tab may add one while this dialog is open.
    if not (versions := {each.saved: each for each in islice(document.versions(), VERSIONS_SHOWN)}):
        st.write("Each time you save, a version is kept here with its score.")
        return
    left, right = st.columns([2, 3])
    with left.container(height=460, border=False):
        numbers = {saved: len(versions) - n for n, saved in enumerate(versions)}
        chosen = st.radio(
            "Version",
            list(versions),
            format_func=lambda saved: f"**{numbers[saved]}** · {_about(versions[saved])}",
            key=f"version of {document.name}",
            label_visibility="collapsed",
        )
    version = versions[chosen]
    if not (changes := difference(document.text, version.text)):
        right.write("This is what the editor holds now.")
        return
    right.write("Restoring it would change the editor like this:")
    right.code("\n".join(changes), "diff", height=380)
    if right.button("Restore this version", type="primary"):
        controller.channel.ask_for("replace", rules=version.text, why="restoring a version")
        st.rerun()


def _about(version: Version) -> str:
    score = "" if version.tau is None else f"tau {version.tau:.3f} on {version.scored_on}"
    when = f"{version.saved.astimezone():%d %b %Y, %H:%M}"
    return f"{when}  \n{literal(version.note or score or 'Saved with no score')}"


@st.dialog("Export")
def _export(controller: Controller, source: SentenceSource) -> None:
    document, evaluation = controller.studio.document, controller.evaluation

    def offer(label: str, text: str, file: str) -> None:
        st.download_button(label, text, file, on_click="ignore", width="stretch")

    offer("The rule file", document.text, document.file.name)
    if controller.studio.error or controller.studio.tried != document.text:
        alert("Reordered text comes from the rules that were last applied.", "info")
    reordered = "".join(f"{sentence.text}\n" for sentence in evaluation.score.sentences)
    offer(
        f"These {len(evaluation.sentences.trees):,} sentences, reordered",
        reordered,
        f"{document.name}.txt",
    )
    if files := evaluation.exported(document.name):
        about = "To score rules on them from the command line."
        label, file = "These sentences with their word links", f"{document.name}.zip"
        st.download_button(
            label, _zipped(files), file, help=about, on_click="ignore", width="stretch"
        )
    if (links := corrections_folder(session.workspace()) / LINKS_FILE).exists():
        offer("Your corrected word links", read_whole(links), LINKS_FILE)
    if st.button("Reorder the whole corpus", help="Parsing may take minutes.", width="stretch"):
        rules = evaluation.score.rule_set
        with session.progress_bar() as progress:
            trees = map(
                evaluation.corrections.tree_for, source.all_trees(Cache(progress=progress), rules)
            )
            results = track(map(Reorderer(rules).apply, trees), "Reordering", progress)
            whole = "".join(f"{sentence.text}\n" for sentence in results)
        offer("The whole corpus, reordered", whole, f"{document.name}.all.txt")


def _zipped(files: dict[str, str]) -> bytes:
    with ZipFile(content := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()
