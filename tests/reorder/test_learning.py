from dataclasses import replace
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
from reorder.language.syntax import RuleSet
from reorder.learning.candidate import Candidate, try_candidate
from reorder.learning.demonstration import candidates_for_move
from reorder.learning.learn import learn_rules, suggest_rules
from reorder.learning.merging import with_alternatives, with_shared_patterns
from reorder.learning.passages import passages
from reorder.learning.rule_set import MAX_WORDS, is_tested, learn_rule_set, sample_of
from reorder.profile.pairs import LinkedPair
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
            f"we/PRP/2/nsubj sell{random.randrange(40)}/VB/0/root old/JJ/4/amod boat/NN/2/dobj "
            f"{random.choice(['at', 'in', 'by'])}/IN/2/prep sea/NN/5/pobj"
        )
        for _ in range(120)
    ]


@pytest.fixture(scope="module")
def scorer(trees):
    orders = (Reorderer(parse_rules(PLANTED)).apply(tree).order for tree in trees)
    return Scorer(trees, [[(word, at) for at, word in enumerate(order)] for order in orders])


def translated(trees, rules):
    """Pairs whose translations are what the rules make of the trees. Markers are not linked."""
    pairs = []
    for sentence in map(Reorderer(parse_rules(rules)).apply, trees):
        links = [(word, at) for at, word in enumerate(sentence.slots) if isinstance(word, int)]
        words = [(word, at) for word, at in links if sentence.tree.relations[word] != "punct"]
        pairs.append(LinkedPair(sentence.tree, sentence.text.split(), words))
    return pairs


def reordered(learned, tree):
    return Reorderer(parse_rules(learned.text)).apply(tree).text


def test_planted_rules_are_found_again(scorer):
    learned = list(learn_rules(scorer.unchanged))
    text = "".join(rule.text for rule, _ in learned)
    assert len(learned) == 3
    assert "lemma=at" in text
    assert scorer.score(parse_rules(text)).tau == learned[-1][1].tau == 1


def test_a_whole_set_needs_no_other_file_and_keeps_to_its_size(trees):
    learned = learn_rule_set(translated(trees, PLANTED))
    rules = parse_rules(learned.text)
    assert (rules.annotation.scheme, rules.included, learned.tau) == ("spacy", (), 1)
    assert len(rules.rules) <= 4
    assert len(parse_rules(learn_rule_set(translated(trees, PLANTED), max_rules=2).text).rules) == 2


def test_the_pairs_that_give_the_printed_gain_have_no_say_in_the_rules(trees):
    pairs, mirrored = (
        translated(trees, PLANTED),
        translated(trees, 'rule "M" at any order reversed(...)'),
    )
    mixed = [other if is_tested(own) else own for own, other in zip(pairs, mirrored, strict=True)]
    honest, misled = learn_rule_set(pairs), learn_rule_set(mixed)
    assert parse_rules(misled.text).rules == parse_rules(honest.text).rules
    assert misled.tau < honest.tau == 1
    assert f"to {misled.tau:.3f}" in misled.summary


def test_learning_goes_on_from_a_given_set(trees):
    learned = learn_rule_set(translated(trees, PLANTED), base=load_rules("xu-2009"))
    assert '\ninclude "xu-2009.spacy"' in learned.text
    assert learned.tau_before < learned.tau == 1


@pytest.mark.parametrize("name", ["mine.rules", "elsewhere/more.rules"])
def test_the_learned_file_keeps_the_users_rules_wherever_it_goes(trees, tmp_path, name):
    (tmp_path / "base.rules").write_text('rule "Base" at det drop')
    (tmp_path / "mine.rules").write_text('include "base.rules"\nrule "Mine" at VB head last')
    base, out = load_rules(tmp_path / "mine.rules"), tmp_path / name
    learned = learn_rule_set(translated(trees, PLANTED), base=base, folder=out.parent, max_rules=1)
    write_text(out, learned.text)
    assert [rule.name for rule in load_rules(out).rules][:-1] == ["Base", "Mine"]


def test_a_lemma_is_not_taken_for_a_defined_name(trees):
    base = parse_rules('define at = in|by\nrule "Idle" at det head last')
    assert learn_rule_set(translated(trees, PLANTED), base=base).tau == 1


