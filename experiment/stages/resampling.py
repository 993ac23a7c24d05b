"""The stages that draw the pseudo-source of `reorder-plus` several times over."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random

from corpus.files import write_lines
from corpus.links import format_links, read_links
from corpus.progress import track
from corpus.text import read_lines
from corpus.token import INSERTED, Token
from experiment.cache import Work, stage
from experiment.ingredients import Ingredients
from experiment.stages.augmentation import write_examples
from experiment.stages.lexicons import lexicon_for, linked_pairs, links_for
from experiment.stages.trees import TREES, read_shards
from experiment.text.data import read_tokens
from experiment.workspace.corrections import Corrections
from lexicon import alignment
from lexicon.chunks import Chunks, Linked
from lexicon.lexicon import Lexicon
from reorder.engine.reorderer import Reorderer
from reorder.engine.sentence import Sentence
from reorder.language.syntax import RuleSet

MAX_DRAWS = 8
LINES_IN_ALL = 500_000  # more text trains for fewer epochs, so it needs fewer draws


def resampled(given: Ingredients) -> tuple[Path, Path]:
    """The folders of the lexicon, and of the draws."""
    cache, real, rules = given.cache, given.parsed_real(), given.rules
    lexicon = lexicon_for(cache, real, rules, given.lexicon)
    linked = links_for(cache, real, given.lexicon)
    # People's links need no second opinion.
    aligner = None if (given.text / "real.links").exists() else given.lexicon.aligner
    relinked = link_in_new_order(cache, linked, real.trees, rules, given.corrections, aligner)
    trees = real.trees, given.trees("monolingual")
    return lexicon, draw(
        cache, linked, relinked / "links", *trees, rules, lexicon, given.corrections
    )


@stage(version=1)
def link_in_new_order(
    work: Work,
    linked: Path,
    trees: list[Path],
    rules: RuleSet,
    corrections: Corrections,
    aligner: alignment.Model | None,
) -> None:
    """Writes `links` from the reordered English, which is easier to align than the original."""
    sentences = map(Reorderer(rules).apply, read_shards(trees, corrections))
    kept = [[slot for slot in each.slots if isinstance(slot, int)] for each in sentences]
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
        corrected = {sentence for pair in corrections.links for sentence in pair}
        found = alignment.align(reordered, model=aligner, progress=work.progress)
        moved = [
            old if " ".join(english) in corrected else new
            for (english, _), old, new in zip(pairs, moved, found, strict=True)
        ]
    write_lines(work.out / "links", map(format_links, moved))


@stage(version=1)
def draw(
    work: Work,
    linked: Path,
    links: Path,
    real_trees: list[Path],
    trees: list[Path],
    rules: RuleSet,
    lexicon: Path,
    corrections: Corrections,
) -> None:
    """Writes the folder `source` with a file for each draw, and `examples.tsv`."""
    reorderer, random = Reorderer(rules), Random(1)

    def reordered(shards: list[Path]) -> Iterator[Sentence]:
        return map(reorderer.apply, read_shards(shards, corrections))

    english, foreign = map(_words, reordered(real_trees)), read_tokens(linked / "source")
    chunks = Chunks(list(map(Linked, english, foreign, read_links(links))), Lexicon.load(lexicon))
    lines = sum(1 for shard in trees for _ in read_lines(shard / TREES))
    (folder := work.out / "source").mkdir()
    paths = [folder / str(n) for n in range(max(2, min(MAX_DRAWS, LINES_IN_ALL // lines)))]
    with ExitStack() as stack:
        files = [stack.enter_context(p.open("w", encoding="utf-8", newline="\n")) for p in paths]
        sentences = map(_words, reordered(trees))
        for tokens in track(sentences, "Drawing translations", work.progress, lines):
            for file in files:
                file.write(" ".join(chunks.translate(tokens, random)) + "\n")
    write_examples(work.out, reordered(trees), paths[0])


def _words(sentence: Sentence) -> list[Token]:
    """Markers are left out, since each word brings its own particles."""
    return [token for token in sentence.tokens if token.relation != INSERTED]
