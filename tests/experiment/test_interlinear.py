import os
from pathlib import Path

import pytest
from glossed_text import NOUNS, RECORDS, VERBS, record

from corpus.glosses import read_glosses
from corpus.languages import LanguagePair, find_language
from corpus.text import read_lines
from experiment.config import Experiment
from experiment.grid import for_side, pipeline_for
from experiment.settings import read_settings, validated
from experiment.text.data import Data, prepared
from experiment.text.sources import Pairs, read_pairs
from lexicon.entries import Origin
from reorder.language.loader import load_rules
from runtime.cache import Cache

SEE = next(iter(VERBS.items()))
RARE = NOUNS | {"yak": "yaku", "elk": "eluk", "owl": "oli"}


@pytest.fixture
def files(tmp_path):
    """`yak` is glossed but never translated so. Only dev has `elk`, and only test `owl`."""
    texts = {
        "train": "\n".join([*RECORDS, record("yak", SEE, "dog", RARE).replace("The yak", "It")]),
        "dev": record("elk", SEE, "dog", RARE),
        "test": record("owl", SEE, "hen", RARE),
    }
    texts["train"] += texts["test"]  # a leak
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    return {"source_language": "Nunka", **{name: {"table": tmp_path / name} for name in texts}}


def pipeline(data, pairs=None, **settings):
    experiment = validated({"data": data, **settings}, Experiment)
    return pipeline_for(Cache(), experiment, pairs, load_rules("head-final"))


def test_the_training_pairs_glosses_feed_cuts_lexicon_and_links(files, tmp_path):
    (text := tmp_path / "heap.en").write_text("The yaks called the goat.\n")
    steps = for_side(pipeline({**files, "monolingual": text}), "target", None)
    lexicon = (folder := steps.lexicon()).load()
    assert lexicon.morphology.segment(["yakuri", "pain+"]) == ["yaku", "-ri", "pa-", "in+"]
    assert lexicon.look_up("yaks", "yak")[0][1:3] == ("yaku", Origin.GLOSSES)
    assert lexicon.look_up("dog")[0].translation.startswith("+tsik")
    assert not {"erg", "pst"} & {entry.bridge for entry in lexicon.entries}
    (bridge, units), links = (first for first, *_ in steps.aligned().read())
    linked = {(bridge[i], units[j]) for i, j in links}
    assert linked >= {("dog", "+tsik"), ("girl", "uka")}
    for drawn in steps.word_by_word(folder), steps.chunk_draws(folder):
        [line] = read_lines(drawn.draws / "0")
        assert line.startswith("yaku")
        assert "-" not in line


def test_held_out_glosses_feed_nothing(files):
    steps = pipeline(files)
    assert list(read_glosses(steps.corpus.dev.glosses)) == []
    assert list(read_glosses(steps.corpus.test.glosses)) == []
    lexicon = steps.plain_lexicon().load()
    assert [lexicon.to_bridge(word) for word in ("yaku", "eluk", "oli")] == ["yak", None, None]
    assert not {"elukri", "oliri"} & lexicon.morphology.cuts.keys()


def test_pairs_that_are_not_trained_on_give_no_glosses(files):
    assert len(list(read_glosses(pipeline(files, 10).real.glosses.file))) == 10
    assert pipeline(files, lexicon={"glosses": False}).real.glosses is None
    assert pipeline(files, reverse=True).real.glosses is None


def test_glosses_survive_mixing_and_splitting(files, tmp_path, reorderlab):
    (plain := tmp_path / "more.tsv").write_text("Nunka\tEnglish\nwak pama.\tThe hen slept.\n")
    sources = f"[[train]]\ntable = 'train'\ndrop = 'brackets'\n[[train]]\ntable = '{plain.name}'\n"
    (mixed := tmp_path / "mixed.toml").write_text(f"source_language = 'Nunka'\n{sources}")
    for name, given in {"one": [tmp_path / "train", "--language", "Nunka"], "two": [mixed]}.items():
        assert reorderlab("data", "check", *given).status == 0
        assert reorderlab("data", "split", *given, "--out", tmp_path / name).status == 0
        train = prepared(Cache(), read_settings(tmp_path / name / "corpus.toml", Data)).train
        for text, words in zip(
            read_lines(train.language.folded), read_glosses(train.glosses), strict=True
        ):
            assert [word.form for word in words] == ([] if "pama" in text else text.split()[:3])


@pytest.mark.skipif("REORDERLAB_DATA" not in os.environ, reason="needs the public corpora")
@pytest.mark.parametrize(
    ("code", "bridge", "sizes"), [("ddo", "en", [3558, 445, 445]), ("usp", "es", [9774, 232, 633])]
)
def test_the_glossing_tasks_files_import_whole(code, bridge, sizes):
    folder = Path(os.environ["REORDERLAB_DATA"], "glossed")
    languages = LanguagePair(find_language(code), find_language(bridge))
    for name, size in zip(("train", "dev", "test"), sizes, strict=True):
        lines = read_pairs(Pairs(table=folder / f"{code}-{name}.txt"), languages)
        assert sum(bool(line.glosses) for line in lines) == len(lines) == size
