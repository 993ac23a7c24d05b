import gzip
from datetime import datetime, time
from io import BytesIO

import pytest
from openpyxl import Workbook, load_workbook

from corpus.errors import InputError
from corpus.languages import LanguagePair, find_language
from corpus.tables.columns import choose_columns
from corpus.tables.sentences import read_sentences
from corpus.tables.shown import shown
from corpus.tables.table import read_table
from corpus.tables.workbook import workbook_bytes
from corpus.text import read_lines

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


def read(tmp_path, name, content, columns=None, language="tr", bridge="en", notes=None, **options):
    (path := tmp_path / name).write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    said = [] if notes is None else notes
    table = read_table(
        path, LanguagePair(find_language(language), find_language(bridge)), **options
    )
    first, second = choose_columns(table, columns, progress=lambda n: said.append(n.text))
    return [(cells[first], cells[second]) for _, cells in table.rows]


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
    "speakers.tsv": joined([("Ayla", *pair) for pair in PAIRS], "\t"),
    "codes.tsv": joined([("eng", "tur", *pair) for pair in PAIRS], "\t"),
    "keys.tsv": joined([(f"line_{n}", *p, "done") for n, p in enumerate(PAIRS)], "\t"),
    "context.tsv": joined(
        [(en, f"scene {'abc'[n]}", tr) for n, (en, tr) in enumerate(PAIRS)], "\t",
        "English\tContext\tTranslation\n",
    ),
    "own words.tsv": joined(PAIRS, "\t", "İNGİLİZCE cümle\tTürkçe cümle\n"),
    "titled.tsv": joined(PAIRS, "\t", "Saha notları\tMart 2026\nİngilizce\tTürkçe\n"),
    "described.tsv": joined(PAIRS, "\t", "Language\tTurkish\nİngilizce\tTürkçe\n"),
    "sourced.tsv": joined(PAIRS, "\t", "Source:\tnotes\nSource\tTarget\n"),
    "headed codes.tsv": joined([("eng", "tur", *p) for p in PAIRS], "\t", "a\tb\tsource\ttarget\n"),
    "fenced.tsv": joined(PAIRS, "\t", "```tsv\n") + "```\n",
    "spanish.tsv": joined(PAIRS, "\t", "Texto en inglés\tTexto en turco\n"),
    "unpacked.tsv.gz": joined(PAIRS, "\t"),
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
    book = load_workbook(BytesIO(content))
    book["Pairs"].append([0.5, "yarım"])
    book["Pairs"]["A4"].number_format = "0%"
    book.save(saved := BytesIO())
    expected = [("100", "yüz"), ("2", "iki"), ("50%", "yarım")]
    assert read(tmp_path, "a.xlsx", saved.getvalue()) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "en,tr\nYes, it is.,Evet.\nNo.,Yok.\n", "line 2: has 3 cells"),
        ("a.csv", 'en,tr\nNo.,Yok.\n"Yes,Evet\nHay,Saman\n', "line 3: a quotation mark"),
        ("a.txt", "The goat came.\nIt ate, then slept.\nIt left.\n", "only one column"),
        ("a.tsv", "ot\tgrass\nsu\twater\n", "not clear which column is English"),
        ("a.csv", "Said,Morphemes,English\nOtlar.,ot-lar,Herbs.\n", r"Turkish \(1: Said; 2: Morph"),
        ("a.tsv", "Ayla\tHay.\tSaman.\nDeniz\tIt is.\tEvet.\n", "not clear which column"),
        ("a.csv", "English,Turkish 1,Turkish 2\nHay.,Ot.,Saman.\n", "which column is Turkish"),
        ("a.tsv", joined(PAIRS, "\t", "Kirinko joi\tNoa joi\n"), "line 1: .* headings or text"),
        ("a.tsv", joined([("Ayla", tr) for _, tr in PAIRS], "\t"), "not clear which column"),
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


