"""Documents come back with their structure, whatever the translations hold."""

import os
import re
import zipfile
from pathlib import Path

import openpyxl
import pyromark
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from corpus.documents.markdown import markdown_document
from corpus.documents.plain import plain_document
from corpus.documents.reading import read_document
from corpus.documents.usfm import usfm_document
from corpus.errors import InputError
from corpus.languages import find_language

ENGLISH, TURKISH = find_language("en"), find_language("tr")
MARKUP = [
    "# ",
    "- ",
    "1. ",
    "> ",
    "**",
    "_",
    "`",
    "[a](b)",
    "![",
    "<b>",
    "|",
    "\n\n",
    "\\v 9 ",
    "$",
]
MARKUP += [
    "\\f*",
    "&amp;",
    "===",
    "~~",
    "[^1]",
    "{#a}",
    "!",
    "\0",
    "\ufdd0",
    " ",
    " ",
    "word",
    "語",
]
HOSTILE = st.lists(st.sampled_from(MARKUP), max_size=8).map("".join)
MARKDOWN = """---
title: Stays
---
# A *big* title {#top}

Some **bold words** and `code` with [a link](http://a.b/c "T"). A \\*star\\* &amp; more
on two lines.
![A goat](goat.png) stands at [home][^1].

> One line.
> Two lines.

- [ ] A task\\
  after a break
1. 1990

| Head | b |
|---|--:|
| c \\| d | ~~Gone~~ |

```py
print("Stays.")
```

[home]: http://home.example
[^1]: A note.
"""
USFM = r"""\id MAT Stays
\h Matthew
\c 1
\s1 A heading
\r (Luke 3:1)
\p
\v 1 \w In|strong="G1"\w* the start\f + \fr 1:1 \ft Or \+nd Lord\+nd*.\f* he \wj spoke.\wj*
\q1 \v 2-3 \qt-s |who="P"\*Go now\qt-e\* \x - \xo 1:2 \xt Gen 1:1\x*
\v 20 Stay. \fig A goat|src="a.png" ref="1:20"\fig*
"""
W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
BOLD = "<r><rPr><b/></rPr><t>{}</t></r>"
BODY = f"""<body>
<p><pPr><pStyle val="Heading1"/></pPr><r><t>A title</t></r></p>
<p>{BOLD.format("Goats")}<r><t xml:space="preserve"> we fe</t></r><proofErr/><r><t>ed.</t></r>
<r><footnoteReference id="2"/></r></p>
<p><pPr><numPr><numId val="1"/></numPr></pPr><r><t>An item</t><tab/><t>12</t></r></p>
<tbl><tr><tc><p><hyperlink id="r1"><r><t>A link</t></r></hyperlink></p></tc><tc><p/></tc></tr></tbl>
</body>"""


def texts(document):
    return [sentence.text for sentence in document.sentences]


def shouted(document):
    return document.write([text.upper() for text in texts(document)])


def word_file(path, body=BODY, prologue=""):
    parts = {"document": body, "footnotes": "<p><r><t>A note.</t></r></p>"}
    parts["header1"] = "<p><r><t>A header</t></r></p>"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive:
        archive.writestr("word/media/goat.png", b"\x89PNG")
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", f'{prologue}<part xmlns="{W}">{xml}</part>')
    return path


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Take 2 tablets at 6:30. ", "Then take 1.5 more. ", "Ask Dr. J. Smith."]),
        ("en", ['He said, "Go. Now!" and left. ', "“Why?” she asked."]),
        ("en", ["“This is " + "very " * 12 + "long. ", "So it is cut. ", "Yes,” he said."]),
        ("tr", ["İki tablet al. ", "Ali 2. sınıfa gidiyor."]),
        ("ja", ["彼は「行く。帰る。」と言った。", "はい！", "そう？"]),
        ("ug", ["سىز كىم؟ ", "مەن ئالىم."]),
        ("hi", ["यह है। ", "वह था।"]),
        ("Unlisted", ["ሰላም ነው። ", "ka'a ri. ", "ma ri' ri."]),
    ],
)  # fmt: skip
def test_a_line_is_split_into_its_sentences(language, sentences):
    found = plain_document(["".join(sentences)], find_language(language))
    assert texts(found) == [each.strip() for each in sentences]


def test_plain_text_keeps_its_lines_and_what_looks_like_markup(tmp_path):
    text = "\\v 20 He is <b>here</b>. \\v 21 See www.a.org/x?y=1 now.\n\n12\nOne. Two.\n"
    (tmp_path / "a.txt").write_text(text)
    document = read_document(tmp_path / "a.txt", ENGLISH, TURKISH)
    assert document.sentences == [("He is here.", 1), ("See now.", 1), ("One.", 4), ("Two.", 4)]
    assert document.write(["He is here.", "See now.", "A\nb.", ""]).decode() == text.replace(
        "One", "A b"
    )


def test_sentences_are_spaced_as_the_target_spaces_them():
    assert plain_document(["はい。そう。"], ENGLISH).write(["Yes.", "So."]) == b"Yes. So.\n"
    assert (
        plain_document(["Yes. So."], ENGLISH).write(["はい。", "そう。"]).decode()
        == "はい。そう。\n"
    )


def test_markdown_gives_its_text_and_keeps_the_rest():
    document = markdown_document(MARKDOWN, ENGLISH)
    assert texts(document) == [
        "A big title", "Some bold words and with a link.", "A *star* & more on two lines.",
        "stands at.", "A goat", "One line.", "Two lines.", "A task", "after a break", "Head", "b",
        "c | d", "Gone", "A note.",
    ]  # fmt: skip
    same = MARKDOWN.replace("&amp; more\n", "& more ")
    assert document.write(texts(document)).decode() == same


