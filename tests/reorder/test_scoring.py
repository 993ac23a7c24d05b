from itertools import permutations
from random import Random

import pytest

from corpus.errors import InputError
from eval.order import agreement, kendall_tau
from reorder.language.loader import parse_rules
from reorder.scoring.disorder import remaining_disorder
from reorder.scoring.scorer import Scorer, ablation
from reorder.tree import Word, dependency_tree, unparsed_tree

VERB_LAST = 'rule "Verb last" at VB head last\n'


@pytest.fixture
def scorer(tree_of):
    svo = tree_of("We/PRP/2/nsubj sell/VB/0/root boats/NNS/2/dobj")
    sov, same = [(0, 0), (1, 2), (2, 1)], [(0, 0), (1, 1), (2, 2)]
    return Scorer([svo] * 4, [sov, sov, same, []])


def test_each_rule_has_its_matches_and_the_sentences_it_helped_and_hurt(scorer):
    score = scorer.score(parse_rules(VERB_LAST + 'rule "Idle" at JJ drop'))
    assert score.taus == [1, 1, pytest.approx(1 / 3), None]
    assert (scorer.unchanged.tau, score.tau, scorer.ceiling) == pytest.approx((5 / 9, 7 / 9, 1))
    assert score.fuzzy == pytest.approx(2 / 3)
    useful, idle = score.effects
    assert (useful.matches, useful.helped, useful.hurt, idle.matches) == (4, [0, 1], [2], 0)
    assert useful.gain == pytest.approx(2 / 9)
    assert list(score.changes_from(scorer.unchanged)) == [2, 0, 1]


def test_a_rule_that_another_stands_in_for_is_not_missed(scorer):
    twice = scorer.score(parse_rules(VERB_LAST + 'rule "Again" at VB move dobj before self'))
    assert ablation(twice) == [0, 0]
    assert ablation(scorer.score(parse_rules(VERB_LAST))) == [pytest.approx(2 / 9)]


def test_the_disorder_that_remains_is_named(scorer):
    [worst] = remaining_disorder(scorer.unchanged)
    assert (worst.name, worst.wrong, worst.right) == ("self before dobj in VB*", 2, 1)
    assert (worst.loss, worst.sentences) == (pytest.approx(4 / 9), [0, 1])


@pytest.mark.parametrize("seed", range(20))
def test_the_ceiling_is_the_best_of_all_orders_of_the_phrases(seed):
    random = Random(seed)
    governors = [-1, 0, 0, *(head for start in (3, 6, 9) for head in (0, start, start + 1))]
    tree = dependency_tree([Word("w")] * 12, governors, ["dep"] * 12)
    target = Scorer([tree], [[(word, random.randrange(20)) for word in range(12)]]).targets[0]

    def best(node):
        blocks = [best(child) for child in tree.children[node]] or [[node]]
        orders = ([word for block in row for word in block] for row in permutations(blocks))
        return max(orders, key=lambda order: agreement(order, target.places))

    assert target.ceiling == pytest.approx(kendall_tau(best(tree.root), target.places))


def test_without_links_matches_still_count(tree_of):
    score = Scorer([tree_of("Sell/VB/0/root it/PRP/1/dobj")]).score(parse_rules(VERB_LAST))
    assert (score.tau, score.effects[0].matches, score.sentences[0].text) == (None, 1, "it Sell")


def test_a_link_outside_the_sentence_is_refused(tree_of):
    with pytest.raises(InputError, match="word 5 of a sentence of 1 words"):
        Scorer([tree_of("Go/VB/0/root")], [[(5, 0)]])


def test_a_line_too_long_to_parse_promises_no_gain():
    size = 5_000
    scorer = Scorer([unparsed_tree(["a"] * size)], [[(n, size - n) for n in range(size)]])
    assert scorer.ceiling == scorer.unchanged.tau == -1
    assert remaining_disorder(scorer.unchanged) == []
