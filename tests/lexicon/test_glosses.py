from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.glosses import GlossedWord
from corpus.languages import LanguagePair, find_language
from corpus.token import Token
from corpus.tokenise import Tokeniser, Tokenisers
from lexicon.affixes import affixes_of
from lexicon.dictionaries import edit_entries
from lexicon.entries import Entry, Origin
from lexicon.glossary import Glossary, senses, surface_pieces
from lexicon.glossed import gloss_entries, glossed_links
from lexicon.lexicon import Lexicon
from lexicon.linked import linked_entries, marker_entries
from lexicon.morphology import Morphology
from lexicon.segmentation import learn_morphology, links_to_morphs, with_given_cuts
from lexicon.spelling import join_morphs

NUNKA, ENGLISH = find_language("Nunka"), find_language("en")
WITH_PLUS = LanguagePair(replace(NUNKA, letters="+"), ENGLISH)
WORDS = """ukä uka-a girl-ERG, uka uka girl, ukan uka-n girl-and, nunes nun-s boy-GEN,
    zan za-n DEM-and, za za DEM, paxein pa-xei-n PST-see-and, maweiy ma-weiy FUT-get.up"""
GLOSSARY = Glossary([[GlossedWord(*word.split()) for word in WORDS.split(",")]], NUNKA)
MORPHOLOGY = Morphology(NUNKA, GLOSSARY.cuts(), is_given=True)


def test_underlying_morphs_cut_the_word_as_it_is_spelled():
    cuts = {word: " ".join(morphs) for word, morphs in GLOSSARY.cuts().items()}
    assert cuts == {
        "ukä": "uk +ä", "uka": "uka", "ukan": "uka +n", "nunes": "nun +es", "zan": "za +n",
        "za": "za", "paxein": "pa+ xei +n", "maweiy": "ma+ weiy",
    }  # fmt: skip


@given(st.text("abc", min_size=1), st.lists(st.text("abcd", min_size=1), min_size=1, max_size=5))
def test_the_pieces_spell_the_word(form, morphs):
    pieces = surface_pieces(form, morphs)
    assert len(pieces) == len(morphs)
    assert "".join(pieces) == form


@given(st.text("ab+-'", min_size=1, max_size=8), st.text("ab+-=", max_size=8), st.text("+-'"))
def test_cut_words_join_again_whatever_the_letters(form, morphs, letters):
    language = replace(NUNKA, letters="".join({*letters, *form} - {"a", "b"}))
    cuts = Glossary([[GlossedWord(form, morphs, "go-PST")]], language).cuts()
    morphology = Morphology(language, cuts)
    assert morphology.affixes.joined(" ".join(morphology.cut(form))) == form


def test_unseen_words_are_cut_like_the_given_ones():
    assert MORPHOLOGY.segment(["maxei", "paweiyn"]) == ["ma+", "xei", "pa+", "weiy", "+n"]
    many = Morphology(NUNKA, {f"{a}xies": [f"{a}xi", "+es"] for a in "abcdefgh"}, is_given=True)
    assert many.cut("tores") == ["tor", "+es"]
    guessed = Morphology(NUNKA, {"tomi": ["to", "+mi"], "ukan": ["u", "+kan"]})
    both = with_given_cuts(GLOSSARY.cuts(), ["tomi", "ukan", "nunn"], guessed)
    assert both.segment(["tomi", "ukan", "nunn"]) == ["to", "+mi", "uka", "+n", "nun", "+n"]


@pytest.mark.parametrize(
    ("gloss", "expected"),
    [
        ("ERG", ()), ("3sg.pst", ()), ("DEM1.IISG", ()), ("???", ()), ("***", ()),
        ("get.up.IMPR", ("get up",)), ("take_away", ("take away",)), ("Ali", ("ali",)),
        ("él/ella", ("él", "ella")), ("boil(tr)", ("boil",)), ("犬", ("犬",)),
    ],
)  # fmt: skip
def test_only_lexical_glosses_have_senses(gloss, expected):
    assert senses(gloss) == expected


