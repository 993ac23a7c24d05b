"""The dictionaries are model-written."""

from dataclasses import replace

import pytest

from corpus.errors import InputError
from corpus.languages import LanguagePair, find_language
from lexicon.dictionaries import read_dictionary


def form(text, tier="qaa"):
    return f'<form lang="{tier}"><text>{text}</text></form>'


def gloss(text, tier="en"):
    return f'<gloss lang="{tier}"><text>{text}</text></gloss>'


def entry(word, *parts, more="", attributes=""):
    unit = f"<lexical-unit>{form(word)}{more}</lexical-unit>"
    return f"<entry {attributes}>\n{unit}\n{''.join(parts)}</entry>\n"


def sense(*parts, tag="sense"):
    return f"<{tag}>{''.join(parts)}</{tag}>"


def morph(kind):
    return f'<trait name="morph-type" value="{kind}"/>'


def lift(*entries):
    return f'<?xml version="1.0"?>\n<lift version="0.13">\n<header/>\n{"".join(entries)}</lift>\n'


LIFT = lift(
    entry(
        "kál",
        f"<citation>{form('kálu')}</citation><variant>{form('kár')}</variant>",
        sense(gloss("go_up|climb.PST"), gloss("subir", "es"), sense(gloss("rise"), tag="subsense")),
        more=form("kaːl", "qaa-fonipa") + form("kal.wav", "qaa-Zxxx-x-audio"),
    ),
    entry(
        "su",
        sense(
            "<definition>"
            + form('<span lang="en">fresh</span> water; what is drunk when one has a thirst', "en")
            + f'</definition><reversal type="en">{form("river, small", "en")}</reversal>',
            f"<example>{form('Su mi.')}<translation>{form('Drink.', 'en')}</translation></example>",
        ),
        attributes='id="su_1"',
    ),
    entry("shu", '<relation ref="su_1"><trait name="variant-type" value="Dialect"/></relation>'),
    entry("de", morph("suffix"), sense(gloss("in"))),
    entry("ni", morph("prefix"), sense(gloss("my"))),
    entry("pi", morph("suffix"), sense(gloss("-1SG.POSS"))),
    entry("hm", sense(gloss("?"))),
    entry("gone", sense(gloss("gone")), attributes='dateDeleted="2020-01-01"'),
)
TOOLBOX = r"""\_sh v3.0  400  MDF 4.0
\_DateStampHasFourDigitYear

\lx kál
\lc kálu
\va kár
\ph kaːl
\ps v
\sn 1
\ge go_up ; climb.PST
\gn subir
\de to move in the direction of the sky
\sn 2
\ge rise
\xv Kálu mi.
\xe Climb.
\dt 01/Jan/2020

\lx su1
\va shu
\de fresh water; what is drunk when one has a thirst
\re river, small
\rf notebook

\lx -de
\ge in
\se ni-
\ps prefix
\ge my

\lx -pi
\ge 1SG.POSS

\lx hm
\ge ?
"""
ENTRIES = {
    *((meaning, word) for meaning in ("go up", "climb", "rise") for word in ("kálu", "kál", "kár")),
    *((meaning, word) for meaning in ("fresh water", "river") for word in ("su", "shu")),
    ("in", "+de"),
    ("my", "ni+"),
    ("_1sg_poss", "+pi"),
}


@pytest.fixture
def read(save, notes):
    def entries(content, bridge="en", letters="", **settings):
        language = replace(find_language("Goatish"), letters=letters)
        path, languages = save("words.txt", content), LanguagePair(language, find_language(bridge))
        found = read_dictionary(
            path, languages, progress=lambda n: notes.append(n.text), **settings
        )
        return {(each.bridge, each.translation): each.weight for each in found}

    return entries


@pytest.mark.parametrize("text", [LIFT, TOOLBOX], ids=["LIFT", "Toolbox"])
def test_every_form_and_sense_however_the_file_is_saved(read, resave, notes, text):
    found = read(resave(text))
    assert set(found) == ENTRIES
    assert found["go up", "kálu"] > found["go up", "kál"] > found["go up", "kár"]
    assert found["go up", "kálu"] > found["climb", "kálu"] > found["rise", "kálu"]
    assert "read 5 of 6 headwords" in notes[0]
    assert "left out 1 where the only gloss is a mark such as ?" in notes[1]


@pytest.mark.parametrize("text", [LIFT, TOOLBOX], ids=["LIFT", "Toolbox"])
def test_the_glosses_are_the_bridges(read, text):
    assert {meaning for meaning, _ in read(text, "es")} == {"subir"}


def test_no_gloss_in_the_bridge_is_said_and_columns_overrule(read):
    with pytest.raises(InputError, match=r'known to be in French.* marked en, es.*\["en", "qaa"\]'):
        read(LIFT, "fr")
    assert set(read(LIFT, "fr", columns=["es", "qaa-fonipa"])) == {("subir", "kaːl")}
    with pytest.raises(InputError, match="has nothing marked 'de'"):
        read(LIFT, columns=["de", "qaa"])
    english = "\\lx su\n\\ge the water\n"
    with pytest.raises(InputError, match="known to be in Spanish"):
        read(english, "es")
    assert set(read(english, "es", columns=["ge", "lx"])) == {("the water", "su")}
    assert set(read("\\lx su\n\\ge agua_del_río\n", "es").values()) == {1}


def test_elan_names_its_languages_or_leaves_them_out(read):
    unmarked = entry("efo", sense("<gloss><text>canoe</text></gloss>"))
    text = lift(unmarked, entry("ifo", sense(gloss("upstream", "english-lang-prop"))))
    assert set(read(text)) == {("canoe", "efo"), ("upstream", "ifo")}
    with pytest.raises(InputError, match="known to be in Spanish"):
        read(text, "es")
    assert set(read(lift(unmarked), "es")) == {("canoe", "efo")}


@pytest.mark.parametrize(
    ("headwords", "words"),
    [("ma1 ma2 ko", "ma ma ko"), ("ma ma₂ ko_1", "ma ma ko"), ("ma1 ma2 ko3 ta4ka1",) * 2],
)
def test_homonym_numbers_go_and_tone_numbers_stay(read, headwords, words):
    records = zip(headwords.split(), "wxyz", strict=False)
    found = read("".join(f"\\lx {word}\n\\hm 1\n\\ge {meaning}\n" for word, meaning in records))
    assert [word for _, word in found] == words.split()


def test_toolbox_styles_bound_stems_and_the_markers_of_flex(read):
    text = "\\lx -soma\n\\ps v\n\\g_Eng |fv{read}\n\\lx +k+\n\\ge_en fs:I\n\\g_Eng here|rather"
    assert set(read(text, letters="+")) == {("read", "soma"), ("here", "+k+"), ("rather", "+k+")}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (LIFT[:-60], r"line \d+: this is not well-formed XML"),
        ('<!DOCTYPE lift [<!ENTITY a "b">]>\n<lift/>', "defines XML entities"),
        (lift(entry("a", "<sense>" * 5000)), "nested more than 100 deep"),
        (lift(), "holds no headword with a gloss"),
        ("\\lx su\n\\ps n\n", "holds no headword with a gloss"),
    ],
    ids=range(5),
)
def test_a_bad_dictionary_is_refused(read, text, said):
    with pytest.raises(InputError, match=said):
        read(text)
