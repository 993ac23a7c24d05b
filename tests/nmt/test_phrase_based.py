import shutil
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations, product
from random import Random

import numpy as np
import pytest

from corpus.errors import InputError
from corpus.ngrams import BOUNDARY, UNKNOWN, encode
from eval.metrics import corpus_score
from nmt.engine import Search
from nmt.model import load_model
from nmt.phrase_based.extraction import LONGEST_PHRASE, extract, linked_sides, orientations
from nmt.phrase_based.features import APART, MONOTONE, STARTING_WEIGHTS, SWAP
from nmt.phrase_based.language_model import PADDING, learn_language_model, side_by_side
from nmt.phrase_based.lattice import DISTORTION_LIMIT
from nmt.phrase_based.statistics import numbered
from nmt.phrase_based.storage import FILE, load
from nmt.phrase_based.training import train, untuned_model
from nmt.phrase_based.tuning import tune
from nmt.tuning import cross_fitted

LETTERS = numbered("abcdefghij")


def crossed(pairs):
    return [[(i, len(source) - 1 - i) for i in range(len(source))] for source, _ in pairs]


def straight(pairs):
    return [[(i, i) for i in range(len(source))] for source, _ in pairs]


def split(*pairs):
    return [(source.split(), target.split()) for source, target in pairs]


def one_pair(source_length, target_length, links):
    source, target = (encode([["a"] * n], LETTERS) for n in (source_length, target_length))
    return linked_sides(source, target, [links])


def language_models(*texts):
    models = [learn_language_model(encode(text, LETTERS).words) for text in texts]
    return side_by_side(models, np.tile(np.arange(12), (len(texts), 1)))


@pytest.fixture(scope="module")
def folder(mirror, tmp_path_factory):
    pairs, folder = mirror(150), tmp_path_factory.mktemp("phrases")
    train(pairs, mirror(30, seed=1), folder, links=crossed(pairs))
    return folder


@pytest.mark.parametrize("text", [["a"], ["abcabcd", "abcab", "ba", "aaaaaaa", "cabcd"]])
@pytest.mark.parametrize("history", ["", "a", "abca", "dd", "j", "aaaaaa"])
def test_the_next_word_has_a_probability_distribution(text, history):
    models = language_models(["jihg", "ghij"], text)
    known = [LETTERS[word] for word in history]
    words = [PADDING, UNKNOWN, BOUNDARY, *{LETTERS[word] for word in "".join(text)}]
    before, *after = models.score(np.array([[*known, word] for word in words]), models.starts)[:, 1]
    assert np.exp(after - before).sum() == pytest.approx(1, abs=1e-5)


def test_out_of_context_a_word_counts_by_the_words_that_it_follows():
    models = language_models(["ab"] * 9 + ["dc", "ec", "fc"])
    common, versatile = models.score(np.array([[LETTERS[w]] for w in "bc"]), models.roots)
    assert versatile > common


@pytest.mark.parametrize("seed", range(25))
def test_extraction_follows_the_definition(seed):
    random = Random(seed)
    n, m = random.randint(1, 10), random.randint(1, 10)
    links = sorted({(random.randrange(n), random.randrange(m)) for _ in range(n)})
    expected = [
        (a, b, c, d)
        for (a, b), (c, d) in product(combinations(range(n + 1), 2), combinations(range(m + 1), 2))
        if max(b - a, d - c) <= LONGEST_PHRASE
        and any(a <= i < b for i, _ in links)
        and all((a <= i < b) == (c <= j < d) for i, j in links)
    ]
    if not any(b - a == 1 for a, b, _, _ in expected):
        expected += [(i, i + 1, j, j + 1) for i, j in links]
    found = np.array(extract(*one_pair(n, m, links))).T - 1
    assert Counter(map(tuple, found.tolist())) == Counter(expected)


