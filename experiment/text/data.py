"""A corpus as its settings describe it, and the way from there to its tokens."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import Field, PositiveInt, ValidationInfo, field_validator, model_validator

from corpus.contractions import as_bridge
from corpus.errors import InputError
from corpus.files import write_text
from corpus.languages import DEFAULT_BRIDGE, LanguagePair, find_language
from corpus.progress import Note, silent
from corpus.text import read_whole
from corpus.tokenise import Tokeniser, Tokenisers
from experiment.settings import validated
from experiment.text.language import (
    AS_LISTED,
    LANGUAGE_SUFFIX,
    LanguageSettings,
    store_proposal,
    stored_proposal,
)
from experiment.text.mixture import Mixed, PairSource, Train, mix
from experiment.text.prepared import PreparedCorpus
from experiment.text.preparing import prepare
from experiment.text.sources import SAMPLE, Location, Pairs, Parts, locate, located, read_parts
from experiment.text.splits import (
    HELD_OUT,
    STORED_SUFFIX,
    TO_DRAW_ANEW,
    SplitSettings,
    draw_held_out,
    read_drawn,
    split_as_stored,
)
from experiment.workspace.folder import MARKER
from runtime.cache import Cache
from runtime.sections import File, OneOrMore, Section

SIDES = ("source", "target")
SHIPPED = Path(__file__).parents[1] / "shipped"


class SelectionSettings(Section):
    """Keep only the monolingual lines that are most like the domain."""

    keep: PositiveInt
    in_domain: Location | None = None
    """By default, the bridge side of the real pairs."""


class Data(Section):
    description: str = ""
    source_language: str
    target_language: str = DEFAULT_BRIDGE
    tokenized: bool = False
    encoding: str = "utf-8"
    train: Train
    accepted: File | None = None
    """More training pairs, which come after any `pairs` and are never drawn for dev or test."""
    dev: Pairs | None = None
    test: Pairs | None = None
    split: SplitSettings = SplitSettings()
    monolingual: OneOrMore[Location] = ()
    language_text: OneOrMore[Location] = ()
    """Monolingual text in the language itself."""
    selection: SelectionSettings | None = None
    keep_leaks: bool = False
    bridge: LanguageSettings | None = None
    """Nothing is proposed for it, as its parser decides what its words are."""
    language: LanguageSettings = Field(default=LanguageSettings(), validate_default=True)
    """It comes last, since what it leaves out is proposed from all the above."""

    @model_validator(mode="before")
    @classmethod
    def _store_language_beside_the_file(cls, table: object, info: ValidationInfo) -> object:
        if not isinstance(table, dict):
            return table
        for key, meant in ("language", "source_language"), ("bridge", "target_language"):
            if isinstance(table.get(key), str):
                raise ValueError(f"`{key}` is a table of settings. Name the {key} with `{meant}`.")
        file: Path | None = (info.context or {}).get("file")
        if not file or not isinstance(own := table.get("language", {}), dict):
            return table
        # What Reorderlab saves is complete. Its older files keep the tokens that they had.
        is_ours = file.is_relative_to(SHIPPED) or (
            _is_in_workspace(file) and file.resolve().parent.parent.name in ("corpora", "runs")
        )
        if is_ours and not own and table.get("target_language", DEFAULT_BRIDGE) != DEFAULT_BRIDGE:
            table = {"bridge": {"contractions": False}, **table}
        beside = {"file": file.stem + LANGUAGE_SUFFIX} if own.get("propose", not is_ours) else {}
        return {**table, "language": {"propose": bool(beside)} | beside | own}

    @field_validator("language")
    @classmethod
    def _propose_the_rest(cls, given: LanguageSettings, info: ValidationInfo) -> LanguageSettings:
        if not given.propose or len(info.data) < len(cls.model_fields) - 1:
            return given
        stated = stored_proposal(given.file, info.data["source_language"]) | given.stated
        known = validated({**stated, "file": given.file}, LanguageSettings)
        if known.is_complete:
            return known.model_copy(update={"propose": False})
        from experiment.text.proposing import proposal_for  # it reads a whole `Data`

        with suppress(InputError, OSError):  # whatever reads the text next will say what is wrong
            found = proposal_for(Cache(), cls.model_construct(**info.data, language=known))
            return found.model_copy(update={"file": given.file})
        return known

    @model_validator(mode="before")
    @classmethod
    def _store_sets_beside_the_file(cls, table: object, info: ValidationInfo) -> object:
        file: Path | None = (info.context or {}).get("file")
        if not (file and isinstance(table, dict)) or all(name in table for name in HELD_OUT):
            return table
        # What Reorderlab saves says `among`, so a workspace's file without it is an old one.
        usual = {"file": file.stem + STORED_SUFFIX, "among": "auto"}
        if file.is_relative_to(SHIPPED):
            usual = {"among": "all"}
        elif _is_in_workspace(file):
            usual["among"] = "all"
        split = table.get("split", {})
        return {**table, "split": usual | split} if isinstance(split, dict) else table

    @property
    def drawn(self) -> list[str]:
        """Which of dev and test come from the training pairs."""
        return [n for n in HELD_OUT if not getattr(self, n) and getattr(self.split, n) != 0]

    @property
    def languages(self) -> LanguagePair:
        bridge = as_bridge(find_language(self.target_language))
        return LanguagePair(
            find_language(self.source_language).changed(self.language.stated),
            bridge.changed(self.bridge.stated if self.bridge else {}),
        )

    @property
    def tokenisers(self) -> Tokenisers:
        return Tokenisers(*(Tokeniser(each, self.tokenized) for each in self.languages))

    @property
    def is_sample(self) -> bool:
        return all(str(each.source).startswith(SAMPLE) for each in self.sources)

    @property
    def sources(self) -> tuple[PairSource, ...]:
        """The training pairs as a list of sources, even where they are used whole."""
        return self.train if isinstance(self.train, tuple) else (PairSource(**dict(self.train)),)

    @property
    def held_out(self) -> dict[str, Pairs]:
        return {name: pairs for name in HELD_OUT if (pairs := getattr(self, name))}

    def with_sources(self, sources: Sequence[PairSource]) -> "Data":
        """A lone source with no options is used whole again."""
        whole = sources[0].as_given()
        train = whole if list(sources) == [PairSource(**dict(whole))] else tuple(sources)
        return validated({**dict(self), "train": train}, Data)

    def with_language_proposed(self, **changes: object) -> "Data":
        """With `changes`, and a new proposal for all the language's settings but its name."""
        fresh = LanguageSettings(name=self.language.name)
        return validated({**dict(self), **changes, "language": fresh}, Data)

    def without_accepted(self) -> "Data":
        """It is the same corpus however many translations have been accepted since."""
        return self.model_copy(update={"accepted": None})

    def turned(self) -> "Data":
        """With its languages in each other's roles. The files stay as they are."""
        names = {"source_language": self.target_language, "target_language": self.source_language}
        sides = zip((self.language, self.bridge or AS_LISTED), self.languages, strict=True)
        own, bridge = (s.model_copy(update={"contractions": n.contractions}) for s, n in sides)
        settings = {"language": bridge, "bridge": own}
        return self.model_copy(update=names | settings)

    def swapped(self) -> "Data":
        """For files or columns that were given the wrong way round."""
        own = self.train
        train = tuple(map(PairSource.swapped, own)) if isinstance(own, tuple) else own.swapped()
        held_out = {name: pairs.swapped() for name, pairs in self.held_out.items()}
        return self.model_copy(update={"train": train, **held_out})


