"""`or`, brackets, features and entity types in patterns."""

import pytest

from corpus.errors import InputError
from reorder.engine.finder import Finder
from reorder.engine.reorderer import Reorderer
from reorder.formats.annotated import read_annotated
from reorder.language.loader import parse_pattern, parse_rules
from reorder.language.syntax import SOFT_KEYWORDS

TREE = read_annotated(
    "(VBD-root (NNP-nsubj Ana{Ana;PROPN;Number=Sing;PERSON}) (VBD-HD said{say;VERB;})"
    " (VBP-ccomp (NNS-nsubj goats{goat;NOUN;Number=Plur}) (VBP-HD eat{eat;VERB;})"
    " (NN-dobj (DT-det the{the;DET;}) (NN-HD hay{hay;NOUN;Number=Sing}))))",
    "dependency",
)


@pytest.mark.parametrize(
    ("pattern", "heads"),
    [
        ("VB* with dobj or with ccomp", "eat said"),
        ("VB* with dobj\n or with ccomp", "eat said"),
        ("VB* with dobj or\n with ccomp", "eat said"),
        ("VB* with dobj or with ccomp under any", "eat"),
        ("VB* (with dobj with aux) or with ccomp", "said"),
        ("VB* with aux or (with dobj with nsubj)", "eat"),
        ("VB* with aux or not under any", "said"),
        ("VB* not (with dobj or with aux)", "said"),
        ("VB* not (with dobj with nsubj)", "said"),
        ("VB* with dobj first or last", "eat"),
        ("VB* with dobj first or with ccomp", "said"),
        ("VB* with dobj (with amod) or (with det)", "eat"),
        ("NN* size>1 or under VBD", "Ana hay"),
        ("VB* with x=nsubj or with x=dobj with self before x", "eat"),
        ("VB* with [dobj with det]", "eat"),
        ("VB* with (dobj with det)", "eat"),
        ("VB* with x=[dobj with det] with self before x", "eat"),
        ("VB* without [dobj with det]", "said"),
        ("feature=Number=Plur", "goats"),
        ("feature=Number=Dual|Sing", "Ana hay"),
        ("NN* feature!=Case=Nom|Number=Sing", "goats"),
        ("entity=PERSON|ORG", "Ana"),
        ("entity=dobj", "hay"),
        ("nsubj entity!=*", "goats"),
    ],
)
def test_what_a_pattern_finds(pattern, heads):
    found = Finder(parse_pattern(pattern)).find(TREE)
    assert " ".join(TREE.forms[TREE.head_words()[node]] for node in found) == heads


def test_a_name_may_be_given_in_each_alternative():
    rules = parse_rules('rule "R" at VB*\n (with x=dobj)\n or with x=ccomp\n move x before self')
    assert Reorderer(rules).apply(TREE).text == "Ana goats the hay eat said"


@pytest.mark.parametrize("pattern", ["nsubj or dobj", "VB* with nsubj or dobj"])
def test_or_between_labels_points_to_the_bar(pattern):
    with pytest.raises(InputError, match=r"nsubj\|dobj"):
        parse_pattern(pattern)


@pytest.mark.parametrize("word", [*SOFT_KEYWORDS, "entity"])
def test_newer_keywords_are_still_free_as_names_and_labels(word):
    named = f'rule "R" at VB* with {word}=dobj order nsubj {word} > self'
    defined = f'define {word} = dobj\nrule "R" at VB* with NN {word} order nsubj {word} > self'
    for text in named, defined:
        assert Reorderer(parse_rules(text)).apply(TREE).text == "Ana said goats the hay eat"
    [rule] = parse_rules(f'rule "R" at {word} with {word} order {word} > {word}').rules
    assert rule.pattern.tests[0].values == (word,)
