import gzip
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError, suggest
from corpus.files import new_folder, write_lines
from corpus.limits import MAX_LINE_LENGTH
from corpus.progress import Step, track
from corpus.text import read_lines, read_parallel

LINES = ["ヤギが来た。", "", "the goat came"]
CLEAN = "\n".join(LINES) + "\n"


def read(tmp_path, content, name="text.txt", **options):
    (path := tmp_path / name).write_bytes(content)
    return list(read_lines(path, **options))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.rstrip().encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
    ],
)
def test_every_way_of_saving_gives_the_same_lines(tmp_path, content):
    assert read(tmp_path, content) == LINES
    assert read(tmp_path, gzip.compress(content), "text.gz") == LINES


def test_only_a_line_feed_ends_a_line(tmp_path):
    assert len(read(tmp_path, "a\u2028b\x85c\rd\x0ce\nf\n".encode())) == 2


def test_a_named_encoding_is_used(tmp_path):
    assert read(tmp_path, CLEAN.encode("shift_jis"), encoding="Shift_JIS") == LINES


@pytest.mark.parametrize("bad", [b"caf\xe9 noir", b"a\0b"])
def test_bytes_that_are_not_text_are_refused_by_line(tmp_path, bad):
    with pytest.raises(InputError, match=r"line 3: .*name its `encoding`"):
        read(tmp_path, b"one\ntwo\n" + bad + b"\n")


def test_an_endless_line_a_damaged_archive_and_a_missing_file_are_refused(tmp_path):
    with pytest.raises(InputError, match="line 2: longer than"):
        read(tmp_path, b"one\n" + b"x" * (MAX_LINE_LENGTH + 1))
    with pytest.raises(InputError, match="damaged"):
        read(tmp_path, gzip.compress(CLEAN.encode())[:-9], "text.gz")
    with pytest.raises(InputError, match="Check the path"):
        list(read_lines(tmp_path / "none"))


def test_parallel_files_must_agree_but_for_blank_lines_at_the_end(tmp_path):
    for name, text in {"a": "1\n2\n", "b": "1\n2\n\n \n", "c": "1\n2\n\n4\n"}.items():
        (tmp_path / name).write_text(text)
    assert list(read_parallel(tmp_path / "a", tmp_path / "b")) == [("1", "1"), ("2", "2")]
    with pytest.raises(InputError, match=r"a has 2, .*c has 4"):
        list(read_parallel(tmp_path / "a", tmp_path / "c"))


@given(st.lists(st.text(st.characters(exclude_characters="\0\n\r\ufeff", codec="utf-8"))))
def test_what_is_written_reads_back(tmp_path_factory, lines):
    write_lines(path := tmp_path_factory.getbasetemp() / "lines", lines)
    assert list(read_lines(path)) == lines


def failing():
    yield "new"
    raise InputError("midway")


def test_a_failure_leaves_the_old_file_and_no_new_folder(tmp_path):
    write_lines(tmp_path / "out", ["old"])
    with pytest.raises(InputError):
        write_lines(tmp_path / "out", failing())
    with pytest.raises(InputError), new_folder(tmp_path / "folder") as folder:
        write_lines(folder / "out", failing())
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old\n")]


def test_a_folder_with_content_is_not_written_over(tmp_path):
    (tmp_path / "precious").touch()
    with pytest.raises(InputError, match="exists already"), new_folder(tmp_path):
        pass


def test_tracking_ends_with_a_finished_step():
    steps = []
    assert list(track(iter("abc"), "Counting", steps.append)) == ["a", "b", "c"]
    assert steps[-1] == Step("Counting", 3, 3)


def test_a_suggestion_is_the_nearest_word_or_all_of_them():
    assert suggest("tanka", ["tanaka", "kyoto"]) == "Did you mean 'tanaka'?"
    assert suggest("zzz", ["tanaka", "kyoto"]) == "Choose from: tanaka, kyoto."


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_an_archive_is_known_by_its_content_and_not_by_its_name(tmp_path, kind):
    (text := tmp_path / "train.tar").write_text("Kuira ba.\n")
    assert list(read_lines(text)) == ["Kuira ba."]
    packed = Path(shutil.make_archive(tmp_path / "all", kind, tmp_path, text.name))
    with pytest.raises(InputError, match="this is an archive"):
        list(read_lines(packed.rename(tmp_path / "all.txt")))
