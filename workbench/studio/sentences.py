"""The sentences that rules are tried on. Test sentences are never among them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Literal

from corpus.errors import InputError
from corpus.files import write_lines
from corpus.languages import find_language
from corpus.links import Links, format_links, read_links, swap_links
from corpus.tokenise import tokeniser
from experiment.stages.training_text import first_lines
from experiment.stages.treebanks import fitted, own_trees, trees_for
from experiment.stages.trees import parse_in_shards
from experiment.text.data import Data, prepared
from experiment.text.prepared import Bitext, ParallelText, PreparedCorpus, SideText, read_tokens
from lexicon.order_links import order_links
from reorder.formats.files import read_trees, tree_format
from reorder.language.loader import parse_rules
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import default_parser, for_language, parser_for
from reorder.parsers.parser import Parser
from reorder.scheme import fitting_schemes, language_in_name
from reorder.scoring.scorer import Scorer
from reorder.source import Reading, lines_for
from reorder.tree import Tree
from runtime.cache import Cache, Work, one_file, stage

USUAL_SIZE = 2_000
MAX_SIZE = 10_000

Split = Literal["train", "dev"]


@dataclass(frozen=True)
class SentenceSet:
    trees: Sequence[Tree]
    schemes: Sequence[str]
    language: str
    parser: Parser | None = None
    """What made the trees, unless some came from a treebank."""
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
        return tokeniser(self.language).fold(tree.tokens)

    def fitted(self, rules: RuleSet) -> RuleSet:
        """The rules as they are used on these trees. Those for other trees are refused."""
        if rules.file and (self.parser is None or rules.scheme not in ("", *self.schemes)):
            rules = parse_rules(rules.text, rules.file, schemes=self.schemes)  # picks includes too
        scheme = rules.scheme or (self.schemes[0] if len(self.schemes) == 1 else "")
        return replace(for_language(rules, self.language), scheme=scheme)


@dataclass(frozen=True)
class CorpusSentences:
    data: Data
    split: Split = "train"
    size: int = USUAL_SIZE
    """How many training pairs. Dev is taken whole, up to MAX_SIZE."""

    def load(
        self,
        cache: Cache,
        rules: RuleSet,
        *,
        parser: str | None = None,
        trees: Sequence[Tree] | None = None,
    ) -> SentenceSet:
        """`trees`, over the same words, stand in for the corpus's own and for the parser's."""
        corpus, model = prepared(cache, self.data, first=MAX_SIZE), None
        side, part = self._side(rules), self._part(corpus)
        own, other = _with_other(part, side)
        rules = self._fitted(rules, own, parser)
        if trees is None:
            if own_trees(cache, own.trees, rules):
                trees = list(trees_for(cache, first_lines(cache, own, self._count), rules, parser))
            else:
                model = parser_for(rules, parser, progress=cache.progress)
                trees = list(parse_in_shards(cache, self.words(cache, side), model))
        links = self._links(cache, corpus)
        turned = links if side == "source" else list(map(swap_links, links))
        if model is None:  # a sentence that the treebank lacks says nothing about the rules
            turned = [[] if t.kind == "unparsed" else n for t, n in zip(trees, turned, strict=True)]
        translations = list(islice(read_tokens(other.folded), self._count))
        schemes = model.schemes if model else _schemes(trees, rules) or [rules.scheme or "ud"]
        return SentenceSet(trees, schemes, rules.language, model, translations, turned)

    def words(self, cache: Cache, side: str) -> list[list[str]]:
        own, _ = _with_other(self._part(prepared(cache, self.data, first=MAX_SIZE)), side)
        return list(islice(read_tokens(own.cased), self._count))

    def all_trees(self, cache: Cache, rules: RuleSet) -> Iterable[Tree]:
        """All training and monolingual text in the rules' language."""
        corpus, side = prepared(cache, self.data), self._side(rules)
        rules = self._fitted(rules, _with_other(self._part(corpus), side)[0], None)
        found = trees_for(cache, _with_other(corpus.train, side)[0], rules, None)
        if side == "source" or not corpus.monolingual.lines:
            return found
        return chain(found, trees_for(cache, corpus.monolingual, rules, None, must_parse=True))

    @property
    def _count(self) -> int:
        return MAX_SIZE if self.split == "dev" else self.size

    def _part(self, corpus: PreparedCorpus) -> ParallelText:
        return corpus.dev if self.split == "dev" else corpus.train

    def _fitted(self, rules: RuleSet, text: SideText, parser: str | None) -> RuleSet:
        language = getattr(self.data, f"{self._side(rules)}_language")
        return fitted(rules, language, [text.trees], parser)

    def _links(self, cache: Cache, corpus: PreparedCorpus) -> list[Links]:
        """Source-target. Each pair has the corpus's own links, or else automatic ones."""
        given = list(islice(read_links(self._part(corpus).links), self._count))
        if all(given):
            return given
        found = read_links(align_together(cache, corpus.train.bitext, corpus.dev.bitext))
        found = islice(found, corpus.train.bridge.lines if self.split == "dev" else 0, None)
        return [own or automatic for own, automatic in zip(given, found, strict=False)]

    def _side(self, rules: RuleSet) -> str:
        """The side that the rules reorder."""
        wanted = find_language(rules.language or self.data.target_language)
        source, target = (each.language for each in self.data.tokenisers)
        if wanted.code not in (source.code, target.code):
            raise InputError(
                f"These rules are for {wanted.name}, but the corpus has {source.name} and "
                f"{target.name}. Choose another corpus, or upload trees."
            )
        return "target" if wanted.code == target.code else "source"


