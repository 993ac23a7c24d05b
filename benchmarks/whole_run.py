"""The processor time and BLEU of `reorder-plus` from an empty cache, beside another version's.

    python benchmarks/whole_run.py [--against CHECKOUT] [--data tanaka] [--seeds 1 2 3] [--avx2]

The time is that of the first seed, on one core. `--against` names a checkout of the other version,
which runs its default preset. `--avx2` holds PyTorch to the instructions of an ordinary laptop.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

AVX2 = {
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
}
EXPERIMENT = """
data = "{data}"
pairs = 3000
systems = "reorder-plus"
seeds = {seed}
model = {{ preset = "{preset}", precision = "{precision}", device = "cpu" }}
"""


def processor_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def measure(checkout: Path, preset: str, options: argparse.Namespace) -> dict:
    seconds, scores = [], []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        own = {"PYTHONPATH": str(checkout.resolve()), "REORDERLAB_CACHE": str(folder / "cache")}
        environment = os.environ | own | (AVX2 if options.avx2 else {})
        precision = "fp32" if options.avx2 else "auto"
        for seed in options.seeds:
            text = EXPERIMENT.format(
                data=options.data, seed=seed, preset=preset, precision=precision
            )
            (folder / "experiment.toml").write_text(text)
            program = Path(sys.executable).with_name("reorderlab")
            command = [program, "run", "experiment.toml", "--out", str(seed), "--cores", "1"]
            before = processor_seconds()
            subprocess.run(command, cwd=folder, env=environment, check=True, stdout=sys.stderr)
            seconds.append(processor_seconds() - before)
            [cell] = json.loads((folder / str(seed) / "results.json").read_bytes())["runs"]
            scores.append(round(cell["bleu"], 2))
    return {"seconds": round(seconds[0]), "bleu": round(mean(scores), 2), "by_seed": scores}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path)
    parser.add_argument("--data", default="tanaka")
    parser.add_argument("--presets", nargs="+", default=["default", "quick"])
    parser.add_argument("--seeds", nargs="+", type=int, default=[1])
    parser.add_argument("--avx2", action="store_true")
    options, here = parser.parse_args(), Path(__file__).parents[1]
    figures = {preset: measure(here, preset, options) for preset in options.presets}
    if options.against:
        other = measure(options.against, "default", options)
        for own in figures.values():
            own["share_of_time"] = round(own["seconds"] / other["seconds"], 3)
        figures["other"] = other
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
