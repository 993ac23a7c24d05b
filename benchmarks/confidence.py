"""How well confidence follows sentence chrF++ on the test sets of finished runs.

python benchmarks/confidence.py RUN...
"""

import sys
from pathlib import Path

from experiment.postediting.confidence import PublishedSystem, calibration_of, spearman
from experiment.postediting.signs import SIGNS
from experiment.results import read_results
from runtime.cache import Cache


def measure(run: Path) -> None:
    for cell in read_results(run).runs:
        if not (calibration := calibration_of(Cache(), run, cell)):
            continue
        signs, scores = PublishedSystem(run, cell).examined("test", Cache())
        confidence = calibration.confidence(signs)
        own = (signs[:, n] for n, name in enumerate(SIGNS) if name.startswith("score for"))
        control = max(spearman(each, scores) for each in own)
        print(
            f"{run.name}, {cell.system}: Spearman {spearman(confidence, scores):.2f} on test,",
            f"{control:.2f} by the model's score alone, {calibration.spearman:.2f} on dev;",
            f"mean confidence {confidence.mean():.1f}, mean chrF++ {scores.mean():.1f},",
            f"mean error {abs(confidence - scores).mean():.1f}",
        )


if __name__ == "__main__":
    for name in sys.argv[1:]:
        measure(Path(name))
