import textwrap
import unicodedata
from collections import Counter

import pytest
from glossed_text import RECORDS
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from corpus.fieldwork.bundles import UNMATCHED_GLOSSES, UNMATCHED_MORPHS, Bundle, glossed_words
from corpus.fieldwork.sfm import Field, read_fields, records
from corpus.glosses import GlossedWord, parse_glosses, placed
from corpus.languages import LanguagePair, find_language
from experiment.settings import validated
from experiment.text.sources import Pairs, read_pairs

TOOLBOX = r"""\_sh v3.0  400  Text
\id Hunting

\ref hunt.001
\ELANBegin 0.5
\ELANParticipant A
\tx Ñukari     +tsik  paxei,
\mb ñuka  -ri   +tsik pa-  xei
\ge girl  -ERG  dog   PST- see
\gn niña  -ERG  perro PST- ver
\ps n     -case n     tns- v

\tx wakuni.
\mb waku          =ni
\ge mother-in-law =too
\gn suegra        =también

\ft The girl saw the dog, and so did
her mother-in-law.
\fn La niña vio al perro, y su suegra también.
\nt Said with a laugh.

\ref hunt.002
\tx Not yet translated.

\ref hunt.003
\tx Nun paweiy.
\ft The boy followed.
\fn El niño lo siguió.
"""

FLEXTEXT = """<?xml version="1.0" encoding="utf-8"?>
<document version="2"><interlinear-text><item type="title" lang="en">Hunting</item>
<paragraphs><paragraph><phrases>
<phrase><item type="segnum" lang="en">1</item><words>
 <word><item type="punct" lang="qaa">“</item></word>
 <word><item type="txt" lang="qaa-fonipa">ɲuka</item><item type="txt" lang="qaa">Ñukari</item>
  <morphemes>
   <morph type="stem"><item type="txt" lang="qaa">ñuka</item>
    <item type="gls" lang="es">niña</item><item type="gls" lang="en">young woman</item></morph>
   <morph type="enclitic"><item type="txt" lang="qaa">=ri</item>
    <item type="gls" lang="en">ERG</item></morph>
  </morphemes><item type="gls" lang="en">girl</item></word>
 <word><item type="txt" lang="qaa">paxei</item><item type="gls" lang="en">saw it</item></word>
 <word><item type="punct" lang="qaa">!”</item></word>
</words><item type="gls" lang="es">La niña lo vio.</item>
<item type="gls" lang="en"><run lang="en">The girl </run><run lang="en">saw it.</run></item>
<item type="lit" lang="en">Girl saw.</item></phrase>
<phrase><words><word><item type="txt" lang="qaa">Nun</item></word></words></phrase>
<word><item type="txt" lang="qaa">Nun ,paweiy</item><words/>
<item type="gls" lang="en">The boy followed.</item></word>
</phrases></paragraph></paragraphs></interlinear-text></document>
"""


@pytest.fixture
def read(tmp_path):
    """The pairs of a file whose name tells nothing. What was noted is in `read.notes`."""

    def run(text, bridge="en", encoding="utf-8", **settings):
        (path := tmp_path / "notes.txt").write_bytes(text.encode(encoding))
        languages = LanguagePair(find_language("Nunka"), find_language(bridge))
        notes = []
        lines = read_pairs(validated({"table": path, **settings}, Pairs), languages, notes.append)
        run.notes = " ".join(note.text for note in notes)
        return lines

    return run


def content(lines):
    return [(line.sides, line.glosses) for line in lines]


def test_fields_keep_their_lines_and_join_what_wraps(tmp_path):
    (path := tmp_path / "a").write_text("Title\n\\_sh 3\n\\lx a  b\n\n  c-\nd\n\\ge\n\\lx d")
    fields = list(read_fields(path))
    assert fields[0] == Field(1, "", "Title")
    assert list(records(fields, "lx")) == [
        [Field(3, "lx", "a  b c-d"), Field(7, "ge", "")],
        [Field(8, "lx", "d")],
    ]


