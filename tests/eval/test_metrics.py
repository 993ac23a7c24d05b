import math
import os
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu import BLEU, CHRF

from corpus.errors import InputError
from eval import metrics
from eval.metrics import corpus_score, sentence_counts

SENTENCE = st.lists(
    st.sampled_from(["a", "b", "c", "ab", "猫", "😀.", "(a)", "'b", ",", "c+"]), max_size=12
)


@st.composite
def corpora(draw):
    """Hypotheses, then one to three sets of references."""
    size = draw(st.integers(1, 6))
    side = st.lists(SENTENCE, min_size=size, max_size=size)
    return draw(st.lists(side, min_size=2, max_size=4))


def ribes_by_definition(hypothesis, reference):
    def places(phrase, words):
        return [n for n in range(len(words)) if words[n : n + len(phrase)] == phrase]

    def link(position):
        for width in range(len(hypothesis)):
            for start in (position - width, position):
                phrase = hypothesis[max(start, 0) : start + width + 1]
                once = len(places(phrase, hypothesis)) == len(places(phrase, reference)) == 1
                if len(phrase) == width + 1 and once:
                    return places(phrase, reference)[0] + position - start
        return None

    links = [place for place in map(link, range(len(hypothesis))) if place is not None]
    pairs = [a < b for a, b in combinations(links, 2)] or [len(links) == len(reference) == 1]
    if not hypothesis:
        return 0
    brevity = min(1, math.exp(1 - len(reference) / len(hypothesis)))
    return sum(pairs) / len(pairs) * (len(links) / len(hypothesis)) ** 0.25 * brevity**0.1


@pytest.mark.parametrize(
    ("metric", "theirs"),
    [
        ("bleu", BLEU(tokenize="none", effective_order=True)),
        ("chrf", CHRF()),
        ("chrf++", CHRF(word_order=2)),
    ],
)
@given(corpora())
def test_counts_and_scores_are_sacrebleus(metric, theirs, sides):
    hypotheses, *references = ([" ".join(words) for words in side] for side in sides)
    counts = theirs._extract_corpus_statistics(hypotheses, references)
    assert sentence_counts(metric, *sides).tolist() == counts
    expected = theirs.corpus_score(hypotheses, references).score
    assert corpus_score(metric, *sides) == pytest.approx(expected, abs=1e-9)


@given(corpora())
def test_ribes_follows_its_definition_and_takes_the_best_reference(sides):
    expected = [
        max(ribes_by_definition(hypothesis, reference) for reference in references)
        for hypothesis, *references in zip(*sides, strict=True)
    ]
    assert sentence_counts("ribes", *sides)[:, 0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("hypothesis", "reference", "expected"),
    [
        ("owls mice hunt", "owls hunt mice", 2 / 3),
        ("d c b a", "a b c d", 0),
        ("owls hunt", "owls hunt fat mice", math.exp(-1) ** 0.1),
        ("hello there", "hello", 0.5**0.25),
        ("hello", "hello there", 0),
        ("", "hello", 0),
        ("ha " * 700, "ha " * 700, (2 / 700) ** 0.25),
    ],
)
def test_ribes_known_answers(hypothesis, reference, expected):
    assert corpus_score("ribes", [hypothesis.split()], [reference.split()]) == pytest.approx(
        expected
    )


# The figures are those that NTT's script 1.03.1 gave for other sentences: first short probes, then
# lines of compare-mt's TED example. The script never saw the sentences below. They are written to
# have equal words in the same places as those, which is all that RIBES depends on.
OFFICIAL_RIBES = [
    ("owls chase bats nightly", "bats chase owls nightly", "0.500000"),
    ("snow fell softly all night", "snow softly night", "0.935507"),
    ("bring the red and the cups", "bring the cups", "0.904837"),
    ("a fox heard a hare", "a hare heard a fox", "0.200000"),
    ("owls hunt a mouse", "owls hunt a mouse in a field", "0.869442"),
    ("thanks", "thanks", "1.000000"),
    ("thanks", "thanks again", "0.840896"),
    ("knock knock knock", "knock knock knock", "0.903602"),
    ("owls hoot", "", "0.000000"),
    (
        "we sat down , ate . we sat down again .",
        "we sat down , tired from walking all day long again .",
        "0.840896",
    ),
    ("i sang loudly , i then would dance ,", "i sang badly , i sang dance ,", "0.830451"),
    (
        "then the old owl hooted while the old owl slept .",
        "so the old bat hooted while the old owl slept .",
        "0.893154",
    ),
    (
        "snow fell and we ran , far from home",
        "we all ran , quickly from and we ran , towards home",
        "0.616657",
    ),
    (
        "so the dog and the cat ate up the very very lot",
        "cat then ate every dog up the very lot",
        "0.821811",
    ),
    (
        "dig the soil , the beds need it now , love .",
        "well but first turn over soil , the big old clay lumps .",
        "0.744782",
    ),
]


@pytest.mark.parametrize(("reference", "hypothesis", "official"), OFFICIAL_RIBES)
def test_ribes_equals_the_official_scripts_figures(reference, hypothesis, official):
    assert f"{corpus_score('ribes', [hypothesis.split()], [reference.split()]):.6f}" == official


@pytest.mark.parametrize(
    ("metric", "best"), [("bleu", 100), ("chrf", 100), ("chrf++", 100), ("ribes", 1)]
)
def test_a_perfect_short_sentence_is_perfect_even_beside_a_blank_line(metric, best):
    sentences = [["owls", "hunt", "mice"], []]
    assert corpus_score(metric, sentences, sentences) == pytest.approx(best)


@pytest.mark.parametrize("metric", metrics.METRICS)
@given(sides=corpora())
def test_batches_change_nothing(metric, sides):
    whole = sentence_counts(metric, *sides)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(metrics, "BATCH", 2)
        assert np.array_equal(sentence_counts(metric, *sides), whole)


def test_unequal_lengths_are_refused():
    with pytest.raises(InputError, match="2 translations cannot be scored against 1"):
        corpus_score("bleu", [["a"], ["b"]], [["a"]])


@pytest.mark.parametrize("system", ["sys1", "sys2"])
def test_ribes_equals_the_official_script_on_real_outputs(system):
    folder = Path(os.environ.get("REORDERLAB_DATA", "")) / "metrics"
    if not folder.is_dir():
        pytest.skip("needs the TED outputs in REORDERLAB_DATA")
    hypotheses, references, official = (
        [line.split() for line in (folder / f"ted.{name}").read_text("utf-8").splitlines()]
        for name in (f"{system}.eng", "ref.eng", f"{system}.eng.ribes_cased")
    )
    ours = sentence_counts("ribes", hypotheses, references)[:, 0]
    assert [[f"{score:.6f}"] for score in ours] == official
