"""Bringing in translations from elsewhere."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from app.pages.session import explaining, workspace
from app.pages.text import literal, plain
from corpus.errors import InputError
from corpus.text import read_lines
from corpus.tokenise import tokeniser
from eval.comparison import Sample
from eval.texts import TOKENISERS
from experiment.comparing import uploads
from experiment.comparing.files import compare_files, unused_name


@dataclass(frozen=True)
class Destination:
    """The sentences on show, and the folder for further translations of them."""

    folder: Path
    sample: Sample
    language: str | None
    """Set for a run, whose references were tokenised for this language."""


def show_subject(kind: str, name: str) -> None:
    st.query_params.pop("upload" if kind == "run" else "run", None)
    st.query_params[kind] = name


def button(destination: Destination | None) -> None:
    if st.button("Upload translations", icon=":material/upload:"):
        _dialog(destination)


@st.dialog("Upload translations", width="medium")
def _dialog(destination: Destination | None) -> None:
    choices = ["Of these sentences", "With my own references"]
    with explaining():
        if destination is None:
            _new_comparison()
        elif (
            st.radio("Translations", choices, horizontal=True, label_visibility="collapsed")
            == choices[0]
        ):
            _more_outputs(destination)
        else:
            _new_comparison()


def _more_outputs(to: Destination) -> None:
    st.caption(literal(f"One line for each of the {len(to.sample):,} in {to.sample.name}."))
    if source := to.sample.source:
        text = "".join(f"{line}\n" for line in source.lines)
        st.download_button("Download the source sentences", text, "source.txt", on_click="ignore")
    files = st.file_uploader("Outputs, one file for each system", accept_multiple_files=True)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        encoding = st.text_input("Encoding", "utf-8", width=160)
        tokenized = bool(to.language) and st.checkbox("Tokenised like the references already")
    if st.button("Add to the comparison", type="primary", disabled=not files):
        with _on_disk(files) as paths:
            outputs = {path.name: list(read_lines(path, encoding=encoding)) for path in paths}
        if to.language:
            words = tokeniser(to.language, tokenized=tokenized).words
            outputs = {n: [" ".join(words(line)) for line in lines] for n, lines in outputs.items()}
        uploads.add_outputs(to.folder, to.sample, outputs)
        st.rerun()
    _removal(to)


def _removal(to: Destination) -> None:
    saved = uploads.saved_outputs(to.folder)
    if not saved and to.language:
        return
    with st.expander("Remove uploads"):
        for name, path in saved.items():
            with st.container(horizontal=True, vertical_alignment="center"):
                plain(name)
                if st.button("Remove", key=f"remove-{path.name}", type="tertiary"):
                    path.unlink(missing_ok=True)
                    st.rerun()
        if not to.language and st.button("Remove this whole comparison, with its references"):
            uploads.delete_comparison(to.folder.parent)
            st.query_params.pop("upload", None)
            st.rerun()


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
        encoding = st.text_input("Encoding", "utf-8", width=110)
        names = {None: "To suit the script", "none": "Tokenised already"}
        options = [*names, *(each for each in TOKENISERS if each not in names)]
        split = st.selectbox("Tokeniser", options, 0, lambda each: names.get(each, each), width=180)
        cased = st.checkbox("Case counts")
    if not st.button("Compare", type="primary", disabled=not (references and outputs)):
        return
    folder = workspace().path("comparisons", name.strip())
    extras = [file for file in (source, training) if file]
    with _on_disk([*references, *outputs, *extras]) as paths:
        training_path = paths.pop() if training else None
        source_path = paths.pop() if source else None
        comparison = compare_files(
            paths[: len(references)],
            paths[len(references) :],
            source=source_path,
            tokeniser=split,
            cased=cased,
            encoding=encoding,
        )
        uploads.save_comparison(folder, comparison, training_path, encoding=encoding)
    show_subject("upload", folder.name)
    st.rerun()


@contextmanager
def _on_disk(files: Sequence[UploadedFile]) -> Iterator[list[Path]]:
    """Readers take paths. Their messages should name the files as the user knows them."""
    with TemporaryDirectory() as folder:
        paths: list[Path] = []
        for file in files:
            name = unused_name(Path(file.name).name, [path.name for path in paths])
            paths.append(Path(folder, name))
            paths[-1].write_bytes(file.getvalue())
        try:
            yield paths
        except InputError as error:
            raise InputError(str(error).replace(str(Path(folder, "x"))[:-1], "")) from None
