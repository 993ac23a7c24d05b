"""The loop of fine-tuning: epochs, validation and checkpoints."""

import math
import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from random import Random

import torch

from corpus.errors import InputError
from corpus.progress import Note, Step
from nmt import criterion
from nmt.curve import Point, best_point, write_curve
from nmt.engine import Training
from nmt.neural.checkpoint import Position, resume, save_checkpoint
from nmt.pretrained.adapters import Adapted
from nmt.pretrained.model import Numbered, PretrainedModel, batches, size_of
from nmt.pretrained.schedule import DEV_PAIRS, MOST_VALIDATIONS, Schedule
from nmt.stream import Examples
from runtime.cache import fingerprint

SECONDS_BETWEEN_CHECKPOINTS = 60.0
_FINISHING_RATE = 0.25
_PAIRS_REMEMBERED = 100_000
_SAMPLES = 3


class FineTuning:
    def __init__(
        self,
        model: PretrainedModel,
        adapted: Adapted,
        training: Training,
        schedule: Schedule,
        dtype: torch.dtype,
        folder: Path,
    ) -> None:
        self.model, self.training, self.schedule, self.folder = model, training, schedule, folder
        self.precision = torch.autocast(
            model.network.device.type, torch.bfloat16, enabled=dtype == torch.bfloat16
        )
        self.numbered = lru_cache(_PAIRS_REMEMBERED)(model.numbered)
        dev = [pair for pair in training.dev if all(pair)]
        if not dev:
            raise InputError("The dev set is empty. Give it pairs with one sentence on each side.")
        self.dev, self.samples = dev[:: math.ceil(len(dev) / DEV_PAIRS)], list[list[str]]()
        self.weights = {name: each.data for name, each in adapted.trained().items()}
        self.best = {name: each.clone() for name, each in self.weights.items()}
        self.optimiser = torch.optim.AdamW(adapted.trained().values(), weight_decay=0, fused=True)
        self.tensors = self.weights | {f"best.{name}": each for name, each in self.best.items()}
        for name, each in adapted.trained().items():  # made now, so that a checkpoint can fill it
            state = {part: torch.zeros_like(each) for part in ("exp_avg", "exp_avg_sq")}
            self.optimiser.state[each] = state = state | {"step": each.new_zeros(())}
            self.tensors |= {f"{part}.{name}": tensor for part, tensor in state.items()}
        first = list(training.examples(training.seed, 0))
        self.fingerprint = fingerprint([training.settings, training.seed, first, self.dev])
        self.at = Position()
        self.started = self.saved = time.monotonic()

    def run(self) -> None:
        """Leaves the best weights in the network. An epoch on `finish` comes last."""
        training = self.training
        self.at = at = resume(self.folder, self.fingerprint, self.tensors) or Position()
        self.started -= at.seconds
        if at.updates:
            training.progress(Note(f"Training resumes after {at.updates:,} updates.", passing=True))
        epochs = self.schedule.epochs
        total = epochs + bool(training.finish)
        while at.epoch < total:
            if training.finish and at.epoch == epochs:
                if not at.batch:
                    self._go_back_to_best()
                self._epoch(training.finish, 0, 1, _FINISHING_RATE)
            else:
                self._epoch(training.examples, at.epoch, epochs, 1)
            at.epoch, at.batch = at.epoch + 1, 0
            if at.epoch > epochs or not (epochs - at.epoch) % math.ceil(epochs / MOST_VALIDATIONS):
                self._validate()
        self._save()
        self._go_back_to_best()
        training.progress(Step("Training", 1, 1))

    def _epoch(self, examples: Examples, epoch: int, epochs: int, rate: float) -> None:
        at, seed, longest = self.at, self.training.seed, self.schedule.max_length
        pairs = [
            self.numbered((tuple(source), tuple(target)))
            for source, target in examples(seed, epoch)
            if 0 < len(source) <= longest and 0 < len(target) <= longest
        ]
        if not pairs:
            raise InputError(f"No pair has 1 to {longest} words on both sides. Raise max_length.")
        (random := Random(f"{seed} {at.epoch}")).shuffle(pairs)
        random.shuffle(groups := batches(list(map(size_of, pairs)), self.schedule.batch_tokens))
        for rows in groups[at.batch :]:
            share = (epoch + (at.batch + 0.5) / len(groups)) / epochs
            self._update([pairs[row] for row in rows], rate * self.schedule.rate_at(share))
            if time.monotonic() - self.saved >= SECONDS_BETWEEN_CHECKPOINTS:
                self._save()
            self._report(at.epoch + at.batch / len(groups))

    def _update(self, batch: Sequence[Numbered], rate: float) -> None:
        at, tokens = self.at, sum(len(target) for _, target in batch)
        torch.manual_seed(Random(f"{self.training.seed} {at.updates}").getrandbits(63))
        self.model.network.train(self.training.settings.dropout != 0)
        with self.precision:
            loss = self.model.losses(batch, self.schedule.label_smoothing).sum()
        if not loss.isfinite():
            raise InputError("The loss stopped being a number. Lower the learning_rate.")
        self.optimiser.zero_grad()
        torch.autograd.backward(loss / tokens)
        [group] = self.optimiser.param_groups
        torch.nn.utils.clip_grad_norm_(group["params"], 1.0)
        group["lr"] = rate
        self.optimiser.step()
        at.batch, at.updates, at.tokens = at.batch + 1, at.updates + 1, at.tokens + tokens
        at.recent_loss, at.recent_tokens = at.recent_loss + loss.item(), at.recent_tokens + tokens

    def _validate(self) -> None:
        at, (sources, references) = self.at, zip(*self.dev, strict=True)
        self.model.network.eval()
        with self.precision:
            found = [each.tokens for each in self.model.translate(sources, beam=1)]
            pieces = sum(len(self.model.vocabulary.target(each)) for each in references)
            dev_loss = -float(self.model.score(self.dev).sum()) / pieces
        bleu, chrf = map(float, criterion.parts(criterion.count(found, references).sum(axis=0)))
        rows = list(zip(sources, found, references, strict=True))
        self.samples = [
            list(map(" ".join, row)) for row in rows[:: math.ceil(len(rows) / _SAMPLES)]
        ]
        seconds, loss = time.monotonic() - self.started, at.recent_loss / at.recent_tokens
        at.curve.append(Point(at.epoch, at.updates, at.tokens, seconds, loss, dev_loss, bleu, chrf))
        at.recent_loss, at.recent_tokens = 0.0, 0
        if best_point(at.curve) is at.curve[-1]:
            for name, each in self.weights.items():
                self.best[name].copy_(each)
        write_curve(self.folder, at.curve)

    def _go_back_to_best(self) -> None:
        for name, each in self.weights.items():
            each.copy_(self.best[name])

    def _save(self) -> None:
        self.at.seconds = time.monotonic() - self.started
        save_checkpoint(self.folder, self.fingerprint, self.at, self.tensors)
        self.saved = time.monotonic()

    def _report(self, epochs_done: float) -> None:
        at, total = self.at, self.schedule.epochs + bool(self.training.finish)
        figures = {"epoch": at.epoch + 1, "loss": at.recent_loss / at.recent_tokens}
        if at.curve:
            figures[criterion.LABEL] = at.curve[-1].dev_score
        done = min(int(100 * epochs_done), 100 * total - 1)
        self.training.progress(Step("Training", done, 100 * total, figures, self.samples))
