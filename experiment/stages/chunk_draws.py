"""Pseudo-source drawn word by word, each word with its particles and endings."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import repeat
from pathlib import Path
from random import Random

from corpus.files import write_lines
from corpus.links import format_links, read_links
from corpus.text import read_lines
from corpus.token import INSERTED, Token
from experiment.cache import Work, stage
from experiment.ingredients import Ingredients
from experiment.stages.augmentation import Reordering
from experiment.stages.draws import write_draws
from experiment.stages.lexicons import linked_pairs, links_for
from experiment.text.data import read_tokens
from lexicon import alignment
from lexicon.chunks import Chunks, Linked
from lexicon.lexicon import Lexicon


def chunk_draws(given: Ingredients, lexicon: Path) -> Path:
    cache, real = given.cache, given.parsed_real()
    reordering = Reordering(given.rules, given.corrections)
    linked = links_for(cache, real, given.lexicon)
    own = file if (file := given.text / "real.links").exists() else None
    aligner = None if own and all(read_lines(own)) else given.lexicon.aligner
    links = link_in_new_order(cache, linked, real.trees, reordering, aligner, own) / "links"
    trees = real.trees, given.trees("monolingual")
    return draw_chunks(cache, linked / "source", links, *trees, reordering, lexicon)


@stage(version=2)
def link_in_new_order(
    work: Work,
    linked: Path,
    trees: list[Path],
    reordering: Reordering,
    aligner: alignment.Model | None,
    given: Path | None,
) -> None:
    """Writes `links` from the reordered English, which is easier to align than the original.

    People's links, `given` or corrected, need no second opinion.
    """
    kept = [[slot for slot in each.slots if isinstance(slot, int)] for each in reordering(trees)]
    pairs, links = linked_pairs(linked)
    moved = [
        [(order.index(i), j) for i, j in own if i in order]
        for order, own in zip(kept, links, strict=True)
    ]
    if aligner:
        reordered = [
            ([english[i] for i in order], foreign)
            for order, (english, foreign) in zip(kept, pairs, strict=True)
        ]
        corrected = {sentence for pair in reordering.corrections.links for sentence in pair}
        found = alignment.align(reordered, model=aligner, progress=work.progress)
        by_hand = read_lines(given) if given else repeat("")
        moved = [
            old if line or " ".join(english) in corrected else new
            for (english, _), old, new, line in zip(pairs, moved, found, by_hand, strict=False)
        ]
    write_lines(work.out / "links", map(format_links, moved))


@stage(version=2)
def draw_chunks(
    work: Work,
    foreign: Path,
    links: Path,
    real_trees: list[Path],
    trees: list[Path],
    reordering: Reordering,
    lexicon: Path,
) -> None:
    english = (_words(sentence.tokens) for sentence in reordering(real_trees))
    pairs = list(map(Linked, english, read_tokens(foreign), read_links(links)))
    write_draws(work, partial(_draw, Chunks(pairs, Lexicon.load(lexicon))), trees, reordering)


def _draw(
    chunks: Chunks, sentences: Iterable[Sequence[Token]], count: int, seed: int
) -> Iterator[list[list[str]]]:
    random = Random(seed)
    for words in map(_words, sentences):
        yield [chunks.translate(words, random) for _ in range(count)]


def _words(tokens: Sequence[Token]) -> list[Token]:
    """Markers are left out, since each word brings its own particles."""
    return [token for token in tokens if token.relation != INSERTED]
