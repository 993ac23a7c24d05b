"""What the translation toolkits' drivers share. Each runs in its own venv, so: stdlib only.

A driver offers `train(job, meter)` and `translator(job)`. It is given a list of jobs as JSON, and
prints a list of results as its last line.
"""

import contextlib
import json
import resource
import sys
import time
from pathlib import Path
from types import SimpleNamespace


class Enough(BaseException):
    """Ends a training from inside. Not an Exception, which a toolkit would catch."""


class Meter:
    """Counts the target tokens of each update, end marks included and padding not."""

    def __init__(self, job):
        self.job = job
        self.clock = time.process_time if job.threads == 1 else time.perf_counter
        self.tokens, self.start, self.speed = 0, None, None

    def count(self, tokens):
        self.tokens += tokens
        if self.job.task != "throughput":
            return
        if self.start is None and self.tokens >= self.job.warm_up:
            self.tokens, self.start = 0, self.clock()
        elif self.start is not None and self.tokens >= self.job.tokens:
            self.speed = self.tokens / (self.clock() - self.start)
            raise Enough


def lines(path):
    return Path(path).read_text(encoding="utf-8").splitlines()


def serve(train, translator):
    import torch

    results = []
    for fields in json.loads(sys.argv[1]):
        job = SimpleNamespace(**fields)
        job.data, job.folder = Path(job.data), Path(job.folder)
        job.folder.mkdir(parents=True, exist_ok=True)
        torch.set_num_threads(job.threads)
        meter = Meter(job)
        if job.task == "decoding":
            results.append(_decode(translator(job), job, meter.clock))
            continue
        curve = None
        with contextlib.suppress(Enough):
            curve = train(job, meter)
        results.append({"speed": meter.speed, "curve": curve, "peak": _peak_bytes()})
    print("\n" + json.dumps(results))


def _peak_bytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )


def _decode(translate, job, clock):
    sentences = lines(job.data / "dev.src")[: job.sentences]
    translate(sentences[:20])
    start = clock()
    outputs = translate(sentences)
    speed = len(sentences) / (clock() - start)
    return {"speed": speed, "words": sum(len(line.split()) for line in outputs) / len(outputs)}
