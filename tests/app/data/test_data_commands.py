import json

import pytest
from openpyxl import load_workbook

from corpus.files import write_lines
from corpus.sample.pairs import extended_pairs
from corpus.text import read_lines
from corpus.tokenise import tokeniser
from experiment.workspace.corpora import load_corpus


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pairs = [(tokeniser("en").join(p.english), "".join(p.japanese)) for p in extended_pairs(200)]
    write_lines(tmp_path / "pairs.tsv", ["English\tJapanese", *map("\t".join, pairs), "Hay.\t"])
    write_lines(tmp_path / "a.en", (english for english, _ in pairs))
    write_lines(tmp_path / "a.ja", (japanese for _, japanese in pairs))
    write_lines(tmp_path / "words.txt", ["ヤク yak", "褒める praise"])
    write_lines(tmp_path / "new.txt", ["Zorblat praised 12 yaks.", "", "Quinces ripen."])


def test_from_a_table_to_pseudo_source(reorderlab, tmp_path):
    report = json.loads(reorderlab("data", "check", "pairs.tsv", "--language", "ja", "--json").out)
    assert report["findings"]["empty"] == [202]

    split = reorderlab(
        "data", "split", "pairs.tsv", "--language", "ja", "--pairs", 150, "--out", "set"
    )
    assert "line 202" in split.err
    sizes = {path.name: len(list(read_lines(path))) for path in (tmp_path / "set").glob("*.en")}
    assert sizes == {"train.en": 150, "dev.en": 20, "test.en": 20, "monolingual.en": 10}
    assert load_corpus("set/corpus.toml").train.source == tmp_path / "set" / "train.ja"

    assert (
        reorderlab(
            "lexicon", "build", "set/corpus.toml", "--dictionary", "words.txt", "--out", "lex"
        ).status
        == 0
    )
    first, empty, _ = reorderlab(
        "augment", "new.txt", "--lexicon", "lex", "--workers", 1
    ).out.splitlines()
    assert (first, empty) == ("zorblat は 12 ヤク を 褒める 。", "")
    coverage = json.loads(
        reorderlab("lexicon", "coverage", "new.txt", "--lexicon", "lex", "--json").out
    )
    assert "ripen" in coverage["missing"]
    reorderlab("lexicon", "export", "--lexicon", "lex", "--out", "lex.xlsx")
    assert ("yak", "ヤク", "dictionary") in [
        row[:3] for row in load_workbook("lex.xlsx").active.values
    ]


def test_split_says_how_it_read_the_table_and_draws_no_copies(reorderlab, tmp_path):
    copies = [f"Line {n} is not done.\tLine {n} is not done." for n in range(60)]
    write_lines(table := tmp_path / "pairs.tsv", [*read_lines(table), *copies])
    split = reorderlab("data", "split", "pairs.tsv", "--language", "ja", "--out", "set")
    assert "Japanese from column 2" in split.err
    held_out = [line for n in ("dev", "test") for line in read_lines(tmp_path / f"set/{n}.ja")]
    assert (len(held_out), any(map(str.isascii, held_out))) == (52, False)


def test_align_gives_a_line_for_each_pair_with_english_second(reorderlab):
    lines = reorderlab("align", "a.ja", "a.en", "--language", "ja", "--with-text").out.splitlines()
    linked = set()
    for japanese, english, links in (line.split("\t") for line in lines):
        positions = (map(int, link.split("-")) for link in links.split())
        linked |= {(japanese.split()[i], english.split()[j]) for i, j in positions}
    assert len(lines) == 200
    assert ("本", "book") in linked


def test_tokenize_and_select(reorderlab):
    assert reorderlab("tokenize", "new.txt", "--language", "en", "--fold").out == (
        "zorblat praised 12 yaks .\n\nquinces ripen .\n"
    )
    kept = reorderlab("select", "new.txt", "a.en", "--in-domain", "a.en", "--keep", 100)
    assert len(kept.out.splitlines()) == 100
    assert "Quinces" not in kept.out
    assert "kept 100 of 202" in kept.err


def test_known_data_is_listed_with_its_licence_and_found_in_the_data_folder(
    reorderlab, tmp_path, monkeypatch
):
    assert "CC BY-SA 4.0" in reorderlab("--workspace", tmp_path, "data", "list").out
    write_lines(own := tmp_path / "ntrex" / "ntrex.en", ["A goat."])
    monkeypatch.setenv("REORDERLAB_DATA", str(tmp_path))
    found = reorderlab("data", "fetch", "ntrex/ntrex.en")
    assert (found.out.strip(), "Federmann" in found.err) == (str(own), True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("data split a.ja new.txt --language ja --out out", "a.ja has 200, new.txt has 3"),
        ("data split pairs.tsv --language ja --dev 150 --test 150 --out out", "too few"),
        ("data split pairs.tsv --out out", "--language"),
        (
            "data split pairs.tsv --language ja --columns Englsh B --out out",
            "Did you mean 'English'",
        ),
        (
            "lexicon build pairs.tsv --language ja --dictionary none.csv --pairs 20 --out out",
            "none.csv",
        ),
        ("augment new.txt --lexicon nowhere --out out", "lexicon.tsv"),
        ("select - --in-domain a.en --keep 1 --out out", "read twice"),
    ],
)
def test_a_mistake_is_one_message_and_leaves_nothing(reorderlab, tmp_path, arguments, message):
    before = set(tmp_path.iterdir())
    outcome = reorderlab(*arguments.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err.replace(f"{tmp_path}/", "")
    assert set(tmp_path.iterdir()) == before
