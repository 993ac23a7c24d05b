import io
import sys
import zipfile

import pytest

from corpus.errors import InputError
from corpus.languages import LanguagePair, find_language
from corpus.tables.workbook import workbook_bytes
from experiment.text.sources import read_text
from lexicon.dictionaries import read_dictionary

SPANISH, ENGLISH = LANGUAGES = LanguagePair(find_language("es"), find_language("en"))
XML = '<?xml version="1.0"?>\n<!-- <lift> -->\n'
USFM = "\\id GEN\n\\c 1\n\\v 1 Heno.\n"


def zipped(**parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


FOREIGN = {
    "PDF": b"%PDF-1.7\n1 0 obj\n",
    "Word document": zipped(**{"[Content_Types].xml": "<a/>", "word/document.xml": "<w/>"}),
    "old Word": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "WordDocument".encode("utf-16-le"),
    "RTF": "{\\rtf1\\ansi Hay.\\par}",
    "OpenDocument text": zipped(mimetype="application/vnd.oasis.opendocument.text"),
    "HTML": "<!DOCTYPE html>\n<html><p>Hay,\theno.</p></html>".encode("utf-16"),
    "ELAN file .* export it as a FLEx file": XML + '<ANNOTATION_DOCUMENT AUTHOR="">\n',
    "FLEx project .* as LIFT": XML + '<languageproject version="7">\n',
    "FLEx backup": zipped(**{"BackupSettings.xml": "<a/>", "Goats.fwdata": "<b/>"}),
    "XML .*<goats>": "<goats>\n<goat>Hay.</goat>\n</goats>\n",
    "USX .* as USFM": '<usx version="3.0"><book code="GEN"/></usx>',
    "Parquet .* JSON lines": b"PAR1\x15\x04",
    r"archive \(zip\)": zipped(**{"a.txt": "Hay."}),
    "audio": b"RIFF\x24\x00\x00\x00WAVEfmt ",
    "subtitles": "1\r\n00:00:01,000 --> 00:00:02,000\r\nHay.\r\n",
    "TextGrid": 'File type = "ooTextFile"\n',
    "LaTeX": "% notes\n\\documentclass{article}\n",
    "End its name in .xlsx": workbook_bytes([["hay", "heno"]]),
}


@pytest.mark.parametrize("named", FOREIGN)
@pytest.mark.parametrize("name", ["a.txt", "a.xml"])
def test_a_format_that_we_do_not_read_is_named_on_every_way_in(save, pairs, named, name):
    path, other = save(name, FOREIGN[named]), save("b.txt", "Hay.\n")
    for read in (
        lambda: pairs(path),
        lambda: pairs(path, other),
        lambda: pairs(other, path),
        lambda: list(read_text(path, "utf-8", ENGLISH)),
        lambda: read_dictionary(path, LANGUAGES),
    ):
        with pytest.raises(InputError, match=f"{name}: this is .*{named}"):
            read()


@pytest.mark.parametrize("content", [XML + "<lift><entry/></lift>", "\\lx heno\n\\ge hay\n"])
def test_a_dictionary_is_not_taken_for_sentences(save, pairs, content):
    path = save("a.txt", content)
    for read in (
        lambda: pairs(path),
        lambda: pairs(path, path),
        lambda: list(read_text(path, "utf-8", SPANISH)),
    ):
        with pytest.raises(InputError, match=r"dictionary, not .* Add it as a dictionary"):
            read()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (USFM, "scripture in USFM, not a dictionary"),
        ("\\t Heno.\n\\l Hay.\n", "interlinear text, not a dictionary"),
        ("the goat ate all of the dry hay\tla cabra se comió todo el heno", "are sentence pairs"),
    ],
)
def test_sentences_are_not_taken_for_a_dictionary(save, content, said):
    with pytest.raises(InputError, match=said):
        read_dictionary(save("a.txt", content), LANGUAGES)


@pytest.mark.parametrize(
    "first",
    ["<b>Hay</b> is dry.", "<unk> ate.", "<range>", "{laughs} Yes.", '["Hay"] it says.', "BM 7"],
)
@pytest.mark.parametrize("name", ["train.doc", "train.wav"])
def test_sentences_that_only_look_like_markup_are_read(save, pairs, first, name):
    path = save(name, f"{first}\nIt is <i>dry</i>.\n")
    assert pairs(path, path)[-1] == ("It is <i>dry</i>.",) * 2


def test_markup_that_is_left_in_plain_text_is_noted(save, pairs, notes):
    path = save("a.txt", "Hay.\nGo \\wj home\\wj*.\nA < b.\n")
    pairs(path, path)
    assert "markup such as \\wj is read as text (line 2)" in notes[0]


def test_markup_does_not_slip_in_through_a_pipe(reorderlab, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(USFM.encode())))
    outcome = reorderlab("tokenize", "-", "--language", "es")
    assert (outcome.out, "scripture in USFM" in outcome.err) == ("", True)


def test_interlinear_text_gives_the_sentences_of_either_language(save):
    path = save("a.txt", "\\t Keçi yedi.\n\\l The goat has had it.\n\n\\t Ot kuru.\n")
    turkish = [line.sides[0] for line in read_text(path, "utf-8", find_language("tr"))]
    assert turkish == ["Keçi yedi.", "Ot kuru."]
    assert next(read_text(path, "utf-8", ENGLISH)).sides == ("The goat has had it.",)