def test_nothing_is_learned_from_noise_the_same_order_or_no_links(trees):
    random = Random(1)
    noise = [LinkedPair(tree, (), list(enumerate(random.sample(range(6), 6)))) for tree in trees]
    for pairs in noise, translated(trees, ""), noise[:1], []:
        learned = learn_rule_set(pairs)
        assert parse_rules(learned.text).rules == ()
        assert learned.summary.startswith("No rule")
    assert suggest_rules(Scorer(trees).unchanged) == suggest_rules(Scorer([]).unchanged) == []


def test_rules_that_differ_in_a_lemma_are_merged(scorer):
    both = [Candidate(f"Now {a} leads", "VB", f"move [prep lemma={a}] first") for a in ("at", "by")]
    score, _ = with_alternatives(scorer.score(parse_rules(both[0].text + both[1].text)), both)
    [rule] = score.rule_set.rules
    assert rule == Candidate("Both", "VB", "move [prep lemma=at|by] first").rule
    assert rule.name == "Now at or by leads"


def test_a_set_over_its_size_has_rules_with_one_pattern_joined(scorer):
    rules = parse_rules(
        'rule "A"\n  at VB\n  move dobj before self\nrule "B"\n  at NN\n  move amod after self\n'
        'rule "C"\n  at VB\n  move [prep lemma=at] first\n'
    )
    score, texts = with_shared_patterns(scorer.score(rules), dict(passages(rules)), 2, ())
    written = parse_rules("".join(texts[rule] for rule in score.rule_set.rules))
    assert [rule.name for rule in written.rules] == ["B", "A; c"]
    assert scorer.score(written).tau == 1


def test_a_phrase_may_leave_its_parent(tree_of):
    clause = "sell/VB/0/root boat{}/NN/1/dobj we/PRP/4/nsubj own/VB/2/relcl now/RB/1/advmod"
    trees = [tree_of(clause.format(number)) for number in range(60)]
    pairs = translated(trees, 'rule "Out" at VB with dobj (with it=relcl) move it after advmod')
    assert reordered(learn_rule_set(pairs), trees[0]) == "sell boat0 now we own"


def with_parts_of_speech(tree):
    known = {"NN": "NOUN", "VB": "VERB", "DT": "DET"}
    return replace(tree, words=[word._replace(pos=known.get(word.tag, "X")) for word in tree.words])


def test_markers_and_dropped_articles_are_learned(tree_of):
    clause = "this/DT/2/det cook{0}/NN/3/nsubj sell/VB/0/root the/DT/5/det boat{0}/NN/3/dobj"
    trees = [with_parts_of_speech(tree_of(clause.format(number))) for number in range(60)]
    rules = 'rule "A" at det word=the drop this\nrule "B" at dobj insert "et" before this'
    pairs = [
        replace(pair, translation=["1", "2", "3", "et", "4"]) for pair in translated(trees, rules)
    ]
    assert reordered(learn_rule_set(pairs), trees[0]) == "this cook0 sell _dobj boat0"

    def offered(rules):
        score = Scorer(trees, [pair.links for pair in pairs]).score(parse_rules(rules))
        return [each.candidate for each in suggest_rules(score, pairs=pairs)]

    dropping, marking = offered("")
    assert "100% of 60 nouns that are dobj have et" in marking.text
    assert offered(dropping.text) == [marking]
    assert offered(marking.text + dropping.text) == []


def test_punctuation_travels_with_its_phrase(tree_of):
    def tree(rest, number):
        return tree_of(f"we/PRP/2/nsubj say{number}/VB/0/root {rest}")

    quoting = "\"/``/5/punct it/PRP/5/nsubj rains/VB/2/ccomp ././2/punct \"/''/2/punct"
    setting_off = ",/,/2/punct as/IN/5/mark told/VB/2/advcl ././2/punct"
    trees = [tree(rest, number) for rest in (quoting, setting_off) for number in range(40)]
    pairs = translated(trees, 'rule "Clauses" at root move ccomp|advcl first')
    learned = learn_rule_set(pairs, base=RuleSet())
    assert reordered(learned, trees[0]) == '" it rains " we say0 .'
    assert reordered(learned, trees[40]) == "as told , we say0 ."


def test_a_large_text_is_sampled_evenly():
    assert sample_of([10] * 5) == [0, 1, 2, 3, 4]
    assert sample_of([MAX_WORDS // 2] * 8) == [3, 7]


def test_suggestions_differ_and_can_be_dismissed(scorer):
    suggestions = suggest_rules(scorer.unchanged)
    assert all(any(role in each.text for each in suggestions) for role in ("dobj", "amod", "prep"))
    assert all(each.gain > 0 and each.helped for each in suggestions)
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
