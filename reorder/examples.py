"""Running a rule file's `expect` lines."""

from collections.abc import Sequence
from typing import NamedTuple

from corpus.contractions import as_parsed, contractions_of
from corpus.errors import InputError
from corpus.languages import Language, find_language
from corpus.progress import Progress, silent
from corpus.tokenise import Tokeniser
from reorder.engine.reorderer import Reorderer
from reorder.formats.annotated import is_bracketed, read_annotated
from reorder.language.lexer import quote
from reorder.language.syntax import Example, RuleSet
from reorder.parsers.choice import parser_for
from reorder.parsers.parse import parse
from reorder.parsers.parser import Parser
from reorder.tree import Tree


class Verdict(NamedTuple):
    example: Example
    tree: Tree
    actual: str
    passed: bool


def expect_line(source: str, expected: str) -> str:
    return f"expect {quote(source)} -> {quote(expected)}"


def example_trees(
    rule_set: RuleSet,
    parser: Parser | None = None,
    *,
    language: Language | None = None,
    progress: Progress = silent,
) -> list[Tree]:
    """A tree for each example: the one that it gives in brackets, or else the parser's."""
    texts = [example for example in rule_set.examples if not is_bracketed(example.source)]
    parsed = {}
    if texts:
        parser = parser or parser_for(rule_set, progress=progress)
        reader = Tokeniser(
            language or as_parsed(find_language(rule_set.language or parser.language))
        )
        sentences = [example_tokens(example, reader) for example in texts]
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


def example_tokens(example: Example, reader: Tokeniser) -> list[str]:
    """Tokenise the sentence, but leave whole what the expected line shows as one token."""
    chunks, split = example.source.split(), reader.split
    whole = {
        *example.expected.split(),
        *filter(contractions_of(reader.language.code).is_part, chunks),
    }
    return [token for chunk in chunks for token in ([chunk] if chunk in whole else split(chunk))]


def _read(example: Example, rule_set: RuleSet) -> Tree:
    try:
        return read_annotated(example.source, rule_set.kind)
    except InputError as error:
        raise InputError(error.message, rule_set.file, example.line) from None
