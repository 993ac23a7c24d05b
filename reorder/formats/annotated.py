"""A tree in brackets that loses nothing: a word is written as `sold{sell;VERB;Tense=Past}`.

An entity type, if it has one, comes fourth: `Oban{Oban;PROPN;;GPE}`.
"""

import re
from dataclasses import replace
from urllib.parse import unquote

from corpus.errors import InputError
from reorder.formats.bracketed import bracketed, parse_bracketed
from reorder.tree import Tree, Word, dependency_tree

_BRACKETED = re.compile(r"\(\s*[A-Z]\S*\s*\(.*\)|\(\s*\(.*\)")
_ANNOTATED = re.compile(r"(.+)\{([^;]*);([^;]*);([^;]*)(?:;([^;]*))?\}")
# What brackets or annotations would take for their own is written as in a URL.
_IN_WORD = re.compile(r"[%;{}()\\*\s]|-(?=[LR][RSC]B-)")
_IN_CATEGORY = re.compile(r"[%()*\s]|(?<=.)[-=:#]")
_IN_RELATION = re.compile(r"[-%()=#\s]|(?<![^:])[\d:]|:$")


def is_bracketed(text: str) -> bool:
    return _BRACKETED.fullmatch(text.strip()) is not None


def format_annotated(tree: Tree) -> str:
    categories = [
        label if re.fullmatch("-[LR]RB-", label) else _escaped(label, _IN_CATEGORY)
        for label in tree.categories
    ]
    relations = [_escaped(label, _IN_RELATION) for label in tree.relations]
    words = [Word(_leaf(word, tree.kind)) for word in tree.words]
    text = bracketed(replace(tree, words=words, categories=categories, relations=relations))
    return text if is_bracketed(text) else f"({text})"


def read_annotated(text: str, kind: str) -> Tree:
    """It is a dependency tree if `kind` says so, or if its top has the relation `root`."""
    trees = list(parse_bracketed([text]))
    if len(trees) != 1:
        raise InputError("an example takes exactly one tree.")
    if not (tree := trees[0]).words:
        return tree
    if tree.relations[tree.root] == "root":
        kind = kind or "dependency"
    words = [_word(leaf, kind) for leaf in tree.words]
    categories, relations = list(map(unquote, tree.categories)), list(map(unquote, tree.relations))
    tree = replace(tree, words=words, categories=categories, relations=relations)
    if kind != "dependency":
        return tree
    governors, labels = zip(*tree.dependencies(), strict=True)
    return dependency_tree(words, governors, [label or "root" for label in labels])


def _leaf(word: Word, kind: str) -> str:
    fields = word.form, word.lemma, word.pos, word.features, *filter(None, [word.entity])
    form, *notes = (_escaped(field, _IN_WORD) for field in fields)
    return f"{form}{{{';'.join(notes)}}}" if any(notes) or kind == "dependency" else form


def _word(leaf: Word, kind: str) -> Word:
    tag = unquote(leaf.tag)
    if found := _ANNOTATED.fullmatch(leaf.form):
        form, lemma, pos, features, entity = map(unquote, found.groups(""))
        return Word(form, lemma, tag, pos, features, entity)
    return Word(unquote(leaf.form), tag=tag, pos=tag if kind == "dependency" else "")


def _escaped(text: str, signs: re.Pattern[str]) -> str:
    return signs.sub(lambda sign: "".join(f"%{byte:02X}" for byte in sign[0].encode()), text)
