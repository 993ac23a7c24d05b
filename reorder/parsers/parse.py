"""From token lists to trees, with any parser, on as many cores as asked."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from threading import Lock

from corpus.cleaning import name_lines
from corpus.progress import Note, Progress, silent, track
from reorder.collector import uncollected
from reorder.parsers.choice import DEFAULT_PARSER, find_parser
from reorder.parsers.cost import tell_cost
from reorder.parsers.parser import ParseBatch, Parser
from reorder.parsers.spelling import respell
from reorder.tree import Tree, unparsed_tree
from runtime.gpus import usable_gpus
from runtime.workers import batched, map_in_workers

MAX_TOKENS = 400
MAX_TOKEN_LENGTH = 100
SENTENCES_PER_TASK = 500

_one_at_a_time = Lock()  # a page's threads share the loaded model


def parse(
    sentences: Iterable[Sequence[str]],
    parser: Parser | str = DEFAULT_PARSER,
    *,
    workers: int | None = 1,
    progress: Progress = silent,
) -> Iterator[Tree]:
    """One tree for each sentence, over exactly its tokens. `workers=None` uses all cores."""
    if isinstance(parser, str):
        parser = find_parser(parser, progress=progress)
    if parser.seconds_a_word:
        # One copy of a large model uses all cores, where one for each core would fill the memory.
        sentences, workers = list(sentences), 1
        tell_cost(parser, sum(map(len, sentences)), progress)
    total = len(sentences) if isinstance(sentences, Sequence) else None
    tasks = batched(sentences, SENTENCES_PER_TASK)
    if gpus := usable_gpus() if parser.uses_gpu and workers != 1 else []:
        workers = min(workers or len(gpus), len(gpus))
    batches = map_in_workers(partial(_parse_batch, parser), tasks, workers=workers, gpus=gpus)
    trees = track((tree for batch in batches for tree in batch), "Parsing", progress, total)
    too_long = []
    for number, tree in enumerate(trees, 1):
        if tree.kind == "unparsed" and tree.words:
            too_long.append(number)
        yield tree
    if too_long:
        cause = f"Lines too long for the parser (it takes {MAX_TOKENS} tokens at most)"
        progress(Note(f"{cause} keep their order: {len(too_long):,} ({name_lines(too_long)})."))


@uncollected()
def _parse_batch(parser: Parser, sentences: list[Sequence[str]]) -> list[Tree]:
    def fits(tokens: Sequence[str]) -> bool:
        return 0 < len(tokens) <= MAX_TOKENS

    plain = [
        [word[:MAX_TOKEN_LENGTH] for word in respell(tokens, parser.language)]
        for tokens in filter(fits, sentences)
    ]
    with _one_at_a_time:
        trees = iter(_load(parser)(plain) if plain else ())
    return [
        _finished(next(trees), tokens, parser) if fits(tokens) else unparsed_tree(tokens)
        for tokens in sentences
    ]


def _finished(tree: Tree, forms: Sequence[str], parser: Parser) -> Tree:
    """With the user's own spelling, and saying what sort of tree it is."""
    pairs = zip(tree.words, forms, strict=True)
    words = [word if word.form == form else word._replace(form=form) for word, form in pairs]
    return replace(tree, words=words, language=parser.language, scheme=parser.scheme)


@lru_cache(maxsize=2)
def _load(parser: Parser) -> ParseBatch:
    return parser.load()
