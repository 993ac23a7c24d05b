"""Dev and test stay the same, and stay out of everything that reaches a model."""

import hashlib
import shutil
from operator import attrgetter

import pytest

from corpus.errors import InputError
from corpus.files import write_lines
from corpus.links import format_links
from corpus.progress import Note
from corpus.text import read_lines
from experiment.config import load_experiment
from experiment.grid import pipeline_for, rule_sets
from experiment.stages.embeddings import train_embeddings
from experiment.stages.training_text import selected_text
from experiment.text.data import Data, prepared
from experiment.text.mixture import PairSource
from experiment.text.sources import Pairs
from experiment.translating.single_model import train_single_model
from experiment.workspace.corpora import load_corpus
from experiment.workspace.folder import Workspace
from runtime.cache import Cache
from workbench.corpora import edits
from workbench.corpora.export import split_files
from workbench.corpora.inspection import health_of
from workbench.corpora.saving import change_corpus, rename_corpus, save_corpus
from workbench.lexicon_report import experiment_lexicon

TOML = 'source_language = "tr"\ntrain = { source = "a.tr", target = "a.en" }\n'
MIXED = """source_language = "tr"
train = [{ source = "a.tr", target = "a.en" }, { source = "b.tr", target = "b.en" }]
"""
TREE = "1\tGoats\tgoat\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\t{0}\t{0}\tVERB\t_\t_\t0\troot\t_\t_\n"
COPIES = [(f"Line {n} is not done.",) * 2 for n in range(30)]
WORDS = [(f"keçi{n}", f"goat{n}; to kid") for n in range(30)]


def rows(start, stop):
    return [(f"Mia'nın {n} keçisi var.", f"Mia has {n} goats.") for n in range(start, stop)]


class Folder:
    def __init__(self, path):
        self.path, self.notes = path, []
        self.cache = Cache(
            path / "cache", lambda e: isinstance(e, Note) and self.notes.append(e.text)
        )

    def write(self, name, lines):
        write_lines(self.path / name, [lines] if isinstance(lines, str) else lines)
        return self.path / name

    def pairs(self, stem, pairs):
        sides = zip(("tr", "en"), zip(*pairs, strict=True), strict=True)
        source, target = (self.write(f"{stem}.{code}", lines) for code, lines in sides)
        return {"source": source, "target": target}

    def corpus(self, text=TOML, name="c.toml"):
        return load_corpus(str(self.write(name, text)))

    def parts(self, data, side="bridge"):
        text = prepared(self.cache, data)
        parts = {"train": text.train, "dev": text.dev, "test": text.test}
        return {n: list(read_lines(getattr(part, side).folded)) for n, part in parts.items()}

    def noted(self, text):
        return any(text in note for note in self.notes)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def held(parts):
    return parts["dev"], parts["test"]


@pytest.mark.parametrize(
    ("now", "text"),
    [
        (rows(0, 90), TOML),
        (rows(0, 60)[::-1], TOML),
        (rows(20, 70), TOML),
        (rows(0, 60), MIXED),
        (rows(0, 60), TOML.replace('"a.', '"b.')),
        (rows(0, 60), TOML + "split = { dev = 3, seed = 5 }"),
    ],
    ids=["appended", "reordered", "cut", "source added", "source replaced", "split edited"],
)
def test_dev_and_test_outlive_a_change_and_the_cache(folder, now, text):
    folder.pairs("a", rows(0, 60))
    before = folder.parts(folder.corpus())
    shutil.rmtree(folder.cache.root)
    folder.pairs("a", now)
    folder.pairs("b", rows(100, 140))
    after = folder.parts(folder.corpus(text))
    assert held(after) == held(before)
    assert set(after["train"]).isdisjoint(before["dev"] + before["test"])
    assert folder.noted("`split` has changed") == ("split" in text)


def test_an_experiments_own_data_is_stored_beside_it(folder):
    file, found = folder.write("e.toml", f"[data]\n{TOML}"), []
    for size in 60, 90:
        folder.pairs("a", rows(0, size))
        found.append(held(folder.parts(load_experiment(file).data)))
    assert found[0] == found[1]
    stored = folder.write("e.held-out.json", "{")
    with pytest.raises(InputError, match="damaged") as caught:
        folder.parts(load_experiment(file).data)
    assert caught.value.file == stored


def test_a_workspaces_corpus_keeps_its_sets_until_a_new_draw_is_asked_for(folder):
    workspace, train = Workspace.open(folder.path / "w"), Pairs(**folder.pairs("a", rows(0, 60)))
    save_corpus(workspace, "one", data := Data(source_language="tr", train=train), new=True)
    more = PairSource(**folder.pairs("b", rows(60, 90)))
    change_corpus(workspace, "one", lambda now: edits.with_source(now, more))
    rename_corpus(workspace, "one", "two")
    assert held(folder.parts(load_corpus("two", workspace))) == held(folder.parts(data))
    place = workspace.path("corpora", "two")
    change_corpus(workspace, "two", lambda now: edits.with_new_draw(now, place))
    assert len(folder.parts(load_corpus("two", workspace))["test"]) == 9


