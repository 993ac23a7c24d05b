"""Affixes that rules join to words, from the real pairs to pseudo-source."""

import pytest

from corpus.languages import LanguagePair, find_language
from corpus.token import INSERTED, Token
from corpus.tokenise import Tokeniser, Tokenisers
from lexicon.affixes import USUAL_AFFIXES
from lexicon.dictionaries import edit_entries
from lexicon.entries import Entry, Origin
from lexicon.joined import affix_entries
from lexicon.lexicon import Lexicon
from lexicon.morphology import Morphology

LANGUAGES = LanguagePair(find_language("tr"), find_language("en"))
CUTS = {"evler": ["ev", "+ler"], "okullar": ["okul", "+lar"], "evde": ["ev", "+de"]}
WORDS = {"house": "ev", "with": "ile", "in": "+de", "the": ""}


def suffix(text):
    return Token(text, relation=INSERTED, joins="previous")


def test_each_cell_of_a_paradigm_finds_its_own_ending_and_none_takes_the_tense():
    endings = {"_1sg": ["+m"], "_1pl": ["+k"], "_3sg": []}
    rows = [(marker, ["gel", "+di", *own]) for marker, own in endings.items()] * 3
    pairs = [(["came"], units) for _, units in rows]
    said = [([0, marker], [Token("came", tag="VBD"), suffix(marker)]) for marker, _ in rows]
    entries = affix_entries(pairs, [[(0, 0)]] * len(rows), said, USUAL_AFFIXES)
    assert {e.bridge: e.translation for e in entries} == {"_1sg": "+m", "_1pl": "+k", "_3sg": ""}


@pytest.mark.parametrize("cut", [False, True], ids=["words", "morphs"])
@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ([Token("house"), suffix("_num.Plur")], "evler"),
        ([Token("house"), suffix("_unknown"), suffix("in")], "evin"),
        ([Token("_3", relation=INSERTED, joins="next"), Token("house")], "oev"),
        ([Token("ki", relation=INSERTED, joins="next"), Token("house"), Token(".")], "kiev ."),
        ([Token("house"), Token("with", joins="previous")], "evile"),
        ([Token("house"), Token(","), Token("with", joins="previous")], "ev , ile"),
        ([Token("house"), Token("the"), suffix("_num.Plur")], "ev"),
    ],
)
def test_an_affix_is_translated_and_then_joined(tokens, text, cut):
    typed = {"_num.Plur": "-ler", "_3": "o+", **WORDS}
    edits = edit_entries(typed, Tokenisers(*map(Tokeniser, LANGUAGES)))
    morphology = Morphology(LANGUAGES.language, CUTS) if cut else None
    lexicon = Lexicon([*edits, Entry("house in", "x", Origin.EDIT)], morphology, LANGUAGES)
    assert " ".join(lexicon.translate(tokens)) == text
