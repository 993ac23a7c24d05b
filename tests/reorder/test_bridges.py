"""Rules on the trees of a bridge that is not English, with the real Spanish parser."""

import pytest

from corpus.contractions import contractions_of
from reorder.examples import run_examples
from reorder.language.loader import load_rules
from reorder.parsers.arcs import Arc
from reorder.parsers.contracted import parse_as_written
from reorder.tree import NO_NODE, Word

TREEBANK = """\
1-3\tDámelo\t_\t_\t_\t_\t_\t_\t_\t_
1\tDa\tdar\tVERB\t_\t_\t0\troot\t_\t_
2\tme\tyo\tPRON\t_\t_\t1\tiobj\t_\t_
3\tlo\tél\tPRON\t_\t_\t1\tobj\t_\t_
"""


@pytest.fixture
def text(tmp_path):
    def write(line, name="text.txt"):
        (tmp_path / name).write_text(f"{line}\n", "utf-8")
        return tmp_path / name

    return write


def test_each_word_of_a_contraction_has_its_own_tag_and_head(reorderlab, text):
    out = reorderlab("parse", text("Quiero dártelo en la casa del niño."), "--bridge", "es").out
    rows = {row[1]: row for line in out.splitlines() if len(row := line.split("\t")) > 1}
    assert [rows[token][0] for token in ("dártelo", "del")] == ["2-4", "8-9"]
    assert rows["dar"][2:4] == ["dar", "VERB"]
    arcs = {form: (rows[form][3], *rows[form][6:8]) for form in ("-te", "-lo", "de", "el")}
    assert arcs == {
        "-te": ("PRON", "2", "iobj"),
        "-lo": ("PRON", "2", "obj"),
        "de": ("ADP", "10", "case"),
        "el": ("DET", "10", "det"),
    }


def test_the_default_rules_follow_the_bridge_and_reach_those_words(reorderlab, text):
    file = text("Ana compra la casa del vecino.", "text.es")
    assert (
        reorderlab("reorder", "--rules", "head-final", file).out == "Ana vecino de casa compra .\n"
    )
    found = reorderlab("search", "word=lo", text("Voy a comprarlo."), "--bridge", "es").out
    assert found == "1\tVoy a comprar [-lo] .\n"
    refused = reorderlab("parse", file, "--bridge", "fr")
    assert "this is Spanish, but the bridge is French" in refused.err


def test_a_treebanks_multiword_tokens_are_spelled_alike_for_a_bridge(reorderlab, text):
    command = "reorder", "--rules", "identity", text(TREEBANK, "trees.conllu")
    assert reorderlab(*command).out == "Da me lo\n"
    assert reorderlab(*command, "--bridge", "es").out == "Da -me -lo\n"


def test_a_preposition_depends_on_the_pronoun_that_it_is_written_with():
    def parse(sentences):
        assert sentences == [["casa", "dele"]]
        noun, pronoun = Word("casa", pos="NOUN"), Word("dele", pos="PRON")
        return [[Arc(noun, NO_NODE, "root"), Arc(pronoun, 0, "nmod")]]

    [arcs] = parse_as_written(parse, [["casa", "de", "ele"]], contractions_of("pt"), "det")
    assert [(arc.word.pos, *arc[1:]) for arc in arcs[1:]] == [
        ("ADP", 2, "case"),
        ("PRON", 0, "nmod"),
    ]


@pytest.mark.parametrize("name", ["head-final", "verb-initial", "verb-medial"])
def test_the_starters_for_ud_pass_their_examples(name):
    verdicts = run_examples(load_rules(name, schemes=["ud"]))
    assert verdicts
    assert [each.actual for each in verdicts] == [each.example.expected for each in verdicts]


def test_only_the_sets_that_fit_are_listed_for_a_bridge(reorderlab):
    listed = reorderlab("rules", "list", "--bridge", "es").out.splitlines()
    assert {line.split()[1] for line in listed} == {"ud", "any"}
    assert "trees dependency ud" in reorderlab("rules", "show", "head-final", "--bridge", "es").out
    assert "language en" in reorderlab("rules", "show", "head-final").out
