"""Running a rule file's `expect` lines."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corpus.errors import InputError
from corpus.progress import Progress, silent
from corpus.tokenise import tokeniser
from reorder.engine.reorderer import Reorderer
from reorder.formats.bracketed import parse_bracketed
from reorder.language.lexer import quote
from reorder.language.syntax import Example, RuleSet
from reorder.parsers.parse import Parser, parse, parser_for
from reorder.tree import Tree, dependency_tree

_BRACKETED = re.compile(r"\(\s*[A-Z]\S*\s*\(.*\)|\(\s*\(.*\)")


class Verdict(NamedTuple):
    example: Example
    tree: Tree
    actual: str
    passed: bool


def expect_line(source: str, expected: str) -> str:
    return f"expect {quote(source)} -> {quote(expected)}"


def example_trees(
    rule_set: RuleSet, parser: Parser | None = None, *, progress: Progress = silent
) -> list[Tree]:
    """A tree for each example: the one that it gives in brackets, or else the parser's."""
    texts = [example for example in rule_set.examples if not _is_bracketed(example)]
    parsed = {}
    if texts:
        parser = parser or parser_for(rule_set, progress=progress)
        sentences = [_tokens(example, rule_set.language or parser.language) for example in texts]
        parsed = dict(zip(texts, parse(sentences, parser), strict=True))
    return [parsed.get(example) or _read(example, rule_set) for example in rule_set.examples]


def run_examples(rule_set: RuleSet, trees: Sequence[Tree] | None = None) -> list[Verdict]:
    """`trees` has one tree for each example. By default they come from `example_trees`."""
    reorderer, verdicts = Reorderer(rule_set), []
    trees = example_trees(rule_set) if trees is None else trees
    for example, tree in zip(rule_set.examples, trees, strict=True):
        actual = reorderer.apply(tree).text
        verdicts.append(Verdict(example, tree, actual, actual == example.expected))
    return verdicts


def _tokens(example: Example, language: str) -> list[str]:
    """Tokenise the sentence, but leave whole what the expected line shows as one token."""
    whole, split = set(example.expected.split()), tokeniser(language).split
    chunks = example.source.split()
    return [token for chunk in chunks for token in ([chunk] if chunk in whole else split(chunk))]


def _is_bracketed(example: Example) -> bool:
    return _BRACKETED.fullmatch(example.source.strip()) is not None


def _read(example: Example, rule_set: RuleSet) -> Tree:
    try:
        trees = list(parse_bracketed([example.source]))
        if len(trees) != 1:
            raise InputError("an example takes exactly one tree.")
    except InputError as error:
        raise InputError(error.message, rule_set.file, example.line) from None
    if rule_set.kind != "dependency" or not trees[0].words:
        return trees[0]
    words = [word._replace(pos=word.tag) for word in trees[0].words]
    governors, relations = zip(*trees[0].dependencies(), strict=True)
    return dependency_tree(words, governors, [relation or "root" for relation in relations])
