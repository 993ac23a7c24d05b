"""The form that makes a corpus from a user's files."""

from functools import partial
from pathlib import Path

import streamlit as st

from app.pages import inputs, session
from app.pages.data.language import ask_bridge, ask_language, ask_settings, show_if_unparsed
from app.pages.data.pairs import ask_pair_files, ask_pairs, preview_pairs, show_formats
from app.pages.text import literal
from corpus.errors import InputError
from corpus.languages import DEFAULT_BRIDGE, LanguagePair, find_language
from experiment.text.data import Data
from experiment.text.language import LanguageSettings
from experiment.text.splits import HELD_OUT
from workbench.corpora.edits import language_setting, own_name, with_monolingual
from workbench.corpora.language import edited_settings, evident_bridge, label_of
from workbench.corpora.recutting import with_links_pinned
from workbench.corpora.saving import save_corpus
from workbench.corpus_import import PairsPreview, count_links, free_corpus_name


def new_corpus() -> None:
    st.subheader("1. Sentence pairs", anchor=False)
    choices, files_given = st.container(), list[Path]()
    with session.explaining():  # the files come first, since they may show the bridge
        files_given = ask_pair_files("Sentence pairs", "train")
    with choices:
        languages = _ask_languages(files_given)
    if not (train := preview_pairs(files_given, "train", languages)) or not languages:
        return
    language, bridge = languages
    files = sorted(map(str, train.pairs.files.values()))  # the answers below belong to these
    tokenized = st.checkbox(
        "The text is tokenised already",
        train.look_tokenised,
        key=f"tokenised {files}",
        help="Then it is cut at spaces only.",
    )
    data = Data(
        description=f"{language.name}-{bridge.name} pairs",
        source_language=language_setting(language),
        target_language=language_setting(bridge),
        tokenized=tokenized,
        train=train.pairs,
        language=LanguageSettings(name=own_name(language), propose=False),
    )

    st.subheader("2. Dev and test", anchor=False)
    if not (held_out := _ask_held_out(train, languages, str(files))):
        return
    st.subheader(f"3. Plain {literal(bridge.name)}", anchor=False)
    st.caption("Your rules and lexicon turn it into more training data. You can add it later too.")
    text = inputs.ask_monolingual(f"{bridge.name} text, a sentence a line", "monolingual", bridge)
    with st.expander(f"I also have {literal(language.name)} with no translation"):
        label = f"{language.name} text, a sentence a line"
        own = inputs.ask_monolingual(label, "language text", language)
    data = with_monolingual(data, *own, setting="language_text")

    st.subheader(f"4. How {literal(language.name)} is written", anchor=False)
    st.caption("This is proposed from the training text. You can change it later too.")
    data = inputs.read_once(Data.with_language_proposed, data.model_copy(update=held_out))
    if (changes := ask_settings(data, f"new {files}", {})) is None:
        return
    with st.expander("I have word links for these pairs"):
        hint = "A line of `0-1 2-0` for each pair, counting the tokens shown above."
        links = inputs.ask_files("Word links", f"links {files}", hint=hint)
    linked = train.pairs.model_copy(update={"links": next(iter(links), None)})
    data = data.model_copy(update={"train": linked, "language": edited_settings(data, changes)})
    if links:
        count = inputs.read_once(partial(count_links, progress=inputs.show_note), data)
        st.caption(f"{count:,} links fit these pairs.")
    _save(with_monolingual(data, *text))


def _ask_languages(files: list[Path]) -> LanguagePair | None:
    """The bridge follows the files until the user chooses one."""
    with st.container(horizontal=True):
        language = ask_language(placeholder="A name or code, or type any other", width=320)
        usual = find_language(DEFAULT_BRIDGE)
        if not (label := st.query_params.get("bridge")):
            own = language or find_language("")
            label = label_of(inputs.read_once(evident_bridge, files, own) if files else usual)
        st.session_state["bridge box"] = label

        def chosen() -> None:
            """In the address, it outlasts an interrupted run, and goes when the form is left."""
            st.query_params["bridge"] = st.session_state["bridge box"] or ""

        bridge = ask_bridge(None, key="bridge box", on_change=chosen, width=260) or usual
    show_if_unparsed(bridge)
    show_formats(bridge)
    if language and language.code == bridge.code:
        raise InputError(f"The language and the bridge are both {bridge.name}. Change one of them.")
    return LanguagePair(language, bridge) if language else None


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
        save_corpus(session.workspace(), name, with_links_pinned(data), new=True)
        st.query_params.from_dict({"corpus": name})
        st.rerun()
