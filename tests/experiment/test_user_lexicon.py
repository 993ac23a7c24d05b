import pytest

from experiment.workspace.folder import Workspace
from experiment.workspace.user_lexicon import edit, lexicon_settings


def test_languages_with_like_names_have_lexicons_of_their_own(tmp_path):
    workspace = Workspace.open(tmp_path)
    names = ["Chinese", "Chi-Nyanja", "Kurdish", "Kurdish-Sorani", "K'iche'", "N|uu", "N/uu", "con"]
    for number, name in enumerate(names):
        edit(workspace, name, f"word{number}", "x")
    found = [list(lexicon_settings(workspace, name).edits) for name in names]
    assert found == [[f"word{number}"] for number in range(len(names))]


@pytest.mark.parametrize(("name", "folder"), [("Kurdish-Sorani", "kurdish"), ("Chi-Nyanja", "zh")])
def test_a_lexicon_under_the_start_of_its_name_is_found(tmp_path, name, folder):
    workspace = Workspace.open(tmp_path)
    (stored := tmp_path / "lexicons" / folder / "lexicon.toml").parent.mkdir(parents=True)
    stored.write_text(text := 'dictionaries = ["words.tsv"]\n[edits]\ngoat = "bizin"\n')
    edit(workspace, name, "hay", "kah")
    found = lexicon_settings(workspace, name)
    assert found.edits == {"goat": "bizin", "hay": "kah"}
    assert found.dictionaries[0].file == stored.with_name("words.tsv")
    assert stored.read_text() == text