def test_the_same_pairs_stay_held_out_when_the_sides_are_put_right(folder):
    folder.pairs("a", [pair[::-1] for pair in rows(0, 60)])
    data = folder.corpus("tokenized = true\n" + TOML)
    assert held(folder.parts(data, "language")) == held(folder.parts(data.swapped()))


def test_sets_of_another_language_are_refused(folder):
    folder.pairs("a", rows(0, 60))
    folder.parts(folder.corpus())
    folder.pairs("a", rows(60, 99))
    with pytest.raises(InputError, match="another corpus, of Turkish"):
        folder.parts(folder.corpus(TOML.replace('"tr"', '"az"')))


def digest(parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("place", "text", "pairs", "expected"),
    [
        (".", TOML, rows(0, 200) + COPIES[:9], "f61c2381fec8"),
        ("w/corpora/old", TOML, rows(0, 60) * 2 + COPIES + WORDS, "ae6a2879e523"),
        ("w/corpora/old", MIXED, rows(0, 60) + COPIES, "c37b3621e9b9"),
    ],
)
def test_a_corpus_of_version_0_2_keeps_its_sets_and_its_order(
    tmp_path, place, text, pairs, expected
):
    """The digests are of what 0.2.0 makes of these files."""
    Workspace.open(tmp_path / "w")
    folder = Folder(tmp_path / place)
    folder.pairs("a", pairs)
    folder.pairs("b", WORDS)
    assert digest(folder.parts(folder.corpus(text, "corpus.toml"))) == expected


def test_a_draw_does_not_depend_on_what_the_cache_holds(folder):
    folder.pairs("a", pairs := rows(0, 60) + COPIES)
    first = folder.parts(folder.corpus())
    assert folder.noted('set `among = "all"`')
    shutil.rmtree(folder.cache.root)
    folder.write("cache/prepare/old/held-out", [side for pair in pairs for side in pair])
    assert folder.parts(folder.corpus(name="elsewhere.toml")) == first
    as_released = folder.parts(folder.corpus(TOML + 'split = { among = "all" }', "all.toml"))
    assert any(line.startswith("line") for line in as_released["test"])


def test_a_new_draw_holds_translated_sentences_only(folder):
    folder.pairs("a", rows(0, 30) + COPIES + [("12", "12."), ("???", "What is it?")])
    folder.pairs("b", WORDS)
    parts = folder.parts(folder.corpus(MIXED))
    assert [line[:7] for line in parts["dev"] + parts["test"]] == ["mia has"] * 12
    with pytest.raises(InputError, match="copies, word-list entries"):
        folder.parts(folder.corpus(MIXED + "split = { dev = 15, test = 15 }", "more.toml"))


def test_verse_ranges_are_one_pair(folder):
    verses = [
        ("Geldi. Gitti. Yattı.", "He came."),
        ("<range>", "He left."),
        ("<range>", "He slept."),
    ]
    folder.pairs("a", [*verses, ("Bir.", "One. Two."), ("İki.", "<range>"), *rows(0, 9)])
    folder.pairs("b", rows(10, 12))
    folder.write("a.links", ["0-1"] * 14)
    given = (
        '\ndev = { source = "b.tr", target = "b.en" }\ntest = { source = "b.tr", target = "b.en" }'
    )
    data = folder.corpus(TOML.replace(" }", ', links = "a.links" }') + given)
    assert folder.parts(data)["train"][:2] == ["he came . he left . he slept .", "one . two ."]
    assert folder.parts(data, "language")["train"][1] == "bir . iki ."
    assert list(read_lines(prepared(folder.cache, data).train.links))[:3] == ["", "", "0-1"]
    assert folder.noted("joined 3 to the pair above where a side is <range> (lines 2, 3, 5)")
    assert folder.noted("2 of the dev pairs also stand in the test set (lines 1, 2)")


LEAKY = """
[data]
source_language = "tr"
train = { source = "a.tr", target = "a.en" }
dev = { source = "dev.tr", target = "dev.en" }
test = { source = "test.tr", target = "test.en" }
monolingual = "heap.en"
selection = { keep = 1, in_domain = "domain.en" }
[lexicon]
dictionaries = "words.tsv"
edits = { "the owl sat on the roof" = "baykuş damda oturdu" }
"""


