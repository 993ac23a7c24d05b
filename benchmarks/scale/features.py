"""What is timed. A feature's Python and its page are its namesakes in calls.py and visits.py."""

from typing import NamedTuple

SIZES = {"lines": 40_000, "pairs": 3_000, "test lines": 2_000, "words": 1_500, "runs": 10}
"""The usual size in each unit."""
SCALES = {"usual": 1, "tenfold": 10}

TED = "--ref ted.ref.eng ted.sys1.eng ted.sys2.eng --tokenized"
LEXICON = "--lexicon ../usual/run/systems/sup"
LINKED = "pairs.jsonl --links pairs.links --target pairs.ja"


class Feature(NamedTuple):
    unit: str
    command: str
    """OUT stands for a new path, and KEEP for an eighth of the lines."""


FEATURES = {
    "start": Feature("runs", "--help"),
    "check": Feature("pairs", "data check table"),
    "split": Feature("pairs", "data split table --out OUT"),
    "mix": Feature("pairs", "data split mixed --out OUT"),
    "tokenize": Feature("lines", "tokenize raw.en --language en --out OUT"),
    "select": Feature("lines", "select raw.en --in-domain ntrex.en --keep KEEP --out OUT"),
    "parse": Feature("test lines", "parse test.en --tokenized --format stored --out OUT"),
    "reorder": Feature("lines", "reorder --rules head-final english.jsonl --out OUT"),
    "search": Feature("lines", "search 'VB* with dative with dobj' english.jsonl --out OUT"),
    "score": Feature("pairs", f"rules score head-final {LINKED}"),
    "learn": Feature("pairs", f"rules learn {LINKED} --max-rules 5 --out OUT"),
    "align": Feature("pairs", "align pairs --out OUT"),
    "lexicon": Feature("pairs", "lexicon build pairs --out OUT"),
    "coverage": Feature("lines", f"lexicon coverage english.jsonl {LEXICON}"),
    "augment": Feature("lines", f"augment english.jsonl {LEXICON} --out OUT"),
    "vectors": Feature("lines", "embeddings train raw.en --language en --out OUT"),
    "mapping": Feature(
        "words", "embeddings map en.vec ja.vec --language ja --dictionary edict.txt --out OUT"
    ),
    "train": Feature("pairs", "train pairs --preset quick --set epochs=1 --out OUT"),
    "translate": Feature("test lines", "translate test.ja --model ../usual/run --tokenized"),
    "run": Feature("lines", "run experiment.toml --out OUT"),
    "runs": Feature("runs", "jobs list"),
    "compare": Feature("test lines", f"compare {TED} --json"),
    "report": Feature("test lines", f"compare {TED} --html OUT"),
    "changes": Feature("runs", "compare workspace/runs/run-0 workspace/runs/run-1"),
}
