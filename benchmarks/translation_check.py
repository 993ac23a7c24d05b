"""How well do the translation check and tau rank rule sets, beside full runs of `reorder`?"""

import sys
from pathlib import Path

from graded_rules import write_graded_rules

from experiment.config import Experiment
from experiment.run import run_experiment
from experiment.settings import validated

PAIRS, MONOLINGUAL_LINES = 3_000, 20_000


def full_run(rules, out):
    settings = {
        "data": "tanaka",
        "pairs": PAIRS,
        "monolingual_lines": MONOLINGUAL_LINES,
        "systems": ["reorder"],
        "rules": [str(rules)],
        "model": {"preset": "quick"},
    }
    return run_experiment(validated(settings, Experiment), out, cores=1)


if __name__ == "__main__":
    import time

    folder = Path(sys.argv[1])
    for rules in write_graded_rules(folder / "rules"):
        full_run(rules, folder / "runs" / rules.stem)
        print(rules.stem, time.process_time(), flush=True)
