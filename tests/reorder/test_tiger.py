import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from reorder.formats.bracketed import bracketed
from reorder.formats.tiger import read_tiger

# "Äpfel" belongs to the verb phrase, so its branch crosses those of "hat" and "Lena".
XML = """<?xml version="1.0" encoding="UTF-8"?>
<corpus><body><s id="s1"><graph root="s"><terminals>
<t id="1" word="Äpfel" lemma="Apfel" pos="NN"/>
<t id="2" word="hat" lemma="--" pos="VAFIN"><secedge label="HD" idref="vp"/></t>
<t id="3" word="Lena" pos="NE"/>
<t id="4" word="hier" pos="ADV"/>
<t id="5" word="," pos="$,"/>
<t id="6" word="dort" pos="ADV"/>
<t id="7" word="gekauft" pos="VVPP"/>
<t id="8" word="." pos="$."/>
</terminals><nonterminals>
<nt id="s" cat="S"><edge label="OC" idref="vp"/><edge label="HD" idref="2"/>
<edge label="SB" idref="3"/></nt>
<nt id="vp" cat="VP"><edge label="HD" idref="7"/><edge label="OA" idref="1"/>
<edge label="MO" idref="list"/></nt>
<nt id="list" cat="CAVP"><edge label="CJ" idref="6"/><edge label="CJ" idref="4"/></nt>
</nonterminals></graph></s></body></corpus>
"""
TREE = (
    "(S (NN-OA Äpfel) (VAFIN-HD hat) (NE-SB Lena) (VP-OC "
    "(CAVP-MO (ADV-CJ hier) ($, ,) (ADV-CJ dort)) (VVPP-HD gekauft)) ($. .))"
)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(text, saved_as="utf-8", **options):
        file = tmp_path_factory.getbasetemp() / "trees.xml"
        file.write_text(text, encoding=saved_as)
        return list(read_tiger(file, **options))

    return read


def test_crossing_branches_are_lifted_and_punctuation_cuts_no_phrase(read):
    [tree] = read(XML)
    assert bracketed(tree) == TREE
    assert [word.lemma for word in tree.words[:2]] == ["Apfel", ""]


def test_a_virtual_root_changes_nothing(read):
    edges = "".join(f'<edge label="--" idref="{name}"/>' for name in "5s8")
    text = XML.replace("</nonterminals>", f'<nt id="v" cat="VROOT">{edges}</nt></nonterminals>')
    assert bracketed(read(text)[0]) == TREE


@pytest.mark.parametrize(
    ("declared", "saved_as", "named"),
    [
        ("ISO-8859-1", "latin-1", "utf-8"),
        ("UTF-8", "utf-16", "utf-8"),
        ("UTF-16", "utf-8", "utf-8"),
        ("UTF-8", "cp1252", "windows-1252"),
    ],
)
def test_encodings(read, declared, saved_as, named):
    assert bracketed(read(XML.replace("UTF-8", declared), saved_as, encoding=named)[0]) == TREE


def test_words_without_phrases_and_sentences_without_words(read):
    text = '<c><graph><t id="a" word="Ja"/><t id="b" word="(!)"/></graph><graph/></c>'
    assert [tree.forms for tree in read(text)] == [["Ja", "(!)"], []]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('word="Lena" ', "", 5, "no 'word'"),
        ('id="4"', 'id="3"', 6, "used twice"),
        ('idref="3"', 'idref="9"', 2, "leads to '9'"),
        ('idref="3"', 'idref="7"', 2, "two parents"),
        ('idref="6"', 'idref="s"', 2, "cycle"),
        ("Lena", "Lena & Tom", 5, "not well-formed"),
        ("</corpus>", "", 18, "not well-formed"),
        ("<corpus>", '<!DOCTYPE c [<!ENTITY a "b">]><corpus>', 2, "entity"),
        ("graph", "tu", None, "no <graph>"),
    ],
)
def test_mistakes_are_named_by_line(read, old, new, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(XML.replace(old, new))
    assert caught.value.line == line
    assert caught.value.file.name == "trees.xml"


PARTS = re.split(r'("[^"]*"|<[^<>]*/>)', XML)
VALUES = st.sampled_from(['"s"', '"vp"', '"list"', '"1"', '"5"', '"--"', '"VROOT"', '""', ""])


@given(st.dictionaries(st.integers(0, len(PARTS) - 1), VALUES, max_size=3), st.data())
def test_any_damage_gives_sound_trees_or_a_message(read, changes, data):
    text = "".join(changes.get(at, part) for at, part in enumerate(PARTS))
    text = re.sub(r'idref=("4"|"vp")', lambda _: f"idref={data.draw(VALUES)}", text, count=1)
    with suppress(InputError):
        for tree in read(text):
            assert not tree.words or tree.spans()[tree.root] == range(len(tree.words))
