"""A tiny model of NLLB's architecture and tokeniser, which is made here, stands for a real one."""

import json
import multiprocessing
import os
import shutil
import signal
import string
from dataclasses import replace
from itertools import permutations, product
from types import SimpleNamespace

import httpx2
import huggingface_hub
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import M2M100Config, M2M100ForConditionalGeneration, NllbTokenizer

from corpus.conventions import Conventions
from corpus.errors import InputError
from corpus.languages import find_language
from corpus.progress import Note, Step
from corpus.tokenise import tokeniser
from nmt.curve import read_curve
from nmt.engine import Search
from nmt.model import load_model
from nmt.pretrained import hub, loop
from nmt.pretrained.storage import open_network
from nmt.pretrained.tags import tag_for
from nmt.pretrained.vocabulary import Extension, tagged_vocabulary
from nmt.settings import Settings
from nmt.stream import fixed
from nmt.training import train

TAGS = ["acm_Arab", "arb_Arab", "eng_Latn", "kas_Arab", "kas_Deva", "spa_Latn"]
WRITING = tuple(Conventions.usual(tokeniser(code)) for code in ("es", "hch"))
WORDS = {"sol": "tɨ", "pan": "pa", "mar": "ɨk"}
PAIRS = [([a, b], [WORDS[b], WORDS[a]]) for a, b in permutations(WORDS, 2)]
CPU = {"device": "cpu", "precision": "fp32"}


@pytest.fixture(scope="module")
def nllb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nllb")
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *string.ascii_letters, *".,<>/", "▁p", "▁pa"]
    numbers, merges = {p: n for n, p in enumerate(pieces)}, [("▁", "p"), ("▁p", "a")]
    (reader := NllbTokenizer(numbers, merges, extra_special_tokens=TAGS)).save_pretrained(folder)
    shape = {"layers": 1, "attention_heads": 4, "ffn_dim": 32}
    sides = {f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in shape.items()}
    sides |= {"encoder_layerdrop": 0.0, "decoder_layerdrop": 0.0, "attention_dropout": 0.02}
    config = M2M100Config(vocab_size=len(reader), d_model=32, init_std=0.25, dropout=0.0, **sides)
    torch.manual_seed(1)
    network = M2M100ForConditionalGeneration(config)
    network.get_decoder().layer_norm.weight.data *= 2  # else it could never be sure of a piece
    network.save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def vocabulary(nllb):
    network, reader = open_network(nllb)
    return tagged_vocabulary(reader, network.config, Extension(*WRITING, len(reader)))


def fine_tune(nllb, folder, epochs, **options):
    wanted = Settings(pretrained=str(nllb), epochs=epochs, learning_rate=0.01, **CPU)
    train(fixed(PAIRS), PAIRS, folder, wanted, conventions=WRITING, **options)


def test_it_learns_a_language_and_a_letter_that_the_model_lacks(nllb, tmp_path):
    heard, base = [], shutil.copytree(nllb, tmp_path / "base")
    fine_tune(base, tmp_path / "tuned", 80, progress=heard.append)
    shutil.rmtree(base)
    model, (sources, targets) = load_model(tmp_path / "tuned", **CPU), zip(*PAIRS, strict=True)
    assert [each.tokens for each in model.translate([*sources, []])] == [*targets, []]
    assert [each.text for each in heard if isinstance(each, Note)] == [
        "The pretrained model knows Spanish as spa_Latn.",
        "The pretrained model has no tag for Huichol, and is given a new one.",
        "Letters and marks added to the pretrained model: 2, such as Ɨ ɨ",
    ]
    [[best, *others]] = model.candidates(sources[:1], 3, Search())
    assert best.score > max(each.score for each in others)
    pieces = sum(len(model.vocabulary.target(each)) for each in targets)
    before_merging = read_curve(tmp_path / "tuned")[-1].dev_loss
    assert -model.score(PAIRS).sum() / pieces == pytest.approx(before_merging, rel=0.02)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="a new process would import for too long")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_killed_training_resumes_and_ends_as_an_unbroken_one(nllb, tmp_path, monkeypatch):
    def die(event):
        if isinstance(event, Step) and event.figures.get("epoch") == 2:
            os.kill(os.getpid(), signal.SIGKILL)

    monkeypatch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    broken, whole, heard = tmp_path / "broken", tmp_path / "whole", []
    options = {"finish": fixed(PAIRS[:4]), "threads": 1}
    process = multiprocessing.get_context("fork").Process(
        target=fine_tune, args=(nllb, broken, 3), kwargs=options | {"progress": die}
    )
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL
    fine_tune(nllb, broken, 3, progress=heard.append, **options)
    fine_tune(nllb, whole, 3, **options)
    assert Note("Training resumes after 2 updates.", passing=True) in heard
    weights = [(each / "network/model.safetensors").read_bytes() for each in (broken, whole)]
    assert weights[0] == weights[1]


