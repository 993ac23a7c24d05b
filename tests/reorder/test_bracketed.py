from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from reorder.formats.bracketed import MAX_DEPTH, bracketed, parse_bracketed, read_bracketed
from reorder.formats.files import tree_format
from reorder.tree import MAX_WORDS, NO_NODE, Word, dependency_tree

CLEAN = "(S (NP-SBJ (NNP Lena)) (VP (VBD rowed)) (. .))"


def read(text):
    return list(parse_bracketed(text.split("\n")))


@pytest.mark.parametrize(
    "text",
    [
        f"({CLEAN})",
        f"(ROOT {CLEAN})",
        f"(TOP\n{CLEAN})",
        f"%% Sentence 1\n# a comment\n\n{CLEAN}\n\n",
        "( (S\n\t(NP-SBJ-1 (NNP\n Lena) )\n  ( VP (VBD  rowed)) (. .) ) )",
        "(S(NP-SBJ=2(NNP Lena))(VP(VBD rowed)(S(NP(-NONE- *T*-1))))(. .))",
        "(S (NP:SBJ (NNP##lem=Lena## Lena)) (VP (VBD rowed) (*T1*-OA -)) (. .))",
        "(S (NP-SBJ (NNP Lena)) ((VP (VBD rowed))) (. .))",
    ],
)
def test_layout_traces_and_indices_do_not_matter(text):
    assert [bracketed(tree) for tree in read(text)] == [CLEAN]


def test_function_tags_become_relations():
    [tree] = read("(S (PP-LOC-PRD-3 (IN on)) (: --) (-LRB- -LRB-) (PRP$ my))")
    assert tree.categories == ["IN", ":", "-LRB-", "PRP$", "PP", "S"]
    assert tree.relations[4] == "LOC:PRD"


@pytest.mark.parametrize(
    ("leaves", "forms"),
    [
        ("(NN oar-LRB-s-RRB-) (SYM :-RRB-)", ["oar(s)", ":)"]),
        ("(NN oar(s)) (-LRB- () (-RRB- ))", ["oar(s)", "(", ")"]),
        ('($( ") ($( () ($*LRB* *RRB*)', ['"', "(", ")"]),
        ("(CD 1\\/2) (-LSB- -LSB-)", ["1/2", "["]),
        ("(NP the old mill) (VP turns)", ["the", "old", "mill", "turns"]),
    ],
)
def test_words_come_out_as_written_in_text(leaves, forms):
    assert read(f"(S {leaves})")[0].forms == forms


def test_a_failed_parse_keeps_its_place():
    trees = read(f"(())\n((S (-NONE- *)))\n{CLEAN} (UH oh)")
    assert [tree.forms for tree in trees] == [[], [], ["Lena", "rowed", "."], ["oh"]]


@pytest.mark.parametrize(
    ("text", "head"),
    [
        ("(S (NP (PRP We)) (VP (MD can) (VP (VB row))) (. .))", "can"),
        ("(NP (NP (DT the) (NN river) (NN bank)) (PP (IN near) (NP (PRP us))))", "bank"),
        ("(NP (NP (NNP Lena)) (POS 's))", "'s"),
        ("(SBAR (IN if) (S (VP (VBN asked))))", "if"),
        ("(SBAR (WHNP (WP who)) (S (VP (VBD asked))))", "asked"),
        ("(S (NP-SBJ (PRP it)) (ADJP-PRD (JJ dry)) (PP (IN inside)))", "dry"),
        ("(X (`` ``) (UH oh))", "oh"),
        ("(S (PPER-SB Wir) (VVINF-HD rudern) (VMFIN-OC wollen))", "rudern"),
        ("(S (PPER Wir) (VMFIN wollen) (VP (VVINF rudern)))", "wollen"),
        ("(NP (ART-NK das) (NN-NK Boot) (NP-AG (NE-NK Lenas)))", "Boot"),
        ("(PP (APPR-AC mit) (NN-NK Rudern))", "mit"),
    ],
)
def test_heads(text, head):
    [tree] = read(text)
    assert tree.forms[tree.head_words()[tree.root]] == head


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{CLEAN}\n{CLEAN[:-1]}\n{CLEAN}", 2, "lacks 1 closing"),
        (f"({CLEAN}\n({CLEAN}))", 1, "lacks 1 closing"),
        (f"{CLEAN}\n{CLEAN})", 2, "closes nothing"),
        ("\nLena rowed .", 2, "outside any tree"),
        ("(S " * (MAX_DEPTH + 2), 1, "deep"),
        ("(S " + "(NN oar)" * (MAX_WORDS + 1) + ")", 1, "over 2,000 words"),
    ],
    ids=["open", "open root", "closed twice", "text", "deep", "long"],
)
def test_mistakes_are_named_by_line(tmp_path, text, line, cause):
    (file := tmp_path / "bad.ptb").write_text(text)
    with pytest.raises(InputError, match=cause) as caught:
        list(read_bracketed(file))
    assert (caught.value.file, caught.value.line) == (file, line)


def test_the_deepest_tree_is_read_and_written():
    text = "(S " * MAX_DEPTH + "(NN oar)" + ")" * MAX_DEPTH
    assert bracketed(read(text)[0]) == text


@given(st.data())
def test_any_tree_survives_writing_and_reading(data):
    form = st.from_regex(r"[a-c():$\-猫]{1,4}( [a-c]{1,2})?", fullmatch=True)
    tag = st.sampled_from(["NN", "VB", "S", "$(", "-LRB-", ":", ""])
    words = data.draw(st.lists(st.builds(Word, form, tag=tag), min_size=1, max_size=8))
    governors = [NO_NODE] + [data.draw(st.integers(0, at - 1)) for at in range(1, len(words))]
    tree = dependency_tree(words, governors, ["root"] + ["nmod:poss"] * (len(words) - 1))
    [again] = read(bracketed(tree))
    assert again.forms == tree.forms
    assert again.dependencies() == tree.dependencies()


PIECES = ["(", ")", "(S ", "(NP-1 ", "(NN a)", "-NONE-", "$(", "(ROOT", " ", "\n", "#", "##", "x"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30), st.integers(0, 4))
def test_any_text_gives_sound_trees_or_a_message(pieces, closing):
    with suppress(InputError):
        for tree in read("(" + "".join(pieces) + ")" * closing):
            assert not tree.words or tree.spans()[tree.root] == range(len(tree.words))
            assert read(bracketed(tree))[0].forms == tree.forms


@pytest.mark.parametrize(
    ("content", "found"),
    [
        ("*x* A header\n\n( (S\n  (NP-SBJ (NNS Goats))\n  (VP (VBP eat))))\n", "bracketed"),
        ("# text = Eat\n1\tEat\t_\tVERB\tVB\t_\t0\troot\t_\t_\n", "conllu"),
        ('<?xml version="1.0"?>\n<corpus><s><graph>\n<terminals>\n', "tiger"),
        ("(Applause) (Laughter)\n(see (page 3))\n", None),
        ("(NATO meeting) It began.\n", None),
    ],
)
def test_trees_are_known_by_their_content(tmp_path, content, found):
    (path := tmp_path / "wsj.tree").write_text(content, "utf-16")
    assert tree_format(path) == found
