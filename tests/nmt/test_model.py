import pickle
from random import Random

import numpy as np
import pytest

from corpus.errors import InputError
from nmt.model import load_model
from nmt.neural.model import save_model
from nmt.settings import Settings
from nmt.stream import fixed
from nmt.training import train

SETTINGS = {"embedding_size": 32, "hidden_size": 32, "batch_tokens": 150, "dropout": 0.05}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, mirror):
    """A model that has seen names, each only once."""
    pairs, random = mirror(1_000), Random(0)
    for number, (source, target) in enumerate(pairs[:400]):
        place = random.randrange(len(source))
        source[place] = target[-1 - place] = f"name{number}"
    folder = tmp_path_factory.mktemp("model")
    train(fixed(pairs), pairs[380:420], folder, Settings(**SETTINGS, epochs=10), threads=1)
    return folder


def test_unknown_words_are_looked_up_or_copied(folder):
    lookup = {"neko": "cat", "koinu": "small dog"}.get
    sentences = [["s1", "s2", word] for word in ("neko", "Kyoto", "koinu")]
    found = load_model(folder).translate(sentences, lookup=lookup, attention=True)
    assert [" ".join(each.tokens) for each in found] == [
        "cat t2 t1",
        "Kyoto t2 t1",
        "small dog t2 t1",
    ]
    assert np.argmax(found[2].attention, 1).tolist() == [2, 2, 1, 0]


def test_order_and_empty_lines_are_kept_over_batches_and_threads(folder, mirror):
    model = load_model(folder, precision="fp32")
    sentences = [source for source, _ in mirror(300, 5)]
    sentences[0] = sentences[150] = []
    found = [each.tokens for each in model.translate(sentences, threads=2)]
    assert found[::25] == [model.translate([sentence])[0].tokens for sentence in sentences[::25]]
    assert [row for row, tokens in enumerate(found) if not tokens] == [0, 150]
    assert model.translate([]) == []


def test_attention_is_between_words_even_with_subwords(tmp_path, mirror):
    settings = Settings(**SETTINGS, epochs=1, subwords=True, vocabulary_size=10)
    train(fixed(mirror(200)), mirror(2), tmp_path, settings)
    model, sentence = load_model(tmp_path), ["s10", "s11", "雪"]
    [found] = model.translate([sentence], attention=True)
    assert len(model.source.encode(sentence)) > 3
    assert len(model.source.encode(["s10"] * 600)) > 1_000  # the limit counts words
    assert len(model.translate([["s10"] * 600], beam=1)) == 1
    assert np.shape(found.attention) == (len(found.tokens), 3)
    assert np.sum(found.attention, 1) == pytest.approx(1)


def test_a_saved_model_translates_alike(untrained, tmp_path):
    save_model(untrained, tmp_path)
    sentences = [["w1", "w2"], ["new"]]
    loaded = load_model(tmp_path, device="cpu", precision="fp32")
    assert loaded.translate(sentences, attention=True) == untrained.translate(
        sentences, attention=True
    )


def test_an_endless_line_is_refused_by_number(folder):
    with pytest.raises(InputError, match="line 2: longer than 1,000 tokens"):
        load_model(folder).translate([["s1"], ["s1"] * 1_001])


def test_a_missing_cut_or_pickled_model_is_refused(folder, tmp_path):
    with pytest.raises(InputError, match=r"holds no model\.safetensors"):
        load_model(tmp_path)
    whole = (folder / "model.safetensors").read_bytes()
    wrong_sizes = whole.replace(b'hidden_size\\": 32', b'hidden_size\\": 64')
    for content in (b"", whole[:-9], wrong_sizes, pickle.dumps({"weights": [1.0]})):
        (tmp_path / "model.safetensors").write_bytes(content)
        with pytest.raises(InputError, match="is damaged"):
            load_model(tmp_path)
