"""How the translation check and tau rank rule sets, beside full runs, and what the check costs.

`python benchmarks/translation_check.py ranks FOLDER` keeps its runs in FOLDER, and resumes there.
`python benchmarks/translation_check.py seconds` times the command from an empty cache.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from graded_rules import write_graded_rules
from scipy.stats import spearmanr

from eval.metrics import corpus_score
from experiment.check.change import change_between
from experiment.check.translation import TranslationCheck
from experiment.config import Experiment
from experiment.run import run_experiment
from experiment.settings import validated
from experiment.text.data import prepared
from experiment.workspace.corpora import load_corpus
from lexicon.lexicon import Lexicon
from nmt.model import load_model
from reorder.parsers.choice import rules_for
from runtime.cache import Cache
from workbench.studio.sentences import CorpusSentences

CORPUS, PAIRS, MONOLINGUAL_LINES, SPARE_PAIRS = "tanaka", 3_000, 20_000, 4_000
METRICS, SCORES = ("chrf++", "bleu", "ribes"), "spare.json"


def full_run(cache, rules, out):
    """Its scores on pairs that it never saw. The 500 of dev or test are too few to rank by."""
    if not (out / SCORES).exists():
        sizes = {"pairs": PAIRS, "monolingual_lines": MONOLINGUAL_LINES}
        system = {"systems": "reorder", "rules": str(rules), "model": {"preset": "quick"}}
        experiment = validated({"data": CORPUS, **sizes, **system}, Experiment)
        trained = out / run_experiment(experiment, out).best.folder
        spare = list(prepared(cache, experiment.data).train.bitext.pairs())[-SPARE_PAIRS:]
        sources, references = zip(*spare, strict=True)
        lookup = Lexicon.load(trained).to_bridge
        found = [
            each.tokens for each in load_model(trained / "model").translate(sources, lookup=lookup)
        ]
        scores = {metric: corpus_score(metric, found, references) for metric in METRICS}
        (out / SCORES).write_text(json.dumps(scores))
    return json.loads((out / SCORES).read_text())


def figures_of(file, folder):
    cache, data = Cache(), load_corpus(CORPUS)
    rules, check = rules_for(file, data.languages.bridge), TranslationCheck(data, pairs=PAIRS)
    change = change_between(*(check.translated(cache, rules, apply=on) for on in (False, True)))
    sentences = CorpusSentences(data, "dev").load(cache, rules)
    tau = sentences.scorer.score(sentences.fitted(rules)).tau
    return {"tau": tau, "check": change.change} | full_run(cache, file, folder / "runs" / file.stem)


def ranks(folder):
    rows = {file.stem: figures_of(file, folder) for file in write_graded_rules(folder / "rules")}

    def rho(*names):
        return spearmanr([[row[name] for name in names] for row in rows.values()]).statistic

    found = {
        proxy: {metric: rho(proxy, metric) for metric in METRICS} for proxy in ("tau", "check")
    }
    return {"rule sets": rows, "Spearman's rho": found}


def seconds(corpus):
    """The first check parses and aligns. The next one has only other rules."""
    found = {}
    with TemporaryDirectory() as cache:
        for name, rules in {"first": "head-final", "next": "en-ja"}.items():
            options = "--corpus", corpus, "--pairs", str(PAIRS), "--cores", "2"
            started = time.perf_counter()
            subprocess.run(
                ["reorderlab", "rules", "compare", rules, *options],
                env=os.environ | {"REORDERLAB_CACHE": cache},
                capture_output=True,
                check=True,
            )
            found[name] = round(time.perf_counter() - started, 1)
    return found


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["ranks", folder]:
            print(json.dumps(ranks(Path(folder).resolve())))
        case ["seconds", *corpora]:
            print(json.dumps({name: seconds(name) for name in corpora or [CORPUS, "tatoeba-tr"]}))
        case _:
            sys.exit(__doc__)
