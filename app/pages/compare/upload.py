"""Bringing in translations from elsewhere."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from app.pages.compare.subject import show_subject
from app.pages.inputs import ask_encoding
from app.pages.removal import remove_button, rename_button
from app.pages.session import explaining, workspace
from app.pages.text import literal, plain
from corpus.text import read_lines
from eval.sample import Sample
from eval.scoring import TOKENISERS
from experiment.comparing.files import compare_files, unused_name
from experiment.workspace.trash import remove
from experiment.workspace.uploads import keep_upload
from workbench.comparisons import uploads


@dataclass(frozen=True)
class Destination:
    """The sentences on show, and the folder for further translations of them."""

    folder: Path
    sample: Sample


def button(destination: Destination | None) -> None:
    if st.button("Upload translations", icon=":material/upload:"):
        _dialog(destination)


@st.dialog("Upload translations", width="medium")
def _dialog(destination: Destination | None) -> None:
    these, own = "Of these sentences", "With my own references"
    if destination:
        kind = st.radio("Translations", [these, own], horizontal=True, label_visibility="collapsed")
        destination = destination if kind == these else None
    with explaining():
        if destination:
            _more_outputs(destination)
        else:
            _new_comparison()


def _more_outputs(to: Destination) -> None:
    st.caption(literal(f"One line for each of the {len(to.sample):,} in {to.sample.name}."))
    if source := to.sample.source:
        text = "".join(f"{line}\n" for line in source.readable.raw)
        st.download_button("Download the source sentences", text, "source.txt", on_click="ignore")
    files = st.file_uploader("Outputs, one file for each system", accept_multiple_files=True)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        encoding = ask_encoding("outputs-encoding")
        is_run = to.sample.references[0].scoring.applied
        tokenized = is_run and st.checkbox("Tokenised like the references already")
    if st.button("Add to the comparison", type="primary", disabled=not files):
        read = partial(read_lines, encoding=encoding, held=True)
        outputs = [(file.name, list(read(_saved(file)))) for file in files]
        uploads.add_outputs(to.folder, to.sample, outputs, tokenized=tokenized)
        st.rerun()


def manage(outputs: Path, comparison: str | None = None) -> None:
    """Rename or remove the uploads in the folder `outputs`, or the comparison that holds them."""
    saved = uploads.saved_outputs(outputs)
    if not saved and not comparison:
        return
    with st.expander("Rename or remove uploads", key=f"manage-{outputs}"):
        for name, path in saved.items():
            label, key = f"the uploaded output '{name}'", str(path)
            with st.container(horizontal=True, vertical_alignment="center"):
                plain(name)
                rename = partial(uploads.rename_output, outputs, name)
                rename_button(label, name, rename, key=f"rename-{key}")
                remove_button(label, partial(remove, workspace(), label, path), key=f"remove-{key}")
        if comparison:
            _manage_comparison(comparison)


def _manage_comparison(name: str) -> None:
    label = f"the comparison '{name}'"

    def rename(new: str) -> None:
        workspace().rename("comparisons", name, new)
        show_subject("upload", new)

    def drop() -> None:
        remove(workspace(), label, workspace().path("comparisons", name))
        st.query_params.pop("upload", None)

    with st.container(horizontal=True, vertical_alignment="center"):
        plain(f"The comparison '{name}', with its references and outputs")
        rename_button(label, name, rename, key=f"rename-comparison-{name}")
        text = "Remove this whole comparison"
        remove_button(label, drop, key=f"remove-comparison-{name}", text=text)


def _new_comparison() -> None:
    st.caption("Plain text, one sentence on each line, the same number of lines in every file.")
    references = st.file_uploader("References, one or several", accept_multiple_files=True)
    outputs = st.file_uploader("Outputs, the baseline first", accept_multiple_files=True)
    left, right = st.columns(2)
    source = left.file_uploader("Source (optional)")
    training = right.file_uploader(
        "Training text (optional)", help="Its target side, for near-duplicates and word frequency."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name", unused_name("upload", workspace().names("comparisons")))
        encoding = ask_encoding("comparison-encoding")
        names = {None: "To suit the script", "none": "Tokenised already"}
        options = [*names, *(each for each in TOKENISERS if each not in names)]
        split = st.selectbox("Tokeniser", options, 0, lambda each: names.get(each, each), width=180)
        cased = st.checkbox("Case counts")
    if not st.button("Compare", type="primary", disabled=not (references and outputs)):
        return
    folder = workspace().path("comparisons", name.strip())
    comparison = compare_files(
        [*map(_saved, references)],
        [*map(_saved, outputs)],
        source=_saved(source) if source else None,
        tokeniser=split,
        cased=cased,
        encoding=encoding,
    )
    named = (
        replace(s, name=file.name) for s, file in zip(comparison.systems, outputs, strict=True)
    )
    comparison = replace(comparison, systems=tuple(named))
    uploads.save_comparison(
        folder, comparison, _saved(training) if training else None, encoding=encoding
    )
    show_subject("upload", folder.name)
    st.rerun()


def _saved(file: UploadedFile) -> Path:
    return keep_upload(workspace(), file.name, file.getvalue())
