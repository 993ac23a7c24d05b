import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.errors import InputError
from experiment.studio.rulebook import SavedElsewhereError, Sheet, create, rule_set_names
from experiment.workspace.folder import Workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace.open(tmp_path)


def history(sheet):
    return [version.text for version in sheet.versions()]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r")))
@settings(max_examples=40)
def test_any_draft_comes_back_as_it_was_typed(tmp_path_factory, text):
    workspace = Workspace.open(tmp_path_factory.mktemp("drafts"))
    Sheet(workspace, "mine").edit(text)
    assert Sheet(workspace, "mine", blank="other").text == text
    assert rule_set_names(workspace) == ["mine"]


def test_saving_keeps_versions_with_their_scores(workspace):
    sheet = Sheet(workspace, "mine")
    for text, tau in [("a\n", 0.1), ("b\n", 0.2), ("b\n", 0.2)]:
        sheet.edit(text)
        sheet.save(tau=tau)
    assert [(each.text, each.tau) for each in sheet.versions()] == [("b\n", 0.2), ("a\n", 0.1)]
    assert sheet.file.read_text() == "b\n"


def test_a_stale_draft_cannot_overwrite_silently_even_after_a_restart(workspace):
    create(workspace, "mine", "base\n")
    sheet = Sheet(workspace, "mine")
    sheet.edit("draft\n")
    sheet.file.write_text("from a text editor\n")

    reopened = Sheet(workspace, "mine")
    with pytest.raises(SavedElsewhereError):
        reopened.save()
    reopened.save(overwrite=True)
    assert history(reopened) == ["draft\n", "from a text editor\n", "base\n"]


def test_no_draft_is_lost_to_another_tab_or_to_a_restore(workspace):
    one, other = Sheet(workspace, "mine"), Sheet(workspace, "mine")
    one.edit("first tab")
    other.edit("second tab")
    other.replace("old version", "restoring")
    assert history(one) == ["second tab", "first tab"]


def test_creating_never_replaces_a_rule_set(workspace):
    create(workspace, "mine", "a\n")
    assert create(workspace, "mine", "b\n", exact=False) == "mine-2"
    with pytest.raises(InputError, match="already"):
        create(workspace, "Mine", "c\n")


def test_a_draft_too_long_to_open_again_is_refused_and_the_last_one_stays(workspace):
    sheet = Sheet(workspace, "mine")
    sheet.edit("a\n")
    with pytest.raises(InputError, match="500,000 characters"):
        sheet.edit("a" * 2_000_000)
    assert Sheet(workspace, "mine").text == "a\n"
