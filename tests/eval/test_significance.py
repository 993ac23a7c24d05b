import numpy as np
import pytest
from sacrebleu import BLEU, CHRF
from sacrebleu.significance import PairedTest
from scipy.stats import binomtest

from eval.metrics import corpus_score
from eval.significance import SignTest


def sacrebleu_test(kind, references, baseline, system):
    metrics = {"BLEU": BLEU(tokenize="none"), "chrF2": CHRF()}
    systems = [("baseline", baseline), ("system", system)]
    _, results = PairedTest(systems, metrics, [references], test_type=kind)()
    return {"bleu": results["BLEU"][1], "chrf": results["chrF2"][1]}


@pytest.mark.parametrize("share", [0.25, 0.28, 0.3])
def test_p_values_and_intervals_are_in_line_with_sacrebleus(compared, references, garbled, share):
    baseline, system = garbled(0.3, 1), garbled(share, 2)
    comparison = compared(references, baseline=baseline, system=system)
    bootstrap, shuffled = (sacrebleu_test(k, references, baseline, system) for k in ("bs", "ar"))
    for metric in ("bleu", "chrf"):
        ours, (low, high) = (
            comparison.contrast(1).differences[metric],
            comparison.overall[metric][1].interval,
        )
        assert ours.bootstrap_p == pytest.approx(bootstrap[metric].p_value, abs=0.002)
        assert ours.randomisation_p == pytest.approx(shuffled[metric].p_value, abs=0.02)
        assert (high - low) / 2 == pytest.approx(bootstrap[metric].ci, rel=0.02)


def test_identical_outputs_have_p_1(compared, references, garbled):
    contrast = compared(references, a=garbled(0.3, 1), b=garbled(0.3, 1)).contrast(1)
    assert contrast.verdict == "b and a give identical translations (p = 1)."
    for each in contrast.differences.values():
        assert (each.bootstrap_p, each.randomisation_p, each.signs.p) == (1, 1, 1)


@pytest.mark.parametrize("size", [1, 120])
def test_one_better_sentence_proves_nothing(compared, references, garbled, size):
    baseline = garbled(0.5, 1)[:size]
    contrast = compared(references[:size], a=baseline, b=[references[0], *baseline[1:]]).contrast(1)
    assert "could be chance (p ≥ 1.000)" in contrast.verdict
    assert all(each.bootstrap_p > 0.05 for each in contrast.differences.values())


@pytest.mark.parametrize(("better", "worse"), [(1057, 728), (40, 20), (3, 9), (7, 7), (6, 0)])
def test_the_sign_test_is_the_exact_binomial_test(better, worse):
    expected = binomtest(better, better + worse).pvalue
    assert SignTest(better, worse, 215).p == pytest.approx(expected, rel=1e-9, abs=0)


def test_the_sign_test_swaps_one_sentence_into_the_corpus(compared, references, garbled):
    texts = references[:30], garbled(0.1, 1)[:30], garbled(0.1, 2)[:30]
    wanted, baseline, system = ([line.split() for line in text] for text in texts)
    swapped = ([*baseline[:n], system[n], *baseline[n + 1 :]] for n in range(30))
    scores = np.array([corpus_score("bleu", each, wanted) for each in swapped])
    signs = np.sign(scores - corpus_score("bleu", baseline, wanted)).tolist()
    found = compared(texts[0], a=texts[1], b=texts[2]).contrast(1).differences["bleu"].signs
    assert found == SignTest(signs.count(1), signs.count(-1), signs.count(0))
    assert min(found.better, found.worse, found.equal) > 0


def test_the_verdict_names_the_direction(compared, references, garbled):
    comparison = compared(
        references, middle=garbled(0.3, 1), good=garbled(0.1, 2), bad=garbled(0.6, 3)
    )
    good, bad = (contrast.verdict for contrast in comparison.contrasts())
    assert good.startswith("good is better than middle on BLEU (+")
    assert bad.startswith("bad is worse than middle on BLEU (-")
    assert comparison.challenger == 1


def test_seeds_are_averaged_and_their_overlap_is_told(compared, references, garbled):
    seeds = garbled(0.05, 2), garbled(0.1, 3), garbled(0.4, 4)
    comparison = compared(references, a=(garbled(0.3, 1), garbled(0.3, 5)), b=seeds)
    wanted = [line.split() for line in references]
    scores = [corpus_score("bleu", [line.split() for line in seed], wanted) for seed in seeds]
    estimate = comparison.overall["bleu"][1]
    assert (estimate.value, estimate.spread) == pytest.approx(
        (np.mean(scores), np.std(scores, ddof=1))
    )
    assert "b is better" in comparison.contrast(1).verdict
    assert "though their seeds overlap on BLEU" in comparison.contrast(1).verdict