def test_orientations():
    sides = one_pair(3, 3, [(0, 0), (1, 2), (2, 1)])
    spans = extract(*sides)
    single = np.flatnonzero(spans.source_end - spans.source_start == 1)
    previous, following = (lie[single].tolist() for lie in orientations(spans, *sides))
    assert (previous, following) == ([MONOTONE, SWAP, APART], [APART, APART, SWAP])


def test_phrase_probabilities_are_relative_frequencies():
    pairs = split(("a", "x"), ("a", "x"), ("a", "y"), ("b", "y"))
    table = untuned_model(pairs, straight(pairs)).statistics.table
    expected = [[2 / 3, 1, 2 / 3, 1], [1 / 3, 1 / 2, 1 / 3, 1 / 2], [1, 1 / 2, 1, 1 / 2]]
    assert np.exp(table.features[1:, :4]) == pytest.approx(np.array(expected))


def test_a_word_seen_only_inside_a_phrase_is_still_known():
    model = untuned_model(split(("a b", "x")), [[(0, 0), (1, 0)]])
    assert model.translate([["b"]]) == [["x"]]


def test_monolingual_text_decides_what_the_pairs_leave_open():
    pairs = split(("a", "x"), ("b", "y"), ("b", "z"))
    for word in "yz":
        model = untuned_model(pairs, straight(pairs), [["x", word], ["w", "x", word]])
        assert model.translate([["a", "b"]]) == [["x", word]]


@pytest.mark.parametrize("seed", range(5))
def test_no_drawn_path_outscores_the_best_and_each_translates_every_word_once(seed):
    random, words = np.random.default_rng(seed), [str(n) for n in range(40)]
    pairs = [([word], [word]) for word in words]
    model = untuned_model(pairs, straight(pairs), [[*random.choice(words, 9)] for _ in range(50)])
    model = replace(model, weights=random.normal(size=len(STARTING_WEIGHTS)))
    sources = [words[:length] for length in (1, 2, 5, 25, 40)]
    for source, (paths, features) in zip(
        sources, model.paths(sources, 10, lookup=None, beam=5), strict=True
    ):
        scores = features @ model.weights
        assert scores[0] == pytest.approx(scores.max())
        for path, row in zip(paths, features, strict=True):
            jumps = np.abs(np.diff([*map(int, path)], prepend=-1) - 1)
            assert sorted(path) == sorted(source)
            assert row[-1] == jumps.sum()
            first_gaps = np.minimum.accumulate([*map(int, path)][::-1])[::-1]
            assert (np.array([*map(int, path)]) - first_gaps).max() < DISTORTION_LIMIT


def test_paths_are_drawn_by_their_odds_with_any_number_of_threads():
    pairs = split(*[("a", "x")] * 3, ("a", "y"))
    model = replace(untuned_model(pairs, straight(pairs)), weights=np.eye(len(STARTING_WEIGHTS))[0])
    one, two = (
        [
            own.tokens
            for own in model.paths(["a"] * 3, 999, lookup=None, beam=5, temperature=1, threads=n)
        ]
        for n in (1, 2)
    )
    assert one == two
    assert one[2].count(["y"]) == pytest.approx(250, abs=40)


def test_a_wide_beam_finds_the_best_of_all_orders():
    pairs = split(*((word, word) for word in "abcde"))
    random = Random(4)
    model = untuned_model(pairs, straight(pairs), [random.choices("abcde", k=6) for _ in range(30)])
    only_fluency = np.array([name == "language model" for name in STARTING_WEIGHTS], float)
    numbers, fluent = model.statistics.target_numbers, model.statistics.language_models
    orders = np.array([[*map(numbers.get, order), BOUNDARY] for order in permutations("abcde")])
    scores = fluent.score(orders, fluent.starts)
    [found] = replace(model, weights=only_fluency).paths(["abcde"], 1, lookup=None, beam=200)
    assert found.features[0] @ only_fluency == pytest.approx(scores.max())


