"""The training loop."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from corpus.errors import InputError
from corpus.progress import SECONDS_BETWEEN_STEPS, Note, Progress, Step, silent
from nmt.batches import Bitext, Indices
from nmt.checkpoint import CHECKPOINT_FILE, resume, save_checkpoint
from nmt.curve import Point, write_curve
from nmt.device import choose_device, choose_dtype, memory_guard, repeatable
from nmt.loss import backpropagate
from nmt.model import Model, save_model
from nmt.optimiser import Optimiser
from nmt.preparation import design_model, fingerprint, number_pairs
from nmt.schedule import best_point, learning_rate, out_of_patience
from nmt.settings import Settings
from nmt.stream import Examples, Pair
from nmt.validation import DevSet

SECONDS_BETWEEN_CHECKPOINTS = 30.0
_FINISHING_EPOCHS = 5
_FINISHING_RATE = 0.25
_PRESET = Settings()


@dataclass(frozen=True)
class Phase:
    examples: Examples
    first_epoch: Bitext
    epochs: int
    rate: float = 1.0
    """As a share of the recipe's."""

    @property
    def tokens(self) -> int:
        return self.epochs * len(self.first_epoch.targets.numbers)


def train(
    examples: Examples,
    dev: Sequence[Pair],
    folder: Path,
    settings: Settings = _PRESET,
    *,
    seed: int = 1,
    finish: Examples | None = None,
    threads: int | None = None,
    progress: Progress = silent,
) -> None:
    """Leave in `folder` the model that does best on `dev`, and its learning curve.

    Training goes on from the folder's checkpoint, if there is one. After `examples`, the best
    model so far has a few gentler epochs on `finish`.
    """
    device = choose_device(settings.device)
    dtype = choose_dtype(settings.precision, device)
    remedy = (
        f"The last good checkpoint is kept in {folder}. Close other programs and run this again "
        "to resume, or start in a new folder with lower batch_tokens."
    )
    with repeatable(device, threads), memory_guard(remedy):
        progress(Step("Training", 0))
        model, amount = design_model(examples(seed, 0), settings, seed)
        recipe, longest = model.recipe, model.recipe.max_length
        first = number_pairs(examples(seed, 0), model, longest=longest)
        if left_out := amount.pairs - len(first.sources.lengths()):
            progress(Note(f"Training leaves out {left_out:,} pairs of more than {longest} words."))
        phases = [Phase(examples, first, recipe.epochs)]
        if finish is not None:
            first = number_pairs(finish(seed, 0), model, longest=longest)
            phases.append(Phase(finish, first, _FINISHING_EPOCHS, _FINISHING_RATE))
        model.network.to(device)
        optimiser = Optimiser(model.network, recipe, dtype)
        Trainer(model, optimiser, phases, DevSet(dev, model), folder, seed, progress).run()


