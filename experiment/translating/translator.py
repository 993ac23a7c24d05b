"""Raw text to raw text with a trained system: tokeniser, model and lexicon put together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BaseModel, BeforeValidator, ValidationError

from corpus.conventions import CONVENTIONS_FILE, Conventions
from corpus.errors import InputError, suggest
from corpus.languages import Language, stored_language
from corpus.progress import Progress, silent
from corpus.tokenise import Tokeniser, recut
from experiment.results import RESULTS, Cell, read_results
from experiment.stages.models import MODEL_FOLDER
from experiment.stages.trees import folded
from lexicon.lexicon import ENTRIES_FILE, Lexicon
from lexicon.verbatim.repair import Kept
from lexicon.verbatim.verbatim import VERBATIM_FILE, Verbatim
from nmt.engine import Model, Search, Translation
from nmt.model import load_model
from nmt.settings import DeviceName
from reorder.engine.reorderer import Reorderer
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import rules_and_parser
from reorder.parsers.parse import parse
from reorder.parsers.parser import Parser

LANGUAGES_FILE = "languages.json"

StoredLanguage = Annotated[
    Language,
    BeforeValidator(lambda given: stored_language(given) if isinstance(given, str) else given),
]
"""Version 0.2 stored only a code."""


class ModelFacts(BaseModel):
    """What the folder of a single model says of itself. A run says it in its results."""

    source: StoredLanguage
    target: StoredLanguage
    own_segmentation: bool = False
    """Its corpus came tokenised, perhaps more finely than we cut raw text."""
    beam: int | None = None


class Translated(NamedTuple):
    text: str
    """Cased and spaced as the training text was."""
    source: list[str]
    """The tokens that the model saw, but with the real numbers and names for their stand-ins."""
    tokens: list[str]
    attention: list[list[float]] | None
    """For each of `tokens`, a weight for each source token."""
    candidates: Sequence[Translation] = ()
    """The model's own, the best first, with the stand-ins still in them."""


@dataclass(frozen=True)
class Translator:
    model: Model
    lexicon: Lexicon | None
    """Translates the words that the model does not know."""
    facts: ModelFacts
    conventions: Conventions
    verbatim: Verbatim
    preordering: tuple[RuleSet, Parser] | None = None

    def translate(
        self,
        lines: Iterable[str],
        *,
        tokenized: bool = False,
        attention: bool = False,
        beam: int | None = None,
        candidates: int = 1,
        threads: int | None = None,
        progress: Progress = silent,
    ) -> list[Translated]:
        """One translation for each line, in order."""
        lines, reader = list(lines), Tokeniser(self.facts.source, tokenized)
        forms = list(map(reader.split, lines))
        kept = [self.verbatim.find(each) for each in forms]
        read = list(map(self.verbatim.with_stand_ins, forms, kept))
        if self.preordering:
            rules, parser = self.preordering
            trees = parse(read, parser, progress=progress)
            sources = [folded(each, reader) for each in map(Reorderer(rules).apply, trees)]
        else:
            sources = list(map(reader.fold, read))
        if self.facts.own_segmentation and not tokenized:
            known = self.model.known_words()
            sources = [recut(source, known) for source in sources]
        search = Search(
            beam=beam or self.facts.beam,
            lookup=self.lexicon.to_bridge if self.lexicon else None,
            attention=attention,
            threads=threads,
            progress=progress,
        )
        found = self.model.candidates(sources, candidates, search)
        return list(map(partial(self._finished, reader), lines, forms, kept, sources, found))

    def _finished(
        self,
        reader: Tokeniser,
        line: str,
        forms: list[str],
        kept: list[Kept],
        source: list[str],
        candidates: list[Translation],
    ) -> Translated:
        found = candidates[0]
        slots = self.verbatim.restore(found.tokens, forms, self.lexicon)
        words = [(word, at) for at, slot in enumerate(slots) for word in slot.split()]
        tokens, names = [word for word, _ in words], self.verbatim.new_names(forms, self.lexicon)
        real = {k.stand_in.lower(): " ".join(reader.fold(forms[k.start : k.end])) for k in kept}
        return Translated(
            self.conventions.text(tokens, (line, reader), names),
            [real.get(word, word) for word in source],
            tokens,
            found.attention and [found.attention[at] for _, at in words],
            candidates,
        )


def load_translator(run: Path, cell: Cell, *, device: DeviceName = "auto") -> Translator:
    results = read_results(run)
    facts = ModelFacts(
        source=results.language("source"),
        target=results.language("target"),
        own_segmentation=results.tokenisers["source"] == "spaces",
        beam=cell.beam,
    )
    translator = _assembled(run / cell.folder, facts, device)
    if not cell.preordering:
        return translator
    rules, parser = run / cell.preordering.rules, cell.preordering.parser
    preordering = rules_and_parser(rules, parser, facts.source, gathered=True)
    return replace(translator, preordering=preordering)


def open_translator(
    folder: Path, system: str | None = None, *, device: DeviceName = "auto"
) -> Translator:
    """From the folder of a single model, or of a run. Of a run, by default its best on dev."""
    if (folder / RESULTS).is_file():
        return load_translator(folder, find_cell(folder, system), device=device)
    if not (path := folder / LANGUAGES_FILE).is_file():
        raise InputError("holds no model. Name a folder that `train` or `run` wrote.", folder)
    if system:
        raise InputError("holds a single model, not a run. Name no system.", folder)
    try:
        facts = ModelFacts.model_validate_json(path.read_bytes())
    except ValidationError:
        raise InputError(
            'is damaged. It should be like {"source": "ja", "target": "en"}.', path
        ) from None
    return _assembled(folder, facts, device)


def find_cell(run: Path, system: str | None) -> Cell:
    """By a system's name, or in a grid by the name of the cell's folder."""
    results = read_results(run)
    if system is None:
        return results.best
    cells = {Path(cell.folder).name: cell for cell in results.runs} | results.systems
    if system not in cells:
        raise InputError(f"this run has no system '{system}'. {suggest(system, cells)}", run)
    return cells[system]


def _assembled(folder: Path, facts: ModelFacts, device: DeviceName) -> Translator:
    lexicon = Lexicon.load(folder) if (folder / ENTRIES_FILE).exists() else None
    stored, usual = folder / CONVENTIONS_FILE, Conventions.usual(Tokeniser(facts.target))
    conventions = Conventions.load(stored) if stored.exists() else usual
    stored, unlearned = folder / VERBATIM_FILE, Verbatim.unlearned(facts.source, facts.target)
    verbatim = Verbatim.load(stored) if stored.exists() else unlearned
    model = load_model(folder / MODEL_FOLDER, device=device)
    return Translator(model, lexicon, facts, conventions, verbatim)
