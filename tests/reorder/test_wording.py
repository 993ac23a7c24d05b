"""Replacing, copying, affixes, second position, optional rules and word classes."""

import pytest

from corpus.token import INSERTED, Token
from reorder.engine.reorderer import Reorderer
from reorder.formats.annotated import read_annotated
from reorder.language.loader import load_rules, parse_rules

TREE = read_annotated(
    "(VB-root (``-punct “) (NNS-nsubj (JJ-amod Old) (NNS-HD men{man;NOUN;Number=Plur;NORP}))"
    " (MD-aux will) (VB-HD go{go;VERB;}) (IN-prep (IN-HD to) (NNP-pobj Oslo)))",
    "dependency",
)


def applied(rule, tree=TREE):
    return Reorderer(parse_rules(f'rule "R" at {rule}')).apply(tree)


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("VB replace nsubj with lemma", "“ Old man will go to Oslo"),
        ('aux replace this with "is going to"', "“ Old men is going to go to Oslo"),
        ('NNS replace this with "{this.lemma}.{this.entity}"', "“ Old man.NORP will go to Oslo"),
        ('VB with s=nsubj insert "_{s.Case}" after s', "“ Old men will go to Oslo"),
        ('VB with s=nsubj insert "_{s.Case}{s.number}" after s', "“ Old men _Plur will go to Oslo"),
        ('VB insert "{a.b} {PL}" after nsubj', "“ Old men {a.b} {PL} will go to Oslo"),
        ("VB replace nsubj with lemma copy nsubj last drop nsubj", "“ will go to Oslo Old man"),
        ("VB copy aux before prep move prep first", "will to Oslo “ Old men will go"),
        (
            'MD insert "x" after suffix "a" to this suffix "b" to this',
            "“ Old men willab x go to Oslo",
        ),
        ('NNS prefix "a" to this prefix "b" to this', "“ Old bamen will go to Oslo"),
        ('VB insert "a" before nsubj joined', "“ aOld men will go to Oslo"),
        ('aux suffix "a" to this drop this', "“ Old men go to Oslo"),
        ("amod join this to previous", "“ Old men will go to Oslo"),
        ('aux join this to next replace this with "a b"', "“ Old men a bgo to Oslo"),
        ("VB move prep second", "“ Old men to Oslo will go"),
        ("VB move nsubj second", "“ will Old men go to Oslo"),
        ("aux move this after first word", "“ Old will men go to Oslo"),
        ("VB drop nsubj move prep second", "“ will to Oslo go"),
        ("VB move aux second in prep", "“ Old men go to will Oslo"),
    ],
)
def test_actions(rule, text):
    assert applied(rule).text == text


def test_tokens_and_slots_tell_the_lexicon_what_each_piece_is():
    sentence = applied(
        'VB drop punct drop prep replace nsubj with lemma replace aux with "_fut"'
        ' replace self with "walk" suffix "_pl" to nsubj copy self first'
    )
    assert sentence.slots == [4, 1, 2, "_pl", "_fut", 4]
    assert sentence.tokens[2:] == [
        Token("man", "man", "NNS", "nsubj"),
        Token("_pl", relation=INSERTED, joins="previous"),
        Token("_fut", relation=INSERTED),
        Token("walk", "", "VB", "root"),
    ]


def test_a_field_alone_makes_the_parser_look_for_entities():
    assert parse_rules('rule "R" at any suffix "{this.entity}" to this').reads_entities
    assert not parse_rules('rule "R" at any with entity=dobj drop entity').reads_entities


def test_an_optional_rule_keeps_its_share_whatever_came_before(tree_of):
    trees = [tree_of(f"w{n}/N/2/x go/V/0/root") for n in range(500)]

    def drawn(clause, trees=trees):
        reorderer = Reorderer(parse_rules(f'rule "R" at V optional {clause} head first'))
        return {tree.forms[0] for tree in trees if reorderer.apply(tree).order == [1, 0]}

    some = drawn("30%")
    assert 120 < len(some) < 180
    assert some == drawn("0.3", trees[::-2]) | drawn("30 %", trees[::2])
    assert set() == drawn("0") < some < drawn("60%") < drawn("100%")
    assert len(some & drawn("30% seed 2")) < 70


def test_a_word_class_is_part_of_the_rules(tmp_path):
    file, words = tmp_path / "my.rules", tmp_path / "people.txt"
    file.write_text('define people from "people.txt"\nrule "R" at people drop')
    many = "".join(f"w{n}\n" for n in range(6_000))
    words.write_text(f"# Who\r\n\r\n MAN\tadam\r\n{many}", encoding="utf-16")
    rules = load_rules(file)
    assert Reorderer(rules).apply(TREE).text == "“ will go to Oslo"
    assert rules.included == (words.resolve(),)
    words.write_text(f"MAN\n{many}")
    assert load_rules(file).digest == rules.digest
    words.write_text("woman\n")
    assert load_rules(file).digest != rules.digest
