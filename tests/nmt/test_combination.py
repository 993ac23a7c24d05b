import math
from dataclasses import dataclass, replace

import numpy as np
import pytest

from corpus.errors import InputError
from corpus.ngrams import encode
from nmt.combination.adequacy import learn_word_table
from nmt.combination.counts import learn_counts
from nmt.combination.model import FEATURES, Combination
from nmt.combination.storage import FILE, save_combination, stored_combination
from nmt.combination.tuning import BOTH, NEURAL, PHRASE_BASED, tune
from nmt.engine import Model, Search, Translation

SENTENCES = [[f"s{(n + step * (1 + n // 20)) % 20}" for step in range(4)] for n in range(60)]
PAIRS = [(source, [word.replace("s", "t") for word in source]) for source in SENTENCES]
COUNTS = learn_counts(PAIRS, [target for _, target in PAIRS])


@dataclass(frozen=True)
class Guesser(Model):
    """It is right on some of the sentences, and cannot tell on which."""

    knows: range
    nonsense: str

    def candidates(self, sentences, count, search):
        known = {tuple(PAIRS[n][0]): PAIRS[n][1] for n in self.knows}
        return [[Translation(known.get(tuple(s), [self.nonsense] * len(s)), 0)] for s in sentences]

    def score(self, pairs, threads=None):
        return np.zeros(len(pairs))


def combination(neural, phrase_based, counts=COUNTS):
    return Combination(Guesser(neural, "t1"), Guesser(phrase_based, "t2"), counts)


def words(translations):
    return [each.tokens for each in translations]


def test_a_word_table_explains_away_what_another_word_accounts_for():
    numbers = {word: n for n, word in enumerate("abxyz", 2)}
    given, explained = ([*"ab"], ["a"]) * 50, ([*"xy"], ["x"]) * 50
    table = learn_word_table(encode(given, numbers), encode(explained, numbers))
    scores = table.score(encode([["b"]] * 4, numbers), encode([["y"], ["x"], ["z"], []], numbers))
    assert scores[0] > scores[1] > scores[2] == pytest.approx(math.log(1e-4))
    assert scores[3] == 0


def test_counts_know_a_new_form_by_its_stem_and_tell_order_from_meaning():
    pairs = [(["houses", "burn"], ["evlerimiz", "yanar"]), (["dogs", "burn"], ["itler", "yanar"])]
    counts = learn_counts(pairs, [target for _, target in pairs])
    right, mirrored, wrong = counts.features(
        [
            (["houses", "burn"], translation)
            for translation in (["evlerde", "yanar"], ["yanar", "evlerde"], ["kuslar", "yanar"])
        ]
    )
    assert (right[:2] > mirrored[:2]).all()
    assert right[2:] == pytest.approx(mirrored[2:])
    assert (right[2:] > wrong[2:]).all()


def test_each_sentence_goes_to_the_engine_that_is_right():
    tuned = tune(combination(range(30), range(30, 60)), PAIRS, Search())
    assert next(iter(tuned.scores.items())) == (BOTH, pytest.approx(100))
    assert max(tuned.scores[NEURAL], tuned.scores[PHRASE_BASED]) < 70
    assert words(tuned.model.translate([*SENTENCES, []])) == [*(t for _, t in PAIRS), []]


def test_an_engine_that_beats_the_combination_translates_alone():
    """Counts of nonsense mislead the first weights, and one sentence leaves none to tune on."""
    nonsense = [(SENTENCES[0], ["t1"] * 4)]
    misled = combination(range(0), range(60), learn_counts(nonsense, [["t1"] * 4]))
    tuned = tune(misled, PAIRS[:1], Search())
    assert next(iter(tuned.scores)) == PHRASE_BASED
    assert tuned.scores[BOTH] < 50
    assert words(tuned.translations) == words(tuned.model.translate(SENTENCES[:1])) == [PAIRS[0][1]]


def test_a_saved_combination_scores_alike_and_damage_is_named(tmp_path):
    model = replace(combination(range(30), range(60)), weights=[1.0] * len(FEATURES), beam=3)
    save_combination(model, tmp_path)
    loaded = stored_combination(model.neural, model.phrase_based, tmp_path)
    assert loaded.candidates(SENTENCES, 2, Search()) == model.candidates(SENTENCES, 2, Search())
    (tmp_path / FILE).write_bytes(b"cut")
    with pytest.raises(InputError, match="damaged"):
        stored_combination(model.neural, model.phrase_based, tmp_path)


def test_a_phrase_based_translation_gets_the_networks_attention(untrained):
    alone = np.eye(len(FEATURES))[-1].tolist()
    model = Combination(untrained, Guesser(range(0), "w7"), COUNTS, alone, beam=2)
    [found, empty] = model.translate([["w1", "w2", "w3"], []], attention=True)
    assert (found.tokens, empty.attention) == (["w7"] * 3, [])
    assert np.sum(found.attention, axis=1) == pytest.approx([1, 1, 1])
