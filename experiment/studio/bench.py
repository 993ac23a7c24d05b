"""The sentences that rules are tried on. Test sentences are never among them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Literal

from corpus.errors import InputError
from corpus.files import write_lines
from corpus.languages import find_language
from corpus.links import Links, format_links, read_links, swap_links
from corpus.text import read_lines
from corpus.tokenise import tokeniser
from experiment.cache import Cache, Work, stage
from experiment.stages.treebanks import serves, trees_for
from experiment.stages.trees import parse_in_shards, read_shards
from experiment.text.data import SIDES, Data, prepared, read_tokens
from experiment.workspace.corrections import Corrections
from lexicon.order_links import order_links
from reorder.formats.files import read_trees, tree_format
from reorder.formats.stored import read_stored
from reorder.language.syntax import RuleSet
from reorder.parsers.parse import Parser, parser_for
from reorder.scheme import fitting_schemes
from reorder.scoring.scorer import Scorer
from reorder.tree import Tree

USUAL_SIZE = 2_000
MAX_SIZE = 10_000

Split = Literal["train", "dev"]


@dataclass(frozen=True)
class Bench:
    trees: Sequence[Tree]
    schemes: Sequence[str]
    language: str
    parser: Parser | None = None
    """What made the trees, unless they came from a treebank."""
    translations: Sequence[Sequence[str]] = ()
    links: Sequence[Links] = field(default=())
    """(Word of the tree, word of the translation), for each sentence or for none."""

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.trees, self.links or None)

    @cached_property
    def numbers(self) -> dict[str, list[int]]:
        """Where each sentence stands, by its text."""
        numbers: dict[str, list[int]] = {}
        for number, tree in enumerate(self.trees):
            numbers.setdefault(" ".join(tree.forms), []).append(number)
        return numbers

    def folded(self, tree: Tree) -> list[str]:
        return tokeniser(self.language).fold(tree.forms)


@dataclass(frozen=True)
class CorpusSentences:
    data: Data
    split: Split = "train"
    size: int = USUAL_SIZE

    def bench(self, cache: Cache, rules: RuleSet) -> Bench:
        side, other = self._sides(rules)
        text = prepared(cache, self.data, first=MAX_SIZE)
        stem, language = text / self.split, getattr(self.data, f"{side}_language")
        if side == "target" and serves(own := stem.with_suffix(".trees"), rules):
            trees, parser = list(islice(read_stored(own), self.size)), None
        else:
            sentences = islice(read_tokens(stem.with_suffix(f".{side}.cased")), self.size)
            trees = _parsed(cache, sentences, parser := _parser(cache, rules))
        if not (file := stem.with_suffix(".links")).exists():
            sides = [[text / f"{split}.{side}" for side in SIDES] for split in ("train", "dev")]
            file = align_together(cache, *sides) / self.split
        links = list(islice(read_links(file), self.size))
        translations = list(islice(read_tokens(stem.with_suffix(f".{other}")), self.size))
        turned = links if side == "source" else list(map(swap_links, links))
        schemes = parser.schemes if parser else fitting_schemes(trees)
        return Bench(trees, schemes, language, parser, translations, turned)

    def all_trees(self, cache: Cache, rules: RuleSet) -> Iterable[Tree]:
        """All training and monolingual text in the rules' language."""
        text = prepared(cache, self.data)
        if self._sides(rules)[0] == "source":
            return _parsed(cache, read_tokens(text / "train.source.cased"), _parser(cache, rules))
        parts = [p for p in ("train", "monolingual") if (text / f"{p}.target").stat().st_size]
        shards = [shard for part in parts for shard in trees_for(cache, text, part, rules, None)]
        return read_shards(shards, Corrections())

    def _sides(self, rules: RuleSet) -> tuple[str, str]:
        """The side that the rules reorder, and the other."""
        wanted = find_language(rules.language or self.data.target_language)
        source, target = (each.language for each in self.data.tokenisers)
        if wanted not in (source, target):
            raise InputError(
                f"These rules are for {wanted.name}, but the corpus has {source.name} and "
                f"{target.name}. Choose another corpus, or upload trees."
            )
        return ("target", "source") if wanted == target else ("source", "target")


@dataclass(frozen=True)
class FileSentences:
    """A treebank or plain text, with no translations. With no file, only typed sentences."""

    file: Path | None = None

    def bench(self, cache: Cache, rules: RuleSet) -> Bench:
        trees = list(islice(self._trees(cache, rules, USUAL_SIZE), MAX_SIZE))
        if self.file and tree_format(self.file):
            if not (schemes := fitting_schemes(trees)):
                raise InputError("there is no tree in this file.", self.file.name)
            return Bench(trees, schemes, rules.language or "en")
        parser = _parser(cache, rules)
        return Bench(trees, parser.schemes, parser.language, parser)

    def all_trees(self, cache: Cache, rules: RuleSet) -> Iterable[Tree]:
        return self._trees(cache, rules, None)

    def _trees(self, cache: Cache, rules: RuleSet, lines: int | None) -> Iterable[Tree]:
        if self.file is None:
            return []
        if tree_format(self.file):
            return read_trees(self.file)
        parser = _parser(cache, rules)
        sentences = map(tokeniser(parser.language).split, islice(read_lines(self.file), lines))
        return _parsed(cache, sentences, parser)


Sentences = CorpusSentences | FileSentences


@stage(version=2)
def align_together(work: Work, train: list[Path], dev: list[Path]) -> None:
    """Writes `train` and `dev`, source-target. Dev alone is too little to align well."""
    parts = {
        name: list(zip(*map(read_tokens, files), strict=True))
        for name, files in (("train", train), ("dev", dev))
    }
    links = iter(order_links([(s, t) for s, t in chain(*parts.values())], progress=work.progress))
    for name, pairs in parts.items():
        write_lines(work.out / name, map(format_links, islice(links, len(pairs))))


def _parser(cache: Cache, rules: RuleSet) -> Parser:
    return parser_for(rules, progress=cache.progress)


def _parsed(cache: Cache, sentences: Iterable[Sequence[str]], parser: Parser) -> list[Tree]:
    return list(read_shards(parse_in_shards(cache, sentences, parser), Corrections()))