def test_no_way_in_lets_test_text_through(folder):
    test = [
        ("Zebra köprüyü geçti.", "The zebra crossed the bridge."),
        ("Kuş kondu.", "The owl sat on the roof."),
    ]
    folder.pairs("a", rows(0, 20))
    folder.pairs("dev", [("Evet.", "Yes.")])
    folder.pairs("test", test)
    folder.write("heap.en", ["7\tThe zebra crossed the bridge.", "sat on the roof", "Yes, goats."])
    folder.write("domain.en", [test[0][1]])
    folder.write("words.tsv", ["English\tTurkish", "\t".join(test[0][::-1]), "yes\tevet"])
    experiment = load_experiment(folder.write("e.toml", LEAKY))
    known = {entry.bridge for entry in experiment_lexicon(folder.cache, experiment).entries}
    assert ("yes" in known, any("zebra" in e or "owl" in e for e in known)) == (True, False)
    assert len(selected_text(folder.cache, experiment.data, None).read_report().kept) == 1
    for note in (
        "heap.en: left out 2",
        "words.tsv: left out 1",
        "words.tsv: kept",
        "edits: left out 1",
        "sample: left out 1",
    ):
        assert folder.noted(note), note


def test_a_run_can_go_on_when_all_its_monolingual_text_is_held_out(folder):
    folder.pairs("a", rows(0, 60))
    parts = folder.parts(folder.corpus())
    folder.write("heap.en", parts["test"])
    text = prepared(folder.cache, folder.corpus(TOML + 'monolingual = "heap.en"'))
    assert list(read_lines(text.monolingual.folded)) == parts["train"]
    assert folder.noted("the English of the training pairs serves instead")


def test_test_text_stays_out_of_embeddings_and_synthetic_pairs(folder):
    folder.pairs("a", rows(0, 60))
    data = folder.corpus()
    text, parts = prepared(folder.cache, data), folder.parts(data)
    joined = [f"{line} Yaks {n}." for n, line in enumerate(parts["test"])]
    further = folder.write(
        "further.en", [*joined, *(f"Sheep eat{n % 300} bale{n % 299}." for n in range(3000))]
    )
    sources = [text.train.bridge.folded], [further], data.tokenisers.bridge, "utf-8", text.held_out
    vectors = train_embeddings(folder.cache, *sources).read_text("utf-8")
    assert ("sheep" in vectors, "yaks" in vectors) == (True, False)
    assert folder.noted("further.en: left out 6")
    synthetic = folder.pairs("b", [("koyun", line) for line in [*joined, "Sheep eat."]])
    model = {"preset": "quick", "epochs": 1, "embedding_size": 8, "hidden_size": 8}
    wishes = {"data": data, "synthetic": synthetic, "model": model}
    train_single_model(folder.cache, wishes, folder.path / "model")
    assert folder.noted("Training pairs: left out 6 where it is also in the dev or test set")


def test_links_and_trees_outlive_a_second_source_and_an_export(folder):
    folder.write("a.tr", [f"Keçiler fiil{n}" for n in range(12)])
    folder.write("a.conllu", [TREE.format(f"verb{n}") for n in range(12)])
    folder.write("a.links", ["0-1 1-0"] * 12)  # as no aligner would have them
    folder.pairs("b", rows(0, 40))
    folder.write("heap.en", ["Hay is dry.", *(english for _, english in rows(0, 40))])
    text = MIXED.replace('"a.en"', '"a.conllu", links = "a.links"') + 'monolingual = "heap.en"'
    data = folder.corpus(text + "\nselection = { keep = 9 }")
    made = prepared(folder.cache, data)
    for words, tree, links in zip(
        *map(read_lines, (made.train.bridge.folded, made.train.bridge.trees, made.train.links)),
        strict=True,
    ):
        assert (bool(tree), links) == ((True, "0-1 1-0") if "verb" in words else (False, ""))

    experiment = load_experiment(
        folder.write("e.toml", 'data = "c.toml"\nlexicon = { morphs = false }')
    )
    pipeline = pipeline_for(folder.cache, experiment, None, rule_sets(experiment)["head-final"])
    pairs, links = pipeline.aligned().read()
    found = {
        " ".join(map(" ".join, pair)): format_links(own)
        for pair, own in zip(pairs, links, strict=True)
    }
    assert {links for words, links in found.items() if "verb" in words} == {"0-1 1-0"}
    assert all(found.values())

    for name, content in split_files(folder.cache, data).items():
        folder.write(f"out/{name}", content.splitlines())
    exported = load_corpus(str(folder.path / "out" / "corpus.toml"))
    again = prepared(folder.cache, exported)
    files = attrgetter(
        "train.bridge.folded", "train.links", "test.language.folded", "monolingual.folded"
    )
    assert [f.read_bytes() for f in files(again)] == [f.read_bytes() for f in files(made)]
    assert (exported.selection, len(list(read_lines(folder.path / "out/train.trees.jsonl")))) == (
        data.selection,
        12,
    )


def test_a_source_that_was_added_twice_is_found(folder):
    folder.pairs("a", rows(0, 30))
    folder.pairs("b", rows(0, 30))
    first, second = health_of(folder.cache, folder.corpus(MIXED))
    assert (first.findings, [(f.kind, f.place) for f in second.findings]) == (
        [],
        [("twice", "lines 1 to 30")],
    )
