"""Pseudo-source drawn word by word, each word with its particles and endings."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random

from corpus.files import write_lines
from corpus.links import format_links, read_links
from corpus.text import read_lines
from corpus.token import INSERTED, Token
from experiment.stages.alignment import AlignedPairs
from experiment.stages.augmentation import PseudoSource, write_draws
from experiment.stages.lexicons import LexiconFolder
from experiment.stages.trees import ReorderedText
from experiment.text.prepared import read_tokens
from lexicon import alignment
from lexicon.chunks import Chunks, ReorderedPair
from lexicon.glossed import glossed_links
from runtime.cache import Work, one_file, stage


@stage(PseudoSource.within, version=4)
def draw_chunks(
    work: Work[PseudoSource],
    text: ReorderedText,
    lexicon: LexiconFolder,
    real: ReorderedText,
    translations: Path,
    links: Path,
) -> None:
    """`links` are between the `real` sentences in their new order and their `translations`."""
    sentences = (_words(sentence.tokens) for sentence in real)
    pairs = list(map(ReorderedPair, sentences, read_tokens(translations), read_links(links)))
    write_draws(work, partial(_draw, Chunks(pairs, lexicon.load())), text, lexicon)


@stage(one_file, version=3)
def link_in_new_order(
    work: Work[Path],
    aligned: AlignedPairs,
    real: ReorderedText,
    own_links: Path,
    aligner: alignment.Aligner,
) -> None:
    """Reordered text is easier to align. The corpus's own links and corrected ones stay."""
    kept = [[slot for slot in each.slots if isinstance(slot, int)] for each in real]
    pairs, links = aligned.read()
    moved = [
        [(at, j) for i, j in own for at, word in enumerate(order) if word == i]
        for order, own in zip(kept, links, strict=True)
    ]
    if not all(read_lines(own_links)):
        reordered = [
            ([bridge[i] for i in order], translation)
            for order, (bridge, translation) in zip(kept, pairs, strict=True)
        ]
        corrected = {sentence for pair in real.trees.corrections.links for sentence in pair}
        link = partial(alignment.align, model=aligner, progress=work.progress)
        found = glossed_links(reordered, aligned.meanings(), link)
        for number, line in enumerate(read_lines(own_links)):
            if not line and " ".join(pairs[number][0]) not in corrected:
                moved[number] = found[number]
    write_lines(work.out, map(format_links, moved))


def _draw(
    chunks: Chunks, sentences: Iterable[Sequence[Token]], count: int, seed: int
) -> Iterator[list[list[str]]]:
    random = Random(seed)
    for tokens in sentences:
        yield chunks.draws(tokens, count, random)


def _words(tokens: Sequence[Token]) -> list[Token]:
    """Those that the links count."""
    return [token for token in tokens if token.relation != INSERTED]
