"""The stage that makes pseudo-source text: English, reordered, then translated word by word."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from corpus.files import write_lines
from corpus.progress import track
from corpus.text import read_lines
from corpus.workers import batched
from experiment.cache import Cache, Work, stage
from experiment.spread import spread
from experiment.stages.trees import read_shards
from experiment.workspace.corrections import Corrections
from lexicon.lexicon import Lexicon
from reorder.engine.reorderer import Reorderer
from reorder.engine.sentence import Sentence
from reorder.language.syntax import RuleSet

EXAMPLES = 200
SHARDS_PER_TASK = 20  # enough work to be worth starting a process for


@dataclass(frozen=True)
class Reordering:
    """Rules, applied to shards of trees as the user has corrected them."""

    rules: RuleSet
    corrections: Corrections
    move: bool = True
    """Without it, words keep their order, and only what is inserted and dropped remains."""

    def __call__(self, shards: list[Path]) -> Iterator[Sentence]:
        for each in map(Reorderer(self.rules).apply, read_shards(shards, self.corrections)):
            yield each if self.move else replace(each, children=list(each.tree.children))


@stage(version=3)
def augment(
    work: Work,
    trees: list[Path],
    rules: RuleSet,
    lexicon: Path,
    corrections: Corrections,
    move: bool = True,
) -> None:
    """Writes `source`, and the steps of its first lines in `examples.tsv`."""
    reordered = Reordering(rules, corrections, move)
    tasks = list(batched(trees, SHARDS_PER_TASK))
    parts = spread(work.cache, partial(_pseudo_source, reordered, lexicon), tasks)
    tracked = track(parts, "Reordering and translating word by word", work.progress, len(tasks))
    write_lines(work.out / "source", (line for part in tracked for line in part))
    write_examples(work.out, reordered(trees), work.out / "source")


def write_examples(folder: Path, sentences: Iterable[Sentence], source: Path) -> None:
    first = zip(islice(sentences, EXAMPLES), read_lines(source), strict=False)
    rows = (f"{' '.join(each.tree.tokens)}\t{each.text}\t{line}" for each, line in first)
    write_lines(folder / "examples.tsv", ["english\treordered\tpseudo-source", *rows])


def _pseudo_source(
    reordered: Reordering,
    folder: Path,
    _cache: Cache,
    shards: list[Path],
) -> list[str]:
    lexicon = Lexicon.load(folder)
    return [" ".join(lexicon.translate(sentence.tokens)) for sentence in reordered(shards)]
