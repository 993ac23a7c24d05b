import pytest

from corpus.cleaning import Line
from corpus.sifting import sift


def sifted(pairs, *drop, notes=None):
    lines = [Line(number, pair) for number, pair in enumerate(pairs, 1)]
    progress = (lambda note: notes.append(note.text)) if notes is not None else print
    return {line.number: line.sides for line in sift(lines, drop, what="a", progress=progress)}


@pytest.mark.parametrize(
    ("text", "bare"),
    [
        ("The goat (that is, the [old] one) came.", "The goat came."),
        ("(Then), he said, (in anger): go", "he said : go"),
        ("ヤギ（山羊）が来た。", "ヤギ が来た。"),
        ("[12] {note} Hay.", "Hay."),
        ("(All commentary).", ""),
        ("No brackets, none.", "No brackets, none."),
    ],
)
def test_bracketed_text_goes_from_either_side(text, bare):
    assert sifted([(text, "x"), ("y", text)], "brackets") == {1: (bare, "x"), 2: ("y", bare)}


def test_a_pair_goes_if_it_is_not_clear_where_its_commentary_ends():
    notes = []
    assert list(sifted([("a (b", "c"), ("d", "e"), ("f", "g) h")], "brackets", notes=notes)) == [2]
    assert notes == ["a: left out 2 where a bracket has no partner (lines 1, 3)."]


def test_a_passage_laid_over_its_verses_goes_whole_and_a_refrain_stays_once():
    pairs = [
        ("Keçi geldi.", "The goat came."),
        ("Yedi ve uyudu.", "It ate,"),
        ("Yedi ve uyudu,", "and it slept."),
        ("keçi geldi", "The goat came!"),
        ("Son.", "The end."),
        ("Son.", "The end."),
    ]
    assert list(sifted(pairs, "repeats")) == [1, 5]


def test_a_pair_with_an_empty_side_does_not_use_up_its_sentence():
    pairs = [("Keçi.", ""), ("Saman.", ""), ("Son.", "End."), ("Keçi.", "Goat.")]
    assert 4 in sifted(pairs, "repeats")


def test_each_kind_is_left_out_only_if_it_is_named():
    pairs = [(f"ھەر كۈنى {n} ئۆچكە", f"Every day {n} goats") for n in range(8)]
    pairs += [("Ürümchi shehiri", "The city of Ürümqi"), ("بار", "There is " + "much hay, " * 20)]
    pairs += [("1990", "1990"), ("Radar", "radar")]
    gone = {
        drop: set(range(1, 13)) - sifted(pairs, drop).keys()
        for drop in ("other-script", "odd-lengths", "untranslated", "brackets")
    }
    assert gone == {
        "other-script": {9, 12},
        "odd-lengths": {10},
        "untranslated": {12},
        "brackets": set(),
    }
