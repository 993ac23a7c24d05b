import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from experiment.workspace.folder import Workspace, checked_name


@pytest.mark.parametrize("name", ["", "..", "../x", "a/b", "a\\b", "/a", ".a", "a.", "NUL", "a\0"])
def test_unsafe_names_are_refused(name):
    with pytest.raises(InputError, match="cannot be used as a name"):
        checked_name(name)


@pytest.mark.parametrize("name", ["tanaka-3k", "run 2 (sov)", "ئۇيغۇرچە", "हिन्दी", "規則.v2"])
def test_names_in_any_script_are_kept(tmp_path, name):
    workspace = Workspace.open(tmp_path)
    workspace.path("runs", name).mkdir(parents=True)
    assert workspace.names("runs") == [name]


@given(st.text("a./\\: ", max_size=6))
def test_no_name_leaves_its_folder(tmp_path_factory, name):
    root = tmp_path_factory.getbasetemp()
    try:
        path = Workspace(root).path("runs", name)
    except InputError:
        return
    assert path.resolve().parent == root / "runs"


def test_a_newer_workspace_is_refused_and_left_alone(tmp_path):
    (tmp_path / "workspace.toml").write_text("format = 99\n")
    with pytest.raises(InputError, match=r"format 99.*Upgrade"):
        Workspace.open(tmp_path)
    assert (tmp_path / "workspace.toml").read_text() == "format = 99\n"
