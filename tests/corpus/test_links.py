import pytest

from corpus.errors import InputError
from corpus.links import format_links, parse_links, read_links_for

PAIRS = [("ab", "xyz"), ("a", "xy")] * 3


def read(tmp_path, lines, **options):
    (path := tmp_path / "links").write_text("\n".join(lines) + "\n")
    return read_links_for(PAIRS, path, **options)


def test_links_read_in_any_order_and_write_back():
    assert format_links(parse_links(" 2-0\t0-1 1?1 2-0 ")) == "0-1 2-0"


def test_a_file_for_the_other_direction_is_turned_round(tmp_path):
    notes = []
    assert read(tmp_path, ["2-0", "1-0"] * 3, progress=notes.append) == [[(0, 2)], [(0, 1)]] * 3
    assert "swapped" in notes[0].text


def test_one_stray_link_is_dropped_and_named(tmp_path):
    notes = []
    assert read(tmp_path, ["0-2", "0-1 7-7", *["0-0"] * 4], progress=notes.append)[1] == [(0, 1)]
    assert "line 2" in notes[1].text


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["0-0", "0:1"], "line 2: '0:1' is not a link"),
        (["0-0"], "1 lines for 6"),
        (["0-3", "1-2"] * 3, "count from 0"),
        (["1-1", *[""] * 5], "too few lines"),
    ],
)
def test_links_that_cannot_be_right_are_refused(tmp_path, lines, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, lines)


@pytest.mark.parametrize("lines", [["1-3", "1-2"] * 3, ["3-1", "2-1"] * 3])
def test_links_that_count_from_one_are_read_so(tmp_path, lines):
    notes = []
    assert read(tmp_path, lines, progress=notes.append) == [[(0, 2)], [(0, 1)]] * 3
    assert "count from 1" in notes[0].text


def test_a_first_word_that_is_never_linked_does_not_shift_the_links(tmp_path):
    assert read(tmp_path, ["1-1", "0-1"] * 3) == [[(1, 1)], [(0, 1)]] * 3


def test_possible_links_are_left_out_and_counted(tmp_path):
    notes = []
    assert read(tmp_path, ["0-0 1?2 1p1", "0-1"] * 3, progress=notes.append)[0] == [(0, 0)]
    assert "left out 6 links" in notes[1].text
