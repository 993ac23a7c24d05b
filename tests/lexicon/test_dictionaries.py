from collections import Counter

import pytest

from app.report.formats import as_csv
from corpus.errors import InputError
from corpus.tables.workbook import workbook_bytes
from corpus.tokenise import Tokenisers, tokeniser
from lexicon.dictionaries import edit_entries, fitted_to_corpus, read_dictionary
from lexicon.entries import Entry, Origin
from lexicon.lexicon import Lexicon

WORDS = [("goat", "keçi"), ("light", "ışık"), ("sugar", "şeker")]
EDICT = """\
　？？？ /A model-written header/
山羊 [やぎ] /(n) (uk) goat/(P)/
走る;奔る(oK) [はしる] /(v5r,vi) (1) to run (on foot (fast))/(2) to give way/EntL0000001X/
パン /(n) bread/a baked food that is made of flour and water/
"""


def tokenisers(language, bridge="en"):
    return Tokenisers(tokeniser(language), tokeniser(bridge))


def read(tmp_path, name, content, language="tr", bridge="en", **options):
    (path := tmp_path / name).write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    return read_dictionary(path, tokenisers(language, bridge).languages, **options)


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";", " = ", " - ", ": ", " ||| "])
@pytest.mark.parametrize("step", [1, -1])
def test_word_lists_as_people_type_them(tmp_path, separator, step):
    text = "".join(separator.join(pair[::step]) + "\n\n" for pair in WORDS)
    assert [entry[:2] for entry in read(tmp_path, "words.txt", text)] == WORDS


def test_a_workbook_with_alternatives_notes_phrases_and_suffixes(tmp_path):
    rows = [
        ["Turkish", "English"],
        ["IŞIK (n.)", "the light; lamp"],
        ["yardım etmek", "to help"],
        ["-de", "in"],
    ]
    entries = read(tmp_path, "words.xlsx", workbook_bytes(rows))
    expected = [
        ("light", "ışık", 1),
        ("lamp", "ışık", 0.5),
        ("help", "yardım etmek", 1),
        ("in", "+de", 1),
    ]
    assert [(e.bridge, e.translation, e.weight) for e in entries] == expected
    assert {(entry.origin, entry.source) for entry in entries} == {
        (Origin.DICTIONARY, "words.xlsx")
    }


def test_a_muse_file_in_plain_letters_is_read_by_its_name(tmp_path):
    assert read(tmp_path, "tr-en.txt", "ot grass\nsu water\n")[0][:2] == ("grass", "ot")
    assert read(tmp_path, "en-tr.0-5000.txt", "grass ot\nwater su\n")[0][:2] == ("grass", "ot")


def test_edict_in_its_own_encoding(tmp_path):
    notes = []
    entries = read(
        tmp_path, "edict2", EDICT.encode("euc-jp"), "ja", encoding="euc-jp", progress=notes.append
    )
    found = [(e.bridge, e.translation, e.weight) for e in entries]
    assert found == [
        ("goat", "やぎ", 2),
        ("run", "走る", 1),
        ("give way", "走る", 0.5),
        ("bread", "パン", 1),
    ]
    assert "left out 1" in notes[0].text


def test_a_broken_edict_line_is_named(tmp_path):
    with pytest.raises(InputError, match="line 5: this is not an EDICT entry"):
        read(tmp_path, "edict.txt", EDICT + "草 grass\n", "ja")


def test_the_corpus_decides_between_translations():
    entries = [Entry("goat", word, Origin.DICTIONARY) for word in ("teke", "keçi", "коза")]
    fitted = {e.translation: e.weight for e in fitted_to_corpus(entries, Counter(keçi=3))}
    assert fitted.keys() == {"teke", "keçi"}
    assert fitted["keçi"] > fitted["teke"]


def test_only_an_english_gloss_loses_its_first_a(tmp_path):
    for code, name, expected in ("en", "English", "veces"), ("es", "Spanish", "a veces"):
        [entry] = read(tmp_path, "a.tsv", f"{name}\tTurkish\na veces\tbazen\n", "tr", code)
        assert entry.bridge == expected


def test_edits_are_taken_as_typed():
    entries = edit_entries(
        {"To the": "-E", "_VA0": "", "goat": "Keçi; teke", ";": ";"}, tokenisers("tr")
    )
    expected = [("to the", "+e"), ("_va0", ""), ("goat", "keçi"), ("goat", "teke"), (";", ";")]
    assert [entry[:2] for entry in entries] == expected


def test_typed_alternatives_are_those_of_a_word_list():
    entries = edit_entries({"day": "gün, gündüz (n.)", "k": "1,000", ",": ","}, tokenisers("tr"))
    assert [entry.translation for entry in entries] == ["gün", "gündüz", "1,000", ","]


def test_a_tag_holds_for_its_whole_sense(tmp_path):
    line = "貴様 [きみ] /(pn) (1) (derog) you/bastard/(2) (uk) sir/lord/\n"
    found = {e.bridge: (e.translation, e.weight) for e in read(tmp_path, "a.dic", line, "ja")}
    assert found == {
        "you": ("貴様", 1 / 4),
        "bastard": ("貴様", 1 / 8),
        "sir": ("きみ", 1 / 3),
        "lord": ("きみ", 1 / 4),
    }


@pytest.mark.parametrize("language", ["tr", "Ainu"])
@pytest.mark.parametrize(("name", "write"), [("a.csv", as_csv), ("a.xlsx", workbook_bytes)])
def test_an_exported_lexicon_reads_back(tmp_path, language, name, write):
    rows = [
        ("'s", "+al"),
        (",", ","),
        ("-", "="),
        ("_va0", ""),
        ("to the", "ev +e"),
        ("a / b", "( c )"),
    ]
    entries = [Entry(*row, Origin.LINKS, n + 0.5) for n, row in enumerate(sorted(rows))]
    table = [*Lexicon(entries).table(), ["Day", "gün, gündüz"]]
    found = [
        (e.bridge, e.translation, e.weight) for e in read(tmp_path, name, write(table), language)
    ]
    added = [("day", "gün", 1), ("day", "gündüz", 0.5)]
    assert found == [(e.bridge, e.translation, e.weight) for e in entries] + added
