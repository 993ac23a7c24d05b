"""Reorderlab, under the same meter as its peers."""

import time
from unittest.mock import patch

import torch
from meter import serve

from experiment.text.prepared import read_tokens
from nmt import training
from nmt.device import choose_dtype
from nmt.neural.model import NeuralModel
from nmt.neural.preparation import acquainted, design_model, number_pairs
from nmt.neural.trainer import Trainer
from nmt.neural.validation import DevSet
from nmt.neural.vocabulary import END
from nmt.settings import Settings


def _pairs(job, part):
    sides = (read_tokens(job.data / f"{part}.{side}") for side in ("src", "trg"))
    return zip(*sides, strict=True)


def _settings(job):
    return Settings(preset=job.preset, precision=job.precision, device="cpu")


def train(job, meter):
    dev, curve = list(_pairs(job, "dev")), []
    update, measure, start = Trainer.update, DevSet.measure, time.process_time()

    def counted(*arguments):
        loss, tokens = update(*arguments)
        meter.count(tokens)
        return loss, tokens

    def translated_too(dev_set):
        """Our own validation is on the clock. The benchmark's beam search is not."""
        nonlocal start
        scores, now = measure(dev_set), time.process_time()
        curve.append((now - start, _translate(dev_set._model, [s for s, _ in dev], job)))
        start += time.process_time() - now
        return scores

    with patch.object(Trainer, "update", counted), patch.object(DevSet, "measure", translated_too):
        training.train(
            lambda *_: _pairs(job, "train"), dev, job.folder, _settings(job), threads=job.threads
        )
    return curve


def translator(job):
    model, _ = design_model(_pairs(job, "train"), _settings(job), seed=1)
    if job.shortlist:
        bitext = number_pairs(_pairs(job, "train"), model, longest=model.hyper.max_length)
        model = acquainted(model, bitext)
    with torch.no_grad():
        model.network.output_bias[END] = -30  # so that only the limit ends a sentence
    model.network.to(choose_dtype(job.precision, model.device))

    def translate(sentences):
        with patch(
            "nmt.neural.model.longest_output", lambda s: torch.full((len(s.real),), job.length)
        ):
            return _translate(model, [sentence.split() for sentence in sentences], job)

    return translate


def _translate(model: NeuralModel, sentences, job):
    found = model.translate(sentences, beam=5, threads=job.threads)
    return [" ".join(translation.tokens) for translation in found]


serve(train, translator)