def _is_in_workspace(file: Path) -> bool:
    return (file.resolve().parent.parent.parent / MARKER).exists()


def located_held_out(cache: Cache, data: Data) -> dict[str, Pairs]:
    return {name: located(cache, pairs, data.encoding) for name, pairs in data.held_out.items()}


def mixed(cache: Cache, data: Data, *, merges_ranges: bool = True) -> Mixed:
    sources = [located(cache, source, data.encoding) for source in data.sources]
    held_out = {} if data.keep_leaks else located_held_out(cache, data)
    names = [source.name for source in data.sources]
    return mix(cache, sources, names, held_out, data.tokenisers, data.split.seed, merges_ranges)


def located_parts(cache: Cache, data: Data) -> dict[str, Pairs]:
    """Train, and dev and test if they are given, each as one set of pairs on this machine."""
    own = data.train
    train = mixed(cache, data) if isinstance(own, tuple) else located(cache, own, data.encoding)
    return {"train": train, **located_held_out(cache, data)}


def fix_held_out(cache: Cache, data: Data) -> Path | None:
    """The file of a corpus's drawn sets, if any. They are drawn and stored the first time."""
    if not data.drawn:
        return None
    file = data.split.file
    stored = file if file and file.exists() else None
    if stored and (drawn := read_drawn(stored)).sets.keys() >= set(data.drawn):
        if drawn.asked != data.split.asked:
            cause = "`split` has changed, but dev and test stay as they were first drawn."
            cache.progress(Note(f"{cause} {TO_DRAW_ANEW}"))
        return stored
    parts = located_parts(cache, data)
    unmerged = parts["train"]
    if isinstance(unmerged, Mixed) and data.split.among != "sentences":
        unmerged = mixed(replace(cache, progress=silent), data, merges_ranges=False)
    draw = data.split.model_copy(update={"file": None})
    made = draw_held_out(cache, parts, unmerged, data.tokenisers, draw, stored)
    if file and cache.builds:
        try:
            write_text(file, read_whole(made))
            cache.progress(Note(f"Stored {' and '.join(data.drawn)} in {file.name}.", passing=True))
        except OSError as error:
            cause = f"{file} cannot be written ({error.strerror}), so dev and test are not stored."
            cache.progress(Note(f"{cause} Name another place as `file` under `split`."))
    return made


def split_parts(cache: Cache, data: Data) -> Parts:
    """Train, dev and test as `prepared` has them, before they are tokenised or cleaned."""
    given = read_parts(located_parts(cache, data), data.tokenisers, cache.progress)
    store_proposal(data.language, data.source_language, cache.progress)
    drawn, language = fix_held_out(cache, data), data.languages.language
    return split_as_stored(given, drawn, data.split.seed, language, cache.progress)


def prepared(cache: Cache, data: Data, *, first: int | None = None) -> PreparedCorpus:
    """With `first`, it has only that many training pairs."""
    texts = [(), ()] if first else [data.monolingual, data.language_text]
    monolingual, language_text = ([locate(cache, file) for file in files] for files in texts)
    split = located_parts(cache, data), fix_held_out(cache, data), data.split.seed
    reading = data.tokenisers, data.encoding, data.keep_leaks
    corpus = prepare(cache, *split, monolingual, language_text, *reading, first)
    if cache.builds:
        store_proposal(data.language, data.source_language, cache.progress)
    return corpus
