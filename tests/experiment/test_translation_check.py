"""The check of whether rules help translation, on a toy language that puts its verb last."""

import json
from dataclasses import replace

import pytest

from experiment.check import translation
from experiment.check.change import DevTranslation, change_between
from experiment.check.translation import TranslationCheck
from experiment.settings import write_settings
from experiment.workspace.corrections import correct_tree
from reorder.editing import relabel
from reorder.language.loader import parse_rules
from reorder.parsers.choice import find_parser
from runtime.cache import Cache

VERB_LAST = parse_rules('rule "Verb last" at VERB\n  move obj before self\n')
NO_OBJECT = parse_rules('rule "No object" at VERB\n  drop obj\n')


@pytest.fixture
def check(toy_experiment):
    return TranslationCheck(toy_experiment().data, "toy")


def test_faulty_rules_lose_and_the_test_set_plays_no_part(check, tmp_path):
    right, wrong = (check.translated(Cache(), rules) for rules in (VERB_LAST, NO_OBJECT))
    assert right.translations == right.references == (tmp_path / "dev.shp").read_text().splitlines()
    assert right.reordered[0] == "ana pan vende"
    assert check.translated(Cache(), VERB_LAST, apply=False).reordered[0] == "ana vende pan"

    gain, loss = change_between(wrong, right), change_between(right, wrong)
    assert (gain.outcome, loss.outcome, gain.score) == ("better", "worse", pytest.approx(100))
    assert 0 < gain.interval[0] < gain.change < gain.interval[1]
    assert gain.improved[0].change == -loss.worsened[0].change > 0
    assert not gain.worsened

    for side in "shp", "es":
        (tmp_path / f"test.{side}").write_text(f"quite other {side} words\n")
    assert check.translated(Cache(), NO_OBJECT) == wrong


def test_a_rule_that_does_nothing_changes_nothing_and_markers_never_show(check):
    idle = parse_rules('rule "Idle" at ADJ\n  head last\n')
    none = check.translated(Cache(), idle, apply=False)
    change = change_between(none, check.translated(Cache(), idle))
    assert (change.outcome, change.change, change.interval) == ("same", 0, (0, 0))

    marked = parse_rules(f'{VERB_LAST.text}  insert "_case" after obj\n')
    found = check.translated(Cache(), marked)
    assert (found.reordered[0], found.translations) == ("ana pan _case vende", found.references)


def test_a_large_corpus_is_cut_to_so_many_words(check, monkeypatch):
    monkeypatch.setattr(translation, "TRAINING_WORDS", 150)
    monkeypatch.setattr(translation, "DEV_WORDS", 12)
    found = check.translated(Cache(), VERB_LAST)
    assert "of 50 pairs translated 4 of the 10 dev sentences" in found.method


def test_a_corrected_parse_is_reordered_as_corrected(check, tmp_path):
    [tree] = find_parser("toy").load()([["ana", "vende", "pan"]])
    (folder := tmp_path / "corrections").mkdir()
    correct_tree(folder, "ud", tree.forms, relabel(tree, 2, relation="obl"))
    found = replace(check, corrections=folder).translated(Cache(), VERB_LAST)
    assert found.reordered[0] == "ana vende pan"


def _with_mistakes(wrong, size):
    references = [f"the sentence number {n}" for n in range(size)]
    lines = ["something else" if n in wrong else each for n, each in enumerate(references)]
    return DevTranslation(references, references, lines, lines, "English", 100, size)


@pytest.mark.parametrize(
    ("before", "after", "size", "outcome"),
    [
        (range(10), range(10, 19), 50, "noise"),
        (range(4), (), 50, "noise"),  # its interval lies above 0, but four coins can fall alike
        (range(12), (), 50, "better"),
        (range(3), (), 3, "noise"),
    ],
)
def test_a_change_that_chance_could_make_is_called_noise(before, after, size, outcome):
    change = change_between(_with_mistakes(before, size), _with_mistakes(after, size))
    assert (change.change > 0, change.outcome) == (True, outcome)
    assert (change.interval is None) == (size == 3)


def test_the_command_gives_the_same_verdict_in_words_and_as_json(reorderlab, check, tmp_path):
    write_settings(corpus := tmp_path / "corpus.toml", check.data)
    (faulty := tmp_path / "faulty.rules").write_text(NO_OBJECT.text)
    command = "rules", "compare", faulty, "--corpus", corpus, "--parser", "toy"
    words, figures = reorderlab(*command).out, json.loads(reorderlab(*command, "--json").out)
    assert words.startswith(f"These rules translate worse than no rules.\n{figures['change']:+.2f}")
    assert figures["worsened"][0]["translation"] in words
    assert "the same translations" in reorderlab(*command, "--against", faulty).out
