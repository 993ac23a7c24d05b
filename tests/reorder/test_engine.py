import pytest

from corpus.errors import InputError
from corpus.token import INSERTED, Token
from reorder.engine.finder import Finder
from reorder.engine.moves import moved_nodes
from reorder.engine.reorderer import Reorderer
from reorder.language.loader import parse_pattern, parse_rules
from reorder.tree import Word, dependency_tree, unparsed_tree


@pytest.fixture(scope="module")
def tree(tree_of):
    return tree_of(
        "Ann/NNP/4/nsubj will/MD/4/aux not/RB/4/neg put/VB/0/root red/JJ/6/amod pens/NNS/4/dobj "
        "in/IN/4/prep bags/NNS/7/pobj ,/,/4/punct today/NN/4/npadvmod:time"
    )


def rules(*bodies):
    return Reorderer(parse_rules("".join(f'rule "R" at {body}\n' for body in bodies)))


@pytest.mark.parametrize(
    ("pattern", "heads"),
    [
        ("NNS", "bags pens"),
        ("self NNS", "pens"),
        ("tag=NN* !nsubj|pobj", "pens today"),
        ("word=ANN|r*", "Ann red"),
        ("lemma!=red JJ|MD", "will"),
        ("rel=time", "today"),
        ("npadvmod", "today"),
        ('tag=","', ","),
        ("size>1 size<3", "in pens"),
        ("any with NNS", "in put"),
        ("NNS without amod", "bags"),
        ("any under IN", "bags"),
        ("NNS not under IN", "pens"),
        ("JJ|IN inside VB", "in red"),
        ("any contains lemma=bags", "in put"),
        ("NN* beside aux", "Ann pens today"),
        ("any before self under VB", "Ann not will"),
        ("any just after self", "bags pens"),
        ("any between prep and neg", "pens"),
        ("any first", "Ann put red"),
        ("any last under any", "bags today"),
        ("VB with dobj (with amod)", "put"),
        ("VB with prep (with amod)", ""),
        ("VB with x=NN* with prep just after x", "put"),
        ("VB with x=dobj with y=dobj", ""),
        ("VB contains x=amod contains y=pobj after x", "put"),
        ("VB contains x=amod contains y=pobj just after x", ""),
        ("VB with x=NN* without NN* before x with aux before x", ""),
    ],
)
def test_patterns(tree, pattern, heads):
    nodes = Finder(parse_pattern(pattern)).find(tree)
    assert sorted(tree.forms[tree.head_words()[node]] for node in nodes) == heads.split()


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("VB order dobj > self", "Ann will not red pens put in bags , today"),
        ("VB order ... > reversed(aux neg self)", "Ann red pens in bags , today put not will"),
        ("VB order ... > self barrier punct", "Ann will not red pens in bags put , today"),
        ("VB order NN* > ... > [NN* after self]", "Ann will not put in bags , red pens today"),
        ("VB order time > ... > NN*", "today will not put in bags , Ann red pens"),
        ("VB head first", "put Ann will not red pens in bags , today"),
        ("VB head first reversed except nsubj", "Ann put not will red pens in bags , today"),
        ("VB head last only prep", "Ann will not in bags put red pens , today"),
        ("any head last reversed barrier punct", "Ann will not bags in red pens put , today"),
        ("VB move aux|neg after self", "Ann put will not red pens in bags , today"),
        ("VB move nsubj after NN*", "will not put red pens in bags , today Ann"),
        ("neg move this after self", "Ann will put not red pens in bags , today"),
        ("neg move this first", "not Ann will put red pens in bags , today"),
        ("VB contains x=amod move x last", "Ann will not put pens in bags , today red"),
        ("VB move neg last in prep", "Ann will put red pens in bags not , today"),
        ("VB contains x=amod move this before x", "Ann will not put red pens in bags , today"),
        ("VB flatten dobj move dobj first", "pens Ann will not put red in bags , today"),
        (
            'VB insert "o x" after dobj move dobj first',
            "red pens o x Ann will not put in bags , today",
        ),
        (
            'dobj insert "[" before insert "]" after flatten',
            "Ann will not put [ red pens ] in bags , today",
        ),
        ("VB drop prep|punct", "Ann will not put red pens today"),
    ],
)
def test_actions(tree, rule, text):
    assert rules(rule).apply(tree).text == text


def test_later_rules_see_the_new_shape_but_no_inserted_word(tree):
    reorderer = rules("dobj flatten", "VB move amod last", 'amod insert "x" after', "word=x drop")
    assert reorderer.apply(tree).text == "Ann will not put pens in bags , today red x"


def test_order_keeps_dropped_words_and_tokens_carry_their_labels(tree_of):
    tree = tree_of("Sell/VB/0/root the/DT/3/det boat/NN/1/dobj")
    sentence = rules("VB head last", "det drop", 'dobj insert "_o" after').apply(tree)
    assert sentence.order == [1, 2, 0]
    assert sentence.slots == [2, "_o", 0]
    assert sentence.tokens[:2] == [
        Token("boat", "boat", "NN", "dobj"),
        Token("_o", relation=INSERTED),
    ]


def test_the_trace_tells_which_rule_moved_what(tree):
    steps = rules("IN head last", "JJR drop", "VB move aux after neg").trace(tree)
    assert [(step.rule, step.sentence.text) for step in steps] == [
        (0, "Ann will not put red pens bags in , today"),
        (2, "Ann not will put red pens bags in , today"),
    ]
    assert [moved_nodes(step.sentence) for step in steps] in ([[7], [1]], [[7], [2]])


def test_a_word_matches_however_it_is_encoded(tree_of):
    assert rules("word=café drop").apply(tree_of("CAFE\u0301/NN/0/root")).text == ""


def test_unparsed_lines_pass_through():
    for forms in ([], ["a", "b"]):
        assert rules("any drop").apply(unparsed_tree(forms)).text == " ".join(forms)


def test_a_rule_that_would_take_ages_is_refused_by_its_line():
    flat = dependency_tree([Word("a")] * 60, [-1] + [0] * 59, ["dep"] * 60)
    names = " ".join(f"with n{number}=dep" for number in range(12))
    with pytest.raises(InputError, match="line 1: this rule has too many ways to match"):
        rules(f"any {names} with word=b before n11 drop").apply(flat)
