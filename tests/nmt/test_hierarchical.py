"""Rules against their definition, and the chart against the language model read word by word."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from corpus.errors import InputError
from corpus.ngrams import BOUNDARY, UNKNOWN, encode
from nmt.engine import Search
from nmt.engines import DISTANCE_BASED, ENGINES, HIERARCHICAL
from nmt.hierarchical import grammar
from nmt.hierarchical.decoder import untuned_model
from nmt.hierarchical.extraction import FIRST_GAP, LONGEST_PAIR, SECOND_GAP
from nmt.hierarchical.features import GLUE, STARTING_WEIGHTS
from nmt.model import load_model
from nmt.phrase_based.extraction import linked_sides
from nmt.phrase_based.features import TO_NEXT, TO_PREVIOUS, WORDS
from nmt.phrase_based.language_model import PADDING
from nmt.phrase_based.statistics import numbered
from nmt.training import train

LETTERS = numbered("abcdefghijkl")
LOG_COUNT = list(STARTING_WEIGHTS).index("log count of rules with gaps")


def random_corpus(seed, size, letters="abcdefghijkl"):
    random, pairs, links = Random(seed), [], []
    for _ in range(size):
        pairs.append([random.choices(letters, k=random.randint(1, 12)) for _ in "st"])
        here, there = map(len, pairs[-1])
        near = ((i, i * there // here + random.choice([0, 0, 0, 1, -2])) for i in range(here))
        links.append([(i, j) for i, j in near if 0 <= j < there and random.random() < 0.8])
    return pairs, links


def rules_by_definition(source, target, links):
    def with_gaps(words, span, gaps):
        symbols = [LETTERS[word] for word in words]
        for gap, symbol in zip(gaps, (FIRST_GAP, SECOND_GAP), strict=False):
            symbols[gap.start : gap.stop] = [symbol] + [None] * (len(gap) - 1)
        return tuple(filter(None, symbols[span.start : span.stop]))

    pairs, linked = [], {i for i, _ in links}
    for start, end in combinations(range(len(source) + 1), 2):
        if end - start <= LONGEST_PAIR and (own := [j for i, j in links if start <= i < end]):
            here, there = range(start, end), range(min(own), max(own) + 1)
            pairs += [(here, there)] * all((i in here) == (j in there) for i, j in links)
    for here, there in pairs:
        inner = [p for p in pairs if {p[0][0], p[0][-1]} <= linked & set(here)]
        two = [(a, b) for a, b in product(inner, repeat=2) if a[0].stop < b[0].start]
        for gaps in [*zip(inner), *two]:
            early, late = zip(*gaps, strict=True)
            rule = with_gaps(source, here, early), with_gaps(target, there, late)
            if len(rule[0]) <= 5 and len(rule[1]) <= 7 and (linked & set(here)).difference(*early):
                yield rule


def counted_rules(pairs, links):
    sides = (encode(side, LETTERS) for side in zip(*pairs, strict=True))
    found = grammar.learn_grammar(*linked_sides(*sides, links))
    return {
        (tuple(source[source != PADDING]), tuple(target[target != PADDING])): round(count)
        for source, target, count in zip(
            found.source, found.target, np.exp(found.features[:, LOG_COUNT]), strict=True
        )
    }


@pytest.mark.parametrize("words_at_once", [5, 10_000])
def test_each_rule_is_counted_once_for_each_pair_that_has_it(monkeypatch, words_at_once):
    monkeypatch.setattr(grammar, "_WORDS_AT_ONCE", words_at_once)
    monkeypatch.setattr(grammar, "TRANSLATIONS_KEPT", 1_000)
    pairs, links = random_corpus(1, 40, "abc")
    each = [set(rules_by_definition(*pair, own)) for pair, own in zip(pairs, links, strict=True)]
    wanted = {rule: sum(rule in own for own in each) for rule in set().union(*each)}
    assert max(wanted.values()) > 1
    assert counted_rules(pairs, links) == wanted


def test_too_many_rules_cost_only_rare_ones(monkeypatch):
    pairs, links = random_corpus(2, 40)
    pairs, links = [("abc", "cba")] * 3 + pairs, [[(0, 2), (1, 1), (2, 0)]] * 3 + links
    whole = counted_rules(pairs, links)
    monkeypatch.setattr(grammar, "_WORDS_AT_ONCE", 20)
    monkeypatch.setattr(grammar, "MAX_RULES", 30)
    kept = counted_rules(pairs, links)
    assert len(kept) <= 60 < len(whole)
    assert kept[(FIRST_GAP, LETTERS["b"], SECOND_GAP), (SECOND_GAP, LETTERS["b"], FIRST_GAP)] >= 3


@pytest.mark.parametrize("beam", [1, 30])
def test_the_features_are_those_of_the_words_and_the_best_comes_first(beam):
    model = untuned_model(*random_corpus(3, 200, "abcd"))
    models, numbers = model.statistics.language_models, model.statistics.target_numbers
    sentences = ["a", "abzcd", "dcbaabcdab", "abcd" * 8]
    for tokens, features in model.paths(sentences, 20, lookup=None, beam=beam):
        for words, own in zip(tokens, features, strict=True):
            row = [*(numbers.get(word, UNKNOWN) for word in words), BOUNDARY]
            fluency = models.score(np.array([row]), models.starts).item()
            assert (own[-1], own[WORDS]) == pytest.approx((fluency, len(words)), abs=1e-3)
        scores = features @ model.weights
        assert scores[0] == pytest.approx(scores.max(), abs=1e-3)
    assert len(set(map(tuple, tokens))) > 1 or beam == 1


def test_a_rule_swaps_what_it_has_never_seen():
    pairs = [([a, "of", b], [b.upper(), "NO", a.upper()]) for a, b in product("abc", "def")]
    model = untuned_model(pairs, [[(0, 2), (1, 1), (2, 0)]] * len(pairs))
    model.weights[:-1][GLUE:] = -5  # untuned, "of X" and glue would be just as good
    found = model.translate([["yak", "of", "quince"], []], lookup={"yak": "big ox"}.get)
    assert found == [["quince", "NO", "big", "ox"], []]


def test_without_any_rule_words_are_still_translated():
    model = untuned_model([(["a"], ["A"])], [[(0, 0)]])
    assert not len(model.grammar.source)
    assert model.translate([["a"] * 130]) == [["A"] * 130]


@pytest.mark.parametrize("engine", [HIERARCHICAL, DISTANCE_BASED])
def test_training_and_loading(mirror, tmp_path, engine):
    pairs, (sources, references) = mirror(150), zip(*mirror(20, seed=2), strict=True)
    links = [[(i, len(source) - 1 - i) for i in range(len(source))] for source, _ in pairs]
    train(lambda *_: pairs, mirror(30, seed=1), tmp_path, engine=engine, links=lambda: links)
    model = load_model(tmp_path)
    found = model.candidates(sources, 5, Search())
    assert found == model.candidates(sources, 5, Search(threads=2))
    if engine == HIERARCHICAL:
        assert [best.tokens for best, *_ in found] == list(map(list, references))
    else:
        weights = model.decoder.weights.copy()
        weights[TO_PREVIOUS] = weights[TO_NEXT] = 9, -9, 9
        other = replace(model.decoder, weights=weights)
        assert other.translate(sources) == model.decoder.translate(sources)
    file = tmp_path / ENGINES[engine].file
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(InputError, match="damaged"):
        load_model(tmp_path)
