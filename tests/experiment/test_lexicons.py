import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import pytest

from corpus.files import write_lines
from corpus.languages import LanguagePair, find_language
from corpus.links import format_links
from corpus.progress import Note
from corpus.sample.pairs import extended_pairs
from corpus.token import Token
from experiment.config import Experiment
from experiment.grid import pipeline_for
from experiment.settings import validated
from experiment.workspace.corpora import load_corpus
from experiment.workspace.corrections import correct_links
from experiment.workspace.folder import Workspace
from experiment.workspace.user_lexicon import edit, lexicon_settings
from lexicon.coverage import measure_coverage
from lexicon.entries import Entry, Origin
from lexicon.lexicon import Lexicon
from runtime.cache import Cache
from workbench.lexicon_report import experiment_lexicon, lexicon_report

SAMPLE = dict(load_corpus("sample"))
NOUNS = {
    "house": "ev", "school": "okul", "room": "oda", "garden": "bahçe", "forest": "orman",
    "city": "şehir", "sea": "deniz", "field": "tarla", "village": "köy", "market": "pazar",
    "valley": "vadi", "castle": "kale", "bank": "banka", "hotel": "otel", "car": "araba",
}  # fmt: skip


def experiment(**table):
    return validated({"data": "sample", "pairs": 150, **table}, Experiment)


def test_the_layers_come_together_and_an_edit_rebuilds_only_the_last_step(tmp_path):
    write_lines(words := tmp_path / "words.csv", ["English,Japanese", "yak,ヤク", "book,帳面"])
    lexicon = experiment_lexicon(Cache(), experiment(lexicon={"dictionaries": words}))
    found = [lexicon.look_up(*word)[0][1:3] for word in (["book"], ["yaks", "yak"], ["_va2"])]
    assert found == [("本", Origin.LINKS), ("ヤク", Origin.DICTIONARY), ("を", Origin.LINKS)]

    before = set(Cache().root.glob("*/*/"))
    edits = {"Book": "書物", "_va2": "に"}
    edited = experiment_lexicon(
        Cache(), experiment(lexicon={"dictionaries": words, "edits": edits})
    )
    assert edited.translate([Token("book"), Token("_va2")]) == ["書物", "に"]
    assert [new.parent.name for new in set(Cache().root.glob("*/*/")) - before] == ["build_lexicon"]


def test_edits_laid_on_a_report_equal_a_fresh_count():
    report = lexicon_report(
        Cache(), experiment(pairs=30, data={**SAMPLE, "selection": {"keep": 200}})
    )
    [(word, _)] = report.edited([])[1].missing.most_common(1)
    edits = [Entry(each, "何", Origin.EDIT) for each in (word, "buy", "my friend")]
    lexicon, coverage = report.edited(edits)
    fresh = Lexicon([*edits, *report.lexicon.entries])
    assert coverage == measure_coverage(fresh, (sentence.tokens for sentence in report.sample))
    assert set(lexicon.best_entries()) == set(fresh.best_entries())
    assert word not in coverage.missing


def test_a_word_is_looked_up_in_either_language():
    report = lexicon_report(Cache(), experiment(data={**SAMPLE, "selection": {"keep": 200}}))
    for typed in ("Book", "本"):
        assert report.matching(report.lexicon, typed, None)[0][:2] == ("book", "本")
    assert report.matching(report.lexicon, "book", Origin.DICTIONARY) == []


def test_embeddings_fill_in_what_the_links_lack(tmp_path, monkeypatch):
    # On so little text they are mostly wrong, and chance decides whether any guess is kept.
    monkeypatch.setattr("lexicon.embeddings.dictionary.LEAST_PRECISION", 0)
    pairs, notes = extended_pairs(4000, seed=2), []
    write_lines(tmp_path / "more.ja", (" ".join(pair.japanese) for pair in pairs))
    embeddings = {"source_text": tmp_path / "more.ja", "method": "procrustes"}
    cache = Cache(progress=lambda event: isinstance(event, Note) and notes.append(event.text))
    with_them = experiment_lexicon(cache, experiment(lexicon={"embeddings": embeddings}))
    without = experiment_lexicon(Cache(), experiment())
    known = {entry.bridge for entry in without.entries}
    gained = {entry.origin for entry in with_them.best_entries() if entry.bridge not in known}
    assert gained == {Origin.EMBEDDINGS}
    assert any("first choice is right" in note for note in notes)
    assert not any("guesses are left out" in note for note in notes)


