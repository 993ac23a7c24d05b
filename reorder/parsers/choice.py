"""Which parser a name stands for, and which one suits a text and its rules."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from corpus.errors import InputError
from corpus.languages import Language
from corpus.progress import Progress, silent
from reorder.language.loader import load_rules
from reorder.language.syntax import RuleSet
from reorder.parsers.benepar_models import find_benepar
from reorder.parsers.parser import Parser
from reorder.parsers.spacy_models import ACCURATE_PARSER, find_accurate, find_spacy
from reorder.scheme import fitting_schemes
from reorder.tree import Annotation, Tree

DEFAULT_PARSER = "en_core_web_sm"
_SPACY_UD = "ca da el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk"

FINDERS: dict[str, Callable[[str, Progress], Parser]] = {
    "": find_spacy,
    ACCURATE_PARSER: find_accurate,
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
    "zh_core_web_md": Annotation("zh", "dependency", "ud"),
}
"""The parsers that need not be named. The first that suits is taken."""


class TreeChoice(NamedTuple):
    """Where the trees of a text come from."""

    rules: RuleSet
    """With the language and the labels that their header left open."""
    parser: str | None
    """None where the text has a treebank, and no parser is known for its kind of tree."""
    scheme: str
    """Whose corrected parses apply. An empty rule set itself takes trees with any labels."""


def choose_trees(
    rules: RuleSet, language: Language, parser: str | None, treebank: Sequence[Tree] = ()
) -> TreeChoice:
    """The one sort of tree that rules get for text in `language`, in runs, studio and commands.

    It is the named parser's, or the rule file's, or else that of the text's `treebank`, or the
    default parser's.
    """
    rules = rules.for_language(language)
    if parser := parser or rules.parser:
        scheme = parser_for(rules, parser).scheme
        return TreeChoice(replace(rules, scheme=scheme), parser, scheme)
    scheme = rules.scheme or (DEFAULTS[name].scheme if (name := default_parser(rules)) else "")
    if rules.rules and not rules.scheme:
        own = fitting_schemes(t for t in treebank if rules.annotation.admits(t.annotation))
        rules = replace(rules, scheme=(scheme := own[0] if own and scheme not in own else scheme))
    return TreeChoice(rules, default_parser(rules) if treebank else parser_name_for(rules), scheme)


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
    return parser.with_entities() if rules.reads_entities else parser


def parser_name_for(rules: RuleSet) -> str:
    if name := default_parser(rules):
        return name
    remedy = "Give a file of such trees, or name a parser that makes them."
    cause = f"no parser is known for {rules.annotation}."
    raise InputError(f"{cause} {remedy}", rules.file, option="--parser")


def default_parser(rules: RuleSet) -> str | None:
    """The one that the rules get unless the user names another."""
    if rules.parser:
        return rules.parser
    names = [name for name, made in DEFAULTS.items() if rules.annotation.admits(made)]
    if rules.language or DEFAULT_PARSER in names or not rules.scheme:
        return next(iter(names), None)
    # A scheme that many languages share does not tell which the text is in.
    return names[0] if len(names) == 1 else None


def usual_schemes(language: Language) -> list[str]:
    """Those of the language's default parsers. Trees of any other language are likely to be UD."""
    own = [made.scheme for made in DEFAULTS.values() if made.language == language.code]
    return own or (["ud"] if language.code else [])


def rules_for(
    source: str | Path,
    language: Language,
    parser: str | None = None,
    *,
    gathered: bool = False,
    progress: Progress = silent,
) -> RuleSet:
    """Of a shipped set, the file for the named parser's trees, or else for `language`'s."""
    schemes = find_parser(parser, progress=progress).schemes if parser else ()
    return load_rules(source, schemes=schemes, likely=usual_schemes(language), gathered=gathered)


def rules_and_parser(
    source: str | Path | None,
    name: str | None,
    language: Language,
    *,
    gathered: bool = False,
    progress: Progress = silent,
) -> tuple[RuleSet, Parser]:
    """Load a rule set, if one is named, and its parser. They tell a `language` that has no code."""
    rules = RuleSet()
    if source is not None:
        rules = rules_for(source, language, name, gathered=gathered, progress=progress)
    rules, name, scheme = choose_trees(rules, language, name)
    parser = parser_for(rules, name, progress=progress)
    return replace(rules, language=rules.language or parser.language, scheme=scheme), parser