def test_a_span_follows_its_words():
    document = markdown_document("**Kitabı** okudum. Tom [eve](u) gitti.", TURKISH)
    known = {"Kitabı": "book", "eve": "home"}
    written = document.write(["I read the book.", "Tom went home."], lambda p: known.get(p, ""))
    assert written == b"I read the **book**. Tom went [home](u)."


def test_code_is_not_run_together_where_its_comma_has_gone():
    document = markdown_document("`a`, `b` or (`c`", ENGLISH)
    assert re.fullmatch(b"`a` (veya `b`|`b` veya) `c`", document.write(["veya"]))


@settings(max_examples=60)
@given(st.lists(HOSTILE, min_size=14, max_size=14))
def test_no_translation_changes_the_structure_of_markdown(translations):
    def structure(text):
        everything = (
            pyromark.Options(sum(pyromark.Options)) ^ pyromark.Options.ENABLE_SMART_PUNCTUATION
        )
        return [e for e in pyromark.events(text, options=everything) if "Text" not in e]

    document = markdown_document(MARKDOWN.replace("more\n", "more "), ENGLISH)
    assert structure(document.write(translations).decode()) == structure(shouted(document).decode())


def test_usfm_gives_its_text_and_keeps_the_rest():
    document = usfm_document(USFM, ENGLISH)
    wanted = ["Matthew", "A heading", "In the start he spoke.", "Or Lord.", "Go now", "Stay."]
    assert texts(document) == [*wanted, "A goat"]
    assert document.write(texts(document)).decode() == USFM


def usfm_markers(text):
    return re.findall(r"\\(?:[cv] [\d-]+|(?:id|fr|xt|r) [^\\]*|f \+|[\w+-]*\*?)|\|[^\\]*", text)


@settings(max_examples=60)
@given(st.lists(HOSTILE, min_size=7, max_size=7))
def test_no_translation_changes_the_markers_of_usfm(translations):
    written = usfm_document(USFM, ENGLISH).write(translations).decode()
    assert usfm_markers(written) == usfm_markers(USFM)


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_real_book_keeps_its_markers(language):
    book = Path(os.environ.get("REORDERLAB_DATA", ""), f"formats/1JN.{language}.sfm")
    if not book.exists():
        pytest.skip("needs REORDERLAB_DATA")
    document = read_document(book, find_language(language), TURKISH)
    written = document.write(["語"] * len(document.sentences)).decode()
    assert usfm_markers(written) == usfm_markers(book.read_bytes().decode("utf-8-sig"))
    assert not re.search("[a-z]{4}", written[written.index("\\c 1") :])


def test_a_word_document_changes_only_in_its_text(tmp_path):
    document = read_document(word_file(tmp_path / "a.docx"), ENGLISH, TURKISH)
    assert texts(document) == [
        "A title",
        "Goats we feed.",
        "An item",
        "A link",
        "A note.",
        "A header",
    ]
    given = ["<t>&", "We feed goats.", "Item", "Link", "Note.", "Header"]
    (tmp_path / "b.docx").write_bytes(document.write(given))
    assert document.write(given) == (tmp_path / "b.docx").read_bytes()
    assert texts(read_document(tmp_path / "b.docx", ENGLISH, TURKISH)) == given[1:]
    with zipfile.ZipFile(tmp_path / "b.docx") as archive:
        assert archive.read("word/media/goat.png") == b"\x89PNG"
        root = etree.fromstring(archive.read("word/document.xml"))
    runs = [(r.findtext("{*}t"), r.find("{*}rPr") is not None) for r in root.iter("{*}r")]
    assert runs[:4] == [("<t>&", False), ("We feed ", False), ("goats", True), (".", False)]
    names = [etree.QName(each).localname for each in root.iter()][1:]
    assert [n for n in names if n not in "rt"] == [
        n for n in re.findall(r"<(\w+)", BODY) if n not in "rt"
    ]


def test_a_word_document_that_is_none_is_refused(tmp_path):
    (tmp_path / "text.docx").write_text("Only text.")
    entity = '<!DOCTYPE part [<!ENTITY e SYSTEM "text.docx">]>'
    for file, cause in [
        (tmp_path / "text.docx", "not a Word document"),
        (word_file(tmp_path / "entity.docx", "<p><r><t>&e;</t></r></p>", entity), "damaged"),
        (word_file(tmp_path / "deep.docx", "<p>" * 999 + "</p>" * 999), "damaged"),
        (word_file(tmp_path / "bomb.docx", " " * 34_000_000, " " * 23_000_000), "100 times"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_document(file, ENGLISH, TURKISH)


def test_a_table_gains_a_column_in_which_a_formula_stays_text(tmp_path):
    (file := tmp_path / "a.csv").write_bytes(b'id;English;n\r\n1;"One.\r\nTwo.";3\r\n2;Sum\r\n')
    written = read_document(file, ENGLISH, TURKISH).write(["Bir;", '"İki"', "=1+1"]).decode()
    assert (
        written == 'id;English;n;Turkish\r\n1;"One.\r\nTwo.";3;"Bir; ""İki"""\r\n2;Sum;;\'=1+1\r\n'
    )


def test_a_workbook_gains_a_column_and_keeps_its_formulas(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Words here.", "Other words", "=1+2"], [], ["More words.", "And these"]):
        book.active.append(row)
    book.save(file := tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="which column"):
        read_document(file, ENGLISH, TURKISH)
    file.write_bytes(read_document(file, ENGLISH, TURKISH, column="B").write(["=A1", "Bu"]))
    sheet = openpyxl.load_workbook(file).active
    assert [(sheet[at].value, sheet[at].data_type) for at in ("C1", "D1", "D3")] == [
        ("=1+2", "f"), ("=A1", "s"), ("Bu", "s"),
    ]  # fmt: skip
