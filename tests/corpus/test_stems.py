import regex
from hypothesis import given
from hypothesis import strategies as st

from corpus.scripts import UNSPACED, in_other_script, main_script
from corpus.stems import stem_matrices

STEM = regex.compile(rf"(?V1)[{UNSPACED}]|[?؟？]|(?<!\w)[\w--[{UNSPACED}]]{{1,5}}")
LINES = st.text("aaaAbİя1 山の?-\u0301", max_size=14)


@given(st.lists(st.tuples(LINES, LINES), min_size=1, max_size=4))
def test_two_lines_share_as_many_columns_as_stems(pairs):
    sides = list(zip(*pairs, strict=True))
    first, second = stem_matrices(sides)
    left, right = ([set(STEM.findall(line.lower())) for line in side] for side in sides)
    assert first.sum(1).tolist() == list(map(len, left))
    assert (first @ second.T).toarray().tolist() == [[len(a & b) for b in right] for a in left]


@given(st.lists(LINES), st.sampled_from(["Latin", "Han", "Cyrillic", ""]))
def test_the_shortcut_misses_no_line_in_another_script(lines, script):
    wanted = [n for n, line in enumerate(lines) if main_script(line) not in ("", script)]
    assert in_other_script(lines, script) == wanted
