"""Reading whole rule files: their headers, includes and examples."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from corpus.errors import InputError
from corpus.languages import find_language
from corpus.text import read_lines
from reorder.language import classes
from reorder.language.lexer import END, MAX_CHARACTERS, TOO_LONG, Tokens
from reorder.language.patterns import PatternReader
from reorder.language.rules import read_pattern, read_rule
from reorder.language.shipped import SUFFIX, shipped_file
from reorder.language.syntax import CLAUSES, HEADERS, Example, Pattern, Rule, RuleSet
from reorder.language.values import Values
from reorder.scheme import fitting_schemes, known_schemes
from reorder.tree import Tree

MAX_RULES = 2_000
MAX_FILES = 50
MAX_NOTES = 100
PUBLISHED_PARSER = re.compile(r"[a-z]{2,3}_[a-z]+_[a-z]+_(sm|md|lg|trf)|benepar_\w+")


def load_rules(
    name_or_file: str | Path,
    *,
    trees: Sequence[Tree] = (),
    schemes: Sequence[str] = (),
    likely: Sequence[str] = (),
    gathered: bool = False,
) -> RuleSet:
    """A shipped rule set or a file.

    Give a sample of the `trees` to be reordered, or their `schemes`, to get the set's file for
    such trees. Rules for other trees are refused. `likely` schemes choose the file too, but refuse
    nothing. `gathered` is for a run's copy, which has all that it includes beside it, as it was.
    """
    schemes = schemes or fitting_schemes(trees)
    file = Path(name_or_file)
    if not file.is_file() and file.suffix != SUFFIX and len(file.parts) < 2:
        file = shipped_file(str(name_or_file), [*schemes, *likely])
    return parse_rules(
        read_rule_text(file), file, schemes=schemes, likely=likely, gathered=gathered
    )


def parse_rules(
    text: str,
    file: Path | None = None,
    *,
    schemes: Sequence[str] = (),
    likely: Sequence[str] = (),
    gathered: bool = False,
) -> RuleSet:
    """Rules from text. `file` names it in messages, and includes are found beside it."""
    loader = _Loader(schemes, likely, [file.resolve()] if file else [], gathered)
    examples = loader.read(Tokens(text, file))
    return replace(
        loader.header,
        rules=tuple(loader.rules),
        examples=tuple(examples),
        file=file,
        text=text,
        included=tuple(loader.included),
        digest=sha256(ascii(loader.contents).encode()).hexdigest(),
    )


def parse_pattern(text: str) -> Pattern:
    """A pattern by itself, with or without its `at`."""
    tokens = Tokens(text.strip(), None)
    tokens.accept("at")
    pattern = read_pattern(PatternReader(tokens, Values()))
    if not tokens.finished:
        raise tokens.expected("a condition such as 'with nsubj'")
    return pattern


def read_rule_text(file: Path) -> str:
    """A file somewhat past the limit is still read, so that it can be opened and cut down."""
    lines, size = [], 0
    for line in read_lines(file):
        lines.append(f"{line}\n")
        if (size := size + len(line) + 1) > 4 * MAX_CHARACTERS:
            raise InputError(TOO_LONG, file)
    return "".join(lines)


@dataclass
class _Loader:
    """All that a file and its includes have said so far."""

    schemes: Sequence[str]
    likely: Sequence[str]
    open_files: list[Path]
    gathered: bool
    included: list[Path] = field(default_factory=list)
    header: RuleSet = field(default_factory=RuleSet)
    rules: list[Rule] = field(default_factory=list)
    values: Values = field(default_factory=Values)
    word_lists: dict[Path, tuple[str, ...]] = field(default_factory=dict)
    contents: list[object] = field(default_factory=list)

    def read(self, tokens: Tokens) -> list[Example]:
        self.contents.append(tokens.content)
        examples = []
        tokens.skip_line_ends()
        while not tokens.finished:
            if tokens.sees(*CLAUSES):
                raise tokens.error(f'{tokens.next} belongs in a rule. Start one: rule "Its name"')
            keyword = tokens.expect(HEADERS)
            if keyword == "rule":
                self.rules.append(read_rule(tokens, self.values))
                if len(self.rules) > MAX_RULES:
                    raise tokens.error(f"a set has at most {MAX_RULES:,} rules.", tokens.last)
                continue
            if keyword == "expect":
                examples.append(_example(tokens))
            else:
                self._declare(keyword, tokens)
            if tokens.next.kind != END:
                raise tokens.expected("the end of the line")
            tokens.skip_line_ends()
        return examples

    def _declare(self, keyword: str, tokens: Tokens) -> None:
        if keyword == "language":
            language = find_language(tokens.value("a language code such as 'en'")).code
            self.header = replace(self.header, language=self.header.language or language)
        elif keyword == "parser":
            name = tokens.value("a parser's name such as en_core_web_trf")
            if not PUBLISHED_PARSER.fullmatch(name):  # a folder could hold code
                cause = "a rule file can name only a published parser, such as en_core_web_trf."
                remedy = "Name a folder as the parser of a command or an experiment."
                raise tokens.error(f"{cause} {remedy}", tokens.last)
            is_included = tokens.file is not None and tokens.file.resolve() in self.included
            if not (is_included and self.header.parser):
                self.header = replace(self.header, parser=name)
        elif keyword == "note":
            notes = (*self.header.notes, " ".join(tokens.quoted("the note").split()))
            if len(notes) > MAX_NOTES:
                raise tokens.error(f"a set has at most {MAX_NOTES} notes.", tokens.last)
            self.header = replace(self.header, notes=notes)
        elif keyword == "define":
            self._define(tokens)
        elif keyword == "trees":
            self._trees(tokens)
        else:
            self._include(tokens)

    def _trees(self, tokens: Tokens) -> None:
        start, known = tokens.last, known_schemes()
        kind = tokens.expect(["dependency", "phrase"])
        of_kind = [name for name, scheme in known.items() if scheme.kind == kind]
        scheme = "" if tokens.next.kind == END else tokens.expect(of_kind)
        served = [scheme] if scheme else of_kind
        these = f"these rules are for {kind} {scheme}".rstrip() + " trees"
        earlier = self.header
        if earlier.kind not in ("", kind) or earlier.scheme not in ("", *served):
            others = f"{earlier.kind} {earlier.scheme}".rstrip()
            raise tokens.error(f"{these}, and cannot join rules for {others} trees.", start)
        if self.schemes and not set(served) & set(self.schemes):
            found = self.schemes[0]
            remedy = f"Use rules that say 'trees {known[found].kind} {found}'."
            raise tokens.error(f"{these}, but the input has {found} trees. {remedy}", start)
        self.header = replace(earlier, kind=kind, scheme=scheme or earlier.scheme)

    def _define(self, tokens: Tokens) -> None:
        name, values = tokens.value("a name"), self.values
        if tokens.expect(["=", "from"]) == "=":
            values.definitions[name] = values.read(tokens, features=True)
            values.classes.discard(name)
            return
        if not tokens.quoted(f"a {classes.SUFFIX} file").endswith(classes.SUFFIX):
            cause = f"a word class is a {classes.SUFFIX} file with one word on each line."
            raise tokens.error(cause, tokens.last)
        file = self._file_named(tokens, classes.SUFFIX)
        if self._is_new(real := file.resolve(), tokens) or real not in self.word_lists:
            self.word_lists[real] = classes.read_class(file)
            self.contents.append(self.word_lists[real])
        values.definitions[name] = self.word_lists[real]
        values.classes.add(name)

    def _include(self, tokens: Tokens) -> None:
        name = tokens.quoted(f"a rule set's name or a {SUFFIX} file")
        file = self._file_named(tokens, SUFFIX)
        if (real := file.resolve()) in self.open_files:
            raise tokens.error(f"'{name}' would include itself. Remove this line.", tokens.last)
        if self._is_new(real, tokens):
            self.open_files.append(real)
            self.read(Tokens(read_rule_text(file), file))
            self.open_files.pop()

    def _file_named(self, tokens: Tokens, suffix: str) -> Path:
        """The file that the last token names. A name without the suffix is a shipped set's."""
        name, token = tokens.last.text, tokens.last
        try:
            folder = tokens.file.parent if tokens.file else Path()
            schemes = [self.header.scheme, *self.schemes, *self.likely]
            file = folder / name if name.endswith(suffix) else shipped_file(name, schemes)
            if self.gathered:
                file = folder / file.name
            if not file.is_file():
                raise InputError(f"there is no file {file}. Check the path.")
        except InputError as error:
            raise tokens.error(error.message, token) from None
        except OSError as error:
            raise tokens.error(f"this path cannot be read ({error.strerror}).", token) from None
        return file

    def _is_new(self, file: Path, tokens: Tokens) -> bool:
        """Count a file among the included ones, unless it is already."""
        if file in self.included:
            return False
        if len(self.included) >= MAX_FILES:
            raise tokens.error(f"a set includes at most {MAX_FILES} files.", tokens.last)
        self.included.append(file)
        return True


def _example(tokens: Tokens) -> Example:
    line = tokens.last.line
    source = tokens.quoted("a sentence")
    tokens.expect(["->"])
    return Example(source, " ".join(tokens.quoted("the reordered sentence").split()), line)
