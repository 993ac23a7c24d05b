import re
from pathlib import Path

import pytest

from corpus.errors import InputError
from reorder.examples import expect_line, run_examples
from reorder.language.checks import check_on_trees, check_rules
from reorder.language.loader import load_rules, parse_rules
from reorder.language.tables import PrecedenceRow, table_rows, tables_in, with_table

REFERENCE = (Path(__file__).parents[2] / "docs" / "rule-language.md").read_text(encoding="utf-8")
RULE = 'rule "R"\n  at VB*\n  move dobj before self\n'


@pytest.mark.parametrize("text", re.findall(r"```rules\n(.*?)```", REFERENCE, re.DOTALL))
def test_the_reference_examples_hold(text, tmp_path):
    [(content, name)] = re.findall(r"```text\n(# (\S+)\n.*?)```", REFERENCE, re.DOTALL)
    (tmp_path / name).write_text(content)
    rules = parse_rules(text, tmp_path / "example.rules")
    assert rules.examples
    assert [v.actual for v in run_examples(rules)] == [e.expected for e in rules.examples]
    assert check_rules(rules) == []


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ('rule "R"\n  at VB*\n  wiht dobj\n  drop this', 3, 3, "Did you mean 'with'"),
        ('rule "R"\n  at VB* lema=be\n  drop', 2, 10, "Did you mean 'lemma'"),
        ('rule "R"\n  at VB*\n  move dobj befor self', 3, 13, "'before' or 'after'"),
        ('rule "R"\n  at VB* (with dobj\n  drop', 2, 10, "never closed"),
        ('rule "R\n  at VB*', 1, 6, "not closed"),
        ('rule "R"\n  at VB*\n  mvoe dobj first', 3, 3, "'mvoe' is no action. Did you mean 'move'"),
        ('rule "R"\n  at VB*\n  delete det', 3, 3, "is no action. Did you mean 'drop'"),
        ('rule "R"\n  at VB*\n  xyzzy det', 3, 3, "is no action. The actions are: order"),
        ('rule "R" at VB* repalce this with lemma', 1, 17, "is no action. Did you mean 'replace'"),
        ('rule "R" at VB*\n optional 30\n drop', 2, 11, "as 30% or 0.3"),
        ('rule "R" at VB*\n optional 0,3\n drop', 2, 11, "as 30% or 0.3"),
        ('rule "R" at VB*\n replace this with go', 2, 20, "'lemma', or the new word"),
        ('define x from "/etc/passwd"', 1, 15, "a .txt file"),
        ('define x from "none.txt"', 1, 15, "there is no file"),
        ("rule R", 1, 6, "double quotes"),
        ('rule "R"\n  at VB*\n', 1, 1, "does nothing"),
        ('rule "R"\n  at VB*\n  drop det\n  with dobj', 4, 3, "before its actions"),
        ('rule "R" at x=VB* with x=dobj drop', 1, 24, "is taken"),
        ('rule "R" at VB* order ... > dobj > ...', 1, 17, "only once"),
        ("at VB*", 1, 1, "belongs in a rule"),
        ("rules", 1, 1, "Did you mean 'rule'"),
        ("trees dependency spcy", 1, 18, "'spacy'"),
        ('include "head-finale"', 1, 9, "Did you mean 'head-final'"),
        ('trees phrase tiger\ninclude "xu-2009"', 8, 1, "cannot join"),
        ('rule "R" at any' + " (with any" * 60 + ")" * 60, 1, 267, "at most 50 conditions"),
    ],
)
def test_mistakes_are_placed_and_explained(text, line, column, message):
    with pytest.raises(InputError, match=message) as caught:
        parse_rules(text)
    assert (caught.value.line, caught.value.column) == (line, column)


def test_layout_comments_and_word_processor_signs_change_nothing():
    plain = parse_rules('rule "R" at VB* with x=dobj|prep order x > self\nexpect "a" -> "b"')
    typed = parse_rules(
        "rule “R”  # why\r\n\tat VB*\r\n\r\n  with x = dobj |\n prep\n  order x\n   > self\n"
        "expect “a”\n  → “b”"
    )
    assert typed.rules == plain.rules
    assert typed.examples[0].expected == "b"
    assert (typed.rules[0].line, typed.rules[0].last_line) == (1, 7)


def test_an_expect_line_keeps_any_text():
    source = 'He said " a\\b # c "'
    assert parse_rules(expect_line(source, "x")).examples[0].source == source


