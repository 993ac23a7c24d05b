"""Fieldworkers' files, and text in the language itself, through commands and settings."""

import json

import pytest

from corpus.datasets import fetch, locate
from corpus.files import write_lines
from corpus.languages import LanguagePair, find_language
from corpus.sample.pairs import extended_pairs
from corpus.text import read_lines, read_whole
from experiment.config import load_experiment
from experiment.grid import plan_grid
from experiment.text.data import prepared
from lexicon.dictionaries import read_dictionary
from runtime.cache import Cache
from workbench.corpora.export import split_files

PAIRS = list({" ".join(p.japanese): " ".join(p.english) for p in extended_pairs(150)}.items())
SETTINGS = """systems = "back-smt"
reverse = true
[data]
source_language = "ja"
tokenized = true
train = { table = "train.jsonl" }
dev = { table = "dev.jsonl" }
test = { table = "test.jsonl" }
"""


def usfm(verses):
    return ["\\id RUT", "\\c 1", *(f"\\v {n} {v}\\f + note\\f*" for n, v in enumerate(verses, 1))]


@pytest.fixture
def experiment(tmp_path):
    for name, own in ("train", PAIRS[:60]), ("dev", PAIRS[60:65]), ("test", PAIRS[65:70]):
        records = ({"translation": {"jpn": ja, "eng": en}} for ja, en in own)
        write_lines(tmp_path / f"{name}.jsonl", map(json.dumps, records))
    write_lines(tmp_path / "own.sfm", usfm(ja for ja, _ in PAIRS[65:]))
    write_lines(tmp_path / "more.en", (en for _, en in PAIRS[70:]))

    def load(more):
        (path := tmp_path / "e.toml").write_text(SETTINGS + more, "utf-8")
        return load_experiment(path)

    return load


def test_books_and_a_dictionary_through_the_commands(reorderlab, save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_lines(tmp_path / "books" / "08RUT.SFM", usfm(ja for ja, _ in PAIRS[:60]))
    write_lines(tmp_path / "en.txt", (f"RUT 1:{n}\t{p[1]}" for n, p in enumerate(PAIRS[:59], 1)))
    split = reorderlab("data", "split", "books", "en.txt", "--language", "ja", "--out", "set")
    assert "lacks a verse (RUT 1:60)" in " ".join(split.err.split())
    assert set(read_lines(tmp_path / "set" / "test.ja")) < dict(PAIRS).keys()

    save("words.db", "\\lx ヤク\n\\ge wild_yak\n")
    reorderlab("lexicon", "build", "set/corpus.toml", "--dictionary", "words.db", "--out", "lex")
    assert "wild yak\tヤク\tdictionary" in read_whole(tmp_path / "lex" / "lexicon.tsv")


def test_the_languages_text_is_the_targets_in_reverse_and_gives_away_no_test_line(experiment):
    [plan] = plan_grid(Cache(), experiment('language_text = "own.sfm"\nmonolingual = "more.en"'))
    text = set(read_lines(plan.pipeline.monolingual.raw))
    assert len(text) > 50
    assert text <= {japanese for japanese, _ in PAIRS[70:]}


def test_the_languages_text_is_exported_with_the_splits(experiment):
    data = experiment('language_text = "own.sfm"').data
    files = split_files(Cache(), data)
    assert '"language-text.ja"' in files["corpus.toml"]
    assert files["language-text.ja"] == read_whole(prepared(Cache(), data).language_text.raw)


def test_text_on_the_wrong_side_is_left_out_and_said(experiment, notes):
    data = experiment('language_text = "more.en"\nmonolingual = "own.sfm"').data
    corpus = prepared(Cache(progress=lambda event: notes.append(getattr(event, "text", ""))), data)
    assert corpus.language_text.lines == 0
    assert all(map(str.isascii, read_lines(corpus.monolingual.raw)))
    assert "given as Japanese but reads like the English of the pairs" in " ".join(notes)
    assert "Give it as Japanese text (`language_text`)" in " ".join(notes)


@pytest.mark.skipif(not locate("formats/1JN.en.sfm"), reason="needs the public files")
def test_public_files_import_whole(pairs):
    assert len(pairs(fetch("formats/1JN.es.sfm"), fetch("formats/1JN.en.sfm"))) == 105
    assert len(pairs(fetch("formats/mafand-en-yor.json"), language="yo")) == 1544
    languages = LanguagePair(find_language("Tuwari"), find_language("en"))
    elan, flex = (
        read_dictionary(fetch(f"formats/{n}-export.lift"), languages) for n in ("elan", "flex")
    )
    assert [entry[:2] for entry in elan] == [("canoe", "efla"), ("upstream", "ife")]
    assert {("daylight", "sasia"), ("tooth", "nafa"), ("go up", "nofara")} < {e[:2] for e in flex}
