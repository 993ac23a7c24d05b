"""Kill the workbench, a job and its workers at seeded points, and check that nothing is lost.

    python tests/soak/soak.py [--kills 50] [--seed 1] [--systems NAME ...]

Each run of a tiny experiment starts with an empty cache, suffers some kills, and must end as the
unbroken run did, byte for byte. Now and then a file of the cache is cut short too. The last line
of output is JSON. It needs two cores.
"""
# ruff: noqa: T201

import argparse
import json
import os
import re
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil
from user import lost_edits, start_run
from watching import contents, is_running, processes_of, wait_for

from corpus.files import write_lines, write_text
from corpus.sample.pairs import extended_pairs
from experiment.disk.cleanup import clean_up
from experiment.jobs.job import ALIVE, Job
from experiment.workspace.folder import Workspace

HERE = Path(__file__).parent
EXPERIMENT = """
pairs = 80
[data]
source_language = "ja"
tokenized = true
train = { source = "train.ja", target = "train.en" }
dev = { source = "dev.ja", target = "dev.en" }
test = { source = "test.ja", target = "test.en" }
[model]
preset = "quick"
device = "cpu"
embedding_size = 32
hidden_size = 32
epochs = 6
beam = 1
"""


class Soak:
    def __init__(self, folder, seed, systems):
        self.folder, self.random = folder, Random(seed)
        self.workspace = Workspace.open(folder / "workspace")
        self.edits, self.finished, self.tally = [], [], Counter()
        self.kills = 0
        write_experiment(folder, systems)
        self.begin("unbroken")
        start_run(folder, "unbroken")
        self.finish()
        self.expected, self.stages = contents(self.job.run), len(self.done_stages())

    def begin(self, name):
        self.cache = self.folder / "caches" / name
        os.environ["REORDERLAB_CACHE"] = str(self.cache)
        self.job = Job(self.workspace.path("runs", name))

    def broken_run(self, kills):
        """The first page dies while it launches the run. A second one launches it again."""
        self.begin(f"run-{len(self.finished)}")
        self.kill_page(self.open_page())
        victims = [*self.random.sample(["job", "worker", "page"], 3), "job", "worker"]
        victims = victims[: kills - self.kills]
        page = self.open_page() if "page" in victims else start_run(self.folder, self.job.run.name)
        wait_for(lambda: self.job.state() in (*ALIVE, "finished"))
        points = sorted(self.random.randint(0, self.stages) for _ in victims)
        for victim, point in zip(victims, points, strict=True):
            self.wait_for_point(point)
            if victim == "page":
                self.kill_page(page)
            else:
                self.kill_work(victim)
        self.finish()
        assert contents(self.job.run) == self.expected, f"{self.job.run.name} ended differently"

    def wait_for_point(self, stages):
        """Until so many stages are done, or at times until a checkpoint; then a moment more."""
        in_training = self.random.random() < 0.3
        wait_for(
            lambda: (
                (self.checkpoints() if in_training else len(self.done_stages()) >= stages)
                or self.job.is_finished
            )
        )
        time.sleep(10 ** self.random.uniform(-3, -0.3))

    def open_page(self):
        first = self.edits[-1] + 1 if self.edits else 1
        command = [sys.executable, HERE / "user.py", self.folder, self.job.run.name, str(first)]
        page = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        assert page.stdout.readline() == "ready\n"
        return page

    def kill_page(self, page):
        was_alive = self.job.is_alive()
        print(file=page.stdin, flush=True)
        first = page.stdout.readline()
        time.sleep(self.random.uniform(0, 0.5))
        page.kill()
        self.edits += map(int, [first, *page.communicate()[0].split()])
        assert not was_alive or self.job.state() in (*ALIVE, "finished"), "the job died with it"
        self.count("page", "a job at work" if was_alive else "the launch")

    def kill_work(self, victim):
        """If the run ends before there is such a process, the kill is left to a later run."""
        wait_for(lambda: processes_of(self.job)[victim] or not self.job.is_alive())
        found = processes_of(self.job)
        if not found[victim] or self.job.is_finished:
            return
        with suppress(psutil.NoSuchProcess):
            self.random.choice(found[victim]).kill()
        where = self.place()
        wait_for(lambda: not self.job.is_alive())
        wait_for(lambda: not any(map(is_running, found["worker"])))
        if (state := self.job.state()) != "finished":  # a worker may have had nothing left to do
            assert state == {"job": "dead", "worker": "failed"}[victim], self.job.cause()
            assert re.search("killed from outside|worker process died", self.job.cause())
            self.clean_and_damage()
        self.count(victim, where)
        self.job.start()

    def clean_and_damage(self):
        before = self.done_stages() + self.checkpoints()
        clean_up(self.workspace, finished=True)
        assert all(path.exists() for path in before), "clean-up took a stopped run's work"
        files = self.checkpoints() or [file for path in before for file in path.parent.iterdir()]
        files = sorted(file for file in files if file.is_file() and file.stat().st_size)
        if files and self.random.random() < 0.4:
            file = self.random.choice(files)
            os.truncate(file, self.random.randrange(file.stat().st_size))
            self.tally["cut checkpoints" if file in self.checkpoints() else "cut entries"] += 1

    def count(self, victim, where):
        self.kills += 1
        self.tally[f"{victim} kills"] += 1
        assert not (lost := lost_edits(self.workspace, self.edits)), lost
        assert all(contents(run) == self.expected for run in self.finished), "a result changed"
        print(f"{self.kills:3}  {self.job.run.name}  {victim}, during {where}", file=sys.stderr)

    def finish(self):
        wait_for(lambda: not self.job.is_alive())
        assert self.job.state() == "finished", (self.job.cause(), self.job.output())
        log = [text for _, text in self.job.history().log]
        self.tally["trainings resumed"] += sum("Training resumes" in text for text in log)
        self.finished.append(self.job.run)

    def place(self):
        names = sorted({path.parent.name for path in self.cache.glob("*/*.partial")})
        names += ["publishing"] * (self.job.run / ".publishing").exists()
        return " and ".join(names) or "no stage"

    def done_stages(self):
        return self.in_cache("*/[0-9a-f]*[0-9a-f]/stage.json")

    def checkpoints(self):
        return self.in_cache("train/*.partial/checkpoint.safetensors")

    def in_cache(self, pattern):
        while True:
            with suppress(FileNotFoundError):  # a folder was renamed under us
                return list(self.cache.glob(pattern))


def write_experiment(folder, systems):
    pairs = extended_pairs(330)
    for split, part in {"dev": pairs[:15], "test": pairs[15:30], "train": pairs[30:]}.items():
        write_lines(folder / f"{split}.en", (" ".join(pair.english) for pair in part))
        write_lines(folder / f"{split}.ja", (" ".join(pair.japanese) for pair in part))
    write_text(folder / "experiment.toml", f"systems = {json.dumps(systems)}{EXPERIMENT}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--systems", nargs="+", default=["sup", "reorder", "reorder-plus"])
    options = parser.parse_args()
    paths = [str(HERE / "startup"), os.environ.get("PYTHONPATH")]
    os.environ |= {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "OMP_NUM_THREADS": "1"}
    with TemporaryDirectory() as folder:
        soak = Soak(Path(folder).resolve(), options.seed, options.systems)
        try:
            while soak.kills < options.kills:
                soak.broken_run(options.kills)
        finally:
            for child in psutil.Process().children() + processes_of(soak.job)["job"]:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
    totals = {"kills": soak.kills, "runs": len(soak.finished) - 1, "edits": len(soak.edits)}
    print(json.dumps(totals | dict(sorted(soak.tally.items()))))


if __name__ == "__main__":
    main()
