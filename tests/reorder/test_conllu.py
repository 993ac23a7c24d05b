import pytest

from corpus.errors import InputError
from reorder.formats.conllu import format_conllu, read_conllu
from reorder.tree import Word, unparsed_tree

CLEAN = """\
# text = Vamos al río
1\tVamos\tir\tVERB\t_\tMood=Ind\t0\troot\t_\t_
2-3\tal\t_\t_\t_\t_\t_\t_\t_\t_
2\ta\ta\tADP\t_\t_\t4\tcase\t_\t_
3\tel\tel\tDET\t_\t_\t4\tdet\t_\t_
3.1\tgran\t_\t_\t_\t_\t_\t_\t4:amod\t_
4\trío\trío\tNOUN\t_\t_\t1\tobl\t_\t_

1\t10 000\t_\tNUM\tCD\t_\t0\troot\t_\t_
2\t#\t_\tSYM\t_\t_\t0\troot\t_\t_
"""


@pytest.fixture
def read(tmp_path):
    def trees(text, encoding="utf-8"):
        (tmp_path / "t.conllu").write_bytes(text.encode(encoding))
        return list(read_conllu(tmp_path / "t.conllu"))

    return trees


def test_ranges_empty_nodes_spaces_and_several_roots(read):
    first, second = read(CLEAN)
    assert first.forms == ["Vamos", "a", "el", "río"]
    assert first.words[0] == Word("Vamos", "ir", "VERB", "VERB", "Mood=Ind")
    assert first.dependencies()[3] == (0, "obl")
    assert second.forms == ["10 000", "#"]


def test_files_as_people_save_them(read):
    assert read(CLEAN.replace("\n", "\r\n"), "utf-16") == read(CLEAN)
    assert read(CLEAN.replace("\n\n", "\n")) == read(CLEAN)
    assert read(CLEAN.replace("\n\n", "\n\t\t\n\n").rstrip()) == read(CLEAN)
    assert read(CLEAN.replace("\t", "   ").split("\n\n")[0]) == read(CLEAN)[:1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1\tobl", "2\tobl", "line 2: the heads above word 2 form a cycle"),
        ("4\tdet", "9\tdet", "line 5: the head must be a number from 0 to 4"),
        ("4\trío\trío", "5\trío\trío", "line 7: expected word number 4"),
        ("\t_\t_\t4\tcase\t_\t_", "", "line 4: a word's row needs 10 columns"),
    ],
)
def test_faults_are_named_by_line(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(CLEAN.replace(old, new))


def test_written_trees_read_back_in_step_with_their_lines(read):
    trees = [unparsed_tree([]), *read(CLEAN), unparsed_tree(["too", "long"]), unparsed_tree([])]
    assert read("".join(format_conllu(tree) + "\n" for tree in trees)) == trees
