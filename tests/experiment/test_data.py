import pytest

from corpus.cleaning import Line, fingerprint
from corpus.errors import InputError
from corpus.progress import Note
from corpus.text import read_lines
from experiment.settings import validated
from experiment.stages.training_text import selected_text, training_text
from experiment.stages.treebanks import trees_for
from experiment.text.data import Data, prepared
from experiment.text.splits import SplitSettings, split_lines
from experiment.workspace.corpora import corpus_files, load_corpus
from experiment.workspace.folder import Workspace
from experiment.workspace.uploads import keep_upload
from reorder.language.loader import load_rules
from runtime.cache import Cache
from workbench.corpora.saving import forget_corpus, save_corpus

ROWS = [(f"Mia has {n} goats.", f"Mia'nın {n} keçisi var.") for n in range(40)]
TREE = "1\tGoats\tgoat\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\t{0}\t{0}\tVERB\t_\t_\t0\troot\t_\t_\n"


@pytest.fixture
def notes():
    return []


@pytest.fixture
def cache(tmp_path, notes):
    return Cache(
        tmp_path / "cache", lambda event: isinstance(event, Note) and notes.append(event.text)
    )


@pytest.fixture
def write(tmp_path):
    def write(name, lines):
        (tmp_path / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return tmp_path / name

    return write


def corpus(**table):
    return validated({"source_language": "tr", **table}, Data)


def lines(path):
    return list(read_lines(path))


def test_a_table_is_split_and_its_faults_are_named_by_row(cache, write, notes):
    table = write("pairs.tsv", ["Title", "English\tTurkish", "Hay.\t", *map("\t".join, ROWS * 2)])
    english = write("english.txt", [f"MIA HAS {n} GOATS" for n in range(50)])
    text = prepared(
        cache, corpus(train={"table": table}, split={"dev": 4, "test": 6}, monolingual=english)
    )
    parts = {n: lines(getattr(text, n).bridge.folded) for n in ("train", "dev", "test")}
    parts["monolingual"] = lines(text.monolingual.folded)
    assert [len(part) for part in parts.values()] == [70, 4, 6, 45]
    held_out = set(map(fingerprint, parts["dev"] + parts["test"]))
    assert held_out.isdisjoint(map(fingerprint, parts["train"] + parts["monolingual"]))
    for source, target in zip(lines(text.train.language.folded), parts["train"], strict=True):
        assert source == f"mia 'nın {target.split()[2]} keçisi var ."
    assert "Training pairs: left out 1 where a side is empty (line 3)." in notes


def test_links_follow_their_pairs_through_a_split(cache, write):
    source = write("a.tr", [" ".join([f"k{n}"] * n) for n in range(1, 21)])
    target = write("a.en", [f"goat{n}" for n in range(1, 21)])
    links = write("a.links", [f"{n}-0" for n in range(20)])
    text = prepared(cache, corpus(train={"source": source, "target": target, "links": links}))
    for part in (text.train, text.dev):
        expected = [f"{len(line.split()) - 1}-0" for line in lines(part.language.folded)]
        assert lines(part.links) == expected


def test_a_given_test_set_is_removed_from_training_unless_leaks_are_kept(cache, write):
    parts = {
        name: {"table": write(f"{name}.tsv", map("\t".join, rows))}
        for name, rows in {"train": ROWS, "dev": ROWS[:2], "test": [("Other.", ROWS[5][1])]}.items()
    }
    parts["test"]["columns"] = [1, 2]
    sizes = [
        len(lines(prepared(cache, corpus(**parts, keep_leaks=keep)).train.language.folded))
        for keep in (False, True)
    ]
    assert sizes == [37, 40]


def test_a_subsample_leaves_the_other_bridge_text_as_monolingual_text(cache, write):
    data = corpus(train={"table": write("pairs.tsv", map("\t".join, ROWS))})
    text = training_text(cache, data, 10)
    everything = lines(prepared(cache, data).train.bridge.folded)
    assert (lines(text.train.bridge.folded), lines(text.monolingual.folded)) == (
        everything[:10],
        everything[10:],
    )
    with pytest.raises(InputError, match="32 usable"):
        training_text(cache, data, 33)


def test_selection_keeps_what_is_like_the_real_pairs(cache, write):
    alike = [f"Mia has {n} goats." for n in range(100, 105)]
    english = write("english.txt", [*(f"Bus {n} stops at the mall" for n in range(60)), *alike])
    train = {"table": write("pairs.tsv", map("\t".join, ROWS))}
    data = corpus(train=train, monolingual=english, selection={"keep": 5})
    text = training_text(cache, data, None)
    assert lines(text.monolingual.cased) == [line.replace(".", " .") for line in alike]
    assert sum(selected_text(cache, data, None).read_report().histogram.values()) == 65


def test_a_treebank_gives_both_the_words_and_the_trees(cache, write):
    verbs = [f"verb{n}" for n in range(12)]
    train = {"source": write("a.tr", verbs), "target": write("a.conllu", map(TREE.format, verbs))}
    text = training_text(
        cache, corpus(train=train, monolingual=write("b.conllu", [TREE.format("don't")])), 4
    )
    trees = trees_for(cache, text.monolingual, load_rules("sov-ud"), None)
    forms = [" ".join(tree.forms) for tree in trees]
    assert forms == lines(text.monolingual.cased)
    assert (len(forms), forms[-1]) == (7, "Goats don't")


def test_a_draw_of_none_leaves_that_part_empty():
    given = {"train": [Line(number, pair) for number, pair in enumerate(ROWS)]}
    parts = split_lines(given, SplitSettings.model_construct(dev=None, test=0))
    assert {name: len(part) for name, part in parts.items()} == {"train": 36, "dev": 4, "test": 0}


def test_pairs_need_two_files_or_a_table():
    with pytest.raises(InputError, match="either `source` and `target`, or `table`"):
        corpus(train={"source": "a.tr"})


def test_a_workspace_keeps_its_corpora_when_it_is_moved(tmp_path):
    workspace = Workspace.open(tmp_path / "here")
    table = keep_upload(workspace, "../../pairs?.tsv", b"a\tb\n")
    assert table.parent.parent == workspace.root / "files"
    save_corpus(workspace, "goats", corpus(train={"table": table}), new=True)
    with pytest.raises(InputError, match="already"):
        save_corpus(workspace, "Tanaka", corpus(train={"table": table}), new=True)
    moved = Workspace.open(workspace.root.rename(tmp_path / "there"))
    assert load_corpus("goats", moved).train.table.read_bytes() == b"a\tb\n"
    forget_corpus(moved, "goats")
    assert "goats" not in corpus_files(moved)


def test_every_shipped_corpus_is_described():
    assert all(load_corpus(name).description for name in corpus_files())
