import gzip
import re
import zipfile
from pathlib import Path
from random import Random

import pytest

from corpus import limits
from corpus.errors import InputError
from corpus.languages import LanguagePair, find_language
from corpus.tables import workbook
from corpus.tables.table import read_table
from corpus.tables.workbook import workbook_bytes
from corpus.text import read_lines, read_parallel

SHEET = "xl/worksheets/sheet1.xml"
ROWS = [["The goat came.", "Keçi geldi."]] * 6

LANGUAGES = LanguagePair(find_language("tr"), find_language("en"))


def tmx(*units):
    rows = (
        "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in unit.items())
        for unit in units
    )
    return f"<tmx><body>{''.join(f'<tu>{row}</tu>' for row in rows)}</body></tmx>"


def book(path, change=bytes):
    """A workbook of ROWS, with a change to the XML of its sheet."""
    path.write_bytes(workbook_bytes(ROWS))
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=6) as archive:
        for name, content in parts.items():
            archive.writestr(name, change(content) if name == SHEET else content)
    return path


def test_a_gzip_bomb_is_refused_before_any_of_its_lines_is_given(tmp_path):
    (path := tmp_path / "bomb.gz").write_bytes(gzip.compress(b"\n" * 10_000_000) * 200)
    with pytest.raises(InputError, match=r"bomb\.gz: unpacks to more than 100 times"):
        next(read_lines(path))


def test_repeats_below_the_limit_and_real_text_above_it_are_read(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED", 3_000_000)
    random, repeats = Random(1), ["the goat came " * 70] * 3000
    for lines in (repeats, [*repeats, *(random.randbytes(500).hex() for _ in range(1000))][::-1]):
        (path := tmp_path / "text.gz").write_bytes(gzip.compress("\n".join(lines).encode(), 1))
        assert list(read_lines(path)) == lines


def test_a_workbook_is_refused_by_its_unpacked_size(tmp_path, monkeypatch):
    path = book(tmp_path / "bomb.xlsx", lambda xml: xml + b" " * (limits.ALWAYS_UNPACKED + 1))
    with pytest.raises(InputError, match="more than 100 times"):
        read_table(path, LANGUAGES)
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="more than 1 GB"):
        read_table(book(path), LANGUAGES)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'<row r="6"', b'<row r="2000000000"', "damaged"),
        (b'r="B2"', b'r="XFD2"', "line 2: the sheet 'Sheet' has more than 300 columns"),
    ],
)
def test_a_cell_far_out_in_a_workbook_is_refused(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_table(book(tmp_path / "far.xlsx", lambda xml: xml.replace(old, new)), LANGUAGES)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("wide.tsv", "a\tb\n" + "x\t" * 301, "line 2: has more than 300 columns"),
        ("wide.tmx", tmx({f"l{n}": "x" for n in range(301)}), "more than 300 columns"),
        ("long.tmx", tmx({"en": "x" * 1_000_001, "tr": "y"}), "longer than 1,000,000"),
    ],
    ids=range(3),
)
def test_a_table_past_a_limit_is_refused(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / name, LANGUAGES)


def test_empty_columns_do_not_count(tmp_path):
    (path := tmp_path / "wide.csv").write_text(f"The goat,Oglak{',' * 1000}\n" * 3)
    assert read_table(path, LANGUAGES).width == 2


@pytest.mark.parametrize("limit", ["MAX_LINES_HELD", "MAX_CHARACTERS_HELD"])
def test_what_is_held_whole_is_limited_and_what_streams_is_not(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 5)
    (text := tmp_path / "a.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in ROWS), "utf-8")
    (memory := tmp_path / "a.tmx").write_text(tmx(*[{"en": "goat", "tr": "oglak"}] * 6))
    for table in (text, memory, book(tmp_path / "a.xlsx")):
        with pytest.raises(InputError, match="has more than 5 "):
            read_table(table, LANGUAGES)
    with pytest.raises(InputError, match="has more than 5 "):
        list(read_parallel(text, text))
    assert len(list(read_lines(text))) == 6


def test_the_manual_states_the_limits_that_are_enforced():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
    stated = {int(figure.replace(",", "")) for figure in re.findall(r"\d[\d,]*\d", page)}
    assert {value for name, value in vars(limits).items() if name.isupper()} <= stated