def test_toolbox_bundles_make_one_pair_with_its_analysis(read):
    first, last = read(TOOLBOX)
    assert (first.number, last.number, last.glosses) == (7, 27, "")
    assert first.sides == (
        "Ñukari +tsik paxei, wakuni.",
        "The girl saw the dog, and so did her mother-in-law.",
    )
    assert parse_glosses(first.glosses) == [
        ("Ñukari", "ñuka-ri", "girl-ERG"),
        ("+tsik", "+tsik", "dog"),
        ("paxei,", "pa-xei", "PST-see"),
        ("wakuni.", "waku=ni", "mother.in.law=too"),
    ]
    assert "left out 1 where a record has no translation (line 24)" in read.notes
    assert r"translation from \ft (not \fn)" in read.notes


def test_the_bridge_decides_among_translations_and_glosses_unless_they_are_named(read):
    [first, _] = read(TOOLBOX, "es")
    assert first.sides[1].startswith("La niña")
    assert parse_glosses(first.glosses)[1].gloss == "perro"
    [first] = read(TOOLBOX, markers={"translation": "\\nt", "morphs": "", "glosses": "ps"})
    assert first.sides[1] == "Said with a laugh."
    assert parse_glosses(first.glosses)[2] == ("paxei,", "", "tns-v")


def test_unknown_markers_are_listed_and_can_be_named(read):
    text = "\\no 1\n\\kata uka paxei\n\\arti The girl saw it.\n"
    with pytest.raises(InputError, match=r"hold the text\. Name it .*\\no, \\kata, \\arti"):
        read(text)
    assert read(text, columns=["arti", "kata"])[0].sides == ("uka paxei", "The girl saw it.")
    with pytest.raises(InputError, match=r"has no \\kat for the text. Did you mean 'kata'"):
        read(text, markers={"text": "kat"})


def in_bundles(record):
    *tiers, translation = [line.split() for line in record.splitlines()]
    parts = [[[own[0], *own[cut]] for own in tiers] for cut in (slice(1, 3), slice(3, None))]
    return "\n".join(" ".join(line) for line in [*parts[0], [], *parts[1], translation]) + "\n"


RESAVED = {
    "crlf and a byte-order mark": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "blank lines everywhere": lambda text: "\n \n" + text.replace("\n", " \n\n"),
    "wrapped": lambda text: "\n".join(textwrap.fill(line, 14) for line in text.splitlines()),
    "bundles": lambda text: "\n".join(map(in_bundles, text.split("\n\n"))),
    "tabs": lambda text: text.replace(" ", "\t"),
    "affixes as columns": lambda text: text.replace("-ri", " -ri").replace("PST-", "PST- "),
    "speakers' tiers": lambda text: text.replace("\\t ", "\\tx@A ").replace("\\l ", "\\ft@A "),
    "translation first": lambda text: "\n".join(
        "\n".join([lines[-1], *lines[:-1]]) for lines in map(str.splitlines, text.split("\n\n"))
    ),
}


@pytest.mark.parametrize("form", RESAVED)
def test_a_resaved_file_reads_as_the_clean_one(read, form):
    clean = "\n".join(RECORDS)
    expected = content(read(clean))
    assert len(expected) == len(RECORDS)
    assert all(glosses for _, glosses in expected)
    assert content(read(RESAVED[form](clean))) == expected


def test_an_untranslated_sentence_does_not_run_into_the_next(read):
    untranslated = RECORDS[3].partition("\\l")[0]
    found = read("\n".join([*RECORDS[:3], untranslated, *RECORDS[4:]]))
    assert "left out 1 where a record has no translation (line 16)" in read.notes
    assert content(found) == content(read("\n".join(RECORDS[:3] + RECORDS[4:])))


def test_an_analysis_that_does_not_fit_is_dropped_and_its_pair_kept(read):
    short = RECORDS[0].replace(" pa-xei", ""), RECORDS[1].replace(" girl PST", " PST")
    first, second, _ = read("\n".join([*short, RECORDS[2]]))
    assert first.glosses == ""
    assert parse_glosses(second.glosses)[0] == ("+tsikri", "+tsik-ri", "")
    assert f"in 1, {UNMATCHED_MORPHS} (line 1)" in read.notes
    assert f"in 1, {UNMATCHED_GLOSSES} (line 6)" in read.notes


