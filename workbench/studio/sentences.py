"""The sentences that rules are tried on. Test sentences are never among them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from typing import Literal, NamedTuple

from corpus.errors import InputError
from corpus.files import write_lines
from corpus.glosses import GlossedWord, placed, read_glosses
from corpus.languages import Language, find_language
from corpus.links import Links, format_links, read_links, swap_links
from corpus.tokenise import Tokeniser
from experiment.stages.alignment import meanings_of
from experiment.stages.training_text import first_lines
from experiment.stages.treebanks import own_trees, sample_trees, trees_for
from experiment.stages.trees import parse_in_shards
from experiment.text.data import Data, prepared
from experiment.text.prepared import Bitext, ParallelText, PreparedCorpus, SideText, read_tokens
from lexicon.glossed import glossed_links
from lexicon.order_links import order_links
from reorder.language.loader import parse_rules
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import choose_trees, parser_for
from reorder.parsers.parser import Parser
from reorder.scheme import fitting_schemes, only_scheme
from reorder.scoring.scorer import Scorer
from reorder.tree import Tree
from runtime.cache import Cache, Work, one_file, stage

USUAL_SIZE = 2_000
MAX_SIZE = 10_000


class ParsedPair(NamedTuple):
    """One sentence as the parser and the aligner gave it. It may lack a translation."""

    tree: Tree
    translation: Sequence[str] = ()
    links: Links = []  # noqa: RUF012 - never changed
    glosses: Sequence[GlossedWord] = ()
    """For each word of the translation, or for none."""


@dataclass(frozen=True)
class SentenceSet:
    trees: Sequence[Tree]
    schemes: Sequence[str]
    language: Language
    parser: Parser | None = None
    """What made the trees, unless some came from a treebank."""
    translations: Sequence[Sequence[str]] = ()
    links: Sequence[Links] = ()
    """(Word of the tree, word of the translation), for each sentence or for none."""
    glosses: Sequence[Sequence[GlossedWord]] = ()
    """Of the translations, likewise."""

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

    def pair(self, number: int) -> ParsedPair:
        if not self.links:
            return ParsedPair(self.trees[number])
        translation, words = self.translations[number], self.glosses[number] if self.glosses else ()
        glosses = placed(words, translation) if words else ()
        return ParsedPair(self.trees[number], translation, self.links[number], glosses)

    def folded(self, tree: Tree) -> list[str]:
        return Tokeniser(self.language).fold(tree.tokens)

    def fitted(self, rules: RuleSet) -> RuleSet:
        """The rules as they are used on these trees. Those for other trees are refused."""
        if rules.file and (self.parser is None or rules.scheme not in ("", *self.schemes)):
            rules = parse_rules(rules.text, rules.file, schemes=self.schemes)  # picks includes too
        scheme = rules.scheme or only_scheme(self.schemes)
        return replace(rules.for_language(self.language), scheme=scheme)


@dataclass(frozen=True)
class CorpusSentences:
    data: Data
    split: Literal["train", "dev"] = "train"
    size: int = USUAL_SIZE
    """How many training pairs. Dev is taken whole, up to MAX_SIZE."""
    parser: str | None = None
    """The user's own, for the bridge."""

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
        language, part = self._language(rules), getattr(corpus, self.split)
        own, other = self._sides(part, language)
        parser = parser or self._parser(language)
        rules, parser, _ = choose_trees(rules, language, parser, trees or sample_trees(own))
        if trees is None:
            if own_trees(cache, own.trees, rules):
                trees = list(trees_for(cache, first_lines(cache, own, self._count), rules, parser))
            else:
                model = parser_for(rules, parser, progress=cache.progress)
                trees = list(parse_in_shards(cache, self.words(cache, language), model))
        links = self._links(cache, corpus)
        turned = links if own is part.language else list(map(swap_links, links))
        if model is None:  # a sentence that the treebank lacks says nothing about the rules
            turned = [[] if t.kind == "unparsed" else n for t, n in zip(trees, turned, strict=True)]
        translations = list(islice(read_tokens(other.folded), self._count))
        schemes = model.schemes if model else schemes_of(trees, rules) or [rules.scheme or "ud"]
        glosses = (
            list(islice(read_glosses(part.glosses), self._count)) if own is part.bridge else []
        )
        return SentenceSet(trees, schemes, language, model, translations, turned, glosses)

    def words(self, cache: Cache, language: Language) -> list[list[str]]:
        part = getattr(prepared(cache, self.data, first=MAX_SIZE), self.split)
        return list(islice(read_tokens(self._sides(part, language)[0].cased), self._count))

    def all_trees(self, cache: Cache, rules: RuleSet) -> Iterable[Tree]:
        """All training and monolingual text, for rules that are fitted to the loaded sentences."""
        corpus, language = prepared(cache, self.data), self._language(rules)
        rules, (own, _) = rules.for_language(language), self._sides(corpus.train, language)
        found = trees_for(cache, own, rules, parser := self._parser(language))
        if own is corpus.train.language or not corpus.monolingual.lines:
            return found
        return chain(found, trees_for(cache, corpus.monolingual, rules, parser, must_parse=True))

    @property
    def _count(self) -> int:
        return MAX_SIZE if self.split == "dev" else self.size

    def _parser(self, language: Language) -> str | None:
        return self.parser if language == self.data.languages.bridge else None

    def _links(self, cache: Cache, corpus: PreparedCorpus) -> list[Links]:
        """Language-bridge. Each pair has the corpus's own links, or else automatic ones."""
        gold = list(islice(read_links(getattr(corpus, self.split).links), self._count))
        if all(gold):
            return gold
        train = corpus.train.glossed_bitext(self.data.languages.language)
        found = read_links(align_together(cache, train, corpus.dev.bitext))
        found = islice(found, corpus.train.bridge.lines if self.split == "dev" else 0, None)
        return [own or automatic for own, automatic in zip(gold, found, strict=False)]

    def _language(self, rules: RuleSet) -> Language:
        """The one that the rules reorder. Unless they name the other, it is the bridge."""
        language, bridge = self.data.languages
        if rules.language in ("", bridge.code):
            return bridge
        if rules.language != language.code:
            raise InputError(
                f"These rules are for {find_language(rules.language).name}, but the corpus has "
                f"{language.name} and {bridge.name}. Choose another corpus, or upload trees."
            )
        return language

    def _sides(self, text: ParallelText, language: Language) -> tuple[SideText, SideText]:
        """The text in `language`, and its translation."""
        is_bridge = language == self.data.languages.bridge
        return (text.bridge, text.language) if is_bridge else (text.language, text.bridge)


@stage(one_file, version=4)
def align_together(work: Work[Path], train: Bitext, dev: Bitext) -> None:
    """The links of train, then of dev, which alone is too little to align well."""
    pairs = [*train.turned().pairs(), *dev.turned().pairs()]
    link = partial(order_links, progress=work.progress)
    links = glossed_links(pairs, meanings_of(train.glosses), link)
    write_lines(work.out, (format_links(sorted(swap_links(own))) for own in links))


def schemes_of(trees: Sequence[Tree], rules: RuleSet) -> list[str]:
    """Where the labels cannot tell, the rules' scheme leads, as it does in a run."""
    return sorted(fitting_schemes(trees), key=lambda scheme: scheme != rules.scheme)
