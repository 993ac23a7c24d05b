import shutil

import pytest

from corpus.errors import InputError
from experiment.workspace.folder import Workspace
from experiment.workspace.trash import empty_trash, removals, remove, restore, undoable


@pytest.fixture
def workspace(tmp_path):
    opened = Workspace.open(tmp_path / "workspace")
    (opened.root / "corpora" / "ainu").mkdir(parents=True)
    (opened.root / "corpora" / "ainu" / "corpus.toml").write_text("one\ntwo\nthree\nfour\nfive\n")
    return opened


def test_a_removed_folder_comes_back_whole_even_after_the_workspace_has_moved(workspace, tmp_path):
    folder = workspace.path("corpora", "ainu")
    for _ in range(2):  # as a double click does
        remove(workspace, "the corpus 'ainu'", folder)
    assert workspace.names("corpora") == []
    moved = Workspace.open(shutil.move(workspace.root, tmp_path / "elsewhere"))
    [removal] = removals(moved)
    restore(moved, removal)
    assert (moved.path("corpora", "ainu") / "corpus.toml").read_text().startswith("one\n")
    assert removals(moved) == []
    with pytest.raises(InputError, match="no longer in the trash"):
        restore(moved, removal)


def test_restoring_replaces_nothing_that_was_made_since(workspace):
    file = workspace.path("corpora", "ainu") / "corpus.toml"
    remove(workspace, "the corpus 'ainu'", file)
    file.write_text("new")
    with pytest.raises(InputError, match="The corpus 'ainu' cannot be restored: there is a new"):
        restore(workspace, removals(workspace)[0])
    assert file.read_text() == "new"
    assert len(removals(workspace)) == 1


@pytest.mark.parametrize(
    ("later", "restored"),
    [
        ("one\nthree\nfour\nfive\n", "one\ntwo\nthree\nfour\nfive\n"),
        ("one\nthree\nfour\nFIVE\nsix\n", "one\ntwo\nthree\nfour\nFIVE\nsix\n"),
        ("one\ntwo\nthree\nfour\nfive\n", "one\ntwo\nthree\nfour\nfive\n"),
        ("all\nelse\n", None),
    ],
)
def test_undoing_an_edit_keeps_later_edits_or_is_refused(workspace, later, restored):
    file = workspace.path("corpora", "ainu") / "corpus.toml"
    with undoable(workspace, "the line 'two'", file):
        file.write_text("one\nthree\nfour\nfive\n")
    file.write_text(later)
    if restored:
        restore(workspace, removals(workspace)[0])
    else:
        with pytest.raises(InputError, match="has changed since"):
            restore(workspace, removals(workspace)[0])
    assert file.read_text() == (restored or later)


def test_emptying_spares_what_was_not_shown_and_what_is_not_ours(workspace):
    remove(workspace, "first", workspace.path("corpora", "ainu") / "corpus.toml")
    shown = removals(workspace)
    remove(workspace, "second", workspace.path("corpora", "ainu"))
    (foreign := workspace.root / ".trash" / "notes").mkdir()
    (foreign / "removal.json").write_text("{}")
    empty_trash(workspace, shown)
    assert [removal.label for removal in removals(workspace)] == ["second"]
    empty_trash(workspace)
    assert removals(workspace) == []
    assert foreign.exists()


def test_renaming_takes_no_other_things_name(workspace):
    workspace.path("corpora", "Nivkh").mkdir()
    with pytest.raises(InputError, match="is taken"):
        workspace.rename("corpora", "ainu", "nivkh")
    workspace.rename("corpora", "ainu", "O'Brien's notes, 2026")
    assert sorted(workspace.names("corpora")) == ["Nivkh", "O'Brien's notes, 2026"]
    with pytest.raises(InputError, match="no 'ainu' any more"):
        workspace.rename("corpora", "ainu", "other")
