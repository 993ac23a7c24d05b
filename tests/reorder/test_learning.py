from random import Random

import pytest

from corpus.errors import InputError
from corpus.files import write_text
from reorder.describe import patterns_for
from reorder.engine.finder import Finder
from reorder.engine.reorderer import Reorderer
from reorder.engine.sentence import Sentence
from reorder.formats.bracketed import parse_bracketed
from reorder.language.loader import load_rules, parse_pattern, parse_rules
from reorder.learning.candidate import try_candidate
from reorder.learning.demonstration import candidates_for_move
from reorder.learning.learn import learn_rules, suggest_rules
from reorder.learning.writing import rule_file
from reorder.scoring.scorer import Scorer

PLANTED = """
rule "Objects" at VB move dobj before self
rule "Adjectives" at NN move amod after self
rule "One preposition" at VB move [prep lemma=at] first
"""


@pytest.fixture(scope="module")
def trees(tree_of):
    random = Random(0)
    return [
        tree_of(
            f"we/PRP/2/nsubj sell{random.randrange(9)}/VB/0/root old/JJ/4/amod boat/NN/2/dobj "
            f"{random.choice(['at', 'in', 'by'])}/IN/2/prep sea/NN/5/pobj"
        )
        for _ in range(120)
    ]


@pytest.fixture(scope="module")
def scorer(trees):
    orders = (Reorderer(parse_rules(PLANTED)).apply(tree).order for tree in trees)
    return Scorer(trees, [[(word, at) for at, word in enumerate(order)] for order in orders])


def test_planted_rules_are_found_again_and_their_gains_are_true(scorer, tmp_path):
    learned = list(learn_rules(scorer.unchanged))
    text = rule_file(scorer.unchanged, learned, folder=tmp_path)
    assert text.startswith("trees dependency spacy")
    assert "lemma=at" in text
    assert len(learned) == 3
    assert scorer.score(parse_rules(text)).tau == 1
    assert scorer.unchanged.tau + sum(rule.gain for rule in learned) == pytest.approx(1)
    held_out = scorer.unchanged.taus[3::4]
    gained = sum(rule.held_out_gain for rule in learned)
    assert sum(held_out) / len(held_out) + gained == pytest.approx(1)


def test_learning_goes_on_from_a_given_set(scorer, tmp_path):
    start = scorer.score(load_rules("xu-2009"))
    text = rule_file(start, learn_rules(start), folder=tmp_path)
    assert text.startswith('include "xu-2009.spacy"')
    assert scorer.score(parse_rules(text)).tau == 1


@pytest.mark.parametrize("name", ["mine.rules", "elsewhere/more.rules"])
def test_the_learned_file_keeps_the_users_rules_wherever_it_goes(scorer, tmp_path, name):
    (tmp_path / "base.rules").write_text('rule "Base" at det drop')
    (tmp_path / "mine.rules").write_text('include "base.rules"\nrule "Mine" at VB head last')
    start, out = scorer.score(load_rules(tmp_path / "mine.rules")), tmp_path / name
    write_text(out, rule_file(start, learn_rules(start, max_rules=1), folder=out.parent))
    assert [rule.name for rule in load_rules(out).rules][:-1] == ["Base", "Mine"]


def test_nothing_is_learned_from_noise_or_from_no_links(trees):
    random = Random(1)
    noise = [list(enumerate(random.sample(range(6), 6))) for _ in trees]
    assert len(list(learn_rules(Scorer(trees, noise).unchanged))) <= 1
    assert suggest_rules(Scorer(trees).unchanged) == suggest_rules(Scorer([]).unchanged) == []


def test_suggestions_differ_and_can_be_dismissed(scorer):
    suggestions = suggest_rules(scorer.unchanged)
    assert all(any(role in each.text for each in suggestions) for role in ("dobj", "amod", "prep"))
    assert all(each.held_out_gain > 0 and each.helped for each in suggestions)
    others = suggest_rules(scorer.unchanged, dismissed={suggestions[0].text})
    assert suggestions[0].text not in [each.text for each in others]


def test_a_shown_move_gives_rules_from_general_to_specific(scorer):
    number = next(n for n, target in enumerate(scorer.targets) if "at" in target.tree.forms)
    sentence = scorer.unchanged.sentences[number]
    subject, _, _, phrase = sentence.children[sentence.tree.root]
    candidates = candidates_for_move(sentence, phrase, "before", subject)
    proposals = [try_candidate(scorer.unchanged, candidate) for candidate in candidates]
    assert all(number in proposal.helped for proposal in proposals)
    assert len(proposals[0].changes) == 120 > len(proposals[-1].changes)
    assert "lemma=at" in max(proposals, key=lambda proposal: proposal.gain).text


def test_every_possible_move_can_be_shown(tree_of):
    [phrases] = parse_bracketed(['(S (NP-SBJ (PRP I)) (VP (VB say) (`` ") (NP (NN a|b))) (. .))'])
    for tree in phrases, tree_of("in/IN/3/prep */NN/1/pobj go/VB/0/root ,/,/3/first it/_/3/a:b"):
        sentence = Sentence.of(tree)
        for node in range(tree.root + 1):
            patterns = map(parse_pattern, patterns_for(sentence, node))
            assert all(node in Finder(pattern).find(tree) for pattern in patterns)
        for node in range(1, len(tree.words)):
            candidates = candidates_for_move(sentence, node, "before", 0)
            assert candidates
            for candidate in candidates:
                order = Reorderer(parse_rules(candidate.text)).apply(tree).order
                assert order.index(node) < order.index(0)
        with pytest.raises(InputError, match="a part of itself"):
            candidates_for_move(sentence, tree.root, "before", 0)
