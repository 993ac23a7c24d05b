"""The trees of training text: for each sentence the user's own, or else the parser's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from corpus.files import write_lines
from corpus.progress import Note
from corpus.text import read_lines
from experiment.stages.trees import Treebank, parse_in_shards
from experiment.text.prepared import SideText, read_tokens
from reorder.formats.stored import format_stored, read_stored
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import default_parser, parser_for
from reorder.scheme import TREES_SAMPLED
from reorder.tree import Annotation, Tree, unparsed_tree
from runtime.cache import Cache, Work, one_file, stage


def sample_trees(*texts: SideText) -> list[Tree]:
    """Enough of the user's own trees of these texts to tell their labels."""
    return [tree for text in texts for tree in islice(read_stored(text.trees), TREES_SAMPLED)]


def trees_for(
    cache: Cache, text: SideText, rules: RuleSet, parser: str | None, *, must_parse: bool = False
) -> Treebank:
    """Where a treebank has gaps and no parser is known, they stay unparsed unless `must_parse`."""

    def parsed(tokens: Iterable[list[str]]) -> Treebank:
        return parse_in_shards(cache, tokens, parser_for(rules, parser, progress=cache.progress))

    if (kept := own_trees(cache, text.trees, rules)) is None:
        return parsed(read_tokens(text.cased))
    if all(read_lines(kept)):
        return Treebank([kept])
    can_parse = parser or default_parser(rules) or must_parse
    shards = parsed(_without_tree(kept, text.cased)).shards if can_parse else None
    return Treebank([fill_in_trees(cache, kept, text.cased, shards)])


def own_trees(cache: Cache, given: Path, rules: RuleSet) -> Path | None:
    """A file of those given trees that suit the rules, with an empty line for each other one."""
    if not any(read_lines(given)):
        return None
    kept = keep_trees(cache, given, rules.annotation)
    return kept if any(read_lines(kept)) else None


@stage(one_file, version=3)
def keep_trees(work: Work[Path], trees: Path, wanted: Annotation) -> None:
    fits = [wanted.admits(tree.annotation) for tree in read_stored(trees)]
    if others := fits.count(False):
        cause = f"the rules are for {wanted}"
        work.progress(Note(f"{others:,} of the corpus's own trees are not used, since {cause}."))
    fit = iter(fits)
    write_lines(work.out, (line if line and next(fit) else "" for line in read_lines(trees)))


@stage(one_file, version=2)
def fill_in_trees(
    work: Work[Path], kept: Path, sentences: Path, shards: Sequence[Path] | None
) -> None:
    """The gaps are filled from `shards`. With none, those sentences stay unparsed."""
    if shards is None:
        bare = [format_stored(unparsed_tree(each)) for each in _without_tree(kept, sentences)]
        cause = "they have no tree, and no parser is known for the rules' kind of tree"
        work.progress(Note(f"{len(bare):,} sentences keep their order, since {cause}."))
        others: Iterator[str] = iter(bare)
    else:
        others = chain.from_iterable(map(read_lines, shards))
    write_lines(work.out, (line or next(others) for line in read_lines(kept)))


def _without_tree(kept: Path, sentences: Path) -> Iterator[list[str]]:
    rows = zip(read_lines(kept), read_tokens(sentences), strict=True)
    return (tokens for tree, tokens in rows if not tree)
