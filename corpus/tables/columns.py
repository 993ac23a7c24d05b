"""Which column of a table holds the bridge, and which the language.

Columns that cannot be meant are set aside. If more are left than are needed, the user is asked.
"""

import re
from collections.abc import Sequence

from corpus.errors import InputError, suggest
from corpus.languages import Language, find_language
from corpus.progress import Progress, silent
from corpus.recognition import bridge_likeness
from corpus.scripts import main_script, suits
from corpus.tables.headings import OTHER_HEADINGS, headed_language, heading_words
from corpus.tables.table import Table

Column = str | int
"""A heading, a spreadsheet's letter, or a number counted from 1."""

_CLEAR_LEAD = 0.04
_LIKENESS_OF_PROSE = 1.05
_IDENTIFIER = re.compile(r"(?=.*\d)[!-~]{1,60}|\w{2,5}\.? \d+:[\d-]+", re.ASCII)  # a_7, GEN 1:1


def choose_columns(
    table: Table,
    columns: Sequence[Column] | None = None,
    *,
    progress: Progress = silent,
) -> tuple[int, int]:
    """The indices of the bridge's and the language's column: as named, or else as is evident."""
    if table.width < 2:
        raise InputError(
            "has only one column. Put a tab, a comma or ||| between the two languages, "
            "or give two files with one sentence a line.",
            table.path,
        )
    if table.doubtful and columns is None:
        line, cells = table.doubtful
        cause = f"it is not clear whether this row holds headings or text ({' | '.join(cells)})."
        remedy = "Say whether the table has a `header`."
        raise InputError(f"{cause} {remedy}", table.path, line, option="--header and --no-header")
    language, bridge = table.languages
    found = _evident(table) if columns is None else [_named(table, c) for c in columns]
    if len(found) != 2 or found[0] == found[1]:
        raise InputError(f"name two different columns, the {bridge.name} one first.", table.path)
    table.report({found[0]: bridge.name, found[1]: language.name}, progress)
    return found[0], found[1]


def choose_column(table: Table, named: Column | None = None, option: str | None = None) -> int:
    """The one column that holds text in the table's language. A caller's `option` can name it."""
    if named is not None:
        return _named(table, named)
    language = table.languages.language
    found = _headed(table, language) or _in_script(table, _unheaded(table), language)
    if len(found) != 1 and table.width > 1:
        what = f"which column holds the {language.name or 'right'} text"
        cause = f"it is not clear {what} ({_listed(table, found)})."
        remedy = "Name the column." if option else "Save that column as a file of its own."
        raise InputError(f"{cause} {remedy}", table.path, option=option)
    return found[0] if found else 0


def _named(table: Table, column: Column) -> int:
    label = str(column).strip()
    headings = [table.heading(index) for index in range(table.width)]
    found = [n for n, heading in enumerate(headings) if heading.casefold() == label.casefold()]
    if not found or isinstance(column, int):
        if label.isdecimal() and 1 <= int(label) <= table.width:
            return int(label) - 1
        if len(label) == 1 and 0 <= ord(label.lower()[0]) - ord("a") < table.width:
            return ord(label.lower()) - ord("a")
        found = _headed(table, find_language(label))
    if len(found) > 1:
        cause = f"'{column}' could be any of its columns {_listed(table, found)}."
        raise InputError(f"{cause} Give the column's number.", table.path)
    if not found:
        raise InputError(f"has no column '{column}'. {suggest(label, headings)}", table.path)
    return found[0]


def _headed(table: Table, language: Language) -> list[int]:
    # As keys, "id" and "no" may be Indonesian and Norwegian.
    keys = enumerate(table.header if table.keyed else ())
    coded = [index for index, key in keys if find_language(key).code == language.code]
    return _of_text(table, coded) or [
        index
        for index, heading in enumerate(table.header)
        if headed_language(heading, table.languages.language) == language.code
        or heading.casefold() == language.name.casefold() != ""
        if not OTHER_HEADINGS.intersection(heading_words(heading))
    ]


