from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.metrics.distance import edit_distance

from eval.duplicates import BATCH, near_duplicates

SENTENCES = st.lists(st.lists(st.sampled_from("abc"), max_size=6), max_size=6)


@settings(max_examples=300)
@given(SENTENCES, SENTENCES)
def test_flags_agree_with_edit_distance(sentences, training):
    expected = [any(edit_distance(ours, line) <= 1 for line in training) for ours in sentences]
    assert near_duplicates(sentences, iter(training)).tolist() == expected


def test_a_line_is_found_in_any_batch_and_a_swap_is_two_edits():
    training = [[f"w{n}"] * 5 for n in range(BATCH + 5)] + [["owls", "hunt", "fat", "mice"]]
    sentences = [["owls", "hunt", "mice"], ["hunt", "owls", "fat", "mice"], ["w0"] * 6]
    assert near_duplicates(sentences, training).tolist() == [True, False, True]
