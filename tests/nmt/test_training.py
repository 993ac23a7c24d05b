import json
import subprocess
import sys
from dataclasses import replace
from itertools import count

import pytest
import torch
from safetensors.torch import load_file

from corpus.errors import InputError
from corpus.progress import Note, Step
from nmt.curve import Point, best_point, read_curve
from nmt.model import load_model
from nmt.neural import loop, trainer
from nmt.settings import Settings
from nmt.stream import fixed
from nmt.training import train

TINY = Settings(embedding_size=16, hidden_size=16, batch_tokens=500, epochs=2, device="cpu")
SMALL = replace(TINY, embedding_size=48, hidden_size=48, batch_tokens=150, dropout=0.05, epochs=7)


class KilledError(Exception):
    pass


def outcome(folder):
    curve = [point._replace(seconds=0) for point in read_curve(folder)]
    return (folder / "model.safetensors").read_bytes(), curve


@pytest.fixture
def run(mirror):
    """Two phases, with other pairs in each epoch."""

    def run(folder, settings=TINY, **options):
        options = {"finish": fixed(mirror(30)), "threads": 1, **options}
        train(lambda seed, epoch: mirror(250, epoch), mirror(5, 99), folder, settings, **options)
        return outcome(folder)

    return run


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"precision": "fp32", "subwords": True},
        {"preset": "paper", "learning_rate": 0.015, "epochs": 12},
        {
            "architecture": "transformer",
            "embedding_size": None,
            "epochs": 20,
            "layers": 1,
            "learning_rate": 0.006,
        },
    ],
    ids=["default", "subwords in fp32", "paper", "transformer"],
)
def test_a_model_learns_to_reverse_sentences(tmp_path, mirror, changes):
    def pairs(count, seed):
        return [([*source, "."], target) for source, target in mirror(count, seed)]

    train(fixed(pairs(1_000, 0)), pairs(20, 1), tmp_path, replace(SMALL, **changes), threads=1)

    sources, references = zip(*pairs(50, 2), strict=True)
    found = load_model(tmp_path).translate(sources)
    assert sum(t.tokens == wanted for t, wanted in zip(found, references, strict=True)) >= 40
    assert best_point(read_curve(tmp_path)).dev_bleu > 80
    assert best_point(read_curve(tmp_path)).dev_chrf > 80
    assert {path.name for path in tmp_path.iterdir()} == {"model.safetensors", "curve.json"}


def test_the_seed_fixes_the_result_and_the_threads_do_not(tmp_path, run):
    first = run(tmp_path / "a")
    assert run(tmp_path / "b", threads=3) == first
    assert run(tmp_path / "c", seed=2)[1] != first[1]
    assert [point.epoch for point in first[1]] == [1, 2, 3, 4, 5]


def test_a_run_killed_around_any_write_resumes_to_the_same_model(tmp_path, run, monkeypatch):
    unbroken = run(tmp_path / "unbroken")
    monkeypatch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    chances, fatal = count(), None

    def dangerous(write):
        def wrapper(*arguments, **options):
            write(*arguments, **options)
            if next(chances) == fatal:
                raise KilledError

        return wrapper

    for name in ("save_checkpoint", "save_model", "write_curve"):
        monkeypatch.setattr(loop, name, dangerous(getattr(loop, name)))
    assert run(tmp_path / "watched") == unbroken
    writes = next(chances)
    assert writes > 20
    for fatal in range(writes):
        folder, chances = tmp_path / str(fatal), count()
        with pytest.raises(KilledError):
            run(folder)
        (folder / ".0123abcd.checkpoint.safetensors").write_bytes(b"half")
        with monkeypatch.context() as quickly:
            quickly.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 99)
            assert run(folder) == unbroken
        assert len(list(folder.iterdir())) == 2


