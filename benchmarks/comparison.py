"""Times `reorderlab compare` beside compare-mt and sacreBLEU, as whole commands.

Needs compare-mt's example (two outputs for 2,445 TED lines) in $REORDERLAB_DATA/metrics.
compare-mt is installed in a venv of its own, unless --compare-mt names its command.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
import venv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from experiment.comparing.files import compare_files

FILES = ("ted.ref.eng", "ted.sys1.eng", "ted.sys2.eng")
BY_LENGTH = "bucket_type=length,statistic_type=score,score_measure="


def seconds(command: list, repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return median(times)


def installed(name: str, beside: Path = Path(sys.executable).parent) -> str | None:
    return shutil.which(name, path=beside)


def install_compare_mt() -> str | None:
    folder = user_cache_path("reorderlab") / "peers" / "compare-mt"
    scripts = folder / ("Scripts" if os.name == "nt" else "bin")
    if not installed("compare-mt", scripts):
        venv.create(folder, with_pip=True)
        subprocess.run([scripts / "pip", "install", "-q", "compare-mt==0.2.10", "six"], check=True)
    return installed("compare-mt", scripts)


def ours(files: list[Path], metrics: str = "bleu,ribes") -> list:
    options = ["--tokenized", "--cased", "--metrics", metrics, "--json"]
    return [installed("reorderlab"), "compare", "--ref", *files, *options]


def compare_mt(command: str, files: list[Path]) -> list:
    """With its other reports turned off."""
    return [
        *(command, *files),
        *("--compare_scores", "score_type=bleu,bootstrap=1000", "score_type=ribes,bootstrap=1000"),
        *("--compare_sentence_buckets", f"{BY_LENGTH}bleu", f"{BY_LENGTH}ribes"),
        *("--compare_word_accuracies", "--compare_ngrams", "--compare_sentence_examples"),
    ]


def sacrebleu(files: list[Path]) -> list:
    options = ["-tok", "none", "--force", "-m", "bleu", "chrf", "--paired-bs", "-f", "text"]
    return [installed("sacrebleu"), files[0], "-i", *files[1:], *options]


def resized(files: list[Path], folder: Path, size: int) -> list[Path]:
    for file in files:
        lines = file.read_bytes().splitlines(keepends=True)
        (folder / file.name).write_bytes(b"".join(lines[n % len(lines)] for n in range(size)))
    return [folder / file.name for file in files]


def moving_an_edge(files: list[Path]) -> tuple[float, float]:
    """Seconds for the first buckets of all metrics, and for the next with one edge moved."""
    comparison = compare_files(files[:1], files[1:], tokeniser="none")
    times = [time.perf_counter()]
    for edges in ([10, 20, 30, 40, 50, 60], [10, 25, 30, 40, 50, 60]):
        comparison.by_bucket(comparison.sample.by_length(edges))
        times.append(time.perf_counter())
    return times[1] - times[0], times[2] - times[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compare-mt", help="the path of an installed compare-mt")
    peer = parser.parse_args().compare_mt or install_compare_mt()
    files = [Path(os.environ["REORDERLAB_DATA"], "metrics", name) for name in FILES]
    size = len(files[0].read_bytes().splitlines())
    times = {
        "compare-mt, BLEU and RIBES": seconds(compare_mt(peer, files), 1),
        "ours, BLEU and RIBES": seconds(ours(files)),
        "sacreBLEU, BLEU and chrF": seconds(sacrebleu(files), 3),
        "ours, BLEU and chrF": seconds(ours(files, "bleu,chrf")),
    }
    with TemporaryDirectory() as folder:
        times["ours, ten lines"] = seconds(ours(resized(files, Path(folder), 10)))
        large = resized(files, Path(folder), 10 * size)
        times["ours, ten times the lines"] = seconds(ours(large), 3)
        times["first buckets, ten times"], times["moved edge, ten times"] = moving_an_edge(large)
    for name, value in times.items():
        print(f"{name:30}{value:7.2f} s")
    theirs, own, sacre, own_chrf, start_up, tenfold, *_ = times.values()
    ratios = {
        "compare_mt_ratio": theirs / own,
        "sacrebleu_ratio": sacre / own_chrf,
        "tenfold_growth": tenfold / own,
        "tenfold_growth_without_start_up": (tenfold - start_up) / (own - start_up),
    }
    print(json.dumps({name: round(value, 1) for name, value in ratios.items()}))


if __name__ == "__main__":
    main()
