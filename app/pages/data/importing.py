"""The form that makes a corpus from a user's files."""

from functools import partial

import streamlit as st

from app.pages import inputs, session
from app.pages.data.pairs import ask_pairs, show_formats
from app.pages.text import literal
from corpus.languages import DEFAULT_BRIDGE, LanguagePair, find_language
from experiment.text.data import Data
from experiment.text.splits import HELD_OUT
from workbench.corpora.edits import language_setting, with_monolingual
from workbench.corpora.saving import save_corpus
from workbench.corpus_import import PairsPreview, count_links, free_corpus_name


def new_corpus() -> None:
    st.subheader("1. Sentence pairs", anchor=False)
    bridge = find_language(DEFAULT_BRIDGE)
    language = inputs.ask_language(bridge, placeholder="Choose one, or type any other", width=320)
    languages = LanguagePair(language, bridge) if language else None
    show_formats(bridge)
    if not (train := ask_pairs("Sentence pairs", "train", languages)) or not languages:
        return
    files = sorted(map(str, train.pairs.files.values()))  # the answers below belong to these
    tokenized = st.checkbox(
        "The text is tokenised already",
        train.look_tokenised,
        key=f"tokenised {files}",
        help="Then it is cut at spaces only.",
    )
    with st.expander("I have word links for these pairs"):
        hint = "A line of `0-1 2-0` for each pair."
        links = inputs.ask_files("Word links", f"links {files}", hint=hint)
    data = Data(
        description=f"{languages.language.name}-{bridge.name} pairs",
        source_language=language_setting(languages.language),
        target_language=language_setting(bridge),
        tokenized=tokenized,
        train=train.pairs.model_copy(update={"links": next(iter(links), None)}),
    )
    if links:
        count = inputs.read_once(partial(count_links, progress=inputs.show_note), data)
        st.caption(f"{count:,} links fit these pairs.")

    st.subheader("2. Dev and test", anchor=False)
    if not (held_out := _ask_held_out(train, languages, str(files))):
        return
    st.subheader(f"3. Plain {literal(bridge.name)}", anchor=False)
    st.caption("Your rules and lexicon turn it into more training data. You can add it later too.")
    text = inputs.ask_monolingual(f"{bridge.name} text, a sentence a line", "monolingual", bridge)
    _save(with_monolingual(data.model_copy(update=held_out), *text))


def _ask_held_out(train: PairsPreview, languages: LanguagePair, key: str) -> dict[str, object]:
    """The corpus's settings for dev and test. There are none while the user's own are awaited."""
    ways = "Draw them from these pairs", "I have my own"
    if st.radio("Dev and test", ways, horizontal=True, label_visibility="collapsed") == ways[1]:
        own = {name: ask_pairs(f"{name.title()} pairs", name, languages) for name in HELD_OUT}
        st.caption("One that you leave out is drawn. Their sentences are removed from training.")
        return {name: preview.pairs for name, preview in own.items() if preview}
    usual, pairs = train.usual_held_out, len(train.lines)
    key = f"{key} {usual} {pairs}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        dev, test = (
            st.number_input(name.title(), 1, pairs or 1, usual, 50, key=f"{name} {key}", width=150)
            for name in HELD_OUT
        )
        draw = train.draw(dev, test)
        st.caption(f"That leaves {pairs - dev - test:,} to train on. No sentence is in two parts.")
    if untestable := pairs - train.testable:
        st.caption(f"Word-list entries and untranslated pairs ({untestable:,}) stay in train.")
    return {"split": draw}


def _save(data: Data) -> None:
    proposal = free_corpus_name(session.workspace(), data.languages)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name", placeholder=proposal, width=320).strip() or proposal
        save = st.button("Save corpus", type="primary")
    if save:
        save_corpus(session.workspace(), name, data, new=True)
        st.query_params.from_dict({"corpus": name})
        st.rerun()
