"""The stage that makes pseudo-source text: English, reordered, then translated word by word."""

from functools import partial
from itertools import islice
from pathlib import Path

from corpus.files import write_lines
from corpus.progress import track
from corpus.text import read_lines
from corpus.workers import batched, map_in_workers
from experiment.cache import Work, stage
from experiment.corrections import Corrections
from experiment.trees import read_shards
from lexicon.lexicon import Lexicon
from reorder.engine.reorderer import Reorderer
from reorder.language.syntax import RuleSet

EXAMPLES = 200
SHARDS_PER_TASK = 20  # enough work to be worth starting a process for


@stage(version=2)
def augment(
    work: Work, trees: list[Path], rules: RuleSet, lexicon: Path, corrections: Corrections
) -> None:
    """Writes `source`, and the steps of its first lines in `examples.tsv`."""
    translate = partial(_pseudo_source, rules, lexicon, corrections)
    tasks = list(batched(trees, SHARDS_PER_TASK))
    parts = map_in_workers(translate, tasks, workers=work.cache.cores)
    tracked = track(parts, "Reordering and translating word by word", work.progress, len(tasks))
    write_lines(work.out / "source", (line for part in tracked for line in part))

    reorderer = Reorderer(rules)
    first = zip(
        islice(read_shards(trees, corrections), EXAMPLES),
        read_lines(work.out / "source"),
        strict=False,
    )
    rows = (f"{' '.join(tree.forms)}\t{reorderer.apply(tree).text}\t{line}" for tree, line in first)
    write_lines(work.out / "examples.tsv", ["english\treordered\tpseudo-source", *rows])


def _pseudo_source(
    rules: RuleSet, folder: Path, corrections: Corrections, shards: list[Path]
) -> list[str]:
    reorderer, lexicon = Reorderer(rules), Lexicon.load(folder)
    sentences = map(reorderer.apply, read_shards(shards, corrections))
    return [" ".join(lexicon.translate(sentence.tokens)) for sentence in sentences]
