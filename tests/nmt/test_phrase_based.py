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
from nmt.phrase_based.decoder import numbered
from nmt.phrase_based.extraction import LONGEST_PHRASE, extract, linked_sides, orientations
from nmt.phrase_based.features import APART, MONOTONE, STARTING_WEIGHTS, SWAP
from nmt.phrase_based.language_model import PADDING, learn_language_model
from nmt.phrase_based.options import weigh
from nmt.phrase_based.paths import path_features, trace
from nmt.phrase_based.search import DISTORTION_LIMIT, search
from nmt.phrase_based.storage import FILE, load
from nmt.phrase_based.training import train, untuned_model
from nmt.phrase_based.trie import ROOT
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


@pytest.fixture(scope="module")
def folder(mirror, tmp_path_factory):
    pairs, folder = mirror(150), tmp_path_factory.mktemp("phrases")
    train(pairs, mirror(30, seed=1), folder, links=crossed(pairs))
    return folder


@pytest.mark.parametrize("text", [["a"], ["abcabcd", "abcab", "ba", "aaaaaaa", "cabcd"]])
@pytest.mark.parametrize("history", ["", "a", "abca", "dd", "j", "aaaaaa"])
def test_the_next_word_has_a_probability_distribution(text, history):
    model = learn_language_model(encode(text, LETTERS).words)
    known = [LETTERS[word] for word in history]
    _, state = model.read(np.array([model.start()]), np.array([[*known, PADDING]]))
    words = np.array([UNKNOWN, BOUNDARY, *{LETTERS[word] for word in "".join(text)}])
    scores, _ = model.read(state.repeat(len(words)), words[:, None])
    assert np.exp(scores).sum() == pytest.approx(1)


def test_out_of_context_a_word_counts_by_the_words_that_it_follows():
    model = learn_language_model(encode(["ab"] * 9 + ["dc", "ec", "fc"], LETTERS).words)
    (common, versatile), _ = model.read(np.full(2, ROOT), np.array([[LETTERS[w]] for w in "bc"]))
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
    table = untuned_model(pairs, straight(pairs)).table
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


def test_features_add_up_to_the_score_that_the_search_found(folder):
    model = load(folder)
    model = replace(model, weights=np.random.default_rng(1).normal(size=len(STARTING_WEIGHTS)))
    words = np.random.default_rng(2).integers(2, 15, (6, 40))
    lengths = np.array([1, 2, 5, 9, 25, 40])
    arcs, best = search(weigh(model.table, model.weights), model.language_model, words, lengths, 5)
    paths = trace(arcs, best, 10, np.random.default_rng(3))
    scores = path_features(arcs, paths, model.table)[:, 0] @ model.weights
    assert scores == pytest.approx(arcs.score[best], abs=1e-3)
    for length, own in zip(lengths, paths, strict=True):
        for path in own:
            covered = [i for arc in path[path >= 6] for i in range(arcs.start[arc], arcs.end[arc])]
            assert sorted(covered) == list(range(length))
            assert np.abs(np.diff(covered, prepend=-1) - 1).max() <= DISTORTION_LIMIT


def test_a_wide_beam_finds_the_best_of_all_orders():
    pairs = split(*((word, word) for word in "abcde"))
    random = Random(4)
    model = untuned_model(pairs, straight(pairs), [random.choices("abcde", k=6) for _ in range(30)])
    only_fluency = np.array([name == "language model" for name in STARTING_WEIGHTS], float)
    numbers, fluent = numbered(model.target_words), model.language_model
    orders = np.array([[*map(numbers.get, order), BOUNDARY] for order in permutations("abcde")])
    scores, _ = fluent.read(np.full(len(orders), fluent.start()), orders)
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