def test_what_was_chosen_is_said(tmp_path):
    read(tmp_path, "book.xlsx", SAVED_AS["book.xlsx"], notes=(notes := []))
    assert notes == [
        "book.xlsx: read English from column 4 (English text) and Turkish from column 3 (Turkish) "
        "of the sheet 'Pairs' (not of 'Sheet'). Its headings are in line 3. "
        "Left out as a title: line 1."
    ]


def test_the_user_settles_a_doubtful_header(tmp_path):
    content = joined(PAIRS, "\t", "Field notes\tMarch\nKirinko joi\tNoa joi\n")
    assert read(tmp_path, "a.tsv", content, header=True) == PAIRS
    assert len(read(tmp_path, "a.tsv", content, header=False)) == 5


def test_a_word_list_that_names_a_language_keeps_its_rows(tmp_path):
    rows = [("English", "İngilizce"), ("goat", "keçi"), ("Turkish", "Türkçe"), ("light", "ışık")]
    assert read(tmp_path, "a.tsv", joined(rows, "\t")) == rows


def test_a_language_in_its_other_script_is_found(tmp_path):
    rows = [("The goat ate.", "Эчки еди.")]
    assert read(tmp_path, "a.tsv", joined(rows, "\t"), language="uz") == rows


def test_unspaced_sentences_with_numbers_are_not_identifiers(tmp_path):
    rows = [(f"{n} goats came.", f"山羊が{n}匹来た。") for n in range(3)]
    assert read(tmp_path, "a.tsv", joined(rows, "\t"), language="ja") == rows


def test_a_long_cell_is_read(tmp_path):
    content = f"English,Turkish\n{'goat ' * 40_000},Keçi.\n".encode()
    assert len(read(tmp_path, "a.csv.gz", gzip.compress(content))[0][0]) == 199_999


def test_line_breaks_and_errors_in_a_workbook(tmp_path):
    content = workbook(["English", "Turkish"], ["fed_x000D_\nit", "#NAME?"], ["#1", "#N/A"])
    assert read(tmp_path, "a.xlsx", content, notes=(notes := [])) == [("fed it", ""), ("#1", "")]
    assert "holds an error such as #N/A, and counts as empty (lines 2, 3)" in notes[1]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.5, "0%", "50%"),
        (0.12345, "0.00%", "12.35%"),
        (1234.5, "#,##0.00", "1,234.50"),
        (-1234.5, '"$"#,##0_);[Red]\\("$"#,##0\\)', "($1,235)"),
        (-3, "0.0\\ [$€-407]", "-3.0 €"),
        (7, "000", "007"),
        (1.5, "# ?/?", "1 1/2"),
        (12000, "0.00E+00", "1.20E+04"),
        (True, "General", "TRUE"),
        (datetime(2026, 3, 5), "d mmmm yyyy", "5 March 2026"),
        (datetime(2026, 3, 5), "mm-dd-yy", "2026-03-05"),
        (time(15, 7), "h:mm AM/PM", "3:07 PM"),
    ],
)
def test_values_read_as_the_sheet_shows_them(value, number_format, text):
    assert shown(value, number_format) == text


def memory(*units):
    tuvs = ("".join(f'<tuv xml:lang="{t}">{text}</tuv>' for t, text in u.items()) for u in units)
    return "<tmx><body>\n" + "".join(f"<tu>{each}</tu>\n" for each in tuvs) + "</body></tmx>"


def test_a_bad_unit_is_named_and_breaks_part_words(tmp_path):
    content = memory(
        {
            "en": "<seg>She<ph>&lt;br/></ph>sells<ph/>.</seg>",
            "tr": '<seg>O<ph type="lb"/>satar</seg>',
        },
        {"en": "<seg>It&#xB;rained\x0cthen</seg>", "tr": "<seg>Yağ<bpt>&lt;b></bpt>dı</seg>"},
        {"en": "<note>new</note>Hay", "tr": "<seg>Saman</seg>"},
    )
    pairs = read(tmp_path, "a.tmx", content, notes=(notes := []))
    assert pairs == [("She sells.", "O satar"), ("It rained then", "Yağdı"), ("Hay", "Saman")]
    assert "control character, taken as a space (line 3)" in notes[1]
    assert "no <seg>, so its bare text is taken (line 4)" in notes[2]


