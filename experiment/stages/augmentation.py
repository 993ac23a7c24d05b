"""Pseudo-source: reordered bridge text, translated word by word or drawn in several ways."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from corpus.files import write_lines
from corpus.progress import track
from corpus.text import count_lines, read_lines
from corpus.token import Token
from experiment.stages.lexicons import LexiconFolder
from experiment.stages.trees import ReorderedText
from lexicon.lexicon import saved_languages
from runtime.cache import Cache, Work, stage
from runtime.tasks import map_tasks

EXAMPLES = 200
SHARDS_PER_TASK = 10  # enough work to be worth starting a process for
FEWEST_DRAWS, MOST_DRAWS = 2, 8
LINES_IN_ALL = 150_000  # more text trains for fewer epochs, so it needs fewer draws

Drawing = Callable[[Iterable[Sequence[Token]], int, int], Iterator[Sequence[Sequence[str]]]]
"""From reordered sentences, a count and a seed to that many translations of each."""


@dataclass(frozen=True)
class PseudoSource:
    draws: Path
    """A folder with a file for each translation of the text."""
    examples: Path
    """A table of the first lines at each step."""

    @classmethod
    def within(cls, folder: Path) -> "PseudoSource":
        return cls(folder / "draws", folder / "examples.tsv")


@stage(PseudoSource.within, version=4)
def augment(work: Work[PseudoSource], text: ReorderedText, lexicon: LexiconFolder) -> None:
    write_draws(work, partial(_word_by_word, lexicon), text, lexicon, count=1)


def write_draws(
    work: Work[PseudoSource],
    draw: Drawing,
    text: ReorderedText,
    lexicon: LexiconFolder,
    count: int | None = None,
) -> None:
    count = count or draws_for(sum(map(count_lines, text.trees.shards)))
    tasks = list(enumerate(text.parts(SHARDS_PER_TASK)))
    parts = map_tasks(work.cache, partial(_drawn, draw, count), tasks)
    tracked = track(parts, "Writing pseudo-source", work.progress, len(tasks))
    write_side_by_side(work.out.draws, count, tracked)
    first = zip(islice(text, EXAMPLES), read_lines(work.out.draws / "0"), strict=False)
    rows = (f"{' '.join(each.tree.tokens)}\t{each.text}\t{line}" for each, line in first)
    bridge = saved_languages(lexicon.path).bridge.name.lower()
    write_lines(work.out.examples, [f"{bridge}\treordered\tpseudo-source", *rows])


def draws_for(lines: int) -> int:
    return min(max(LINES_IN_ALL // lines, FEWEST_DRAWS), MOST_DRAWS)


def write_side_by_side(folder: Path, count: int, parts: Iterable[list[list[str]]]) -> None:
    """A file for each draw. A part has some sentences, with `count` translations of each."""
    folder.mkdir()
    paths = [folder / str(number) for number in range(count)]
    with ExitStack() as stack:
        files = [stack.enter_context(p.open("w", encoding="utf-8", newline="\n")) for p in paths]
        for part in parts:
            for file, own in zip(files, zip(*part, strict=True), strict=True):
                file.writelines(f"{line}\n" for line in own)


def _drawn(
    draw: Drawing, count: int, _cache: Cache, task: tuple[int, ReorderedText]
) -> list[list[str]]:
    seed, text = task
    sentences = (sentence.tokens for sentence in text)
    return [list(map(" ".join, translations)) for translations in draw(sentences, count, seed)]


def _word_by_word(
    folder: LexiconFolder, sentences: Iterable[Sequence[Token]], _count: int, _seed: int
) -> Iterator[list[list[str]]]:
    return ([words] for words in map(folder.load().translate, sentences))
