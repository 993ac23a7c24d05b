"""Which column of a table is English, and which the other language."""

import re
from collections.abc import Sequence

from corpus.errors import InputError, suggest
from corpus.languages import LANGUAGES, Language, find_language
from corpus.progress import Note, Progress, silent
from corpus.scripts import english_likeness, main_script, suits
from corpus.tables.table import OTHER_HEADINGS, Table, heading_words

Column = str | int
"""A heading, a spreadsheet's letter, or a number counted from 1."""

_ENGLISH = find_language("en")
_SAMPLE_ROWS = 400
_CLEAR_LEAD = 0.04


def choose_columns(
    table: Table,
    language: str,
    columns: Sequence[Column] | None = None,
    *,
    progress: Progress = silent,
) -> tuple[int, int]:
    """The indices of the English and the foreign column: those named, or else the evident ones."""
    english, foreign = _chosen(table, language, columns)
    names = f"English from {table.heading(english)}, {language} from {table.heading(foreign)}"
    progress(Note(f"{table.path.name}: read {names}."))
    return english, foreign


def _chosen(table: Table, language: str, columns: Sequence[Column] | None) -> tuple[int, int]:
    if table.width < 2:
        raise InputError(
            "has only one column. Put a tab, a comma or ||| between the two languages, "
            "or give two files with one sentence a line.",
            table.path,
        )
    if columns is None:
        return _evident(table, find_language(language))
    found = [_named(table, column) for column in columns]
    if len(found) != 2 or found[0] == found[1]:
        raise InputError("name two different columns, the English one first.", table.path)
    return found[0], found[1]


def _named(table: Table, column: Column) -> int:
    label = str(column).strip().casefold()
    headings = [table.heading(index) for index in range(table.width)]
    for index, heading in enumerate(headings):
        if heading.casefold() == label and isinstance(column, str):
            return index
    if label.isdecimal() and 1 <= int(label) <= table.width:
        return int(label) - 1
    if len(label) == 1 and 0 <= ord(label) - ord("a") < table.width:
        return ord(label) - ord("a")
    if (headed := _headed(table, find_language(label))) is not None:
        return headed
    raise InputError(f"has no column '{column}'. {suggest(label, headings)}", table.path)


def _headed(table: Table, language: Language) -> int | None:
    for index, heading in enumerate(table.header):
        words = heading_words(heading)
        codes = {find_language(word).code for word in words}
        if language.code in codes and not OTHER_HEADINGS.intersection(words):
            return index
    return None


def _evident(table: Table, language: Language) -> tuple[int, int]:
    step = max(1, len(table.rows) // _SAMPLE_ROWS)
    texts = {
        index: " ".join(row.cells[index] for row in table.rows[::step])
        for index in range(table.width)
    }
    english, foreign = _headed(table, _ENGLISH), _headed(table, language)
    others = [i for i in texts if i not in (english, foreign) and _is_text(table, i, texts[i])]
    if english is None:
        english = _most_english(table, {index: texts[index] for index in others}, language, foreign)
    if foreign is None:
        others = [index for index in others if index != english]
        # Prefer the language's script, and then the column next to the English.
        others.sort(key=lambda i: (not suits(main_script(texts[i]), language), abs(i - english)))
        if not others:
            raise _unclear(table, f"which column is {language.name or 'the other language'}")
        foreign = others[0]
    return english, foreign


def _is_text(table: Table, index: int, text: str) -> bool:
    """False for numbering, for notes, and for a column headed by a third language."""
    words = heading_words(table.header[index]) if table.header else []
    return (
        sum(map(str.isalpha, text)) > sum(map(str.isdigit, text))
        and not OTHER_HEADINGS.intersection(words)
        and not (table.width > 2 and any(find_language(word) in LANGUAGES for word in words))
    )


def _most_english(
    table: Table, texts: dict[int, str], language: Language, foreign: int | None
) -> int:
    scores = {index: english_likeness(text) for index, text in texts.items()}
    ranked = sorted(scores, key=lambda index: -scores[index])
    if len(ranked) == 1 or (ranked and scores[ranked[0]] - scores[ranked[1]] > _CLEAR_LEAD):
        return ranked[0]
    # Word lists in plain Latin letters give little to go by, but are often named like "tr-en".
    named = [find_language(word).code for word in re.findall(r"[a-z]+", table.path.name.lower())]
    sides = [code for code in named if code in ("en", language.code)]
    if foreign is None and len(ranked) == 2 and sorted(sides) == sorted(["en", language.code]):
        return sorted(ranked)[sides.index("en")]
    raise _unclear(table, "which column is English")


def _unclear(table: Table, what: str) -> InputError:
    headings = ", ".join(table.heading(index) for index in range(min(table.width, 12)))
    return InputError(
        f"it is not clear {what} ({headings}). Head the columns with their languages, "
        "or name two with --columns or the `columns` setting, the English one first.",
        table.path,
    )