@pytest.mark.parametrize("tags", [("ug-Arab", "ug-Latn"), ("ug-CN", "ug-KZ")])
def test_two_varieties_in_a_memory_are_two_columns(tmp_path, tags):
    texts = "<seg>hay</seg>", "<seg>چۆپ</seg>", "<seg>chöp</seg>"
    content = memory(dict(zip(("en", *tags), texts, strict=True)))
    assert read(tmp_path, "a.tmx", content, ("en", tags[1]), "ug") == [("hay", "chöp")]
    with pytest.raises(InputError, match="which column is Uyghur"):
        read(tmp_path, "a.tmx", content, language="ug")


ENGLISH = ["Yes, it is dry.", "", "The goat came."]


@pytest.mark.parametrize(
    "rows",
    [
        [[line] for line in ENGLISH],
        [["Sentences"], *([line] for line in ENGLISH)],
        [["No", "Text", "Notes"], *([n, line, "as heard"] for n, line in enumerate(ENGLISH))],
    ],
)
def test_a_workbook_serves_as_a_text_file(tmp_path, rows):
    (path := tmp_path / "a.xlsx").write_bytes(workbook_bytes(rows))
    assert list(read_lines(path)) == ENGLISH


@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
@pytest.mark.parametrize(
    "lines",
    [
        ["", "Yes, I came.", "The goat is in.", "Well, well, it is so.", "No, thanks."],
        ['"Go," she said.', "It costs 1,200 lira.", "It is late; we left.", "yes , it is ."],
    ],
)
def test_the_commas_of_plain_sentences_separate_nothing(tmp_path, name, lines):
    (path := tmp_path / name).write_text("\n".join(lines))
    assert [text for _, text in read_sentences(path, find_language("en"))] == lines


@pytest.mark.parametrize(
    "content",
    [
        'id,English\n1,"Yes, it is dry."\n2,The goat came.\n',
        'Turkish, English\nKuru., "Yes, it is dry."\nGeldi., The goat came.\n',
    ],
)
def test_one_language_is_read_from_a_csv_whose_cells_hold_commas(tmp_path, content):
    (path := tmp_path / "a.csv").write_text(content)
    texts = [text for _, text in read_sentences(path, find_language("en"))]
    assert texts == ["Yes, it is dry.", "The goat came."]


@pytest.mark.parametrize("top", ["", "Quechua\tEspañol\n"])
def test_the_bridge_need_not_be_english(tmp_path, top):
    pairs = [
        ("El perro está en la casa.", "Allqu wasipi kachkan."),
        ("No sé.", "Manam yachanichu."),
    ]
    content = top + "".join(f"{quechua}\t{spanish}\n" for spanish, quechua in pairs)
    notes = []
    assert read(tmp_path, "a.tsv", content, language="qu", bridge="es", notes=notes) == pairs
    assert "read Spanish from column 2" in notes[0]


def test_plain_text_is_its_language_s_column(tmp_path):
    (one := tmp_path / "a.csv").write_text('"Yes, it is dry."\n\nThe goat came.\n')
    assert [text for _, text in read_sentences(one, find_language("en"))] == ENGLISH
    (both := tmp_path / "a.xlsx").write_bytes(SAVED_AS["book.xlsx"])
    assert [text for _, text in read_sentences(both, find_language("tr"))] == [
        tr for _, tr in PAIRS
    ]
    (unheaded := tmp_path / "a.tsv").write_text(SAVED_AS["plain.tsv"], "utf-8")
    with pytest.raises(InputError, match="which column holds the English text"):
        list(read_sentences(unheaded, find_language("en")))
