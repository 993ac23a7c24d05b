from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eval.marking import mark_words
from eval.selection import select, with_words_of_frequency
from eval.vocabulary import count_words, word_accuracy

SENTENCE = st.lists(st.sampled_from("abcd"), max_size=16)


def marked(hypothesis, *references):
    words = hypothesis.split()
    marks = mark_words(words, *(reference.split() for reference in references))
    shown = [
        word if n in marks.matching else f"~{word}" if n in marks.misplaced else f"+{word}"
        for n, word in enumerate(words)
    ]
    return " ".join(shown + [f"-{references[marks.reference].split()[n]}" for n in marks.missing])


@pytest.mark.parametrize(
    ("hypothesis", "reference", "expected"),
    [
        ("today owls hunt rats", "owls hunt mice today", "~today owls hunt +rats -mice"),
        ("x y z a 1 b 2 c 3 d", "a b c d x y z", "~x ~y ~z a +1 b +2 c +3 d"),
        (
            "in the barn we saw it in the end",
            "we saw it in the end in the barn",
            "~in ~the ~barn we saw it in the end",
        ),
        ("no no", "no", "no +no"),
        ("", "owls", "-owls"),
    ],
)
def test_marks(hypothesis, reference, expected):
    assert marked(hypothesis, reference) == expected


def test_marks_use_the_nearest_reference():
    assert marked("owls eat mice", "birds hunt mice", "owls eat rats") == "owls eat +mice -rats"


@given(SENTENCE, SENTENCE)
def test_every_shared_word_is_marked_once(hypothesis, reference):
    marks = mark_words(hypothesis, reference)
    links = marks.matching | marks.misplaced
    assert all(hypothesis[position] == reference[place] for position, place in links.items())
    assert len(links) == (Counter(hypothesis) & Counter(reference)).total()
    assert sorted([*links.values(), *marks.missing]) == list(range(len(reference)))
    in_order = [marks.matching[position] for position in sorted(marks.matching)]
    assert in_order == sorted(in_order)


def test_word_accuracy_by_frequency():
    hypotheses = [["the", "the", "the", "vole"], ["owl"]]
    references = [["the", "vole", "shrew"], ["the", "owl"]]
    accuracy = word_accuracy(count_words(hypotheses, references), {"the": 5000, "owl": 1})
    unseen, once, common = 0, 1, -1
    assert accuracy["Precision"][[unseen, once, common]] == pytest.approx([100, 100, 100 / 3])
    assert accuracy["Recall"][[unseen, once, common]] == pytest.approx([50, 100, 50])
    assert accuracy["F1"][common] == pytest.approx(40)
    assert accuracy["words"].tolist() == [2, 1, 0, 0, 0, 0, 0, 2]
    assert np.isnan(accuracy["F1"][2])


def test_words_are_counted_against_the_nearest_reference():
    counts = count_words([["a", "b"], ["c"]], [["a", "x"], ["c"]], [["a", "b"], ["y"]])
    assert +counts.matches() == Counter("abc")
    assert counts.counts[1].sum() == 3


def test_sorting_filtering_and_searching(compared):
    comparison = compared(
        ["the cat sat", "a Category of one", "the end"],
        old=["the dog sat", "a category of one", "the end"],
        new=["the cat sat", "a kind of one", "the end"],
    )

    def lines(**options):
        return select(comparison, 1, "bleu", **options).tolist()

    assert lines() == [0, 2, 1]
    assert lines(order="Largest loss") == [1, 2, 0]
    assert lines(order="Shortest") == [2, 0, 1]
    assert lines(only="Differs from the baseline") == [0, 1]
    assert lines(only="Worse than the baseline") == lines(query="KIND of") == [1]
    assert lines(query="cat") == [0, 1]
    assert lines(query='"cat"') == lines(query="dog") == [0]
    assert with_words_of_frequency(comparison, 2).tolist() == [0, 2]
