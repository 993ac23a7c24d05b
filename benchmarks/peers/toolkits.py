"""The translation toolkits: their venvs, and running jobs in them."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

TORCH = "torch==2.13.0"
INSTALLS = {
    "eole": [[TORCH, "eole==0.6.4", "aiohttp"]],
    "joeynmt": [[TORCH, "joeynmt==2.3.0", "importlib_metadata"]],
    # It pins an old torch, so what it imports is listed here instead.
    "opennmt": [
        [TORCH, "configargparse", "ctranslate2", "fasttext-wheel", "pyahocorasick", "pyonmttok"],
        ["pyyaml", "rapidfuzz", "sacrebleu", "six", "spacy", "tensorboard"],
        ["--no-deps", "OpenNMT-py==3.5.1"],
    ],
}


def interpreter(toolkit: str, venvs: Path) -> Path:
    if toolkit not in INSTALLS:
        return Path(sys.executable)
    python, ready = venvs / toolkit / "bin" / "python", venvs / toolkit / "ready"
    if not ready.exists():
        venv.create(venvs / toolkit, with_pip=True)
        for packages in INSTALLS[toolkit]:
            subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)
        ready.touch()
    return python


def run_jobs(toolkit: str, venvs: Path, jobs: list[dict]) -> list[dict]:
    """Each job with its results added. They share a process, since imports take seconds."""
    driver = Path(__file__).with_name(f"drive_{toolkit}.py")
    done = subprocess.run(
        [interpreter(toolkit, venvs), driver, json.dumps(jobs, default=str)],
        env=os.environ | {"OMP_NUM_THREADS": str(jobs[0]["threads"])},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(f"{toolkit} failed:\n{done.stderr[-3000:]}")
    results = json.loads(done.stdout.splitlines()[-1])
    return [job | result | {"toolkit": toolkit} for job, result in zip(jobs, results, strict=True)]
