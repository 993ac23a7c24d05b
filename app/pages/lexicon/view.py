"""What the parts of the Lexicon page share: the lexicon, and the way to edit it."""

from dataclasses import dataclass
from html import escape

import streamlit as st

from app.pages import session
from app.pages.text import literal
from experiment.workspace.user_lexicon import edit
from lexicon.coverage import MISSING, NAMES_AND_NUMBERS, Coverage
from lexicon.dictionaries import edit_key
from lexicon.lexicon import Lexicon
from workbench.lexicon_report import LexiconReport

LAYER_NAMES = {
    "edit": "Your edits",
    "links": "Word links",
    "glosses": "Glosses",
    "dictionary": "Dictionaries",
    "embeddings": "Embeddings",
    NAMES_AND_NUMBERS: "Names and numbers, copied",
    MISSING: "Missing",
}
NOTHING = "∅"


def layer_class(layer: str) -> str:
    return f"layer-{layer.split()[0]}"


def chip(layer: str, text: str) -> str:
    return f'<span class="chip {layer_class(layer)}">{escape(text)}</span>'


@dataclass(frozen=True)
class LexiconView:
    key: str
    """Identifies the lexicon, whatever the edits."""
    edits: dict[str, str]
    report: LexiconReport
    lexicon: Lexicon
    """With the edits."""
    coverage: Coverage

    @property
    def bridge_name(self) -> str:
        return self.lexicon.languages.bridge.name

    def edit_box(self, word: str, place: str, *, placeholder: str = "Your translation") -> None:
        """A field that saves as it is left, and a button for having no translation at all."""
        language, bridge = self.lexicon.languages
        saved = {edit_key(old, bridge): text for old, text in self.edits.items()}.get(word)
        key = f"edit {language.code} {bridge.code} {place} {word}"
        shown = NOTHING if saved == "" else saved or ""
        if st.session_state.get(f"{key} shown") != shown or key not in st.session_state:
            st.session_state[key] = st.session_state[f"{key} shown"] = shown

        def save(text: str) -> None:
            translation = {"": None, NOTHING: ""}.get(text.strip(), text)
            edit(session.workspace(), language.code, word, translation, bridge)

        st.text_input(
            literal(f"Translation of {word}"),
            key=key,
            placeholder=placeholder,
            label_visibility="collapsed",
            on_change=lambda: save(st.session_state[key]),
            width=220,
        )
        hint = "Leave this word out of the pseudo-source"
        st.button(
            NOTHING, key=f"{key} drop", help=hint, on_click=save, args=[NOTHING], type="tertiary"
        )
