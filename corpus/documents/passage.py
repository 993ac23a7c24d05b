"""A stretch of running text, such as a paragraph, a verse or a cell, with its inline markup."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from unicodedata import east_asian_width

import regex

from corpus.documents.marks import ANY_MARK, MARKS, Glosses, Mark, nesting, with_marks
from corpus.documents.sentences import sentence_spans
from corpus.languages import Language

# What only looks like markup, and addresses: a model would take them apart.
_VERBATIM = regex.compile(
    rf"""(?:https?://|www\.)[^\s<>{MARKS}]*[^\s\p{{P}}<>{MARKS}]/?
    | (?<![\w.+-])[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+
    | (?<!\\)(?:\\[cv]\ ?\d+(?:-\d+)?|\\\+?[a-z]{{1,4}}\d?\*|(?<!\S)\\\+?[a-z]{{1,4}}\d?\b)
    | (?<!\\)</?[A-Za-z][\w-]*(?:\ [\w-]+=[^<>{MARKS}]{{1,200}})?\ ?/?>
    | (?<![\\\w*])\*\*(?=\w) | (?<=[\w.!?])\*\*(?![\w*])
    | [{MARKS}]""",
    regex.VERBOSE,
)
_CORE = regex.compile(rf"[^\s{MARKS}](?:.*[^\s{MARKS}])?", regex.DOTALL)
_UNSEEN = regex.compile(f"[{Mark.OPEN}{Mark.CLOSE}{Mark.NOTE}]")
_BEFORE_PUNCTUATION = regex.compile(rf" ?{Mark.WORD}(?:, {Mark.WORD}){{0,50}}(?=[.,;:!?])")
_UNWRITABLE = regex.compile(rf"[\s\p{{Cc}}\p{{Cs}}{MARKS}\ufffe\uffff]+")


@dataclass(frozen=True)
class Escaping:
    """How a format keeps text from being read as markup."""

    read: Callable[[str], str] = str
    write: Callable[[str], str] = str


class Passage:
    def __init__(
        self, texts: Sequence[str], marks: Sequence[Mark], language: Language, escaping: Escaping
    ) -> None:
        """`texts` are as the file has them, and one of `marks` stands between each two."""
        cleared = (ANY_MARK.sub("\ufffd", text) for text in texts)
        whole = "".join(text + mark for text, mark in zip(cleared, [*marks, ""], strict=True))
        self._escaping = escaping
        self._originals: list[str] = _VERBATIM.findall(whole)
        self._text = _VERBATIM.sub(_as_mark, whole)
        self._spans = list(_sentences(self._text, language))
        self.sentences = [self._plain(self._text[start:end]) for start, end in self._spans]

    def translated(self, translations: Sequence[str], glosses: Glosses) -> list[str]:
        """New `texts`. A sentence whose translation is blank stays as it was."""
        written, done, last = [], 0, ""
        for (start, end), given in zip(self._spans, translations, strict=True):
            source, translation = self._text[start:end], _UNWRITABLE.sub(" ", given).strip()
            marked = ANY_MARK.split(with_marks(source, translation, glosses))
            new = "".join(map(self._escaping.write, marked)) if translation else source
            before, after = self._text[start - 1 : start], self._text[end : end + 1]
            new = _apart(before, source[0], new[0]) + new + _apart(after, source[-1], new[-1])
            written += [_between(self._text[done:start], last), new]
            done, last = end, translation or source
        parts = ANY_MARK.split("".join([*written, self._text[done:]]))
        texts = [[parts[0]]]
        for original, text in zip(self._originals, parts[2::2], strict=True):
            if original in MARKS:
                texts.append([text])
            else:
                texts[-1] += [original, text]
        return list(map("".join, texts))

    def _plain(self, marked: str) -> str:
        text = _BEFORE_PUNCTUATION.sub("", _UNSEEN.sub("", marked))
        return " ".join(self._escaping.read(text.replace(Mark.WORD, " ")).split())


def _as_mark(found: regex.Match[str]) -> str:
    """A tag that touches its words, as in `<b>this</b>`, stays around them."""
    text = found[0]
    before, after = found.string[found.start() - 1], found.string[found.end() : found.end() + 1]
    if text in MARKS:
        return text
    if text == "**":
        return Mark.OPEN if after.isalnum() else Mark.CLOSE
    if regex.fullmatch(r"</.*|\\.*\*", text) and found.start() and not before.isspace():
        return Mark.CLOSE
    return Mark.OPEN if regex.fullmatch(r"<\w.*[^/]>|<\w>", text) and after.isalnum() else Mark.WORD


def _sentences(text: str, language: Language) -> Iterator[tuple[int, int]]:
    """Spans of `text`. One without letters is no sentence, and marks at its edges stay there."""
    places = [at for at, each in enumerate(text) if each == Mark.WORD or each not in MARKS]
    places.append(len(text))
    for first, last in sentence_spans(_UNSEEN.sub("", text).replace(Mark.WORD, "0"), language):
        core = _CORE.search(text, places[first], places[last])
        if core and any(map(str.isalpha, core[0])):
            start, end = core.span()
            # The first words' span may belong elsewhere in the translation.
            while nesting(text[start:end]) < 0 and text[start - 1 : start] == Mark.OPEN:
                start -= 1
            yield start, end


def _apart(neighbour: str, old: str, new: str) -> str:
    """A space, where punctuation touched an untranslated word and a word has taken its place."""
    return " " * (neighbour == Mark.WORD and not old.isalnum() and (new.isalnum() or new in MARKS))


def _between(gap: str, before: str) -> str:
    """Sentences have a space between them, unless they are Chinese or Japanese."""
    if not before:
        return gap
    if east_asian_width(before[-1]) in "WF":
        return "" if gap == " " else gap
    rest = gap.lstrip(Mark.CLOSE + Mark.NOTE)
    return gap if regex.search(r"\s", gap) else f"{gap.removesuffix(rest)} {rest}"
