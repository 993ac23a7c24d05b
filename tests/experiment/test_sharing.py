"""Packing a project, opening it elsewhere, and exporting training pairs."""

import json
import shutil
import zipfile

import pytest

from corpus.errors import InputError
from experiment.config import load_experiment
from experiment.results import read_results
from experiment.run import run_experiment
from experiment.settings import write_settings
from experiment.sharing.opening import open_project
from experiment.sharing.packing import pack_project
from experiment.text.data import prepared
from experiment.translating.translator import open_translator
from experiment.workspace.corpora import load_corpus
from experiment.workspace.corrections import correct_links, read_corrections
from experiment.workspace.folder import Workspace
from experiment.workspace.user_lexicon import change_lexicon, edit, lexicon_settings
from reorder.language.loader import load_rules
from runtime.cache import Cache

PAIR = ("ana vende pan", "xana xpan xvende")
CORPUS, RUN = "corpora/shipibo/corpus.toml", "runs/first/"


@pytest.fixture
def home(toy_experiment, tmp_path):
    """Its text, its dictionary and some of its rules lie outside it."""
    home = Workspace.open(tmp_path / "home")
    (tmp_path / "verbs.txt").write_text("vende\n")
    (tmp_path / "base.rules").write_text(
        'define selling from "verbs.txt"\nrule "Verb last"\n  at VERB\n  move obj before self\n'
    )
    (tmp_path / "words.tsv").write_text("Spanish\tShipibo\nsal\txsal\n")
    (tmp_path / "more.es").write_text("eva vende sal\nluis pinta sal\n")
    (home.root / "rules").mkdir()
    (rules := home.root / "rules/mine.rules").write_text(f'include "{tmp_path}/base.rules"\n')
    (home.root / "rules/other.rules").write_text("language ja\n")
    lexicon = {"dictionaries": [tmp_path / "words.tsv"], "edits": {"miel": "xm", "pan": "xp"}}
    change_lexicon(home, "shp", lambda now: lexicon, bridge="es")
    correct_links(home.root / "corrections", *map(str.split, PAIR), [(0, 0)])
    correct_links(home.root / "corrections", ["a", "secret"], ["b"], [(0, 0)])
    data = toy_experiment().data.model_copy(update={"monolingual": (tmp_path / "more.es",)})
    write_settings(home.root / CORPUS, data, root=home.root)
    (home.root / "corpora/shipibo/accepted.tsv").write_text("xeva xsal xpinta\teva pinta sal\n")
    settings = {"data": data, "rules": rules, "corrections": home.root / "corrections"}
    experiment = toy_experiment(systems=["sup-toy", "reorder-toy"], lexicon=lexicon, **settings)
    run_experiment(experiment, home.root / RUN, cores=1)
    results = json.loads((home.root / RUN / "results.json").read_text())
    results["notes"].append(f"{tmp_path}/my notes/a.txt: 1/2 of it is odd.")
    (home.root / RUN / "results.json").write_text(json.dumps(results))
    return home


@pytest.fixture
def pack(home, tmp_path):
    pack_project(home, "shipibo", tmp_path / "p.reorderlab", runs=[home.root / RUN])
    return tmp_path / "p.reorderlab"