def test_the_digest_follows_what_a_file_says_but_not_its_comments_or_layout():
    digest = parse_rules('rule "R"\n  at VB*\n  move dobj first').digest
    assert parse_rules('# New\n\nrule "R"  # why\nat VB*\n\n move  dobj first\n\n').digest == digest
    assert parse_rules('rule "R"\n  at VB*\n  move dobj last').digest != digest
    assert parse_rules('rule "R"\n  at "VB*"\n  move dobj first').digest != digest


def test_includes_count_once_and_change_the_digest(tmp_path):
    (tmp_path / "base.rules").write_text(f"define thing = dobj|prep\n{RULE}")
    (tmp_path / "top.rules").write_text('include "base.rules"\n' * 2 + 'rule "T" at thing drop')
    rules = load_rules(tmp_path / "top.rules")
    assert [rule.name for rule in rules.rules] == ["R", "T"]
    assert rules.rules[1].pattern.tests[0].values == ("dobj", "prep")
    (tmp_path / "base.rules").write_text(RULE)
    assert load_rules(tmp_path / "top.rules").digest != rules.digest


def test_includes_cannot_cycle(tmp_path):
    (tmp_path / "a.rules").write_text('include "b.rules"')
    (tmp_path / "b.rules").write_text('\ninclude "a.rules"')
    with pytest.raises(InputError, match=r"b\.rules, line 2.*include itself"):
        load_rules(tmp_path / "a.rules")


def test_one_name_serves_several_kinds_of_tree_and_refuses_others(tree_of):
    assert load_rules("head-final").scheme == "spacy"
    assert load_rules("head-final", schemes=["penn"]).scheme == "penn"
    universal = [tree_of("Sell/VB/0/root it/PRP/1/obj")]
    assert load_rules("identity", trees=universal).rules == ()
    with pytest.raises(InputError, match="for dependency spacy trees, but the input has ud trees"):
        load_rules("xu-2009", trees=universal)


@pytest.mark.parametrize(
    ("pattern", "remark"),
    [
        (
            "VB* with dobjj",
            "line 2, column 22: these trees have no label 'dobjj'. Did you mean 'dobj'?",
        ),
        ("VB* wiht dobj", "Did you mean 'with'?"),
        ("tag=vbd", "Did you mean 'VBD'?"),
        ("yesterday", "write word=yesterday"),
        ("VB* with tga=NN", "Did you mean 'tag='?"),
        ("entity=PERSN", "Did you mean 'PERSON'?"),
        ("Tense=VBD", "write feature=Tense=VBD"),
        ('NN suffix "_{this.Numbr}" to this', "no feature 'Numbr'. Did you mean 'Number'?"),
        ('VB suffix "_{nsubj.Number}" to this', "{nsubj.Number} is written as it stands"),
        ("dobj !dobj", "no node can pass"),
    ],
)
def test_likely_slips_are_pointed_out(pattern, remark):
    [found] = check_rules(parse_rules(f'trees dependency spacy\nrule "R" at {pattern} drop'))
    assert remark in str(found)


def test_trees_bring_their_own_labels_and_show_idle_rules(tree_of):
    rules = parse_rules('rule "Used" at k1 drop\nrule "Idle" at VM with k1 before k1 drop')
    [remark] = check_on_trees(rules, [tree_of("Raam/NNP/2/k1 soyaa/VM/0/main")])
    assert (remark.line, '"Idle" never fires' in remark.message) == (2, True)


def test_tables_read_as_xu_prints_them_and_write_back():
    rules = load_rules("xu-2009")
    _, order = tables_in(rules)[0]
    rows = table_rows(order)
    assert rows[:2] == [PrecedenceRow("advcl", 1), PrecedenceRow("nsubj", 0)]
    assert rows[-1] == PrecedenceRow("self", -2, reverse=True)
    assert with_table(rules.text, order, rows) == rules.text
    edited = with_table(
        rules.text, order, [PrecedenceRow("self", 0), PrecedenceRow("prep lemma=of", 2.5)]
    )
    assert "  order [prep lemma=of] > self\n  barrier" in edited
    with pytest.raises(InputError, match="all NORMAL or all REVERSE"):
        with_table(
            rules.text, order, [PrecedenceRow("self", 0), PrecedenceRow("aux", 0, reverse=True)]
        )


def test_notes_come_through_includes_and_the_word_is_still_free_in_rules():
    rules = parse_rules(
        'include "en-ja"\ndefine note = memo\nrule "R" at V with note=note drop note\nnote "Mine."'
    )
    assert rules.notes == (*load_rules("en-ja").notes, "Mine.")
    assert "outside data" in rules.notes[0]
    assert rules.rules[-1].pattern.conditions[0].pattern.tests[0].values == ("memo",)
