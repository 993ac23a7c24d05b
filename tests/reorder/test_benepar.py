"""These run real benepar models, trained here, since the published ones need a download."""

import shutil
from types import SimpleNamespace

import nltk
import pytest
import torch
from benepar import InputSentence
from benepar.integrations import downloader
from benepar.retokenization import Retokenizer
from nltk.downloader import ErrorMessage, ProgressMessage
from tiny_benepar import TREES, save_checkpoint, trained
from transformers import T5Config, T5Tokenizer

from corpus.errors import InputError
from corpus.progress import Note
from reorder.formats.bracketed import bracketed
from reorder.parsers.benepar import load_benepar, restore_tokenizer_method
from reorder.parsers.benepar_models import WEIGHTS, benepar_language, find_benepar_model

pytestmark = pytest.mark.filterwarnings("ignore:.*arg_constraints")


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    return save_checkpoint(tmp_path_factory.mktemp("benepar") / "characters.pt")


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A folder laid out as benepar_en3 is, on a tiny T5."""
    folder = tmp_path_factory.mktemp("published")
    pieces = ["<pad>", "</s>", "<unk>", "▁", *sorted(set("".join(TREES)) - {" "})]
    vocabulary = [(piece, -1.0) for piece in pieces]
    T5Tokenizer(vocab=vocabulary, extra_ids=0, model_max_length=60).save_pretrained(folder)
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2}
    config = T5Config(vocab_size=len(pieces), dropout_rate=0.0, **sizes)
    config.save_pretrained(folder)
    restore_tokenizer_method()
    parser = trained(pretrained=str(folder))
    config.benepar = parser.config
    config.save_pretrained(folder)
    outdated = {"pretrained_model.embeddings.position_ids": torch.arange(60)}
    torch.save(parser.state_dict() | outdated, folder / WEIGHTS)
    return folder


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
    trees = load_benepar(str(published))(sentences)
    assert [tree.forms for tree in trees] == sentences
    assert [tree.kind for tree in trees] == ["phrase", *["unparsed"] * 3, "phrase"]
    assert bracketed(trees[-1]) == TREES[0]


def test_the_language_is_told_by_the_tags(checkpoint, published, tmp_path):
    torch.save({"config": {"tag_vocab": {"VVFIN": 0}}}, german := tmp_path / "model.pt")
    assert [benepar_language(model) for model in (checkpoint, published, german)] == [
        "en",
        "en",
        "de",
    ]


def test_what_is_no_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="no benepar model"):
        load_benepar(f"benepar:{tmp_path}")
    torch.save({"config": InputSentence()}, file := tmp_path / "code.pt")
    with pytest.raises(InputError, match="cannot load"):  # loading it would call a class
        load_benepar(str(file))


@pytest.fixture
def download(monkeypatch, tmp_path):
    """Replaces the download with a function of the test's own."""
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    return lambda f: monkeypatch.setattr(
        downloader, "_downloader", SimpleNamespace(incr_download=f)
    )


def test_a_named_model_is_fetched_once(download, published, tmp_path):
    download(
        lambda name: [shutil.copytree(published, tmp_path / "models" / name), ProgressMessage(9)]
    )
    events = []
    for _ in range(2):
        folder = find_benepar_model("benepar_en3", progress=events.append)
    assert folder == tmp_path / "models" / "benepar_en3"
    assert sum(isinstance(event, Note) for event in events) == 1


def test_a_failed_download_says_how_to_get_the_model(download):
    download(lambda name: [ErrorMessage(None, "no route")])
    with pytest.raises(InputError, match=r"no route.*benepar\.download\('benepar_de2'\)"):
        find_benepar_model("benepar_de2")