@pytest.mark.parametrize(
    ("bundle", "glosses"),
    [
        (("a , bc .", "a b-c", "x y-Z"), ["x", "", "y-Z", ""]),
        (("a - bc", "a - b-c", "x - y-Z"), ["x", "", "y-Z"]),
        (("ab c", "a - b c", "x - Y z"), ["x-Y", "z"]),
        (("ab c.", "a -b ***", "x Y ***"), ["x-Y", "***"]),
        (("ab          c", "a       -b  c", "put in  -Y  z"), ["put.in-Y", "z"]),
        (("ab     c", "a  -b  c", "x      z"), ["x-?", "z"]),
        (("ŋŋb    c", "ŋŋ b   c", "x    y   z"), ["x-y", "z"]),  # a compound, aligned by bytes
        (("ab c", "", "x-Y z"), ["x-Y", "z"]),
    ],
)
def test_glosses_find_their_words(bundle, glosses):
    words, fault = glossed_words([Bundle(*bundle)])
    assert ([word.gloss for word in words], fault) == (glosses, "")


@given(st.lists(st.tuples(*[st.text("ab-=. ŋ", max_size=12)] * 3), min_size=1, max_size=3))
def test_any_lines_give_an_analysis_of_words_that_the_text_has(lines):
    words, _ = glossed_words([Bundle(*each) for each in lines])
    forms = " ".join(text for text, *_ in lines).split()
    assert not Counter(word.form for word in words) - Counter(forms)
    assert all(word.parts() for word in words)


def test_analyses_follow_their_tokens_in_any_order_and_unicode_form():
    words = [GlossedWord(unicodedata.normalize("NFD", "Ñu,"), "", "a"), GlossedWord("ka", "", "b")]
    assert [word.gloss for word in placed(words, ["ka", ",", "ñu"])] == ["b", "", "a"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_flextext(read, encoding):
    first, last = read(FLEXTEXT, encoding=encoding)
    assert first[:2] == (4, ("“Ñukari paxei!”", "The girl saw it."))
    assert parse_glosses(first.glosses) == [
        ("Ñukari", "ñuka=ri", "young.woman=ERG"),
        ("paxei", "", "saw.it"),
    ]
    assert last.sides == ("Nun ,paweiy", "The boy followed.")
    assert "left out 1 where a record has no translation (line 18)" in read.notes


def test_flextext_follows_the_bridge_and_the_named_writing_system(read):
    [line] = read(FLEXTEXT, "es", markers={"text": "qaa-fonipa"})
    assert line.sides == ("“ɲuka paxei!”", "La niña lo vio.")
    assert parse_glosses(line.glosses)[0].gloss == "niña=?"
    with pytest.raises(InputError, match="has translations in Spanish and English, but none in Fr"):
        read(FLEXTEXT, "fr")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<document", '<!DOCTYPE d [<!ENTITY a "b">]><document', "line 2: it defines XML entities"),
        ("Girl saw.", "Girl & boy", "line 17: this is not well-formed"),
        ("Girl saw.", "<a>" * 200, "line 17: its elements are nested"),
        ("Girl saw.", "long\n" * 250_000, "line 4: longer than"),
    ],
    ids=["entities", "malformed", "deep", "long"],
)
def test_bad_flextext_is_refused_by_line(read, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read(FLEXTEXT.replace(old, new))


def test_a_file_of_glosses_must_fit_its_pairs(read, tmp_path):
    (file := tmp_path / "glosses").write_text('[["a", "a", "x"]]\n')
    with pytest.raises(InputError, match="has 1 lines of glosses for 2 pairs"):
        read(TOOLBOX, glosses=file)
    file.write_text('\n["a-b"]\n')
    with pytest.raises(InputError, match="line 2: these are not the glosses"):
        read(TOOLBOX, glosses=file)
