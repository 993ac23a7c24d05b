"""The stage that learns how output is to be cased and spaced."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from corpus.conventions import learn_conventions
from corpus.text import read_lines
from corpus.tokenise import Tokeniser, Tokenisers
from experiment.text.prepared import PreparedCorpus, SideText
from runtime.cache import Cache, Work, one_file, stage

LINES_READ = 50_000
"""Of each text, from all over it."""


def both_conventions(
    cache: Cache, corpus: PreparedCorpus, tokenisers: Tokenisers, *, turned: bool = False
) -> list[Path]:
    """The language's and then the bridge's, unless they are `turned`."""
    texts = [corpus.train.language, corpus.language_text], [corpus.train.bridge, corpus.monolingual]
    found = [conventions_of(cache, *side) for side in zip(texts, tokenisers, strict=True)]
    return found[::-1] if turned else found


@stage(one_file, version=1)
def conventions_of(work: Work[Path], texts: Sequence[SideText], reader: Tokeniser) -> None:
    """`texts` are in the reader's language, and hold no dev or test line."""
    typed, of_trees = [], list[str]()
    for text in texts:
        every = zip(read_lines(text.raw), read_lines(text.trees), strict=True)
        lines = list(islice(every, 0, None, text.lines // LINES_READ + 1))
        typed.append([line for line, tree in lines if not tree])
        of_trees += (line for line, tree in lines if tree)
    learn_conventions(reader, *typed, tokenised=of_trees).save(work.out)
