"""A spaCy model as a parser. Its labels tell its scheme."""

import json
from functools import cache, partial
from pathlib import Path

from corpus.progress import Progress
from reorder.parsers.models import find_model, libraries_of, model_language, model_stamp
from reorder.parsers.parser import ParseBatch, Parser
from reorder.parsers.quick_import import spacy_without_torch
from reorder.scheme import schemes_knowing
from reorder.tree import Tree
from runtime.separate import SeparateProcess


class Spacy(Parser):
    def load(self) -> ParseBatch:
        folder = find_model(self.name)
        if libraries := libraries_of(folder):  # spaCy may be imported here without them
            process = SeparateProcess([libraries])
            return lambda sentences: process.call(partial(_parse_apart, folder, sentences))
        return _loaded(folder)


def find_spacy(name: str, progress: Progress) -> Parser:
    folder = find_model(name, progress=progress)
    labels = json.loads((folder / "meta.json").read_bytes()).get("labels", {}).get("parser", ())
    schemes = schemes_knowing("dependency", {("relation", label): 1 for label in labels})
    scheme = schemes[0] if len(schemes) == 1 else ""
    return Spacy(name, "dependency", model_language(folder), scheme, model_stamp(folder))


def _loaded(folder: Path) -> ParseBatch:
    with spacy_without_torch():
        from reorder.parsers.spacy import SpacyParser

    return SpacyParser(folder)


_kept = cache(_loaded)


def _parse_apart(folder: Path, sentences: list[list[str]], _: Progress) -> list[Tree]:
    return _kept(folder)(sentences)