def members(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_of(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: path.read_bytes() for path in found}


def test_it_opens_elsewhere_with_nothing_else_and_translates_the_same(
    home, pack, tmp_path, tmp_path_factory
):
    lines = (tmp_path / "test.shp").read_text().splitlines()
    before = open_translator(home.root / RUN, "reorder-toy").translate(lines)
    digest = load_rules(home.root / "rules/mine.rules").rules
    everything = b"".join(members(pack).values())
    assert tmp_path.name.encode() not in everything
    assert b"secret" not in everything
    far = Workspace.open(tmp_path_factory.mktemp("far"))
    pack = shutil.copy(pack, far.root / "p.reorderlab")
    shutil.rmtree(tmp_path)  # with the cache

    opened = open_project(far, pack)
    assert (opened.corpus, opened.runs) == ("shipibo", ["first"])
    assert open_translator(far.root / RUN, "reorder-toy").translate(lines) == before
    assert read_results(far.root / RUN).notes[-1] == "a.txt: 1/2 of it is odd."
    assert [r.name for r in load_rules(far.root / "rules/mine.rules").rules] == [digest[0].name]
    assert not (far.root / "rules/other.rules").exists()
    assert "xsal" in load_corpus("shipibo", far).accepted.read_text()
    lexicon = lexicon_settings(far, "shp", "es")
    assert (lexicon.edits["miel"], lexicon.dictionaries[0].file.is_file()) == ("xm", True)
    assert read_corrections(far.root / "corrections", "ud").links == {PAIR: [(0, 0)]}
    assert prepared(Cache(), load_corpus("shipibo", far)).train.bridge.lines == 80
    again = load_experiment(far.root / RUN / "experiment.toml").model_copy(update={"parser": "toy"})
    run_experiment(again, far.root / "runs/again", cores=1)
    assert open_translator(far.root / "runs/again", "reorder-toy").translate(lines) == before


def test_nothing_is_replaced_and_the_second_time_adds_nothing(home, pack, tmp_path):
    far = Workspace.open(tmp_path / "far")
    for name in (CORPUS, f"{RUN}results.json", "rules/Mine.rules", "rules/verbs.txt"):
        (far.root / name).parent.mkdir(parents=True, exist_ok=True)
        (far.root / name).write_text("# mine\n")
    own = files_of(far.root)
    edit(far, "shp", "pan", "mine", load_corpus("shipibo", home).languages.bridge)
    correct_links(far.root / "corrections", *map(str.split, PAIR), [(1, 2)])

    opened = open_project(far, pack)
    assert (opened.corpus, opened.runs) == ("shipibo-2", ["first-2"])
    assert files_of(far.root).items() >= own.items()
    included = load_rules(far.root / "rules/mine-2.rules").included
    assert [file.name for file in included] == ["base.rules", "verbs-2.txt"]
    assert lexicon_settings(far, "shp", "es").edits == {"miel": "xm", "pan": "mine"}
    assert "Kept your own edits of pan" in opened.report[-1]
    assert read_corrections(far.root / "corrections", "ud").links == {PAIR: [(1, 2)]}

    once = files_of(far.root)
    assert "is here already, as 'shipibo-2'" in open_project(far, pack).report[0]
    assert files_of(far.root) == once


def test_a_hostile_project_is_refused_whole(pack, tmp_path):
    good, far = members(pack), Workspace.open(tmp_path / "far")
    text = next(name for name in good if name.endswith("train.es"))

    def changed(name, old, new):
        assert old in good[name]
        return {name: good[name].replace(old, new, 1)}

    settings, results = f"{RUN}experiment.toml", f"{RUN}results.json"
    for change, cause in [
        ({"../out.txt": b""}, "no place"),
        ({str(tmp_path / "out.txt"): b""}, "no place"),
        ({"corpora/shipibo/..\\..\\x": b""}, "no place"),
        ({"sitecustomize.py": b""}, "no place"),
        ({f"{RUN}job/placement.json": b"{}"}, "no place"),
        ({f"{CORPUS}/x": b""}, "twice"),
        (changed(CORPUS, b'"../../files/', b'"../../../'), "outside the project"),
        (changed(CORPUS, b"[split]", b'[split]\nfile = "../shipibo/x"'), "outside the project"),
        (changed(CORPUS, b"[language]", b'[language]\nfile = "~/x"'), "outside the project"),
        (changed(CORPUS, b'"../../files/', b'"known:../'), "outside the project"),
        ({settings: b'parser = "inputs/code"\n' + good[settings]}, "not a published one"),
        (changed(results, b'"systems/sup-toy"', b'"../../x"'), "outside the project"),
        ({"rules/base.rules": b'include "../../x.rules"'}, "outside the project"),
        ({text: b"other"}, "changed since it was packed"),
        ({"project.json": b'{"format": 2}'}, "newer Reorderlab"),
        ({f"{RUN}text/bomb": bytes(101_000_000)}, "100 times its size"),
    ]:
        with zipfile.ZipFile(tmp_path / "bad", "w", zipfile.ZIP_DEFLATED, compresslevel=2) as bad:
            for name, content in (good | change).items():
                bad.writestr(name, content)
        with pytest.raises(InputError, match=cause):
            open_project(far, tmp_path / "bad")
        assert [path.name for path in files_of(far.root)] == ["workspace.toml"]
    assert not (tmp_path / "out.txt").exists()


def test_the_pairs_that_a_model_saw_are_exported_in_each_form(
    home, reorderlab, toy_engine, tmp_path
):
    def export(form, system="reorder-toy"):
        options = ["--system", system, "--format", form, "--out", out := tmp_path / form / system]
        assert reorderlab("--workspace", home.root, "share", "pairs", "first", *options).status == 0
        return {file.name: file.read_text().splitlines() for file in out.iterdir()}

    tsv, text, records = export("tsv"), export("text"), export("jsonl")
    seen = {"\t".join(map(" ".join, pair)) for pair in max(toy_engine.trained_on, key=len)}
    assert {*tsv["train.real.tsv"], *tsv["train.synthetic.tsv"]} == seen
    assert text["train.synthetic.es"] == ["eva vende sal", "luis pinta sal"]
    first = {"shp": text["train.synthetic.shp"][0], "es": "eva vende sal"}
    assert json.loads(records["train.synthetic.jsonl"][0]) == {"translation": first}
    assert export("tsv", "sup-toy").keys() == {"train.real.tsv", "dev.tsv", "test.tsv"}
