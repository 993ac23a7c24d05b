import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.metrics.distance import edit_distance

from eval.duplicates import BATCH, near_duplicates, within_one_edit

SENTENCES = st.lists(st.lists(st.sampled_from("abc"), max_size=6), max_size=6)


@settings(max_examples=300)
@given(SENTENCES, SENTENCES)
def test_flags_agree_with_edit_distance(sentences, training):
    expected = [any(edit_distance(ours, line) <= 1 for line in training) for ours in sentences]
    assert within_one_edit(sentences, iter(training)).tolist() == expected


def test_a_line_is_found_in_any_batch_and_a_swap_is_two_edits():
    training = [[f"w{n}"] * 5 for n in range(BATCH + 5)] + [["owls", "hunt", "fat", "mice"]]
    sentences = [["owls", "hunt", "mice"], ["hunt", "owls", "fat", "mice"], ["w0"] * 6]
    assert near_duplicates(sentences, training).tolist() == [True, False, True]


@pytest.mark.parametrize(
    "line",
    [
        "the heron didn 't move .",
        "rain fell all day . the heron didn 't move . it was watching a frog .",
        "4 : 17 the heron didn 't move . it was watching a frog .",
        "the heron didn & # 39 ; t move . it was watching a frog .",
    ],
)
def test_a_line_that_training_holds_in_another_shape_is_not_novel(line):
    test = ["the heron didn 't move . it was watching a frog .", "the otter slid down the bank ."]
    training = iter([line.split(), ["the", "otter", "slept", "."]])
    assert near_duplicates([each.split() for each in test], training).tolist() == [True, False]
