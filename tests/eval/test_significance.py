import numpy as np
import pytest
from sacrebleu import BLEU, CHRF
from sacrebleu.significance import PairedTest
from scipy.stats import binomtest, ttest_ind

from eval.metrics import corpus_score
from eval.significance import SignTest, bootstrap_p, resample, seeds_p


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
        assert ours.bootstrap_p == pytest.approx(ours.randomisation_p, abs=0.05)
        if ours.bootstrap_p < 0.2:
            assert ours.bootstrap_p == pytest.approx(2 * bootstrap[metric].p_value, abs=0.02)
        assert ours.randomisation_p == pytest.approx(shuffled[metric].p_value, abs=0.02)
        assert (high - low) / 2 == pytest.approx(bootstrap[metric].ci, rel=0.02)


def null_p_values(repeats, seeds, training_sd):
    """Two equally good systems, whose sentence scores vary by sentence and by training."""
    random = np.random.default_rng(0)
    for _ in range(repeats):
        scores = random.normal(size=(2, seeds, 60, 1)) + random.normal(size=(2, 1, 60, 1))
        scores += random.normal(0, training_sd, (2, seeds, 1, 1))
        ours, theirs = (totals.mean(axis=(1, 2)) / 60 for totals in resample(scores, 300))
        gain, by_seed = scores[0].mean() - scores[1].mean(), scores.mean(axis=(2, 3))
        yield bootstrap_p(gain, ours - theirs), seeds_p(gain, ours - theirs, *by_seed)


def test_the_bootstraps_p_is_uniform_where_there_is_no_difference():
    values = np.array([p for p, _ in null_p_values(600, 1, 0)])
    assert (values < 0.05).mean() == pytest.approx(0.05, abs=0.025)
    assert (values < 0.5).mean() == pytest.approx(0.5, abs=0.06)


def test_only_the_test_over_seeds_keeps_its_level_when_training_varies():
    bootstrap, seeds = (np.array(list(null_p_values(400, 3, 0.5))) < 0.05).mean(axis=0)
    assert bootstrap > 0.25
    assert 0.02 < seeds < 0.08


def test_without_the_sentences_variance_the_test_over_seeds_is_welchs():
    ours, theirs = np.array([14.4, 11.5, 13.9]), np.array([17.4, 18.1, 17.0, 16.2])
    expected = ttest_ind(ours, theirs, equal_var=False).pvalue
    found = seeds_p(ours.mean() - theirs.mean(), np.empty(0), ours, theirs)
    assert found == pytest.approx(expected)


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


def test_seeds_are_averaged_and_their_deviation_can_undo_a_verdict(compared, references, garbled):
    seeds = garbled(0.05, 2), garbled(0.1, 3), garbled(0.4, 4)
    comparison = compared(references, a=(garbled(0.3, 1), garbled(0.3, 5)), b=seeds)
    wanted = [line.split() for line in references]
    scores = [corpus_score("bleu", [line.split() for line in seed], wanted) for seed in seeds]
    estimate = comparison.overall["bleu"][1]
    assert (estimate.value, estimate.deviation) == pytest.approx(
        (np.mean(scores), np.std(scores, ddof=1))
    )
    bleu = comparison.contrast(1).differences["bleu"]
    assert max(bleu.bootstrap_p, bleu.randomisation_p) < 0.01 < 0.05 < bleu.seeds_p
    assert comparison.contrast(1).verdict.startswith("The difference between b and a could be")


def test_a_verdict_says_how_many_seeds_it_rests_on(compared, references, garbled):
    poor, good = (tuple(garbled(share, n) for n in range(3)) for share in (0.5, 0.1))
    several, mixed = compared(references, a=poor, b=good, c=good[0]).contrasts()
    assert several.verdict.startswith("b is better than a on BLEU")
    assert several.verdict.endswith("allows for how much training varies between seeds.")
    assert "rests on one seed of c: train with more seeds" in mixed.verdict
    single = compared(references, a=poor[0], b=good[0]).contrast(1)
    assert "rests on one seed of each system" in single.verdict