def test_a_killed_process_resumes_to_the_same_model(tmp_path, mirror):
    pairs, settings = mirror(250), replace(TINY, epochs=20)
    script = f"""
import json, pathlib, sys
from nmt import training
from nmt.neural import loop
from nmt.settings import Settings
loop.SECONDS_BETWEEN_CHECKPOINTS = loop.SECONDS_BETWEEN_STEPS = 0
pairs = json.loads(input())
def wait(step):
    if step.figures.get("epoch") == 3:
        print(flush=True), input()
folder = pathlib.Path(sys.argv[1])
training.train(lambda *_: pairs, pairs[:5], folder, {settings!r}, progress=wait)
"""
    command = [sys.executable, "-c", script, tmp_path / "killed"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdin.write(json.dumps(pairs).encode() + b"\n")
        child.stdin.flush()
        child.stdout.readline()
        child.kill()
    events = []
    for name in ("killed", "unbroken"):
        train(fixed(pairs), pairs[:5], tmp_path / name, settings, progress=events.append)
    assert outcome(tmp_path / "killed") == outcome(tmp_path / "unbroken")
    assert [event.text[:16] for event in events if isinstance(event, Note)] == ["Training resumes"]


def test_a_finished_folder_is_kept_and_another_training_is_refused(tmp_path, run):
    first, events = run(tmp_path), []
    assert run(tmp_path, progress=events.append) == first
    assert not any(event.figures for event in events)
    for other in ({"seed": 2}, {"settings": replace(TINY, dropout=0.5)}, {"finish": None}):
        with pytest.raises(InputError, match="other data, settings or seed"):
            run(tmp_path, **other)
    assert outcome(tmp_path) == first


def diverge(found):
    return [gradient * torch.nan for gradient in found]


def exhaust_memory(found):
    return torch.empty(2**60, dtype=torch.uint8)


@pytest.mark.parametrize(
    ("mishap", "message"), [(diverge, "stopped being a number"), (exhaust_memory, "Memory ran out")]
)
def test_a_mishap_stops_with_the_last_good_checkpoint(tmp_path, run, monkeypatch, mishap, message):
    unbroken, calls, gradients = run(tmp_path / "unbroken"), count(), trainer.gradients

    def failing(*arguments, **options):
        loss, found = gradients(*arguments, **options)
        return loss, mishap(found) if next(calls) == 7 else found

    monkeypatch.setattr(trainer, "gradients", failing)
    with pytest.raises(InputError, match=f"{message}.* last good checkpoint"):
        run(tmp_path, threads=2)
    saved = load_file(tmp_path / "checkpoint.safetensors")
    assert saved["steps"] > 0
    assert all(tensor.isfinite().all() for tensor in saved.values())
    assert load_model(tmp_path).translate([["s1"]])[0].tokens
    assert run(tmp_path) == unbroken


def test_training_stops_early_and_keeps_the_best_model(tmp_path, mirror, monkeypatch):
    scores, weights = iter([(3, 5), (2, 9), (4, 8), (4, 7), (1, 99)]), []

    def measure(dev):
        weights.append(dev._model.network.output_bias.detach().clone())
        return next(scores)

    monkeypatch.setattr(loop.DevSet, "measure", measure)
    train(fixed(mirror(99)), mirror(2), tmp_path, replace(TINY, epochs=50, patience=2))
    assert len(read_curve(tmp_path)) == 4
    assert load_file(tmp_path / "model.safetensors")["output_bias"].equal(weights[1])


def test_progress_rises_to_its_total_and_names_what_is_left_out(tmp_path, run, monkeypatch):
    monkeypatch.setattr(loop, "SECONDS_BETWEEN_STEPS", 0)
    events = []
    run(tmp_path, replace(TINY, max_length=4), progress=events.append)
    done = [event.done for event in events if isinstance(event, Step)]
    assert done == sorted(set(done))
    assert done[-1] == events[-1].total
    assert "pairs of more than 4 words" in events[1].text


@pytest.mark.parametrize(
    ("pairs", "dev", "message"),
    [
        ([(["a"], [])], [(["a"], ["b"])], "nothing to train on"),
        ([(["a"] * 300, ["b"])], [(["a"], ["b"])], "raise max_length"),
        ([(["a"], ["b"])], [([], ["b"])], "dev set is empty"),
    ],
)
def test_unusable_data_is_explained(tmp_path, pairs, dev, message):
    with pytest.raises(InputError, match=message):
        train(fixed(pairs), dev, tmp_path, TINY)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("scores", "best"),
    [
        ([(7.2, 25), (9.8, 29), (12.85, 32), (12.8, 31.8), (12.7, 31.6)], 5),
        ([(9, 28), (14, 33), (12, 31), (11, 31)], 2),
        ([(0.3, 12), (0.1, 17), (0.2, 15)], 2),
        ([(0.9, 11), (0.1, 15), (0, 16)], 3),
    ],
    ids=["an early fluke", "a real decline", "a decline that BLEU hides", "BLEU by chance"],
)
def test_the_last_model_within_chance_of_the_best_is_kept(scores, best):
    curve = [Point(epoch, 0, 0, 0, 0, 0, *both) for epoch, both in enumerate(scores, 1)]
    assert best_point(curve).epoch == best


def test_a_curve_without_chrf_opens_and_goes_by_bleu(tmp_path):
    figures = '"epoch": 1, "updates": 9, "tokens": 80, "seconds": 2, "loss": 4, "dev_loss": 5'
    (tmp_path / "curve.json").write_text(f'[{{{figures}, "dev_bleu": 3.5}}]')
    [point] = read_curve(tmp_path)
    assert (point.dev_chrf, point.dev_score) == (None, 3.5)


def test_the_search_holds_to_the_length_that_dev_shows(tmp_path):
    """The pairs leave it open whether a translation ends after four words or after six."""
    pairs = [(["s"], ["a", "b", "c", "d"])] * 50 + [(["s"], ["a", "b", "c", "d", "e", "f"])] * 30
    for reference, name in ((pairs[0], "short"), (pairs[-1], "long")):
        train(fixed(pairs * 3), [reference], tmp_path / name, replace(SMALL, epochs=25), threads=1)
    short, long = (load_model(tmp_path / name) for name in ("short", "long"))
    assert short.translate([["s"]])[0].tokens == pairs[0][1]
    assert (short.length_ratio, long.length_ratio) == (4, 6)
    assert replace(short, length_ratio=0).translate([["s"]])[0].tokens == pairs[0][1]
    assert replace(short, length_ratio=6).translate([["s"]])[0].tokens == pairs[-1][1]
