import numpy as np
import pytest

from corpus.errors import InputError
from eval import systems
from eval.buckets import NOWHERE, TENS, by_count, by_reordering, fitting_edges, parse_edges
from eval.metrics import corpus_score


def test_a_bucket_starts_at_each_edge():
    buckets = by_count("Length", np.array([0, 9, 10, 19, 59, 60, 700]), TENS)
    assert buckets.labels == ["<10", "10-19", "20-29", "30-39", "40-49", "50-59", "≥60"]
    assert buckets.places.tolist() == [0, 0, 1, 1, 5, 6, 6]


def test_reordering_counts_swapped_pairs():
    assert by_reordering(np.array([1, 0.8, 0.5, -1, np.nan])).places.tolist() == [
        0,
        1,
        2,
        5,
        NOWHERE,
    ]


@pytest.mark.parametrize(
    ("lengths", "edges"),
    [(range(4, 17), [6, 8, 10, 12, 14]), (range(2, 70), list(TENS)), ([5], [6]), ([0], [1])],
)
def test_edges_fit_the_lengths(lengths, edges):
    assert list(fitting_edges(np.array(lengths))) == edges


def test_edges_as_people_type_them():
    assert parse_edges(" 20; 0, 5  10,20,") == parse_edges("５、１０、２０") == [5, 10, 20]


@pytest.mark.parametrize("text", ["", "ten", "1.5", "-3", "9" * 30, "1," * 101])
def test_bad_edges_are_explained(text):
    with pytest.raises(InputError, match="such as 10,20,30"):
        parse_edges(text)


@pytest.mark.parametrize("metric", ["bleu", "chrf", "ribes", "length_ratio"])
def test_a_bucket_scores_as_its_sentences_alone_would(compared, references, garbled, metric):
    lines = garbled(0.3, 1)
    comparison = compared(references, system=lines)
    short, _, empty = comparison.by_bucket(comparison.sample.by_length([10, 30]))
    pairs = [(a.split(), b.split()) for a, b in zip(lines, references, strict=True)]
    alone = zip(*(pair for pair in pairs if len(pair[1]) < 10), strict=True)
    assert short[metric][0].value == pytest.approx(corpus_score(metric, *alone))
    assert np.isnan(empty[metric][0].value)


def test_moving_an_edge_rescores_no_sentence(compared, references, garbled, monkeypatch):
    comparison = compared(references, a=garbled(0.3, 1), b=garbled(0.2, 2))
    before = comparison.by_bucket(comparison.sample.by_length([10, 20]))
    monkeypatch.delattr(systems, "sentence_counts")
    after = comparison.by_bucket(comparison.sample.by_length([10, 15]))
    assert after[0] is before[0]
    assert after[1]["bleu"][0].value != before[1]["bleu"][0].value
