import gzip
from io import BytesIO

import pytest
from openpyxl import Workbook, load_workbook

from corpus.errors import InputError
from corpus.tables.columns import choose_columns
from corpus.tables.table import read_table
from corpus.tables.workbook import workbook_bytes

PAIRS = [
    ('"Yes," said the goat.', 'Keçi "evet" dedi.'),
    ("It is here; we are not.", "O burada, biz değiliz."),
    ("The hay is dry.", "Saman kuru."),
]
QUOTED = [[f'"{cell.replace(chr(34), chr(34) * 2)}"' for cell in pair] for pair in PAIRS]
TMX = """<?xml version="1.0" encoding="{}"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx><header><note>Goats</note></header><body>
<tu><tuv xml:lang="tr-TR"><seg>Keçi "evet" dedi.</seg></tuv>
<tuv xml:lang="EN-US"><note>x</note>
<seg>&quot;Yes," said <bpt>&lt;b></bpt>the<ept>&lt;/b></ept> goat.</seg></tuv></tu>
<tu><tuv lang="en-GB"><seg>It is here;
 we are <hi>not</hi>.</seg></tuv><tuv lang="tr"><seg>O burada, biz değiliz.</seg></tuv></tu>
<tu><tuv xml:lang="de"><seg>Heu.</seg></tuv><tuv xml:lang="en"><seg>The hay is dry.</seg></tuv>
<tuv xml:lang="tr"><seg>Saman kuru.</seg></tuv></tu>
</body></tmx>"""


def joined(rows, separator, above=""):
    return above + "".join(separator.join(row) + "\n" for row in rows)


def read(tmp_path, name, content, columns=None, language="tr", **options):
    (path := tmp_path / name).write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    table = read_table(path, **options)
    english, foreign = choose_columns(table, language, columns)
    return [(cells[english], cells[foreign]) for _, cells in table.rows]


def workbook(*rows):
    book = Workbook()
    book.active.append(["Read me", "first"])
    sheet = book.create_sheet("Pairs")
    for row in rows:
        sheet.append(row)
    book.save(content := BytesIO())
    return content.getvalue()


SAVED_AS = {
    "plain.tsv": joined(PAIRS, "\t"),
    "turned.txt": joined([pair[::-1] for pair in PAIRS], " ||| "),
    "excel.txt": joined(QUOTED, "\t", "English\tTurkish\n").replace("\n", "\r\n").encode("utf-16"),
    "comma.csv": joined(QUOTED, ",", "en,tr\n"),
    "spaced.csv": joined(QUOTED, ", "),
    "semicolon.csv": joined(QUOTED, ";", "Field notes;\n;\nENGLISH ;türkçe\n") + ";\n\n",
    "hinted.csv": joined(QUOTED, ";", "sep=;\n"),
    "neutral.tsv": joined([p[::-1] for p in PAIRS], "\t", "Exported:\tMonday\nsource\ttarget\n"),
    "numbered.tsv": joined([(str(n), *p, "ok") for n, p in enumerate(PAIRS)], "\t"),
    "packed.tsv.gz": gzip.compress(joined(PAIRS, "\t").encode()),
    "memory.tmx": TMX.format("UTF-8"),
    "wide.TMX.gz": gzip.compress(TMX.format("UTF-16").encode("utf-16")),
    "book.xlsx": workbook(
        ["Goats"], [], ["No", "Notes", "Turkish", "English text"],
        *([n, "as heard", tr, en] for n, (en, tr) in enumerate(PAIRS)),
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", SAVED_AS)
def test_every_way_of_saving_gives_the_same_pairs(tmp_path, name):
    assert read(tmp_path, name, SAVED_AS[name]) == PAIRS


@pytest.mark.parametrize("columns", [("english text", "Turkish"), ("D", "c"), (4, 3), ("en", "tr")])
def test_columns_are_named_by_heading_letter_number_or_language(tmp_path, columns):
    assert read(tmp_path, "book.xlsx", SAVED_AS["book.xlsx"], columns, sheet="pairs") == PAIRS


def test_an_unknown_language_heads_its_column(tmp_path):
    assert read(tmp_path, "a.csv", "Ainu,English\nseta,dog\n", language="Ainu") == [("dog", "seta")]


def test_a_first_pair_is_not_taken_for_a_header(tmp_path):
    rows = [("Speak English.", "İngilizce konuş."), ("word", "sözcük"), *PAIRS]
    assert read(tmp_path, "a.tsv", joined(rows, "\t")) == rows


def test_a_quotation_that_spans_lines_of_a_tsv_joins_none(tmp_path):
    rows = [('"It is dry.', "Kuru ve sıcak."), ('It is the hay."', "Şu saman.")]
    assert read(tmp_path, "a.tsv", joined(rows, "\t")) == rows


def test_numbers_in_a_workbook_read_as_they_show(tmp_path):
    content = workbook(["English", "Turkish"], [100, "yüz"], [2.0, "iki"])
    assert read(tmp_path, "a.xlsx", content) == [("100", "yüz"), ("2", "iki")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "en,tr\nYes, it is.,Evet.\nNo.,Yok.\n", "line 2: has 3 cells"),
        ("a.csv", 'en,tr\nNo.,Yok.\n"Yes,Evet\nHay,Saman\n', "line 3: a quotation mark"),
        ("a.txt", "The goat came.\nIt ate, then slept.\nIt left.\n", "only one column"),
        ("a.tsv", "ot\tgrass\nsu\twater\n", "not clear which column is English"),
        ("a.tsv", "\n\n", "no rows"),
        ("a.xlsx", "en,tr\n", "not an Excel workbook"),
        ("a.tsv", "a\t" * 400 + "b\n", "more than 300 columns"),
        ("a.ods", "", "Save it as .xlsx"),
        ("a.tmx", TMX.format("UTF-8")[:-30], "line 10: this is not well-formed"),
        ("a.tmx", '<!DOCTYPE tmx [<!ENTITY a "b">]><tmx/>', "entities"),
        ("a.tmx", TMX.format("UTF-8").replace('"tr', '"fi'), "which column is Turkish"),
    ],
)
def test_what_is_ambiguous_or_broken_is_refused_with_its_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, content)


def test_exported_text_is_never_a_formula():
    [row] = load_workbook(BytesIO(workbook_bytes([["=1+1", "+de", 3]]))).active.rows
    assert [(cell.value, cell.data_type) for cell in row] == [("=1+1", "s"), ("+de", "s"), (3, "n")]