def test_glosses_make_a_layer_that_is_reached_by_lemma_and_from_unseen_forms():
    pairs = [(["the", "girl", "and", "the", "boy", "get", "up"], [])]
    linked = [Entry("the", "xei", Origin.LINKS), Entry("rose", "weiy", Origin.LINKS, 5)]
    entries = gloss_entries(pairs, GLOSSARY.meanings(MORPHOLOGY))
    assert {e.bridge for e in entries} == {"girl", "and", "boy", "see", "get up"}
    lexicon = Lexicon([*linked, *entries], MORPHOLOGY)
    assert lexicon.look_up("saw", "see")[0][1:3] == ("xei", Origin.GLOSSES)
    assert [lexicon.to_bridge(word) for word in ("maxei", "paweiy")] == ["see", "rose"]
    spanish = [(["la", "niña", "y", "el", "niño", "se", "levantan"], [])]
    assert gloss_entries(spanish, GLOSSARY.meanings(MORPHOLOGY)) == []


def test_a_gloss_in_the_translation_overrules_the_aligner_unless_it_has_a_rival():
    meanings = {
        unit: Counter([sense])
        for unit, sense in {"uka": "girl", "weiy": "get up", "xei": "give", "nun": "boy"}.items()
    }
    pair = ["boy", "giving", "girls", "get", "up", "boy"], ["uka", "weiy", "xei", "nun", "za"]
    seen = []

    def align(pairs):
        seen.extend(pairs[0][1])
        return [[(0, 3), (1, 0), (2, 4)]]

    assert glossed_links([pair], meanings, align) == [[(0, 3), (1, 2), (2, 0), (3, 1), (4, 1)]]
    assert seen == ["girl", "get", "give", "boy", "za"]


def test_a_prefix_goes_with_its_stem():
    [entry] = linked_entries([(["saw"], ["za", "pa+", "xei", "+n"])], [[(0, 2)]])
    assert entry.translation == "pa+ xei +n"
    pairs, links = [(["saw", "it"], ["za", "pa+", "xei"])] * 3, [[(0, 2), (1, 0)]] * 3
    assert marker_entries(pairs, links, [[1, "_obj", 0]] * 3)[0].translation == "pa+"
    assert marker_entries(pairs, links, [[0, 1, "_obj"]] * 3)[0].translation == ""
    morphs = ["ma+", "pa+", "xei", "+n", "ma+", ".", "pa+"]
    assert join_morphs(morphs, MORPHOLOGY) == ["paxein", "."]
    assert links_to_morphs([(0, 1)], [], ["za", "paxein"], MORPHOLOGY) == [(0, 2)]


@pytest.mark.parametrize("is_cut", [False, True])
def test_a_plus_that_is_a_letter_marks_nothing(is_cut, tmp_path):
    language = WITH_PLUS.language
    pair = ["they", "go", "now"], ["mete+k+", "+kitsika", "hik+"]
    morphology = learn_morphology([pair], language) if is_cut else None
    entries = linked_entries([pair], [[(0, 0), (1, 1), (2, 2)]], affixes=affixes_of(language))
    typed = edit_entries({"dog": "+tsik+", "in": "-ts+e"}, Tokenisers(*map(Tokeniser, WITH_PLUS)))
    Lexicon([*typed, *entries], morphology, WITH_PLUS).save(tmp_path)
    lexicon = Lexicon.load(tmp_path)
    found = lexicon.translate(list(map(Token, ["they", "go", "now", "dog", "in"])))
    assert found == [*pair[1], *(["+tsik+ts+e"] if is_cut else ["+tsik+", "ts+e"])]
    assert lexicon.to_bridge("+kitsika") == "go"


def test_a_lexicon_of_version_0_2_keeps_its_suffixes(tmp_path):
    rows = "house\tki\tlinks\t2\t\t\nin\t+ta\tlinks\t2\t\t\n"
    (tmp_path / "lexicon.tsv").write_text(f"english\ttranslation\torigin\tweight\n{rows}")
    (tmp_path / "morphs.json").write_text('{"language": "hch", "cuts": {"kita": "ki +ta"}}')
    assert Lexicon.load(tmp_path).translate([Token("house"), Token("in")]) == ["kita"]


def test_a_word_that_begins_like_a_marker_is_a_word_where_that_is_a_letter():
    turned = LanguagePair(ENGLISH, replace(NUNKA, letters="_"))
    lexicon = Lexicon([Entry("_kwa", "salmon", Origin.LINKS)], None, turned)
    assert lexicon.to_bridge("salmon") == "_kwa"
    assert lexicon.translate([Token("_xa")]) == ["_xa"]
