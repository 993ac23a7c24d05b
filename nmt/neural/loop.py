"""The training loop: epochs, validation and checkpoints."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from corpus.progress import SECONDS_BETWEEN_STEPS, Note, Progress, Step
from nmt import criterion
from nmt.curve import Point, best_point, write_curve
from nmt.neural.batches import NumberedPairs
from nmt.neural.checkpoint import CHECKPOINT_FILE, Position, resume, save_checkpoint
from nmt.neural.model import save_model
from nmt.neural.preparation import fingerprint, number_pairs
from nmt.neural.schedule import learning_rate, out_of_patience
from nmt.neural.trainer import Shards, Trainer
from nmt.neural.validation import DevSet
from nmt.stream import Examples

SECONDS_BETWEEN_CHECKPOINTS = 30.0


@dataclass(frozen=True)
class Phase:
    examples: Examples
    first_epoch: NumberedPairs
    epochs: int
    rate: float = 1.0
    """As a share of the usual learning rate."""

    @property
    def tokens(self) -> int:
        return self.epochs * len(self.first_epoch.targets.numbers)


class Loop:
    def __init__(
        self,
        trainer: Trainer,
        phases: Sequence[Phase],
        dev: DevSet,
        folder: Path,
        seed: int,
        progress: Progress,
    ) -> None:
        self.trainer, self.model, self.optimiser = trainer, trainer.model, trainer.optimiser
        self.phases, self.dev, self.folder = phases, dev, folder
        self.seed, self.progress = seed, progress
        bitexts = [dev.bitext, *(phase.first_epoch for phase in phases)]
        self.fingerprint = fingerprint(self.model, seed, bitexts)
        self.best = self.optimiser.state["weights"].clone()
        self.tensors = {**self.optimiser.state, "best": self.best}
        self.at = Position()
        self.started = self.saved = self.reported = time.monotonic()

    def run(self) -> None:
        if (position := resume(self.folder, self.fingerprint, self.tensors)) is not None:
            self.at = position
            self.started -= position.seconds
            self.optimiser.load(self.optimiser.state["weights"])
            if position.updates:
                resumed = f"Training resumes after {position.updates:,} updates."
                self.progress(Note(resumed, passing=True))
            for phase in self.phases[position.phase :]:
                self._phase(phase)
            save_model(self.model, self.folder, fingerprint=self.fingerprint)
            (self.folder / CHECKPOINT_FILE).unlink(missing_ok=True)
        total = sum(phase.tokens for phase in self.phases)
        self.progress(Step("Training", total, total))

    def _phase(self, phase: Phase) -> None:
        at = self.at
        while at.epoch < phase.epochs and not out_of_patience(self.model.hyper, at.phase_curve):
            self._epoch(phase)
        self.optimiser.restart(self.best)
        at.earlier_epochs += at.epoch
        at.phase, at.epoch, at.earlier_points = at.phase + 1, 0, len(at.curve)

    def _epoch(self, phase: Phase) -> None:
        at, hyper, bitext = self.at, self.model.hyper, phase.first_epoch
        if at.epoch:
            pairs = phase.examples(self.seed, at.epoch)
            bitext = number_pairs(pairs, self.model, longest=hyper.max_length)
        batches = self.trainer.batches(bitext, [self.seed % 2**63, at.phase, at.epoch])
        for batch in batches[at.batch :]:
            share = (at.epoch + (at.batch + 0.5) / len(batches)) / phase.epochs
            self._update(bitext, batch, phase.rate * learning_rate(hyper, share, at.phase_curve))
            if time.monotonic() - self.saved >= SECONDS_BETWEEN_CHECKPOINTS:
                self._save()
            if time.monotonic() - self.reported >= SECONDS_BETWEEN_STEPS:
                self._report(share)
        at.epoch, at.batch = at.epoch + 1, 0
        # Epochs that are short beside the dev set share a validation, but a phase has five or so.
        every = math.ceil(min(10 * self.dev.tokens / phase.tokens, 0.2) * phase.epochs)
        if (phase.epochs - at.epoch) % every == 0:
            self._validate()

    def _update(self, bitext: NumberedPairs, batch: Shards, rate: float) -> None:
        at = self.at
        try:
            loss, tokens = self.trainer.update(bitext, batch, rate, [self.seed % 2**63, at.updates])
        except (FloatingPointError, MemoryError, RuntimeError):
            self._save()  # an update fails before it changes any weight
            raise
        at.batch, at.updates, at.tokens = at.batch + 1, at.updates + 1, at.tokens + tokens
        at.recent_loss, at.recent_tokens = at.recent_loss + loss, at.recent_tokens + tokens

    def _validate(self) -> None:
        at, state = self.at, self.optimiser.state
        self.optimiser.load(self.optimiser.result)
        on_dev = self.dev.measure()
        self.optimiser.load(state["weights"])
        seconds, loss = time.monotonic() - self.started, at.recent_loss / at.recent_tokens
        epoch = at.earlier_epochs + at.epoch
        at.curve.append(Point(epoch, at.updates, at.tokens, seconds, loss, *on_dev))
        at.recent_loss, at.recent_tokens = 0.0, 0
        if best_point(at.curve) is at.curve[-1]:
            self.best.copy_(self.optimiser.result)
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
            figures[criterion.LABEL] = at.curve[-1].dev_score
        done = sum(sizes[: at.phase]) + int(share * sizes[at.phase])
        self.progress(Step("Training", done, sum(sizes), figures, self.dev.samples))
        self.reported = time.monotonic()
