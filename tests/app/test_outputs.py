"""Every command that writes, as found in the command line itself, keeps a user's files."""

import os
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.main import get_command

from app.cli import cli
from app.guard import OUTPUTS
from experiment.config import load_experiment
from experiment.run import run_experiment
from lexicon.lexicon import Lexicon

PAIRS = "c.tr c.en --language tr"
TINY = "--preset quick --set epochs=1 --set hidden_size=8 --set embedding_size=8 --cores 1"
ARGUMENTS = {
    "align": f"{PAIRS} --model fast-align",
    "augment": "c.conllu --lexicon lexicon --rules identity",
    "compare": "c.en --ref ref.en --resamples 100",
    "data next": "corpus.toml --text bridge",
    "data split": PAIRS,
    "demo": "",
    "embeddings map": "en.vec tr.vec --language tr --method procrustes --dictionary words.tsv",
    "embeddings train": "many.en --language en --dimensions 4",
    "lexicon build": f"{PAIRS} --settings lexicon.toml --rules identity",
    "lexicon export": "--lexicon lexicon",
    "parse": "c.conllu",
    "reorder": "c.conllu --rules my.rules",
    "rules learn": "c.conllu --links c.links",
    "rules profile": "c.conllu --links c.links",
    "run": "e.toml --cores 1",
    "search": "any c.conllu",
    "select": "c.en --in-domain ref.en --keep 2",
    "share pack": "corpus.toml --run run",
    "share pairs": "run",
    "tokenize": "c.en --language en",
    "train": f"{PAIRS} {TINY}",
    "translate": "c.tr --model run",
}
ANIMALS = ["cat", "dog", "goat", "horse", "bird", "fox", "bear", "cow"]
WORDS = [*ANIMALS, *(f"{a}{b}" for a in ANIMALS for b in ANIMALS)]


def writers(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from writers(command, f"{prefix}{name} ")
        for parameter in command.params:
            if parameter.name in OUTPUTS or {"--out", "--html", "--csv"} & set(parameter.opts):
                yield prefix + name, parameter.opts[0]


WRITERS = list(writers(get_command(cli)))


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    pairs = [(a, b) for a in ANIMALS for b in ANIMALS]
    tree = "1\t{}\t_\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n2\tsees\t_\tVERB\tVBZ\t_\t0\tROOT\t_\t_\n"
    tree += "3\t{}\t_\tNOUN\tNN\t_\t2\tdobj\t_\t_\n"
    vector = [f"{n % 5 + 1} {n % 7} {n % 3} {n / 9:.2f}" for n in range(len(WORDS))]
    files = {
        "c.tr": [f"{a[::-1]} {b[::-1]} görür" for a, b in pairs],
        "c.en": [f"{a} sees {b}" for a, b in pairs],
        "ref.en": [f"{a} saw {b}" for a, b in pairs],
        "c.conllu": [tree.format(*pair) for pair in pairs],
        "many.en": [" ".join(WORDS[n:] + WORDS[:n]) for n in range(20)],
        "c.links": ["0-0 1-2 2-1"] * len(pairs),
        "en.vec": map(" ".join, zip(WORDS, vector, strict=True)),
        "tr.vec": (f"{word[::-1]} {row}" for word, row in zip(WORDS, vector, strict=True)),
        "words.tsv": ["English\tTurkish", *(f"{word}\t{word[::-1]}" for word in WORDS)],
        "my.rules": ['include "other.rules"'],
        "other.rules": ['rule "Last" at any head last'],
        "lexicon.toml": ['aligner = "fast-align"'],
        "corpus.toml": [
            'source_language = "tr"\nmonolingual = "ref.en"',
            '[train]\nsource = "c.tr"\ntarget = "c.en"',
        ],
        "e.toml": ['data = "corpus.toml"\nsystems = "sup-smt"'],
    }
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    run_experiment(load_experiment(folder / "e.toml"), folder / "run", cores=1)
    Lexicon.load(folder / "run/systems/sup-smt").save(folder / "lexicon")
    return folder


@pytest.fixture
def here(inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(inputs, tmp_path / "here"))
    # The demonstration differs from `run` only in its experiment, which takes a minute.
    monkeypatch.setattr(
        "experiment.config.shipped_experiments", lambda: {"demo": inputs / "e.toml"}
    )


def files_here():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def refuses(reorderlab, here):
    def check(*arguments, cause="would be lost"):
        before, outcome = files_here(), reorderlab(*arguments)
        assert (outcome.status, files_here()) == (2, before), arguments
        assert cause in outcome.err

    return check


@pytest.mark.parametrize(("command", "option"), WRITERS)
def test_no_command_writes_over_its_input(refuses, command, option):
    words = ARGUMENTS[command].split()
    own = [file for word in words for file in (Path(word), *Path(word).rglob("*.tsv"))]
    for number, file in enumerate(filter(Path.is_file, own)):
        Path(f"soft{number}.csv").symlink_to(file)
        os.link(file, f"hard{number}.csv")
        for name in (file, file.absolute(), f"soft{number}.csv", f"hard{number}.csv"):
            refuses(*command.split(), *words, option, name, cause=str(name))


@pytest.mark.parametrize(("command", "option"), WRITERS)
def test_no_command_harms_a_folder_of_foreign_files(reorderlab, here, command, option):
    def write(out):
        before = {path: text for path, text in files_here().items() if text == b"mine"}
        status = reorderlab(*command.split(), *ARGUMENTS[command].split(), option, out).status
        assert files_here().items() >= before.items()
        return status

    def put(folder, *names):
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text("mine")

    notes = ["notes.txt", "text/notes.txt", "systems/sup-smt/notes.txt", "model/notes.txt"]
    put(mine := Path("mine"), *notes, "results.json", "experiment.toml", "lexicon.tsv", "train.en")
    assert write(mine) == 2
    is_sheet = command == "data next"  # which may hold a translator's work by the second time
    new = mine / ("new.xlsx" if is_sheet else "new.csv")
    assert write(new) == 0
    if new.is_dir():
        put(new, *notes)
    is_kept = is_sheet or (new.is_dir() and command not in ("run", "demo"))
    assert write(new) == (2 if is_kept else 0)


def test_inputs_that_only_another_input_names_are_kept(refuses, here):
    for out in ("corpus.toml", "c.en", "ref.en"):
        refuses("align", "corpus.toml", "--out", out)
    refuses("reorder", "c.conllu", "--rules", "my.rules", "--out", "other.rules")
    refuses("translate", "c.tr", "--model", "run", "--out", "run/text/dev.reference")
    refuses("compare", "run", "--html", "run/results.json")


def test_redirected_input_and_other_outputs_are_kept(refuses, monkeypatch):
    refuses("compare", "run", "--html", "a", "--csv", "lexicon/../a")
    with Path("c.en").open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        refuses("tokenize", "-", "--language", "en", "--out", "c.en")


def test_a_report_can_be_written_into_its_run_again(reorderlab, here):
    for _ in range(2):
        assert reorderlab("compare", "run", "--csv", "run/scores.csv").status == 0


def test_an_output_keeps_its_link_and_stays_private(reorderlab, here):
    Path("private").touch(0o600)
    Path("link").symlink_to("private")
    assert reorderlab("tokenize", "c.en", "--language", "en", "--out", "link").status == 0
    assert Path("private").read_text() == Path("c.en").read_text()
    assert Path("private").stat().st_mode & 0o777 == 0o600


def test_the_version_is_printed(reorderlab):
    assert reorderlab("--version").out == f"reorderlab {version('reorderlab')}\n"