@dataclass
class Trainer:
    model: Model
    optimiser: Optimiser
    phases: Sequence[Phase]
    dev: DevSet
    folder: Path
    seed: int
    progress: Progress

    def run(self) -> None:
        bitexts = [self.dev.bitext, *(phase.first_epoch for phase in self.phases)]
        self.fingerprint = fingerprint(self.model, self.seed, bitexts)
        self.best = self.optimiser.state["weights"].clone()
        self.tensors = {**self.optimiser.state, "best": self.best}
        if (position := resume(self.folder, self.fingerprint, self.tensors)) is not None:
            self.at = position
            self.optimiser.load(self.optimiser.state["weights"])
            self._train()
        total = sum(phase.tokens for phase in self.phases)
        self.progress(Step("Training", total, total))

    def _train(self) -> None:
        at = self.at
        self.started = time.monotonic() - at.seconds
        self.saved = self.reported = time.monotonic()
        if at.updates:
            self.progress(Note(f"Training resumes after {at.updates:,} updates."))
        for phase in self.phases[at.phase :]:
            while at.epoch < phase.epochs and not self._stale():
                self._epoch(phase)
            self.optimiser.restart(self.best)
            at.earlier_epochs += at.epoch
            at.phase, at.epoch, at.earlier_points = at.phase + 1, 0, len(at.curve)
        save_model(self.model, self.folder, fingerprint=self.fingerprint)
        (self.folder / CHECKPOINT_FILE).unlink(missing_ok=True)

    def _stale(self) -> bool:
        return out_of_patience(self.model.recipe, self.at.curve[self.at.earlier_points :])

    def _epoch(self, phase: Phase) -> None:
        at, recipe = self.at, self.model.recipe
        bitext = phase.first_epoch
        if at.epoch:
            pairs = phase.examples(self.seed, at.epoch)
            bitext = number_pairs(pairs, self.model, longest=recipe.max_length)
        random = np.random.default_rng([self.seed % 2**63, at.phase, at.epoch])
        batches = bitext.batches(recipe.batch_tokens, random)
        # Validate after each epoch, but not so often that it takes a tenth of the time.
        every = math.ceil(min(10 * self.dev.tokens / len(bitext.targets.numbers), phase.epochs / 5))
        due = (phase.epochs - at.epoch - 1) % every == 0
        for rows in batches[at.batch :]:
            share = (at.epoch + (at.batch + 0.5) / len(batches)) / phase.epochs
            rate = learning_rate(recipe, share, at.curve[at.earlier_points :])
            self._update(bitext, rows, rate * phase.rate)
            at.batch += 1
            if time.monotonic() - self.saved >= SECONDS_BETWEEN_CHECKPOINTS:
                self._save()
            if time.monotonic() - self.reported >= SECONDS_BETWEEN_STEPS:
                self._report(share)
        at.epoch, at.batch = at.epoch + 1, 0
        if due:
            self._validate()

    def _update(self, bitext: Bitext, rows: Indices, rate: float) -> None:
        at, network, recipe = self.at, self.model.network, self.model.recipe
        source = bitext.sources.padded(rows, self.model.device)
        target = bitext.targets.padded(rows, self.model.device)
        if not network.training:
            network.train()
        network.reseed(f"{self.seed} {at.updates}")
        loss = backpropagate(
            network, source, target, smoothing=recipe.label_smoothing, scale=1 / recipe.batch_tokens
        )
        try:
            self.optimiser.step(rate)
        except FloatingPointError:
            self._save()
            raise InputError(
                f"The loss stopped being a number at update {at.updates + 1:,}. The last good "
                f"checkpoint is kept in {self.folder}. Start in a new folder with a lower "
                "learning_rate."
            ) from None
        tokens = int(target.real.sum())
        at.updates, at.tokens = at.updates + 1, at.tokens + tokens
        at.recent_loss, at.recent_tokens = at.recent_loss + loss.item(), at.recent_tokens + tokens

    def _validate(self) -> None:
        at, state = self.at, self.optimiser.state
        self.optimiser.load(state["average"])
        dev_loss, dev_bleu = self.dev.measure()
        self.optimiser.load(state["weights"])
        seconds, loss = time.monotonic() - self.started, at.recent_loss / at.recent_tokens
        epoch = at.earlier_epochs + at.epoch
        at.curve.append(Point(epoch, at.updates, at.tokens, seconds, loss, dev_loss, dev_bleu))
        at.recent_loss, at.recent_tokens = 0.0, 0
        if best_point(at.curve) is at.curve[-1]:
            self.best.copy_(state["average"])
        write_curve(self.folder, at.curve)

    def _save(self) -> None:
        """The checkpoint comes first: a model without one counts as finished."""
        self.at.seconds = time.monotonic() - self.started
        save_checkpoint(self.folder, self.fingerprint, self.at, self.tensors)
        if self.at.curve:
            self.optimiser.load(self.best)
            save_model(self.model, self.folder, fingerprint=self.fingerprint)
            self.optimiser.load(self.optimiser.state["weights"])
        self.saved = time.monotonic()

    def _report(self, share: float) -> None:
        at, sizes = self.at, [phase.tokens for phase in self.phases]
        figures = {
            "epoch": at.earlier_epochs + at.epoch + 1,
            "loss": at.recent_loss / at.recent_tokens,
        }
        if at.curve:
            figures["dev BLEU"] = at.curve[-1].dev_bleu
        done = sum(sizes[: at.phase]) + int(share * sizes[at.phase])
        self.progress(Step("Training", done, sum(sizes), figures))
        self.reported = time.monotonic()
