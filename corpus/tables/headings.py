"""What a table's headings say, and which row holds them."""

from collections.abc import Sequence
from functools import cache

import regex
from babel import Locale, localedata

from corpus.iso_codes import is_subtag
from corpus.languages import ALIASES, Language, LanguagePair, common_languages, find_language
from corpus.tables.row import Row

TEXT_HEADINGS = {
    "source", "target", "src", "tgt", "trg", "sentence", "sentences", "text", "translation",
    "original", "word", "words", "term", "headword", "lemma", "entry", "form", "gloss",
    "meaning", "definition", "free", "foreign", "language", "vernacular", "transcription",
}  # fmt: skip
OTHER_HEADINGS = {
    "id", "no", "nr", "number", "index", "note", "notes", "comment", "comments", "pos", "date",
    "speaker", "author", "split", "domain", "origin", "weight", "relation", "reading", "context",
    "status", "key", "remark", "remarks",
}  # fmt: skip
_WORKING_LANGUAGES = ("en", "es", "fr", "pt", "de", "ru")  # linguists head columns in these too
_TITLE_ROWS = 12
_WORDS_IN_A_HEADING = 4
_ENDS_A_SENTENCE = regex.compile(r"[\p{Sentence_Terminal}…][\p{Quotation_Mark}\p{Pe} ]*$")


def heading_words(cell: str) -> list[str]:
    return regex.findall(r"[\p{L}\p{M}]+", cell[:200].replace("İ", "i").lower())


def headed_language(cell: str, language: Language) -> str | None:
    """The code of the language that a heading names, in a working language or in `language`."""
    words, names = heading_words(cell), _language_names(language)
    spaced = f" {' '.join(words)} "
    if named := [name for name in names if f" {name} " in spaced]:
        return names[max(named, key=len)]
    # Codes are also everyday words, so they count only beside the usual words of a heading.
    rest = [word for word in words if word not in TEXT_HEADINGS | OTHER_HEADINGS]
    if not rest or len(rest[0]) > 3 or not all(map(is_subtag, rest[1:3])):
        return None
    code = find_language(rest[0]).code
    return code if code in common_languages() or code == language.code else None


def header_row(rows: Sequence[Row], header: bool | None, languages: LanguagePair) -> int | None:
    """The index of the row of headings. `header` says whether there is one, if the user knows."""
    if header is False:
        return None
    language = languages.language
    top = [row.cells for row in rows[:_TITLE_ROWS]]
    full = [n for n, cells in enumerate(top) if sum(map(bool, cells)) > 1]
    # A column that holds a language's code in every row makes none of them a header.
    lower = [top[n] for n in full[-max(2, len(full) // 2) :]]
    columns = zip(*lower, strict=False)
    codes = {n for n, cells in enumerate(columns) if len(full) > 1 and _all_named(cells, language)}
    meant = {n: [cell for at, cell in enumerate(top[n]) if at not in codes] for n in full}
    if found := [n for n in full if _is_header(meant[n], languages, is_first=n == full[0])]:
        # A title such as "Language | Turkish" may stand above the row that names both.
        return next((n for n in found if names_two(meant[n], language)), found[0])
    if is_one_column(rows):
        named = (n for n, cells in enumerate(top[:3]) if _heads_text("".join(cells), language))
        return next(named, 0 if header else None)
    return (unlike_sentences(rows) or full[0]) if header and full else None


def is_one_column(rows: Sequence[Row]) -> bool:
    """A note beside a few of its rows does not make a second column."""
    return sum(sum(map(bool, cells)) > 1 for _, cells in rows[:500]) * 4 < len(rows[:500])


@cache
def _language_names(language: Language) -> dict[str, str]:
    """Names of languages, in the working languages and in `language`, with their codes."""
    own = language.code
    codes = {*common_languages(), own}
    names = [(language.name, own), (find_language(own).name, own)]
    names += ((alias, code) for alias, code in ALIASES.items() if len(alias) > 3)
    for locale in filter(localedata.exists, (*_WORKING_LANGUAGES, own)):
        known = Locale.parse(locale).languages
        names += ((known[code], code) for code in sorted(codes) if code in known)
    named = ((" ".join(heading_words(name)), code) for name, code in names)
    return {name: code for name, code in named if len(name) > 3 or not name.isascii()}


def _is_short(cell: str) -> bool:
    return cell.count(" ") < _WORDS_IN_A_HEADING and not _ENDS_A_SENTENCE.search(cell[-9:])


def _meaning(cell: str, language: Language) -> str | None:
    """What a cell would say as a heading: a language's code, or the usual words of headings."""
    if not _is_short(cell):
        return None
    words = heading_words(cell)
    is_usual = words and (TEXT_HEADINGS | OTHER_HEADINGS).issuperset(words)
    return " ".join(words) if is_usual else headed_language(cell, language)


def _all_named(cells: Sequence[str], language: Language) -> bool:
    return all(headed_language(cell, language) and _is_short(cell) for cell in cells)


def names_two(cells: Sequence[str], language: Language) -> bool:
    named = {headed_language(cell, language) for cell in cells} - {None}
    return len(named) > 1 and all(map(_is_short, cells))


def _is_header(cells: Sequence[str], languages: LanguagePair, *, is_first: bool) -> bool:
    """Two cells that mean the same, as "English" and "İngilizce" do, are a pair."""
    language, bridge = languages
    meanings = [found for cell in cells if (found := _meaning(cell, language))]
    if len(set(meanings)) > 1:
        return len({cell.endswith(":") for cell in cells if cell}) == 1  # "Source: | notes" is none
    # Beside a language that we do not know, the bridge's name is the only word to go by.
    names_bridge = any(
        _heads_text(cell, language) and _meaning(cell, language) == bridge.code for cell in cells
    )
    return is_first and names_bridge and len(meanings) != 2 and all(map(_is_short, cells))


def _heads_text(cell: str, language: Language) -> bool:
    """Whether a cell is nothing but a language's name, or words such as "source text"."""
    rest = " ".join(word for word in heading_words(cell) if word not in TEXT_HEADINGS)
    is_name = rest in _language_names(language) or rest == "eng"
    return _is_short(cell) and (is_name or (not rest and bool(heading_words(cell))))


def unlike_sentences(rows: Sequence[Row]) -> int | None:
    """The last of the opening rows that are short, in a table where hardly any other row is."""
    short = [all(map(_is_short, cells)) for _, cells in rows[:200]]
    opening = short.index(False) if False in short else 0
    below = short[opening:]
    is_odd = 0 < opening <= 4 and len(below) >= 3 and sum(below) * 10 <= len(below)
    return opening - 1 if is_odd else None
