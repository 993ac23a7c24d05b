"""Label schemes: which labels a kind of tree uses, and what they mean."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, islice
from pathlib import Path

from corpus.errors import InputError, suggest
from corpus.languages import Language, common_languages, find_language
from corpus.text import read_lines
from reorder.tree import Tree

FOLDER = Path(__file__).parent / "schemes"
LABEL_KINDS = ("relation", "category", "tag", "pos")
TREES_SAMPLED = 200  # enough to tell a file's label scheme

_UD_1 = {"dobj": "obj", "nmod:prep": "obl", "nmod:tmod": "obl:tmod", "name": "flat", "etc": "dep"}
_UD_1 |= {"neg": "advmod", "auxpass": "aux:pass", "nsubjpass": "nsubj:pass"}
RENAMED = {"zh": _UD_1}
"""For each language whose parsers have the labels of UD's first version, today's names for them."""

_LANGUAGE_IN_NAME = re.compile(r"^([a-z]{2})_\w+-ud-|\.([a-z]{2})(\.txt|\.conllu|\.ptb)?$")


@dataclass(frozen=True)
class Scheme:
    name: str
    kind: str
    description: str
    labels: Mapping[str, Mapping[str, str]]  # for each of LABEL_KINDS, labels and their meanings

    def explain(self, label: str, kinds: Iterable[str] = LABEL_KINDS) -> str:
        """A label in plain words, or "" if the scheme lacks it. Subtypes are read part by part."""
        tables = [self.labels[kind] for kind in kinds]
        for parts in ([label], label.split(":")):
            if meanings := [table[part] for part in parts for table in tables if part in table]:
                return "; ".join(meanings)
        return ""


@cache
def known_schemes() -> Mapping[str, Scheme]:
    schemes = {}
    for file in sorted(FOLDER.glob("*.tsv")):
        rows = list(_rows(file))
        about = {key: (value, text) for key, value, text in rows}
        if "kind" in about:  # the other files are parts, to be included
            labels = {
                kind: {label: meaning for key, label, meaning in rows if key == kind}
                for kind in LABEL_KINDS
            }
            schemes[file.stem] = Scheme(file.stem, *about["kind"], labels)
    return schemes


def find_scheme(name: str) -> Scheme:
    if name not in (schemes := known_schemes()):
        raise InputError(f"There is no label scheme '{name}'. {suggest(name, schemes)}")
    return schemes[name]


def fitting_schemes(trees: Iterable[Tree]) -> list[str]:
    """The schemes that know most of these trees' labels: several, if the trees cannot tell."""
    labels: Counter[tuple[str, str]] = Counter()
    kind = ""
    for tree in trees:
        if tree.scheme:
            return [tree.scheme]
        if tree.kind != "unparsed":
            kind = tree.kind
            labels.update(("relation", label) for label in tree.relations if label)
            if kind == "phrase":
                labels.update(("category", label) for label in tree.categories[len(tree.words) :])
    return schemes_knowing(kind, labels)


def schemes_knowing(kind: str, labels: Mapping[tuple[str, str], int]) -> list[str]:
    """Of a kind of tree, the schemes that know most of these counted (kind of label, label)."""
    known = {
        name: sum(n for (key, label), n in labels.items() if scheme.explain(label, [key]))
        for name, scheme in known_schemes().items()
        if scheme.kind == kind
    }
    return [name for name, count in known.items() if count == max(known.values())]


def only_scheme(schemes: Sequence[str]) -> str:
    """The one scheme that fits, or "" if several do."""
    return schemes[0] if len(schemes) == 1 else ""


def labelled(trees: Iterator[Tree], file: Path) -> Iterator[Tree]:
    """A file's trees, with the scheme that its labels tell and the language that its name does."""
    sample = list(islice(trees, TREES_SAMPLED))
    scheme, language = only_scheme(fitting_schemes(sample)), language_in_name(file).code
    for tree in chain(sample, trees):
        yield replace(tree, language=tree.language or language, scheme=tree.scheme or scheme)


def language_in_name(file: Path) -> Language:
    """As in train.es, train.es.txt or es_gsd-ud-dev.conllu. Its code is empty if none is known."""
    found = _LANGUAGE_IN_NAME.search(file.name.removesuffix(".gz"))
    code = found and (found[1] or found[2])
    return common_languages().get(code or "") or find_language("")


def _rows(file: Path) -> Iterator[tuple[str, str, str]]:
    for line in read_lines(file):
        if line and not line.startswith("#"):
            key, value, text = (*line.split("\t"), "")[:3]
            yield from _rows(FOLDER / f"{value}.tsv") if key == "include" else [(key, value, text)]
