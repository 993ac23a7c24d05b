"""The hierarchical systems' time beside that of `sup-smt`. Usage: python benchmarks/hierarchical.py

Each is a whole `reorderlab run` on one core, from 10,000 Tanaka pairs and an empty cache, so that
`preorder-hiero` includes its parsing. Times are processor seconds. The engines are compiled first.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from nmt.engines import ENGINES, HIERARCHICAL, PHRASE_BASED
from nmt.settings import Settings

SYSTEMS = "sup-smt", "sup-hiero", "preorder-hiero"
EXPERIMENT = 'data = "tanaka"\npairs = 10000\nreverse = true\nrules = "xu-2009"\nsystems = "{}"\n'


def seconds(system):
    with TemporaryDirectory() as folder:
        (file := Path(folder, "experiment.toml")).write_text(EXPERIMENT.format(system))
        command = [sys.executable, "-P", "-c", "from app.cli import main; main()", "run", file]
        before = os.times()
        subprocess.run(
            [*command, "--out", Path(folder, "run"), "--cores", "1"],
            env=os.environ | {"REORDERLAB_CACHE": str(Path(folder, "cache"))},
            check=True,
        )
        return sum(os.times()[2:4]) - sum(before[2:4])


def main():
    for engine in PHRASE_BASED, HIERARCHICAL:
        ENGINES[engine].measure(Settings(), 10)
    times = {system: seconds(system) for system in SYSTEMS}
    ratios = {system: round(own / times["sup-smt"], 1) for system, own in times.items()}
    print(
        json.dumps({"seconds": {name: round(own) for name, own in times.items()}, "ratios": ratios})
    )


if __name__ == "__main__":
    main()