@dataclass(frozen=True)
class FileSentences:
    """A treebank or plain text, with no translations. With no file, only typed sentences."""

    file: Path | None = None

    def load(self, cache: Cache, rules: RuleSet) -> SentenceSet:
        trees = list(islice(self._trees(cache, rules, USUAL_SIZE), MAX_SIZE))
        if self.file and tree_format(self.file):
            if not (schemes := _schemes(trees, rules)):
                raise InputError("there is no tree in this file.", self.file.name)
            language = next((tree.language for tree in trees if tree.language), rules.language)
            return SentenceSet(trees, schemes, language)
        if self.file is None and not default_parser(rules):  # tests may still give their trees
            return SentenceSet([], [rules.scheme or "ud"], rules.language)
        parser = self._parser(cache, rules)
        return SentenceSet(trees, parser.schemes, parser.language, parser)

    def all_trees(self, cache: Cache, rules: RuleSet) -> Iterable[Tree]:
        return self._trees(cache, rules, None)

    def _trees(self, cache: Cache, rules: RuleSet, lines: int | None) -> Iterable[Tree]:
        if self.file is None:
            return []
        if tree_format(self.file):
            return read_trees(self.file)
        parser = self._parser(cache, rules)
        text = islice(lines_for(parser.language, self.file, Reading(), cache.progress), lines)
        return parse_in_shards(cache, map(tokeniser(parser.language).split, text), parser)

    def _parser(self, cache: Cache, rules: RuleSet) -> Parser:
        return _parser(cache, for_language(rules, language_in_name(self.file or Path())))


SentenceSource = CorpusSentences | FileSentences


@stage(one_file, version=3)
def align_together(work: Work[Path], train: Bitext, dev: Bitext) -> None:
    """The links of train, then of dev, which alone is too little to align well."""
    links = order_links([*train.pairs(), *dev.pairs()], progress=work.progress)
    write_lines(work.out, map(format_links, links))


def _with_other(text: ParallelText, side: str) -> tuple[SideText, SideText]:
    return (text.language, text.bridge) if side == "source" else (text.bridge, text.language)


def _schemes(trees: Sequence[Tree], rules: RuleSet) -> list[str]:
    """Where the labels cannot tell, the rules' scheme leads, as it does in a run."""
    return sorted(fitting_schemes(trees), key=lambda scheme: scheme != rules.scheme)


def _parser(cache: Cache, rules: RuleSet) -> Parser:
    return parser_for(rules, progress=cache.progress)