def test_an_experiment_names_its_folder_and_says_the_cost_first(nllb, tmp_path, reorderlab):
    shutil.copytree(nllb, tmp_path / "tiny")
    rows = [" ".join(row) for row in product(WORDS, repeat=3)]
    toml = "systems = ['sup', 'untuned']\n[model]\npretrained = 'tiny'\nepochs = 1\nbeam = 1\n"
    toml += "[data]\nsource_language = 'hch'\ntarget_language = 'es'\n"
    for split, part in {"dev": rows[:2], "test": rows[2:4], "train": rows[4:]}.items():
        (tmp_path / f"{split}.es").write_text("".join(f"{row}.\n" for row in part))
        words = (" ".join(map(WORDS.get, row.split())) for row in part)
        (tmp_path / f"{split}.hch").write_text("".join(f"{row}.\n" for row in words), "utf-8")
        toml += f"{split} = {{ source = '{split}.hch', target = '{split}.es' }}\n"
    (tmp_path / "tiny.toml").write_text(toml)
    ran = reorderlab("run", tmp_path / "tiny.toml", "--out", run := tmp_path / "run", "--cores", 1)
    assert ran.status == 0, ran.err
    assert ran.err.index("million weights") < ran.err.index("to train") < ran.err.index("no tag")
    before = open_network(nllb)[0].get_decoder().layers[0].fc1.weight.half().float()
    for system, is_same in (("untuned", True), ("sup", False)):
        network = load_model(run / "systems" / system / "model", **CPU).network
        assert torch.equal(network.get_decoder().layers[0].fc1.weight, before) == is_same
    assert reorderlab("translate", tmp_path / "dev.hch", "--model", run).out.count("\n") == 2
    here, packed = ("--workspace", tmp_path / "here"), tmp_path / "tiny.reorderlab"
    (tmp_path / "corpus.toml").write_text(toml.partition("[data]")[2])
    reorderlab(*here, "share", "pack", tmp_path / "corpus.toml", "--run", run, "--out", packed)
    opened = reorderlab("--workspace", tmp_path / "there", "share", "open", packed)
    assert opened.status == 0, opened.err


def test_the_model_sees_cased_running_text_between_its_own_marks(vocabulary):
    numbers = vocabulary.source(["el", "sol", ",", "sale", "."])
    assert numbers[1:] == vocabulary.tokeniser("El sol, sale.").input_ids[1:]
    assert vocabulary.tokeniser.convert_ids_to_tokens(numbers[0]) == "spa_Latn"
    assert vocabulary.tokeniser.eos_token_id not in vocabulary.encode("a </s> b")


@settings(max_examples=20)
@given(st.lists(st.text("paɨʉあ", min_size=1, max_size=4), min_size=1, max_size=4))
def test_any_target_comes_back_from_its_numbers(vocabulary, words):
    spaced = Conventions.usual(tokeniser("hch", tokenized=True))
    vocabulary = replace(vocabulary, extension=replace(vocabulary.extension, target=spaced))
    extended = vocabulary.extended([(["sol"], words)])
    assert extended.words(extended.target(words)[1:]) == words


@pytest.mark.parametrize(
    ("code", "tags", "tag"),
    [
        ("ar", TAGS, "arb_Arab"),
        ("hch", TAGS, None),
        ("zh", ["yue_Hant", "zho_Hans", "zho_Hant"], "zho_Hans"),
        ("sr", ["srp_Arab", "srp_Cyrl"], "srp_Cyrl"),
        ("tr", ["__en__", "__tr__"], "__tr__"),
        ("ja", ["en_XX", "ja_XX"], "ja_XX"),
    ],
)
def test_a_language_gets_its_own_tag(code, tags, tag):
    assert tag_for(find_language(code), tags) == tag


def test_pickles_and_a_folders_own_code_are_refused(nllb, tmp_path):
    folder = shutil.copytree(nllb, tmp_path / "model")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    code = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (folder / "config.json").write_text(json.dumps(code))
    with pytest.raises(InputError, match="without outside code"):
        open_network(folder)
    assert not (tmp_path / "ran").exists()
    (folder / "config.json").write_text('{"transformers_weights": "adapter_model.bin"}')
    with pytest.raises(InputError, match="not safetensors"):
        open_network(folder)
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(InputError, match="can run code"):
        open_network(folder)


def test_a_download_is_announced_takes_only_safetensors_and_is_made_once(
    nllb, tmp_path, monkeypatch
):
    """As with NLLB, the safetensors are only in the converter's proposal."""
    events, own = [], [path.name for path in nllb.iterdir()]

    def model_info(name, revision, timeout):
        if "offline" in events:
            raise httpx2.ConnectError("no network")
        files = ["pytorch_model.bin", "modeling.py", *(own if revision else ["config.json"])]
        return huggingface_hub.ModelInfo(
            id=name,
            sha="abc",
            siblings=[{"rfilename": file} for file in files],
            cardData={"license": "cc-by-nc-4.0"},
        )

    def download(name, file, revision, local_dir):
        events.append(file)
        shutil.copy(nllb / file, local_dir)

    proposals = [SimpleNamespace(git_reference="refs/pr/1")]
    api = SimpleNamespace(model_info=model_info, get_repo_discussions=lambda *_, **__: proposals)
    monkeypatch.setattr(huggingface_hub, "HfApi", lambda: api)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    size = SimpleNamespace(size=10**8)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", lambda address: size)
    monkeypatch.setattr(hub, "cache_folder", lambda: tmp_path / "data")
    folder = hub.fetch("made/up", events.append)
    assert "a download of 400 MB" in events[0].text
    assert "cc-by-nc-4.0" in events[0].text
    wanted = {"config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"}
    assert {each for each in events if isinstance(each, str)} == wanted
    events.append("offline")
    assert hub.fetch("made/up") == folder
    with pytest.raises(InputError, match="cannot be reached"):
        hub.fetch("made/other")
