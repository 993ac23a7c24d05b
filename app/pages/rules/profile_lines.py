"""The lines of the word-order profile: a trait's evidence, its answer, and its examples."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from app.pages import session
from app.pages.text import plain
from corpus.languages import LanguagePair
from reorder.profile.findings import Finding
from reorder.profile.traits import ANSWERS, TRAITS, Answers, Trait
from reorder.profile.wording import Example, bridge_in_words, examples, in_words, remarks
from workbench.studio.profiles import CorpusProfile, SavedProfile

EXAMPLES_SHOWN = 4
WIDTHS = 15, 2, 9


def show_lines(
    languages: LanguagePair, found: CorpusProfile | None, answers: Answers, saved: SavedProfile
) -> None:
    language, bridge = (escape(each.name) for each in languages)
    left, _, right = st.columns(WIDTHS, gap="xsmall")
    titles = f"<span>{language} <small>≠ unlike the bridge</small></span>"
    titles += f'<span class="count">Cases</span><span>{bridge}</span>'
    left.html(f'<div class="trait heading"><span>Trait</span>{titles if found else ""}</div>')
    right.html('<div class="trait heading">Your answer</div>')
    for name, trait in TRAITS.items():
        row = st.container(key=f"trait {name}")
        left, middle, right = row.columns(WIDTHS, gap="xsmall", vertical_alignment="center")
        cells = _evidence(found.findings[name]) if found else f"<small>{trait.example}</small>"
        left.html(
            f'<div class="trait"><span title="{trait.example}">{trait.title}</span>{cells}</div>'
        )
        if found and found.findings[name].cases:
            with middle.popover("Examples", type="tertiary"):
                plain(". ".join(remarks(found.findings[name])))
                shown = examples(found.findings[name], found.pairs, EXAMPLES_SHOWN)
                st.html("".join(map(_example, shown)), width=620)
        with right:
            _ask(trait, answers, saved)


def _ask(trait: Trait, answers: Answers, saved: SavedProfile) -> None:
    key = f"answer {saved.file.stem} {trait.name}"

    def changed() -> None:
        with session.explaining():
            saved.answer({trait.name: st.session_state[key]})

    st.session_state[key] = answers.get(trait.name, "keep")  # another tab may have changed it
    st.segmented_control(
        trait.title,
        ANSWERS,
        required=True,
        format_func=trait.wording,
        key=key,
        on_change=changed,
        label_visibility="collapsed",
        width="stretch",
    )


def _evidence(finding: Finding) -> str:
    own, bridge = in_words(finding.trait, finding.in_language), bridge_in_words(finding)
    kind = f"{finding.in_language.verdict}{' differs' * finding.differs}"
    affix = f" <small>as a {finding.affix}</small>" if finding.affix else ""
    return (
        f'<span><span class="{kind}">{own}</span>{affix}</span>'
        f'<span class="count">{len(finding.cases):,}</span>'
        f'<span class="{finding.in_bridge.verdict}">{bridge}</span>'
    )


def _example(example: Example) -> str:
    def marked(words: Sequence[str], places: Sequence[int]) -> str:
        parts = (
            f"<mark>{escape(word)}</mark>" if n in places else escape(word)
            for n, word in enumerate(words)
        )
        return f'<div class="plain">{" ".join(parts)}</div>' if words else ""

    rows = [marked(row, example.places) for row in (example.translation, example.glosses)]
    rows += [marked(example.sentence, example.words)]
    return f'<div class="example"><small>{example.order}</small>{"".join(rows)}</div>'
