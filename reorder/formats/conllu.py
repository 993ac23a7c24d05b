"""CoNLL-U, and the older CoNLL-X that has the same columns."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from corpus.contractions import Contractions, contractions_of
from corpus.errors import InputError
from corpus.languages import find_language
from corpus.text import read_lines
from reorder.tree import Tree, Word, check_size, dependency_tree, unparsed_tree

COLUMNS_NEEDED = 8  # up to DEPREL

_EMPTY_SENTENCE = "# text ="  # keeps the trees in step with the lines of their text
_LANGUAGE = "# language = "
# As spaCy, Stanza and the NER treebanks write it: NE=B-PER, ner=S-GPE, name=DATE. O is none.
_ENTITY = re.compile(r"(?:^|\|)(?:ner?|name)=(?:[BILUES]-)?(?!O(?:\||$))([^|]+)", re.IGNORECASE)
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")


def read_conllu(
    path: Path, *, encoding: str = "utf-8", contractions: Contractions | None = None
) -> Iterator[Tree]:
    """Multiword ranges (1-2) and empty nodes (3.1) are no words of the tree.

    With `contractions`, the words of a range are spelled so that they can be joined again.
    """
    rows: list[tuple[int, list[str]]] = []
    ranges: list[tuple[slice, str]] = []
    previous = language = ""
    for number, line in enumerate(chain(read_lines(path, encoding=encoding), [""]), 1):
        line = line.strip()
        columns = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
        if rows and (not line or columns[0].partition("-")[0] == "1"):
            if contractions:
                _respell([row for _, row in rows], ranges, contractions)
            yield replace(_tree(rows, path), language=language)
            rows, ranges, language = [], [], ""
        if len(columns) > 1 and (found := _RANGE.fullmatch(columns[0])):
            ranges.append((slice(int(found[1]) - 1, int(found[2])), columns[1]))
        if line.startswith(_LANGUAGE):
            language = find_language(line.removeprefix(_LANGUAGE)).code
        if not line and previous == _EMPTY_SENTENCE:
            yield unparsed_tree([])
        previous = line
        if line and not line.startswith("#") and not _RANGE_OR_EMPTY_NODE.fullmatch(columns[0]):
            if len(columns) < COLUMNS_NEEDED or (len(columns) > 10 and "\t" not in line):
                cause = f"a word's row needs 10 columns with tabs between, not {len(columns)}."
                raise InputError(cause, path, number)
            if columns[0] != str(len(rows) + 1):
                cause = f"expected word number {len(rows) + 1}, but found '{columns[0][:20]}'."
                raise InputError(f"{cause} Number each sentence's words from 1.", path, number)
            rows.append((number, columns))
            check_size(len(rows), path, number)


def format_conllu(tree: Tree) -> str:
    """The sentence's rows, each with its line end. A blank line must follow them."""
    lines = [" ".join([_EMPTY_SENTENCE, *tree.forms]) + "\n"]
    if tree.language:
        lines.append(f"{_LANGUAGE}{tree.language}\n")
    ranges, start = {}, 1
    for token, size, _ in contractions_of(tree.language).written(tree.forms):
        if size > 1:
            ranges[start] = "\t".join([f"{start}-{start + size - 1}", token, *"_" * 8]) + "\n"
        start += size
    for position, (word, arc) in enumerate(zip(tree.words, tree.dependencies(), strict=True), 1):
        lines.append(ranges.get(position, ""))
        labels = word.lemma, word.pos, word.tag, word.features
        misc = word.entity and f"NER={word.entity}"
        cells = [str(position), word.form, *labels, str(arc[0] + 1), arc[1], "", misc]
        lines.append("\t".join(cell or "_" for cell in cells) + "\n")
    return "".join(lines)


def _respell(
    rows: list[list[str]], ranges: list[tuple[slice, str]], contractions: Contractions
) -> None:
    for span, token in ranges:
        forms = [row[1] for row in rows[span]]
        if token and forms and all(forms):
            for row, form in zip(rows[span], contractions.respelled(token, forms), strict=True):
                row[1] = form


def _tree(rows: list[tuple[int, list[str]]], path: Path) -> Tree:
    words, governors, relations = [], [], []
    for number, (_, form, *cells) in rows:
        lemma, pos, tag, features, head, relation = ("" if c == "_" else c for c in cells[:6])
        if not (head.isdecimal() and len(head) < 9 and int(head) <= len(rows)):
            cause = f"the head must be a number from 0 to {len(rows)}, not '{cells[4][:20]}'."
            raise InputError(cause, path, number)
        entity = found[1] if (found := _ENTITY.search("".join(cells[7:]))) else ""
        words.append(Word(form or "_", lemma, tag or pos, pos, features, entity))
        governors.append(int(head) - 1)
        relations.append("root" if relation == "ROOT" else relation)
    if not any(relations) and not any(word.tag for word in words):
        return unparsed_tree([word.form for word in words])
    try:
        return dependency_tree(words, governors, relations)
    except InputError as error:
        raise InputError(error.message, path, rows[0][0]) from None
