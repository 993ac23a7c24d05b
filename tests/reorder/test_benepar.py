"""These run real benepar models, trained here, since the published ones need a download."""

import shutil
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import nltk
import pytest
import torch
from benepar import InputSentence
from benepar.integrations import downloader
from benepar.parse_chart import ChartParser
from benepar.retokenization import Retokenizer
from serving import served
from tiny_benepar import TREES, save_checkpoint, save_published

from corpus.errors import InputError
from corpus.progress import Note
from reorder.formats.bracketed import bracketed
from reorder.parsers.benepar_models import benepar_language, find_benepar_model
from reorder.parsers.choice import find_parser

pytestmark = pytest.mark.filterwarnings("ignore:.*arg_constraints")


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    return save_checkpoint(tmp_path_factory.mktemp("benepar") / "characters.pt")


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    return save_published(tmp_path_factory.mktemp("published"))


@pytest.mark.parametrize("model", ["checkpoint", "published"])
def test_text_goes_through_benepar_to_reordered_output(model, request, reorderlab, tmp_path):
    (text := tmp_path / "text.txt").write_text("Lena sold the boat.\n\nthe boat sank near Lena.\n")
    parser = f"benepar:{request.getfixturevalue(model)}"
    outcome = reorderlab("reorder", "--rules", "head-final", "--parser", parser, text)
    assert outcome.out == "Lena _va0 boat _va2 sold .\n\nboat _va0 Lena near sank .\n"


def test_each_word_is_read_at_its_last_subword(published):
    retokenizer = Retokenizer(str(published), retain_start_stop=True)
    # ▁ a t ▁ a </s>, shifted by the decoder's start token
    assert retokenizer(["at", "a"], [True, True])["words_from_tokens"] == [0, 3, 5, 6]


def test_odd_sentences_keep_their_words_and_spoil_no_others(published):
    sentences = [["oar(s)", ":)", "a b"], ["boat"] * 39, ["Lena" * 20], ["", ""]]
    sentences.append(["Lena", "sold", "the", "boat", "."])
    trees = find_parser(f"benepar:{published}").load()(sentences)
    assert [tree.forms for tree in trees] == sentences
    assert [tree.kind for tree in trees] == ["phrase", *["unparsed"] * 3, "phrase"]
    assert bracketed(trees[-1]) == TREES[0]


def test_the_language_is_told_by_the_tags(checkpoint, published, tmp_path):
    torch.save({"config": {"tag_vocab": {"VVFIN": 0}}}, german := tmp_path / "model.pt")
    torch.save({"config": {"tag_vocab": {"VV": 0}}}, other := tmp_path / "other.pt")
    models = checkpoint, published, german, other
    assert list(map(benepar_language, models)) == ["en", "en", "de", ""]


@pytest.mark.parametrize(("faults", "device"), [(["too old", None], 1), (["too old"], "cpu")])
def test_it_takes_a_gpu_only_if_that_works(checkpoint, monkeypatch, faults, device):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: len(faults))
    monkeypatch.setattr("reorder.parsers.benepar.try_gpu", faults.__getitem__)
    devices = []
    monkeypatch.setattr(ChartParser, "to", lambda _, device: devices.append(device))
    find_parser(f"benepar:{checkpoint}").load()
    assert devices == [device]


def test_what_is_no_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="no benepar model"):
        find_parser(f"benepar:{tmp_path}").load()
    torch.save({"config": InputSentence()}, file := tmp_path / "code.pt")
    with pytest.raises(InputError, match="cannot load"):  # loading it would call a class
        find_parser(f"benepar:{file}").load()


@pytest.fixture
def site(monkeypatch, tmp_path, published):
    """benepar's index and a model, behind a proxy that alone can reach them."""
    shutil.copytree(published, tmp_path / "packed" / "benepar_en3")
    packed = shutil.make_archive(tmp_path / "model", "zip", tmp_path / "packed")
    files = {"model.zip": Path(packed).read_bytes()}

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith("http:"):
                return self.send_error(403)
            self.send_response(200)
            self.end_headers()
            return self.wfile.write(files[self.path.rpartition("/")[2]])

    with served(Proxy) as address:
        package = f'<package id="benepar_en3" url="{address}/model.zip" subdir="models" />'
        files["index.xml"] = f"<nltk_data><packages>{package}</packages></nltk_data>".encode()
        monkeypatch.setattr(downloader, "BENEPAR_SERVER_INDEX", f"{address}/index.xml")
        monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
        monkeypatch.setenv("http_proxy", address)
        monkeypatch.setenv("no_proxy", "")
        yield files


def test_a_named_model_is_fetched_once_through_a_proxy(site, tmp_path):
    events = []
    for _ in range(2):
        folder = find_benepar_model("benepar_en3", progress=events.append)
    assert folder == tmp_path / "models" / "benepar_en3"
    assert benepar_language(folder) == "en"
    assert sum(isinstance(event, Note) for event in events) == 1


def test_a_failed_download_says_how_to_get_the_model_and_leaves_none(site, tmp_path):
    with pytest.raises(InputError, match="Did you mean 'benepar_en3'"):
        find_benepar_model("benepar_en4")
    site["model.zip"] = site["model.zip"][:-100]
    with pytest.raises(InputError, match=r"download http\S+/model.zip in a browser"):
        find_benepar_model("benepar_en3")
    site["index.xml"] = b"<html><p>Please log in to the network"
    with pytest.raises(InputError, match=r"index.xml names for it in a browser"):
        find_benepar_model("benepar_en3")
    assert not list(tmp_path.glob("models/*/"))
