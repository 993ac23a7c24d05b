"""The files that every feature is timed on, at the usual size and at ten times that.

Raw text is Kyoto's, whose sentences are long. Trees and models are Tanaka's, which are cheap. Where
a corpus has too few lines they are repeated; no stage is shared between the repeats.
"""

import os
import shutil
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path

from corpus.datasets import fetch
from corpus.files import write_lines, write_text
from corpus.links import format_links, swap_links
from corpus.text import read_lines
from corpus.tokenise import tokeniser
from experiment.comparing.files import compare_files
from experiment.config import load_experiment
from experiment.run import run_experiment
from experiment.stages.trees import parse_in_shards
from experiment.text.data import prepared
from experiment.text.prepared import PreparedCorpus, read_tokens
from experiment.workspace.corpora import load_corpus
from experiment.workspace.folder import Workspace
from lexicon.embeddings.training import train_vectors
from lexicon.embeddings.vectors import Vectors, write_vectors
from lexicon.order_links import order_links
from reorder.parsers.choice import find_parser
from runtime.cache import Cache
from scale.features import SCALES, SIZES
from workbench.comparisons.uploads import save_comparison

OUTPUTS = ("ted.ref.eng", "ted.sys1.eng", "ted.sys2.eng")
RAW = 'source_language = "ja"\n'
PARSED = f"""{RAW}tokenized = true
dev = {{ source = "@/dev.ja", target = "@/dev.en" }}
test = {{ source = "@/dev.ja", target = "@/dev.en" }}
"""
FEW = 'train = { source = "@/../usual/pairs.ja", target = "@/../usual/pairs.jsonl" }\n'
CORPORA = {
    "table": RAW + 'train = { table = "@/raw.tsv" }\n',
    "mixed": f"""{RAW}train = [
    {{ table = "@/../usual/raw.tsv" }},
    {{ table = "@/raw.tsv", drop = ["brackets", "repeats", "odd-lengths"], max_share = 0.9 }},
]""",
    "pool": f"""{RAW}train = {{ table = "@/../usual/raw.tsv" }}
monolingual = "@/raw.en"
selection = {{ keep = KEEP, in_domain = "known:ntrex/ntrex.en" }}""",
    "pairs": PARSED + 'train = { source = "@/pairs.ja", target = "@/pairs.jsonl" }',
    "linked": PARSED
    + 'train = { source = "@/pairs.ja", target = "@/pairs.jsonl", links = "@/pairs.links" }',
    "english": PARSED + FEW + 'monolingual = "@/english.jsonl"',
}
EXPERIMENT = """data = "@/workspace/corpora/english/corpus.toml"
systems = "reorder"
model = { preset = "quick", embedding_size = 32, hidden_size = 32, epochs = 1, beam = 1 }
"""
MODEL = 'data = "workspace/corpora/pairs/corpus.toml"\nsystems = "sup"\nmodel.preset = "quick"\n'


def build(work: Path) -> None:
    """Parses come from the usual stage cache, so they are made at most once."""
    text = prepared(Cache(), load_corpus("tanaka"))
    english = islice(read_tokens(text.train.bridge.cased), SIZES["lines"])
    shards = parse_in_shards(Cache(), english, find_parser()).shards
    trees = [line for shard in shards for line in read_lines(shard)]
    pairs = text.train.bitext.turned().pairs()
    links = order_links(list(islice(pairs, 10 * SIZES["pairs"])))
    vectors = {code: _vectors(code) for code in ("en", "ja")}
    for name, scale in SCALES.items():
        folder, sizes = work / name, {unit: size * scale for unit, size in SIZES.items()}
        shutil.rmtree(folder, ignore_errors=True)
        _write_text(folder, sizes, text, trees)
        _fill(folder / "pairs.links", (format_links(swap_links(n)) for n in links), sizes["pairs"])
        for code, (words, matrix) in vectors.items():
            size = sizes["words"]
            write_vectors(folder / f"{code}.vec", Vectors(words[:size], matrix[:size]))
        _write_workspace(folder, sizes)


def _fill(path: Path, lines: Iterable[str], size: int) -> None:
    write_lines(path, islice(cycle(lines), size))


def _write_text(
    folder: Path, sizes: dict[str, int], tanaka: PreparedCorpus, trees: list[str]
) -> None:
    raw = [fetch(f"kyoto/train.{code}") for code in ("en", "ja")]
    _fill(folder / "raw.en", read_lines(raw[0]), sizes["lines"])
    rows = map("\t".join, zip(*map(read_lines, raw), strict=True))
    _fill(folder / "raw.tsv", rows, sizes["pairs"])
    _fill(folder / "english.jsonl", trees, sizes["lines"])
    for role, code in (("language", "ja"), ("bridge", "en")):
        dev, train = (getattr(part, role).folded for part in (tanaka.dev, tanaka.train))
        _fill(folder / f"dev.{code}", read_lines(dev), 200)
        _fill(folder / f"pairs.{code}", read_lines(train), sizes["pairs"])
        unseen = islice(read_lines(train), SIZES["pairs"], None)
        _fill(folder / f"test.{code}", unseen, sizes["test lines"])
    _fill(folder / "pairs.jsonl", trees, sizes["pairs"])
    shutil.copyfile(fetch("ntrex/ntrex.en"), folder / "ntrex.en")
    shutil.copyfile(fetch("dictionaries/edict-common.txt"), folder / "edict.txt")
    for name in OUTPUTS:
        _fill(folder / name, read_lines(fetch(f"metrics/{name}")), sizes["test lines"])


def _vectors(code: str) -> Vectors:
    lines = islice(read_lines(fetch(f"kyoto/train.{code}")), 100_000)
    return train_vectors(map(tokeniser(code).words, lines))


def _write_workspace(folder: Path, sizes: dict[str, int]) -> None:
    workspace = Workspace.open(folder / "workspace")
    for name, text in CORPORA.items():
        text = text.replace("@", folder.as_posix()).replace("KEEP", str(sizes["lines"] // 8))
        write_text(workspace.path("corpora", name) / "corpus.toml", text + "\n")
    reference, *outputs = (folder / name for name in OUTPUTS)
    comparison = compare_files([reference], outputs, tokeniser="none")
    save_comparison(workspace.path("comparisons", "ted"), comparison)
    if not (run := folder.parent / "usual" / "run").exists():
        write_text(folder / "model.toml", MODEL)
        run_experiment(load_experiment(folder / "model.toml"), run, cores=1)
    for number in range(sizes["runs"]):
        shutil.copytree(run, workspace.path("runs", f"run-{number}"), copy_function=os.link)
    for place in (folder, workspace.path("runs", "run-2")):  # the page clones the second
        write_text(place / "experiment.toml", EXPERIMENT.replace("@", folder.as_posix()))
