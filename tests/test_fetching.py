"""spaCy models and their libraries come from a channel and an index that the test makes."""

import hashlib
import json
import shutil
import tarfile
import zipfile
from http.server import SimpleHTTPRequestHandler

import pytest
from serving import served

from corpus.errors import InputError
from reorder.parsers import spacy_models
from reorder.parsers.parse import parse
from reorder.parsers.spacy_models import find_model, libraries_of

MODEL = "en_mock_web_trf"
PLUG_IN = """
import torch
from spacy.language import Language

@Language.component("mock_step")
def mock_step(doc):
    return doc
"""


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """`publish(folder)` offers that folder as a model, with a build string of its own."""
    (noarch := tmp_path / "channel" / "noarch").mkdir(parents=True)

    def publish(folder, **changes):
        file = noarch / f"spacy-model-{MODEL}-3.8.0-odd_7.tar.bz2"
        with tarfile.open(file, "w:bz2", compresslevel=1) as package:
            package.add(folder, f"site-packages/{MODEL}/{MODEL}-3.8.0")
        record = {"name": f"spacy-model-{MODEL}", "version": "3.8.0", "build": "odd_7"}
        record |= {"build_number": 7, "sha256": hashlib.sha256(file.read_bytes()).hexdigest()}
        index = {"packages": {file.name: record | changes}}
        (noarch / "repodata.json").write_text(json.dumps(index))

    class Files(SimpleHTTPRequestHandler):
        def __init__(self, *request):
            super().__init__(*request, directory=noarch.parents[1])

    with served(Files) as address:
        monkeypatch.setattr(spacy_models, "CHANNEL", f"{address}/channel")
        monkeypatch.setattr(spacy_models, "_downloads", lambda: tmp_path / "models")
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
        yield publish


def bare_model(folder, *requirements):
    folder.mkdir()
    (folder / "meta.json").write_text(json.dumps({"requirements": requirements}))
    return folder


def test_a_model_is_looked_up_and_fetched_once(channel, tmp_path):
    channel(bare_model(tmp_path / "model", "numpy>=1"))
    notes = []
    [folder] = {find_model(MODEL, progress=notes.append) for _ in range(2)}
    assert (folder / "meta.json").exists()
    assert (len(notes), libraries_of(folder)) == (1, None)


def test_a_failure_says_what_to_do_and_leaves_no_model(channel, tmp_path):
    channel(bare_model(tmp_path / "model"), sha256="0" * 64)
    with pytest.raises(InputError, match=r"no such model.*spacy download zz_core_news_sm"):
        find_model("zz_core_news_sm")
    with pytest.raises(InputError, match="could not be fetched"):
        find_model(MODEL)
    assert [path.name for path in tmp_path.glob("models/*/")] == ["index"]
    with pytest.raises(InputError, match="is no parser"):
        find_model("english")


@pytest.fixture(scope="module")
def small_model():
    return find_model("en_core_web_sm")


def test_a_plug_in_is_fetched_and_works_though_spacy_is_loaded(small_model, channel, tmp_path):
    import spacy

    model = shutil.copytree(small_model, tmp_path / "model", ignore=shutil.ignore_patterns("ner"))
    config = spacy.util.load_config(model / "config.cfg")
    config["nlp"]["pipeline"].insert(0, "mock_step")
    config["components"]["mock_step"] = {"factory": "mock_step"}
    config.to_disk(model / "config.cfg")
    meta = json.loads((model / "meta.json").read_bytes()) | {"requirements": ["mock-step>=1"]}
    (model / "meta.json").write_text(json.dumps(meta))
    channel(model)
    with pytest.raises(InputError, match='pip install "mock-step>=1"'):
        find_model(MODEL)

    facts = {
        "METADATA": "Metadata-Version: 2.1\nName: mock-step\nVersion: 1\nRequires-Dist: torch\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": "[spacy_factories]\nmock_step = mock_step:mock_step\n",
        "RECORD": "",
    }
    with zipfile.ZipFile(tmp_path / "mock_step-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("mock_step.py", PLUG_IN)
        for name, text in facts.items():
            wheel.writestr(f"mock_step-1.dist-info/{name}", text)
    [tree] = parse([["The", "boat", "sank", "."]], MODEL)
    assert [word.tag for word in tree.words] == ["DT", "NN", "VBD", "."]
    fetched = libraries_of(find_model(MODEL)).glob("*.dist-info")
    assert [path.name for path in fetched] == ["mock_step-1.dist-info"]
