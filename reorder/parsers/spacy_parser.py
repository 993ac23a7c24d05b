"""A spaCy model as a parser. Its labels tell its scheme."""

import json

from corpus.progress import Progress
from reorder.parsers.models import find_model, model_language, model_stamp
from reorder.parsers.parser import ParseBatch, Parser
from reorder.parsers.quick_import import spacy_without_torch
from reorder.scheme import schemes_knowing


class Spacy(Parser):
    def load(self) -> ParseBatch:
        with spacy_without_torch():
            from reorder.parsers.spacy import SpacyParser

        return SpacyParser(find_model(self.name))


def find_spacy(name: str, progress: Progress) -> Parser:
    folder = find_model(name, progress=progress)
    labels = json.loads((folder / "meta.json").read_bytes()).get("labels", {}).get("parser", ())
    schemes = schemes_knowing("dependency", {("relation", label): 1 for label in labels})
    scheme = schemes[0] if len(schemes) == 1 else ""
    return Spacy(name, "dependency", model_language(folder), scheme, model_stamp(folder))
