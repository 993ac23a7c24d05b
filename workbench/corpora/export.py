"""A corpus's splits as plain files, for use elsewhere."""

import re
from collections.abc import Iterable
from typing import Any

import tomli_w

from corpus.cleaning import Line, clean
from corpus.errors import InputError
from corpus.languages import former_code
from corpus.leaks import LeakFilter
from corpus.tokenise import Tokeniser
from experiment.text.accepted import fit_to_train
from experiment.text.data import SIDES, Data, split_parts
from experiment.text.sources import Location, held_out_text, locate, read_text
from experiment.workspace.corpora import CORPUS_FILE
from runtime.cache import Cache

_KEPT = {"description", "source_language", "target_language", "tokenized", "keep_leaks"}


def split_files(cache: Cache, data: Data, *, pairs: int | None = None) -> dict[str, str]:
    """A corpus as plain files, by name: its text, links, trees and glosses, and a TOML file.

    With `pairs`, train is cut to that many, and the bridge side of the rest is monolingual text.
    """
    tokenisers, progress = data.tokenisers, cache.progress
    parts = split_parts(cache, data)
    held_out = LeakFilter(() if data.keep_leaks else held_out_text(parts))
    fit = clean(parts["train"], tokenisers, held_out=held_out, progress=progress)
    train = [line for line, _ in fit]
    if pairs and pairs > len(train):
        raise InputError(f"{pairs:,} pairs are wanted, but only {len(train):,} are left for train.")
    parts["train"], monolingual = train[:pairs], train[pairs or len(train) :]
    if data.accepted:
        parts["train"] += fit_to_train(data.accepted, held_out_text(parts), tokenisers, progress)

    def text_of(location: Location, reader: Tokeniser = tokenisers.bridge) -> list[Line]:
        path = locate(cache, location)
        lines = read_text(path, data.encoding, reader.language, progress)
        fit = clean(lines, [reader], held_out=held_out, what=path.name, progress=progress)
        return [line for line, _ in fit]

    export = _Export(data)
    settings = data.model_dump(include=_KEPT, exclude_defaults=True)
    settings |= data.model_dump(include={"target_language", "tokenized"})
    settings |= {name: export.pairs(name, lines) for name, lines in parts.items() if lines}
    if monolingual := monolingual + [line for file in data.monolingual for line in text_of(file)]:
        files = export.text("monolingual", monolingual)
        settings["monolingual"] = files if files[1:] else files[0]
    if own := [line for file in data.language_text for line in text_of(file, tokenisers.language)]:
        settings["language_text"] = export.text("language-text", own, side=0)
    if data.selection:
        settings["selection"] = {"keep": data.selection.keep}
        if (sample := data.selection.in_domain) and (domain := text_of(sample)):
            name = f"domain.{export.codes[1]}"
            settings["selection"]["in_domain"] = export.add(name, (n.sides[0] for n in domain))
    settings |= data.model_dump(include={"language", "bridge"}, exclude_none=True)
    return export.files | {CORPUS_FILE: export.remarks + tomli_w.dumps(settings)}


class _Export:
    """Gathers the files. Its methods return what the settings say of them."""

    def __init__(self, data: Data) -> None:
        labels = data.source_language, data.target_language
        codes = [re.sub(r"\W", "", former_code(label)) for label in labels]
        self.codes = codes if all(codes) and len(set(codes)) == 2 else list(SIDES)
        self.tokenisers = data.tokenisers
        self.files: dict[str, str] = {}
        self.remarks = ""

    def add(self, name: str, lines: Iterable[str]) -> str:
        self.files[name] = "".join(f"{line}\n" for line in lines)
        return name

    def pairs(self, part: str, lines: list[Line]) -> dict[str, Any]:
        named = {
            side: self.add(f"{part}.{code}", (line.sides[number] for line in lines))
            for number, (side, code) in enumerate(zip(SIDES, self.codes, strict=True))
        }
        if trees := [line.tree for line in lines if line.tree]:
            file = self.add(f"{part}.trees.jsonl", trees)
            if len(trees) == len(lines):
                named["target"] = file
            else:
                self.remarks += f"# {file} has the trees that were given for some of the pairs.\n"
                lines = list(map(self._as_plain_text, lines))
        if any(line.links for line in lines):
            named["links"] = self.add(f"{part}.links", (line.links for line in lines))
        if any(line.glosses for line in lines):
            named["glosses"] = self.add(f"{part}.glosses.jsonl", (line.glosses for line in lines))
        return named

    def text(self, part: str, lines: list[Line], side: int = 1) -> list[str]:
        forms = {
            f"{part}.{self.codes[side]}": [line.sides[-1] for line in lines if not line.tree],
            f"{part}.trees.jsonl": [line.tree for line in lines if line.tree],
        }
        return [self.add(name, own) for name, own in forms.items() if own]

    def _as_plain_text(self, line: Line) -> Line:
        """Links count a tree's words, which the tokeniser may cut differently."""
        plain = line._replace(tree="")
        fits = not line.tree or plain.split(self.tokenisers) == line.split(self.tokenisers)
        return plain if fits else plain._replace(links="")