def test_tuning_learns_to_reorder(folder, mirror):
    sources, references = zip(*mirror(60, seed=2), strict=True)
    weights = np.array([1, 0.1, 0.1, 0.1, *[0] * 11, 0.3, -0.5])
    stubborn = replace(load(folder), weights=weights)
    tuned = tune(stubborn, mirror(30, seed=1), lookup=None, seed=1, progress=lambda event: None)
    before, after = (
        corpus_score("bleu", m.translate(sources), references) for m in (stubborn, tuned)
    )
    assert before < 50 < 90 < after


def test_training_is_silent_reproducible_and_movable(folder, mirror, tmp_path, capfd):
    pairs, events = mirror(150), []
    train(pairs, mirror(30, seed=1), tmp_path / "a", links=crossed(pairs), progress=events.append)
    moved = (tmp_path / "a").rename(tmp_path / "b")
    assert [path.read_bytes() for path in moved.iterdir()] == [(folder / FILE).read_bytes()]
    assert load(moved).translate([["s1", "s2", "s3"]]) == [["t3", "t2", "t1"]]
    assert events[-1].done == events[-1].total
    assert capfd.readouterr() == ("", "")


def test_a_translation_does_not_depend_on_its_neighbours(folder, mirror):
    model, sources = load(folder), [source for source, _ in mirror(1100, seed=5)]
    sources[3], sources[1050] = [], sources[7] * 30
    together = model.translate(sources, beam=4)
    for index in (0, 3, 4, 1023, 1024, 1025, 1050, 1051, 1099):
        assert model.translate([sources[index]], beam=4) == [together[index]]
    assert together[3] == model.translate([]) == []


def test_unknown_words_are_looked_up_or_copied(folder):
    found = load(folder).translate(
        [["new"], ["other"], ["s1"]], lookup={"new": "a b", "s1": "c"}.get
    )
    assert found == [["a", "b"], ["other"], ["t1"]]


def test_no_token_is_special_and_no_sentence_too_long(tmp_path):
    odd = ["|||", "<s>", "</s>", "NULL", "<unk>", "a b", "", "\n", "\ud800"]
    pairs = [([word], [word, word]) for word in odd] + [([], ["x"]), (["x"], [])]
    train(pairs, pairs, tmp_path, links=[[(0, 0), (0, 1)]] * len(odd) + [[], []])
    [found] = load(tmp_path).translate([odd * 34], beam=2)
    assert Counter(found) == Counter(odd * 68)


@pytest.mark.parametrize(
    ("links", "dev", "cause"),
    [
        ([], 1, "links for 0"),
        ([[]], 1, "No words"),
        ([[(1, 0)]], 1, "pair 1"),
        ([[(0, 0)]], 0, "dev"),
    ],
)
def test_unusable_training_data_is_refused(tmp_path, links, dev, cause):
    pairs = split(("a", "x y"))
    with pytest.raises(InputError, match=cause):
        train(pairs, pairs * dev, tmp_path, links=links)
    assert not list(tmp_path.iterdir())


def test_a_missing_or_damaged_model_is_named(folder, tmp_path):
    with pytest.raises(InputError, match="no phrase-based model"):
        load(tmp_path)
    shutil.copy(folder / FILE, tmp_path)
    with (tmp_path / FILE).open("r+b") as file:
        file.truncate(5_000)
    with pytest.raises(InputError, match="damaged"):
        load(tmp_path)


def test_tuning_on_a_small_dev_set_does_not_flatter_its_cross_fitted_score(mirror, tmp_path):
    """Only the weights can tell these references from the other orders, and the pairs mislead."""
    pairs = mirror(200)
    dev = [([f"s{n}" for n in range(8)], [f"t{n}" for n in range(8)])] * 3
    train(pairs, dev, tmp_path, links=crossed(pairs))
    model, (source, reference) = load_model(tmp_path), dev[0]
    assert model.translate([source])[0].tokens == reference
    assert cross_fitted(model, [source], Search())[0].tokens != reference