@pytest.fixture
def turkish(tmp_path):
    def locative(noun):
        back = [letter for letter in noun if letter in "aeıioöuü"][-1] in "aıou"
        return noun + ("da" if back else "de")

    rows = [
        row
        for english, noun in NOUNS.items()
        for name in ("Mia", "Ali", "Ece")
        for row in (
            f"{name} sleeps in the {english}.\t{name} {locative(noun)} uyuyor.",
            f"{name} wants a {english}.\t{name} {noun} istiyor.",
        )
    ]
    write_lines(tmp_path / "pairs.tsv", rows)
    data = {"source_language": "Turkish", "train": {"table": tmp_path / "pairs.tsv"}}
    return {"data": {**data, "split": {"dev": 1, "test": 1}}, "pairs": ()}


def test_a_preposition_becomes_a_suffix_of_a_dictionary_word(turkish):
    lexicon = {"edits": {"sleeps": "uyuyor", "lake": "göl", "in": "-de"}}
    report = lexicon_report(Cache(), experiment(**turkish, lexicon=lexicon))
    reordered = report.reorder("Mia sleeps in the lake.")
    assert " ".join(report.lexicon.translate(reordered.tokens)) == "mia gölde uyuyor ."
    assert report.sample_is_dev
    example = next(report.in_pairs("forest"))
    assert example.language[example.linked[0]].startswith("orman")


@pytest.mark.parametrize("morphs", [False, True])
def test_corrected_links_reach_the_lexicon(turkish, tmp_path, morphs):
    for name in ("mia", "ali", "ece"):
        pair = f"{name} wants a sea .".split(), f"{name} deniz istiyor .".split()
        correct_links(tmp_path / "corrections", *pair, [(3, 0)])
    settings = {"corrections": tmp_path / "corrections", "lexicon": {"morphs": morphs}}
    lexicon = experiment_lexicon(Cache(), experiment(**turkish, **settings))
    assert {"mia", "ali", "ece"} & {entry.translation for entry in lexicon.entries_for("sea")}


def test_align_gives_the_links_of_a_run_over_words(reorderlab, turkish, tmp_path):
    report = lexicon_report(Cache(), experiment(**turkish))
    is_suffix = report.lexicon.affixes.is_suffix
    assert any(is_suffix(unit) for _, units in report.pairs for unit in units)
    pipeline = pipeline_for(Cache(), experiment(**turkish), None, report.rules)
    words, expected = pipeline.real, []
    for (_, units), links in zip(report.pairs, report.links, strict=True):
        word_of = list(accumulate((not is_suffix(unit) for unit in units), initial=-1))[1:]
        expected.append(format_links(sorted({(word_of[j], i) for i, j in links})))
    before = set(Cache().root.glob("align/*/"))
    files = (
        shutil.copy(words.source, tmp_path / "a.tr"),
        shutil.copy(words.target, tmp_path / "a.en"),
    )
    assert reorderlab("align", *files, "--language", "tr").out.splitlines() == expected
    assert set(Cache().root.glob("align/*/")) == before


@pytest.mark.parametrize("option", ["--morphs", "--no-morphs"])
def test_align_keeps_a_line_for_a_pair_with_an_empty_side(reorderlab, tmp_path, option):
    write_lines(tmp_path / "a.tr", ["", *[*NOUNS.values()] * 3, ""])
    write_lines(tmp_path / "a.en", ["no", *[*NOUNS] * 3, "no"])
    files = tmp_path / "a.tr", tmp_path / "a.en"
    found = reorderlab("align", *files, "--language", "tr", "--model", "hmm", option)
    assert found.out.splitlines() == ["", *["0-0"] * 45, ""]


@pytest.mark.parametrize("command", ["augment", "lexicon coverage"])
@pytest.mark.parametrize(
    ("bridge", "name", "cause"),
    [
        ("en", "a.es", "text is Spanish, but the lexicon translates from English"),
        ("es", "a.txt", "are for English, but the text is Spanish"),
    ],
)
def test_another_language_is_refused(reorderlab, tmp_path, command, bridge, name, cause):
    Lexicon([], languages=LanguagePair(*map(find_language, ("tr", bridge)))).save(tmp_path)
    write_lines(tmp_path / name, ["Hola."])
    result = reorderlab(*command.split(), tmp_path / name, "--lexicon", tmp_path, "--rules=en-ja")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_edits_from_two_tabs_are_all_kept(tmp_path):
    workspace = Workspace.open(tmp_path)
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(lambda item: edit(workspace, "tr", *item), NOUNS.items()))
    edit(workspace, "Turkish", "House", None)
    edit(workspace, "tr", "The", "")
    expected = {**{word: text for word, text in NOUNS.items() if word != "house"}, "the": ""}
    assert lexicon_settings(workspace, "tr").edits == expected
    assert lexicon_settings(workspace, "ug").edits == {}
