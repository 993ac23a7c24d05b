"""A model of the Berkeley Neural Parser (benepar) as a parser. Its language tells its scheme."""

import re

from corpus.progress import Progress
from reorder.parsers.benepar_models import benepar_language, find_benepar_model
from reorder.parsers.models import model_stamp
from reorder.parsers.parser import ParseBatch, Parser

SCHEMES = {"en": "penn", "de": "tiger"}


class Benepar(Parser):
    uses_gpu = True

    def load(self) -> ParseBatch:
        from reorder.parsers.benepar import load_benepar

        return load_benepar(self.name)


def find_benepar(name: str, progress: Progress) -> Parser:
    folder = find_benepar_model(name, progress=progress)
    published = re.match(r"benepar_([a-z]{2})\d", folder.name)
    language = published[1] if published else benepar_language(folder)
    return Benepar(name, "phrase", language, SCHEMES.get(language, ""), model_stamp(folder))
