"""A linguist's corrections of the parser and the aligner. They hold wherever the sentence does."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path

from filelock import FileLock

from corpus.errors import InputError
from corpus.files import write_lines
from corpus.links import Links, format_links, parse_links, swap_links
from corpus.text import read_lines
from reorder.tree import Phrase, Tree, Word, phrase_tree
from runtime.cache import fingerprint

LINKS_FILE = "links.tsv"

Words = Sequence[str]


@dataclass(frozen=True)
class Corrections:
    trees: Mapping[str, Tree] = field(default_factory=dict)
    links: Mapping[tuple[str, str], Links] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        return fingerprint([self.trees, list(self.links.items())])

    def tree_for(self, parsed: Tree) -> Tree:
        return self.trees.get(" ".join(parsed.forms), parsed) if self.trees else parsed

    def links_for(self, words: Words, translation: Words, aligned: Links) -> Links:
        """The corrected links of a pair of folded sentences, or else those given."""
        pair = " ".join(words), " ".join(translation)
        if pair[::-1] in self.links:
            return swap_links(self.links[pair[::-1]])
        return self.links.get(pair, aligned)


def read_corrections(folder: Path | None, scheme: str) -> Corrections:
    """All corrected links, and the corrected trees of one label scheme."""
    if folder is None:
        return Corrections()
    files = correction_files(folder, scheme)
    return _read(*files, fingerprint([file.exists() and file for file in files]))


def correction_files(folder: Path, scheme: str) -> tuple[Path, Path]:
    return folder / f"trees.{scheme}.jsonl", folder / LINKS_FILE


def corrections_lock(folder: Path) -> FileLock:
    """Hold it from reading a correction to writing the next, so that none comes between."""
    return FileLock(folder / ".lock", is_singleton=True)


def correct_tree(folder: Path, scheme: str, words: Words, tree: Tree | None) -> None:
    """Keep `tree` as the parse of `words`. None forgets the correction."""
    path, _ = correction_files(folder, scheme)
    with corrections_lock(folder):
        others = [each for each in _read_trees(path) if each.forms != list(words)]
        rows = (asdict(each) for each in [*others, tree] if each)
        write_lines(path, (json.dumps(row, ensure_ascii=False) for row in rows))


def correct_links(folder: Path, words: Words, translation: Words, links: Links | None) -> None:
    """Keep `links` for a pair of folded sentences. None forgets the correction."""
    path, pair = folder / LINKS_FILE, (" ".join(words), " ".join(translation))
    with corrections_lock(folder):
        kept = {key: found for key, found in _read_links(path) if key not in (pair, pair[::-1])}
        if links is not None:
            kept[pair] = sorted(links)
        write_lines(path, ("\t".join([*key, format_links(found)]) for key, found in kept.items()))


@lru_cache(maxsize=4)
def _read(trees_file: Path, links_file: Path, _content: str) -> Corrections:
    trees = {" ".join(tree.forms): tree for tree in _read_trees(trees_file)}
    return Corrections(trees, dict(_read_links(links_file)))


def _rows(path: Path) -> Iterator[tuple[int, str]]:
    lines = enumerate(read_lines(path) if path.exists() else (), 1)
    return ((number, line) for number, line in lines if line.strip())


def _read_trees(path: Path) -> Iterator[Tree]:
    for number, line in _rows(path):
        try:
            row = json.loads(line)
            words = [Word(*word) for word in row["words"]]
            parts = zip(row["categories"], row["children"], row["heads"], strict=True)
            phrases = [Phrase(*part) for part in parts][len(words) :]
            tree = phrase_tree(words, phrases, row["relations"], row["kind"])
        except (ValueError, LookupError, TypeError):
            raise InputError("this is not a whole tree. Delete the line.", path, number) from None
        yield tree


def _read_links(path: Path) -> Iterator[tuple[tuple[str, str], Links]]:
    for number, line in _rows(path):
        try:
            words, translation, text = (*line.split("\t"), "")[:3]
            links = parse_links(text)
        except (ValueError, InputError):
            cause = "expected a sentence, its translation and links such as 0-1, with tabs between."
            raise InputError(cause, path, number) from None
        if any(i >= len(words.split()) or j >= len(translation.split()) for i, j in links):
            raise InputError("a link points past the last word. Count from 0.", path, number)
        yield (words, translation), links
