"""Which parser a name stands for, and which one suits a text and its rules."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from corpus.errors import InputError
from corpus.languages import find_language
from corpus.progress import Progress, silent
from reorder.language.loader import load_rules
from reorder.language.syntax import RuleSet
from reorder.parsers.berkeley_parser import find_benepar
from reorder.parsers.parser import Parser
from reorder.parsers.spacy_parser import find_spacy
from reorder.tree import Annotation

DEFAULT_PARSER = "en_core_web_sm"
_SPACY_UD = "ca da el es fi fr hr it ko lt mk nb nl pl pt ro sl sv"

FINDERS: dict[str, Callable[[str, Progress], Parser]] = {
    "": find_spacy,
    "benepar_": find_benepar,
    "benepar:": find_benepar,
}
"""By the start of a parser's name. The longest start wins."""

DEFAULTS: dict[str, Annotation] = {
    DEFAULT_PARSER: Annotation("en", "dependency", "spacy"),
    "de_core_news_sm": Annotation("de", "dependency", "spacy-de"),
    "benepar_en3": Annotation("en", "phrase", "penn"),
    "benepar_de2": Annotation("de", "phrase", "tiger"),
    **{f"{code}_core_news_md": Annotation(code, "dependency", "ud") for code in _SPACY_UD.split()},
}
"""The parsers that need not be named. The first that suits is taken."""


def find_parser(name: str = DEFAULT_PARSER, *, progress: Progress = silent) -> Parser:
    """A spaCy model's name or folder, a benepar model's name, or `benepar:FOLDER`."""
    return FINDERS[max(filter(name.startswith, FINDERS), key=len)](name, progress)


def parser_for(rules: RuleSet, name: str | None = None, *, progress: Progress = silent) -> Parser:
    """The named parser if it makes the trees that the rules are for, or else the default one."""
    parser = find_parser(name or parser_name_for(rules), progress=progress)
    wanted, made = rules.annotation, Annotation(parser.language, parser.kind, parser.scheme)
    if not wanted.admits(made) or (rules.scheme and not parser.scheme):
        cause = f"the parser {parser.name} makes {made}, but {wanted} are needed here."
        raise InputError(f"{cause} Choose another parser, or other rules.", rules.file)
    return parser


def parser_name_for(rules: RuleSet) -> str:
    if name := default_parser(rules):
        return name
    remedy = "Give a file of such trees, or name a parser that makes them."
    cause = f"no parser is known for {rules.annotation}."
    raise InputError(f"{cause} {remedy}", rules.file, option="--parser")


def default_parser(rules: RuleSet) -> str | None:
    names = [name for name, made in DEFAULTS.items() if rules.annotation.admits(made)]
    if rules.language or DEFAULT_PARSER in names or not rules.scheme:
        return next(iter(names), None)
    # A scheme that many languages share does not tell which the text is in.
    return names[0] if len(names) == 1 else None


def rules_and_parser(
    source: str | Path, name: str | None, language: str, *, progress: Progress = silent
) -> tuple[RuleSet, Parser]:
    """A rule set and a parser for text in `language`, which is empty if only they can tell."""
    schemes = find_parser(name, progress=progress).schemes if name else ()
    rules = for_language(load_rules(source, schemes=schemes), language)
    parser = parser_for(rules, name, progress=progress)
    return replace(rules, language=rules.language or parser.language, scheme=parser.scheme), parser


def for_language(rules: RuleSet, language: str) -> RuleSet:
    """The rules as they are used on text in `language`. Those for another one are refused."""
    if not language:
        return rules
    text = find_language(language)
    if rules.language not in ("", text.code):
        cause = f"these rules are for {find_language(rules.language).name}"
        raise InputError(f"{cause}, but the text is {text.name}. Choose other rules.", rules.file)
    return replace(rules, language=text.code)
