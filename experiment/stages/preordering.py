"""Pre-ordering: the source is reordered, in training and whenever it is translated."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from shutil import copyfile

from corpus.tokenise import Tokeniser
from experiment.cache import Work, stage
from experiment.ingredients import Ingredients
from experiment.stages.trees import parse_in_shards, read_shards
from experiment.text.data import HELD_OUT, read_tokens, write_tokens
from experiment.workspace.corrections import Corrections
from reorder.engine.reorderer import Reorderer
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import parser_for
from reorder.tree import Tree


def preordered(given: Ingredients) -> Ingredients:
    """The same ingredients, with the source of real, dev and test pairs in the rules' order."""
    cache = given.cache
    parser = parser_for(given.rules, given.parser, progress=cache.progress)

    def reordered(folder: Path, parts: Iterable[str]) -> Path:
        sentences = {part: read_tokens(folder / f"{part}.source.cased") for part in parts}
        trees = {part: parse_in_shards(cache, own, parser) for part, own in sentences.items()}
        targets = {part: folder / f"{part}.target" for part in trees}
        folding = given.data.tokenisers[0]
        return reorder_source(cache, trees, targets, given.rules, given.corrections, folding)

    text, held_out = reordered(given.text, ["real"]), reordered(given.held_out, HELD_OUT)
    return replace(given, text=text, held_out=held_out)


def in_new_order(trees: Iterable[Tree], rules: RuleSet, source: Tokeniser) -> Iterator[list[str]]:
    """Each sentence's folded tokens, as the model gets them."""
    return (source.fold(each.text.split()) for each in map(Reorderer(rules).apply, trees))


@stage(version=1)
def reorder_source(
    work: Work,
    trees: dict[str, list[Path]],
    targets: dict[str, Path],
    rules: RuleSet,
    corrections: Corrections,
    source: Tokeniser,
) -> None:
    for part, shards in trees.items():
        sentences = in_new_order(read_shards(shards, corrections), rules, source)
        write_tokens(work.out / f"{part}.source", sentences)
        copyfile(targets[part], work.out / f"{part}.target")
