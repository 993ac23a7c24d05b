"""From token lists to trees, with any parser, on as many cores as asked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from threading import Lock

from corpus.errors import InputError
from corpus.progress import Note, Progress, silent, track
from corpus.workers import batched, map_in_workers
from reorder.collector import uncollected
from reorder.language.syntax import RuleSet
from reorder.parsers.benepar_models import benepar_language, find_benepar_model
from reorder.parsers.models import find_model, model_language, model_stamp
from reorder.parsers.quick_import import spacy_without_torch
from reorder.parsers.spelling import respell
from reorder.scheme import known_schemes
from reorder.tree import Tree, unparsed_tree

DEFAULT_PARSER = "en_core_web_sm"
MAX_TOKENS = 400
MAX_TOKEN_LENGTH = 100
SENTENCES_PER_TASK = 500
LINES_NAMED = 5
VERSION = 4  # raise it when the same model would now give other trees

_one_at_a_time = Lock()  # a page's threads share the loaded model


@dataclass(frozen=True)
class Parser:
    """A model that is known to be at hand, though not loaded yet. `digest` keys its trees."""

    name: str
    kind: str
    language: str
    digest: str

    @property
    def schemes(self) -> list[str]:
        """The label schemes that its trees may have, the likeliest first."""
        of_kind = [scheme for scheme in known_schemes().values() if scheme.kind == self.kind]
        same_language = [scheme for scheme in of_kind if scheme.language == self.language]
        others = [scheme for scheme in of_kind if not scheme.parser]
        return [scheme.name for scheme in same_language + others or of_kind]


def find_parser(name: str = DEFAULT_PARSER, *, progress: Progress = silent) -> Parser:
    """A spaCy model's name or folder, a benepar model's name, or `benepar:FOLDER`."""
    if name.startswith(("benepar_", "benepar:")):
        folder = find_benepar_model(name, progress=progress)
        language = benepar_language(folder)
        return Parser(name, "phrase", language, f"{VERSION} {model_stamp(folder)}")
    folder = find_model(name, progress=progress)
    return Parser(name, "dependency", model_language(folder), f"{VERSION} {model_stamp(folder)}")


def parser_for(rules: RuleSet, name: str | None = None, *, progress: Progress = silent) -> Parser:
    """The named parser, or else the one that the rules are written for."""
    return find_parser(name or parser_name_for(rules), progress=progress)


def parser_name_for(rules: RuleSet) -> str:
    """The model that makes the trees which these rules are written for."""
    for scheme in sorted(known_schemes().values(), key=lambda scheme: scheme.kind):
        wanted = rules.scheme or scheme.name, rules.kind or scheme.kind
        in_language = rules.scheme or (rules.language or "en") == scheme.language
        if scheme.parser and in_language and wanted == (scheme.name, scheme.kind):
            return scheme.parser
    trees = " ".join(filter(None, [rules.language, rules.kind, rules.scheme]))
    remedy = "Give a file of trees, or name a model with --parser."
    raise InputError(f"no parser is known for these rules' trees ({trees}). {remedy}", rules.file)


def parse(
    sentences: Iterable[Sequence[str]],
    parser: Parser | str = DEFAULT_PARSER,
    *,
    workers: int | None = 1,
    total: int | None = None,
    progress: Progress = silent,
) -> Iterator[Tree]:
    """One tree for each sentence, over exactly its tokens. `workers=None` uses all cores."""
    if isinstance(parser, str):
        parser = find_parser(parser, progress=progress)
    if total is None and isinstance(sentences, Sequence):
        total = len(sentences)
    tasks = batched(sentences, SENTENCES_PER_TASK)
    batches = map_in_workers(partial(_parse_batch, parser), tasks, workers=workers)
    trees = track((tree for batch in batches for tree in batch), "Parsing", progress, total)
    too_long, first_lines = 0, []
    for number, tree in enumerate(trees, 1):
        if tree.kind == "unparsed" and tree.words and (too_long := too_long + 1) <= LINES_NAMED:
            first_lines.append(str(number))
        yield tree
    if too_long:
        lines = ", ".join(first_lines + ["..."] * (too_long > LINES_NAMED))
        cause = f"Lines too long for the parser (it takes {MAX_TOKENS} tokens at most)"
        progress(Note(f"{cause} keep their order: {too_long:,} (line {lines})."))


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
        _with_forms(next(trees), tokens) if fits(tokens) else unparsed_tree(tokens)
        for tokens in sentences
    ]


def _with_forms(tree: Tree, forms: Sequence[str]) -> Tree:
    pairs = zip(tree.words, forms, strict=True)
    return replace(
        tree, words=[w if w.form == form else w._replace(form=form) for w, form in pairs]
    )


@lru_cache(maxsize=2)
def _load(parser: Parser) -> Callable[[list[list[str]]], list[Tree]]:
    if parser.kind == "phrase":
        from reorder.parsers.benepar import load_benepar

        return load_benepar(parser.name)
    with spacy_without_torch():
        from reorder.parsers.spacy import SpacyParser

    return SpacyParser(find_model(parser.name))
