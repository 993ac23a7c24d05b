"""The trees of training text: the user's own where they serve, and else the parser's."""

from itertools import islice
from pathlib import Path
from shutil import copyfile

from corpus.progress import Note
from corpus.text import read_lines
from experiment.cache import Cache, Work, stage
from experiment.stages.trees import TREES, parse_in_shards
from experiment.text.data import read_tokens
from reorder.formats.stored import read_stored
from reorder.language.syntax import RuleSet
from reorder.parsers.parse import parser_for
from reorder.scheme import fitting_schemes
from reorder.source import TREES_SAMPLED


def trees_for(
    cache: Cache, text: Path, part: str, rules: RuleSet, parser: str | None
) -> list[Path]:
    """The shards that hold a tree for each target sentence of `part`."""
    given = text / f"{part}.trees"
    if serves(given, rules):
        return [keep_trees(cache, given)]
    if any(read_lines(given)):
        cause = "do not cover the text or are not the kind that the rules are for"
        cache.progress(Note(f"The {part} text is parsed, since its own trees {cause}."))
    sentences = read_tokens(text / f"{part}.target.cased")
    return parse_in_shards(cache, sentences, parser_for(rules, parser, progress=cache.progress))


def serves(trees: Path, rules: RuleSet) -> bool:
    """Whether a stage's file of the user's trees has one for each line, of the rules' kind."""
    if not (any(read_lines(trees)) and all(read_lines(trees))):
        return False
    return rules.scheme in ("", *fitting_schemes(islice(read_stored(trees), TREES_SAMPLED)))


@stage(version=1)
def keep_trees(work: Work, trees: Path) -> None:
    copyfile(trees, work.out / TREES)
