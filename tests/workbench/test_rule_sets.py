import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.errors import InputError
from corpus.languages import find_language
from experiment.workspace.folder import Workspace
from workbench.studio.document import RuleDocument, SavedElsewhereError
from workbench.studio.rule_sets import create, rename_rule_set, rule_set_names
from workbench.studio.sentences import SentenceSet
from workbench.studio.studio import Studio


@pytest.fixture
def workspace(tmp_path):
    return Workspace.open(tmp_path)


def history(document):
    return [version.text for version in document.versions()]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r")))
@settings(max_examples=40)
def test_any_draft_comes_back_as_it_was_typed(tmp_path_factory, text):
    workspace = Workspace.open(tmp_path_factory.mktemp("drafts"))
    RuleDocument(workspace, "mine").edit(text)
    assert RuleDocument(workspace, "mine", blank="other").text == text
    assert rule_set_names(workspace) == ["mine"]


def test_saving_keeps_versions_with_their_scores(workspace):
    document = RuleDocument(workspace, "mine")
    for text, tau in [("a\n", 0.1), ("b\n", 0.2), ("b\n", 0.2)]:
        document.edit(text)
        document.save(tau=tau)
    assert [(each.text, each.tau) for each in document.versions()] == [("b\n", 0.2), ("a\n", 0.1)]
    assert document.file.read_text() == "b\n"


def test_a_stale_draft_cannot_overwrite_silently_even_after_a_restart(workspace):
    create(workspace, "mine", "base\n")
    document = RuleDocument(workspace, "mine")
    document.edit("draft\n")
    document.file.write_text("from a text editor\n")

    reopened = RuleDocument(workspace, "mine")
    with pytest.raises(SavedElsewhereError):
        reopened.save()
    reopened.save(overwrite=True)
    assert history(reopened) == ["draft\n", "from a text editor\n", "base\n"]


def test_no_draft_is_lost_to_another_tab_or_to_a_restore(workspace):
    one, other = RuleDocument(workspace, "mine"), RuleDocument(workspace, "mine")
    one.edit("first tab", typed=1)
    other.edit("second tab", typed=2)
    assert (one.standing(), other.standing()) == ("other draft", "draft")
    other.set_aside("restoring")
    assert history(one) == ["second tab", "first tab"]


def test_creating_never_replaces_a_rule_set(workspace):
    create(workspace, "mine", "a\n")
    assert create(workspace, "mine", "b\n", exact=False) == "mine-2"
    with pytest.raises(InputError, match="already"):
        create(workspace, "Mine", "c\n")


def test_a_draft_too_long_to_open_again_is_refused_and_the_last_one_stays(workspace):
    document = RuleDocument(workspace, "mine")
    document.edit("a\n")
    with pytest.raises(InputError, match="500,000 characters"):
        document.edit("a" * 2_000_000)
    assert RuleDocument(workspace, "mine").text == "a\n"


def test_drafts_that_arrive_late_or_twice_displace_no_later_one(workspace):
    document = RuleDocument(workspace, "mine")
    for text, typed in [("ab", 2), ("a", 1), ("ab", 2)]:
        document.edit(text, typed)
    RuleDocument(workspace, "mine").edit("abc", 3)
    document.edit("ab", 2)
    assert (RuleDocument(workspace, "mine").text, history(document)) == ("abc", [])


def test_a_slow_save_keeps_what_was_typed_after_it(workspace):
    create(workspace, "mine", "base\n")
    document = RuleDocument(workspace, "mine")
    document.edit("a", 1)
    to_save = document.draft
    document.edit("ab", 2)
    document.hold(to_save)
    document.save()
    RuleDocument(workspace, "mine").save()
    assert history(document) == ["ab\n", "a\n", "base\n"]


def test_renaming_takes_no_name_that_only_a_draft_has(workspace):
    create(workspace, "mine", "a\n")
    RuleDocument(workspace, "other").edit("b")
    with pytest.raises(InputError, match="already"):
        rename_rule_set(workspace, "mine", "Other")
    rename_rule_set(workspace, "mine", "Mine")
    assert history(RuleDocument(workspace, "Mine")) == ["a\n"]


def test_the_studio_follows_a_word_class_as_it_comes_changes_and_goes(tmp_path):
    workspace = Workspace.open(tmp_path)
    create(workspace, "mine", 'define c from "c.txt"\nrule "R" at lemma=c drop')
    nothing = SentenceSet([], ["spacy"], find_language("en"))
    studio = Studio(RuleDocument(workspace, "mine"), lambda _: nothing, tmp_path / "corrections")
    assert "no file" in studio.error.message
    for seconds, word in enumerate(["go", "walk"]):
        (file := tmp_path / "rules" / "c.txt").write_text(word)
        os.utime(file, (seconds, seconds))
        os.utime(file.parent, (0, 0))
        studio.follow_files()
        assert studio.evaluation.score.rule_set.rules[0].pattern.tests[0].values == (word,)
    file.unlink()
    studio.follow_files()
    assert "no file" in studio.error.message
