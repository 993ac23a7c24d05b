"""The studio and the commands give one answer: for tau, and for pinned tests."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from experiment.settings import validated
from experiment.text.data import Data
from experiment.workspace.folder import Workspace
from reorder import editing
from reorder.formats.annotated import format_annotated, is_bracketed, read_annotated
from reorder.language.loader import load_rules
from reorder.tree import Word, dependency_tree
from runtime.cache import Cache
from workbench.corpora.export import split_files
from workbench.corpora.saving import save_corpus
from workbench.studio.evaluation import Evaluation
from workbench.studio.file_sentences import FileSentences
from workbench.studio.sentences import CorpusSentences

OBJECT_FIRST = 'language en\nrule "Object first"\n  at VB*\n  move dobj before self\n'
UD = (
    "1\tGoats\tgoat\tNOUN\tNNS\tNumber=Plur\t2\tnsubj\t_\t_\n"
    "2\tate\teat\tVERB\tVBD\tMood=Ind|Tense=Past\t0\troot\t_\t_\n"
    "3\t10 000\t10 000\tNUM\tCD\t_\t4\tnummod\t_\t_\n"
    "4\tfigs\tfig\tNOUN\tNNS\t_\t2\tobj\t_\t_\n\n"
)


@pytest.fixture
def workspace(tmp_path):
    return Workspace.open(tmp_path / "workspace")


def write_pairs(folder, name, count, seed):
    """Raw text. The translation is verb-final, and now and then puts the object first."""
    choose, bridge, other = random.Random(seed).choice, [], []
    for _ in range(count):
        who = choose(["We", "They", "You"])
        verb = choose(["sold", "bought", "painted", "found", "wanted", "lost", "washed", "hid"])
        thing = choose(["boats", "chairs", "apples", "houses", "bags", "cups", "hats", "keys"])
        bridge.append(f"Well, {who.lower()} {verb} the {thing}.\n")
        order = choose([(who, thing, verb)] * 3 + [(thing, who, verb)])
        other.append(" ".join(f"x{word}" for word in order) + ".\n")
    (folder / f"{name}.en").write_text("".join(bridge))
    (folder / f"{name}.tr").write_text("".join(other))
    return {"source": folder / f"{name}.tr", "target": folder / f"{name}.en"}


@pytest.fixture
def data(workspace, tmp_path):
    parts = {name: write_pairs(tmp_path, name, n, name) for name, n in [("train", 150), ("dev", 8)]}
    data = validated({"source_language": "tr", **parts, "split": {"test": 2}}, Data)
    save_corpus(workspace, "mine", data)
    return data


def studio(workspace, sentences, text):
    (file := workspace.path("rules", "mine", ".rules")).parent.mkdir(exist_ok=True)
    file.write_text(text, encoding="utf-8")
    loaded = sentences.load(Cache(), rules := load_rules(file))
    evaluation = Evaluation(loaded, workspace.root / "corrections")
    evaluation.run(loaded.fitted(rules))
    return evaluation, file


def tau(reorderlab, *arguments):
    result = reorderlab("rules", "score", *arguments, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)["tau"]


def correct_something(evaluation):
    first, second = evaluation.sentences.pair(0), evaluation.sentences.pair(1)
    evaluation.correct_links(first, [(2, 2), (3, 1), (5, 0)])
    evaluation.correct_tree(
        second, editing.relabel(second.tree, 5, category="NNS", relation="attr")
    )


def test_the_command_gives_the_studios_tau_on_a_corpuss_dev_files(
    reorderlab, workspace, data, tmp_path
):
    evaluation, rules = studio(workspace, CorpusSentences(data, "dev"), OBJECT_FIRST)
    files, uncorrected = (
        (tmp_path / "dev.en", "--target", tmp_path / "dev.tr"),
        evaluation.score.tau,
    )
    assert tau(reorderlab, rules, *files) == uncorrected
    reorderlab("parse", files[0], "--out", parsed := tmp_path / "dev.conllu")
    assert tau(reorderlab, rules, parsed, *files[1:]) == uncorrected
    correct_something(evaluation)
    assert tau(reorderlab, rules, *files) == evaluation.score.tau != uncorrected

    save_corpus(workspace, "other", data)
    assert "several corpora" in reorderlab("rules", "score", rules, *files).err
    assert tau(reorderlab, rules, *files, "--corpus", "mine") == evaluation.score.tau


def test_exported_splits_give_the_studios_tau_without_their_workspace(
    reorderlab, workspace, data, tmp_path
):
    evaluation, _ = studio(workspace, CorpusSentences(data, "dev"), OBJECT_FIRST)
    (out := tmp_path / "splits").mkdir()
    for name, text in {**split_files(Cache(), data), "a.rules": OBJECT_FIRST}.items():
        (out / name).write_text(text, encoding="utf-8")
    arguments = out / "a.rules", out / "dev.en", "--target", out / "dev.tr"
    assert tau(reorderlab, *arguments) == evaluation.score.tau
    (out / "corpus.toml").unlink()
    assert "from them alone" in reorderlab("rules", "score", *arguments).err


def test_the_studios_export_gives_its_tau_anywhere(reorderlab, workspace, data, tmp_path):
    evaluation, rules = studio(workspace, CorpusSentences(data), OBJECT_FIRST)
    correct_something(evaluation)
    for name, text in evaluation.exported("out").items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    files = tmp_path / "out.jsonl", "--links", tmp_path / "out.links"
    assert tau(reorderlab, rules, *files) == evaluation.score.tau
    translations = "--target", tmp_path / "out.translations"
    assert tau(reorderlab, rules, *files, *translations) == evaluation.score.tau


@pytest.mark.parametrize("with_target", [False, True])
def test_aligns_links_are_read_right_on_the_same_raw_text(reorderlab, tmp_path, with_target):
    pairs = write_pairs(tmp_path, "raw", 150, 1)
    (rules := tmp_path / "a.rules").write_text(OBJECT_FIRST)
    options = "--language", "tr", "--with-text", "--no-morphs"  # these made-up words have none
    rows = reorderlab("align", *pairs.values(), *options).out.splitlines()
    _, bridge, links = zip(*(row.split("\t") for row in rows), strict=True)
    turned = (" ".join("-".join(x.split("-")[::-1]) for x in line.split()) for line in links)
    for name, lines in {"a.links": links, "tokens.en": bridge, "en-tr.links": turned}.items():
        (tmp_path / name).write_text("\n".join(lines) + "\n")
    known = tau(reorderlab, rules, tmp_path / "tokens.en", "--links", tmp_path / "en-tr.links")
    target = ["--target", pairs["source"]] * with_target
    found = tau(reorderlab, rules, pairs["target"], "--links", tmp_path / "a.links", *target)
    assert found == known > 0.7


@pytest.mark.parametrize("links", ["0-2 1-0 2-1", "2-0 0-1 1-2"])
def test_translations_tell_the_order_of_links_where_lengths_do_not(reorderlab, tmp_path, links):
    rows = [("we", "sell", "boats"), ("boats", "we", "sell"), ("sell", "boats", "we")]
    (tmp_path / "a.en").write_text("".join(f"{a} {b} {c}\n" for a, b, c in rows) * 2)
    (tmp_path / "a.xx").write_text(
        "".join(f"x{b} x{c} x{a}\n" for a, b, c in rows)
        + "".join(f"x{a} x{b} x{c}\n" for a, b, c in rows)
    )
    (tmp_path / "a.links").write_text(f"{links}\n" * 3 + "0-0 1-1 2-2\n" * 3)
    (rules := tmp_path / "a.rules").write_text("")
    files = tmp_path / "a.en", "--links", tmp_path / "a.links", "--target", tmp_path / "a.xx"
    said = reorderlab("rules", "score", rules, *files).err
    assert ("the sentence first" in said) == links.startswith("0-2")


@pytest.mark.parametrize("name", ["a.en", "a.txt"])
@pytest.mark.parametrize("with_target", [False, True])
def test_links_that_fit_both_ways_name_the_sentence_first(reorderlab, tmp_path, name, with_target):
    rules = 'rule "Subject last" at VB* move nsubj last'
    files = {name: "We sell boats", "a.xx": "x y z", "a.links": "0-2 1-0 2-1", "a.rules": rules}
    for file, text in files.items():
        (tmp_path / file).write_text(f"{text}\n")
    arguments = tmp_path / "a.rules", tmp_path / name, "--links", tmp_path / "a.links"
    assert tau(reorderlab, *arguments, *["--target", tmp_path / "a.xx"] * with_target) == 1


def test_links_over_spaces_keep_their_meaning_on_raw_text(reorderlab, tmp_path):
    (tmp_path / "a.en").write_text("Well, we row.\n")
    (tmp_path / "a.links").write_text("0-0 1-5 2-3\n")
    arguments = "identity", tmp_path / "a.en", "--links", tmp_path / "a.links"
    assert tau(reorderlab, *arguments) == pytest.approx(1 / 3)


@pytest.mark.parametrize("header", ["trees dependency ud\n", ""])
@pytest.mark.parametrize("pattern", ["VERB", "VBD", "lemma=eat", 'feature="Tense=Past"'])
def test_a_test_pinned_on_a_treebank_passes_everywhere(
    reorderlab, workspace, tmp_path, header, pattern
):
    (treebank := tmp_path / "gold.conllu").write_text(UD)
    text = f'{header}rule "R"\n  at {pattern}\n  move obj before self\n'
    evaluation, _ = studio(workspace, FileSentences(treebank), text)
    assert evaluation.score.sentences[0].text == "Goats 10_000 figs ate"
    text += evaluation.pinned(evaluation.sentences.pair(0), "Goats 10 000 figs ate")
    evaluation, file = studio(workspace, FileSentences(treebank), text)
    assert [verdict.passed for verdict in evaluation.verdicts] == [True]
    assert evaluation.tests_of(evaluation.sentences.pair(0)) == [text.count("\n") + 1]
    assert "1 of 1" in reorderlab("rules", "test", file).err


def test_a_test_of_a_corrected_parse_passes_everywhere(reorderlab, workspace, tmp_path):
    (plain := tmp_path / "a.txt").write_text("We sold boats\n")
    evaluation, _ = studio(workspace, FileSentences(plain), OBJECT_FIRST)
    pair = evaluation.sentences.pair(0)
    before = evaluation.pinned(pair, "We sold boats")
    assert before == 'expect "We sold boats" -> "We sold boats"'
    evaluation.correct_tree(pair, editing.relabel(pair.tree, 2, category="NNS", relation="attr"))
    after = evaluation.pinned(pair, "We sold boats")

    evaluation, file = studio(workspace, FileSentences(plain), f"{OBJECT_FIRST}{before}\n{after}\n")
    assert [verdict.passed for verdict in evaluation.verdicts] == [True, True]
    assert "2 of 2" in reorderlab("rules", "test", file).err
    (exported := tmp_path / "exported.rules").write_text(OBJECT_FIRST + after)
    assert "1 of 1" in reorderlab("rules", "test", exported).err


odd = st.text("aB1-=:()%;{}#$*\\/ |\"'", min_size=1, max_size=5).filter(str.strip)


@given(st.lists(st.tuples(odd, odd, odd, odd, odd, odd), min_size=1, max_size=4), st.randoms())
def test_a_pinned_tree_comes_back_whatever_its_words_and_labels(rows, chance):
    words = [Word(*row[:5]) for row in rows]
    governors = [chance.randrange(n) if n else -1 for n in range(len(rows))]
    tree = dependency_tree(words, governors, ["root", *(row[5] for row in rows[1:])])
    text = format_annotated(tree)
    assert is_bracketed(text)
    back = read_annotated(text, "")
    assert (back.kind, back.words, back.dependencies()) == (tree.kind, words, tree.dependencies())
