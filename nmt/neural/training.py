"""Training a model: from a stream of examples to a folder."""

from dataclasses import replace
from pathlib import Path

from corpus.errors import InputError
from corpus.progress import Note, Step
from nmt.device import UNTRIED, choose_device, choose_dtype, memory_guard
from nmt.engine import Training
from nmt.neural.loop import Loop, Phase
from nmt.neural.model import NeuralModel
from nmt.neural.preparation import acquainted, design_model, number_pairs
from nmt.neural.threads import workers
from nmt.neural.trainer import Trainer
from nmt.neural.validation import DevSet
from nmt.stream import joined

_FINISHING_EPOCHS = 3
_FINISHING_RATE = 0.25
_FAR_LONGER = 1.5


def train_network(training: Training, folder: Path) -> None:
    """Leave in `folder` the model that does best on `dev`, and its learning curve.

    Training goes on from the folder's checkpoint, if there is one. After `examples`, the best
    model so far has a few gentler epochs on `finish`. The result is the same for all `threads`.
    """
    examples, settings, seed = training.examples, training.settings, training.seed
    finish, progress = training.finish, training.progress
    device = choose_device(settings.device)
    dtype = choose_dtype(settings.precision, device)
    if device.type == "mps":
        progress(Note(UNTRIED))
    kept = f"The last good checkpoint is kept in {folder}."
    remedy = f"{kept} Free some memory and run this again, or lower batch_tokens."
    with workers(device, training.threads) as share, memory_guard(remedy):
        progress(Step("Training", 0))
        model, amount = design_model(examples(seed, 0), settings, seed, training.cuts())
        longest = model.hyper.max_length
        first = number_pairs(examples(seed, 0), model, longest=longest)
        if left_out := amount.pairs - len(first.sources.lengths()):
            progress(Note(f"Training leaves out {left_out:,} pairs of more than {longest} words."))
        phases = [Phase(examples, first, model.hyper.epochs)]
        if finish is not None:
            last = number_pairs(finish(seed, 0), model, longest=longest)
            phases.append(Phase(finish, last, _FINISHING_EPOCHS, _FINISHING_RATE))
        model = acquainted(model, first)
        model.network.to(device)
        dev = DevSet(training.dev, model, share)
        model = replace(model, length_ratio=dev.length_ratio)
        phases = [_as_long_as(dev, phase, model, seed) for phase in phases]
        trainer = Trainer(model, dtype, first, share)
        try:
            Loop(trainer, phases, dev, folder, seed, progress).run()
        except FloatingPointError:
            cause = f"The loss stopped being a number. {kept} Lower the learning_rate."
            raise InputError(cause) from None


def _as_long_as(dev: DevSet, phase: Phase, model: NeuralModel, seed: int) -> Phase:
    """With pairs joined, if dev's sentences are far longer than the phase's."""
    own, wanted = (each.targets.lengths().mean() for each in (phase.first_epoch, dev.bitext))
    if wanted < _FAR_LONGER * own or not model.hyper.join_pairs:
        return phase
    longest = model.hyper.max_length
    examples = joined(phase.examples, [min(len(source), longest // 2) for source, _ in dev.pairs])
    first = number_pairs(examples(seed, 0), model, longest=longest)
    return replace(phase, examples=examples, first_epoch=first)
