import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.cleaning import Line, clean, fingerprint
from corpus.errors import InputError
from corpus.leaks import LeakFilter
from corpus.spelling import spelling_of, words_of
from corpus.splitting import split_pairs
from corpus.tokenise import tokeniser


@pytest.mark.parametrize(
    "line",
    ["i don 't feed 2 goats .", "I  DO N'T feed ２ goats", "I don&apos;t feed 2 goats!", "ヤギ だ"],
)
def test_a_leak_is_found_however_it_is_written(line):
    assert line in LeakFilter(["I don’t feed 2 goats.", "ﾔｷﾞだ。"])


def test_other_sentences_are_no_leaks():
    held_out = LeakFilter(["I feed 2 goats.", "", "?", "बकरी"])
    assert not any(line in held_out for line in ["I feed 3 goats.", "", "!", "बकरा"])


def test_a_faulty_pair_goes_whole_and_is_named_by_its_line():
    pairs = [
        ("Keçi.", "A goat."),
        (" ", "Hay."),
        ("ot " * 201, "Hay."),
        ("Işık", "Lamp"),
        ("su", ""),
    ]
    lines, notes = [Line(10 + n, pair) for n, pair in enumerate(pairs)], []
    tokenisers = [tokeniser("tr"), tokeniser("en")]
    kept = list(clean(lines, tokenisers, held_out=LeakFilter(["ışık!"]), progress=notes.append))
    assert kept == [(lines[0], [["Keçi", "."], ["A", "goat", "."]])]
    assert [note.text.partition("where ")[2] for note in notes] == [
        "a side is empty (lines 11, 14).",
        "a side has more than 200 tokens (line 12).",
        "it is also in the dev or test set (line 13).",
    ]


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), max_size=30), st.integers(0, 9))
def test_no_sentence_is_in_two_parts_and_no_pair_is_lost(repeats, seed):
    pairs = [(f"Goat {a}.", f"keçi {b}") for a, b in repeats]
    pairs += [(f"goat {n}", f"Keçi {n}!") for n in range(30, 60)]
    split = split_pairs(pairs, dev=5, test=6, seed=seed)
    assert sorted(index for part in split for index in part) == list(range(len(pairs)))
    assert (len(split.dev), len(split.test)) == (5, 6)
    texts = [{fingerprint(side) for index in part for side in pairs[index]} for part in split]
    assert sum(map(len, texts)) == len(set.union(*texts))


def test_too_few_pairs_for_a_split_are_refused():
    with pytest.raises(InputError, match="too few"):
        split_pairs([("a", "x"), ("b", "y")], dev=1, test=1)


LINES = [
    "The light isn't dim at all.",
    "Tom and Ayla came home. They were tired.",
    "The yak ate the grass.",
    "She paid 1,200 lira at the café.",
    "山羊は畑で青い草をたくさん食べていました。",
    "Yes.",
    "No.",
    "I don't know.",
    "We have reached page 12",
    "3 goats came to the barn.",
]
HELD_OUT = LeakFilter(LINES)


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("The light isn&#39;t dim at all.", {0}),
        ("The light isn&amp;#x27;t dim at all.", {0}),
        ("the light isn & # 39 ; t di@@ m at all .", {0}),
        ("<seg id='4'>The light <b>isn&rsquo;t</b> dim at all.</seg>", {0}),
        ("They were tired.", {1}),
        ("tom and ayla came", {1}),
        ("Ayla came home. They were", {1}),
        ("me home. They were tired.", {1}),
        ("It was late. Tom and Ayla came home.", {1}),
        ("12\tThe yak ate the grass.", {2}),
        ("GEN 1:12 The yak ate the grass.", {2}),
        ("The yak ate the grass. The light isn't dim at all.", {0, 2}),
        ("the yak ate the grass i don 't know", {2, 7}),
        ('He wrote "the yak ate the grass" on the wall of the barn that night', {2}),
        ("The yak (a big ox) ate the grass.", {2}),
        ("she paid 1200 lira at the cafe", {3}),
        ("青い 草 を たくさん 食べ て い まし た 。", {4}),
        ("7. Yes.", {5}),
        ("Yes. No.", {5, 6}),
        ("Yes. I went to the market.", set()),
        ("She said yes to him.", set()),
        ("I don't know where he lives.", set()),
        ("the grass", set()),
        ("食べた。", set()),
        ("We have reached page 1", set()),
        ("4 goats came to the barn.", set()),
    ],
)
def test_what_a_line_gives_away(line, numbers):
    assert HELD_OUT.given_away(line) == numbers
    assert (line in HELD_OUT) == bool(numbers)


@given(st.text() | st.text("aİß7 .'山ーก\u0e31\u0301\u200c"))
def test_a_line_s_words_make_up_its_spelling(text):
    assert "".join(words_of(text)) == spelling_of(text)


def test_a_formula_of_many_lines_gives_none_away():
    held_out = LeakFilter(f"Praise be to the maker. Verse {n}." for n in range(9))
    assert "Praise be to the maker. Verse 77." not in held_out
    assert held_out.given_away("Praise be to the maker. Verse 7.") == {7}