def _evident(table: Table) -> list[int]:
    language, bridge = table.languages
    of_bridge, of_language = _headed(table, bridge), _headed(table, language)
    rest = [index for index in _unheaded(table) if index not in of_bridge + of_language]
    of_bridge = of_bridge or _in_script(table, rest, bridge)
    if len(of_bridge) == 1:
        rest = [index for index in rest if index not in of_bridge]
    if not of_language:
        # Glosses, names and notes are in Latin letters too, so that script singles nothing out.
        of_language = rest if language.script == "Latin" else _in_script(table, rest, language)
    if of_bridge == of_language and len(of_bridge) == 2:
        return _bridge_first(table, of_bridge)
    for found, name in ((of_language, language.name), (of_bridge, bridge.name)):
        if len(found) != 1:
            raise _unclear(table, name, found)
    return of_bridge + of_language


def _unheaded(table: Table) -> list[int]:
    """The columns of text, without those that their headings or their few labels rule out."""

    def is_ruled_out(index: int) -> bool:
        heading, is_sure = (
            table.header[index] if table.header else "",
            table.width > 2 or table.keyed,
        )
        return bool(
            OTHER_HEADINGS.intersection(heading_words(heading))
            or (is_sure and headed_language(heading, table.languages.language))
        )

    def holds_labels(index: int) -> bool:
        cells = table.sample(index)
        return len(set(cells)) * 3 <= len(cells) and all(cell.count(" ") < 3 for cell in cells)

    columns = [index for index in _of_text(table, range(table.width)) if not is_ruled_out(index)]
    return [index for index in columns if not holds_labels(index)] or columns


def _of_text(table: Table, columns: Sequence[int]) -> list[int]:
    """Without those of numbers or identifiers."""

    def holds_text(cells: list[str]) -> bool:
        text = "".join(cells)
        has_words = sum(map(str.isalpha, text)) > sum(map(str.isdigit, text))
        return has_words and not all(map(_IDENTIFIER.fullmatch, cells))

    return [index for index in columns if holds_text(table.sample(index))]


def _in_script(table: Table, columns: list[int], language: Language) -> list[int]:
    """A language may be written in another script than its usual one, so then all are left."""
    fitting = [n for n in columns if suits(main_script(" ".join(table.sample(n))), language)]
    return fitting or columns


def _bridge_first(table: Table, two: list[int]) -> list[int]:
    language, bridge = table.languages
    texts = [" ".join(table.sample(index)) for index in two]
    scores = [bridge_likeness(text, bridge) for text in texts]
    is_prose = texts[0].count(" ") > max(200, 5 * len(table.sample(two[0])))
    enough = _LIKENESS_OF_PROSE if is_prose else 0
    if abs(scores[0] - scores[1]) > _CLEAR_LEAD and max(scores) > enough:
        return two if scores[0] > scores[1] else two[::-1]
    # Word lists in plain Latin letters give little to go by, but are often named like "tr-en".
    named = [find_language(word).code for word in re.findall(r"[a-z]+", table.path.name.lower())]
    sides = [code for code in named if code in (bridge.code, language.code)]
    if len(sides) == len(set(sides)) == 2:
        return two if sides[1] == language.code else two[::-1]
    raise _unclear(table, bridge.name, two)


def _listed(table: Table, columns: Sequence[int]) -> str:
    return "; ".join(f"{n + 1}: {table.label(n)}" for n in (columns or range(table.width))[:12])


def _unclear(table: Table, name: str, columns: Sequence[int]) -> InputError:
    return InputError(
        f"it is not clear which column is {name} ({_listed(table, columns)}). Head the columns "
        "with their languages, or name the two `columns`, "
        f"the {table.languages.bridge.name} one first.",
        table.path,
        option="--columns",
    )
