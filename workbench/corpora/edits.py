"""The changes that a user makes to a corpus. Each gives the corpus as it is afterwards."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, get_args

from corpus.errors import InputError
from corpus.languages import Language, find_language
from experiment.needs import files_named
from experiment.settings import validated
from experiment.text.data import Data
from experiment.text.mixture import PairSource
from experiment.text.sources import Location, Pairs
from experiment.text.splits import STORED_SUFFIX

TextSetting = Literal["monolingual", "language_text"]
SourceKey = tuple[Pairs, int]
"""Names a source however the list changes: its files, and how many before it have the same."""


def source_keys(data: Data) -> list[SourceKey]:
    files = [source.as_given() for source in data.sources]
    return [(pairs, files[:number].count(pairs)) for number, pairs in enumerate(files)]


def with_source(data: Data, source: PairSource) -> Data:
    return data.with_sources([*data.sources, source])


def without_source(data: Data, gone: SourceKey) -> Data:
    kept = [each for each, key in zip(data.sources, source_keys(data), strict=True) if key != gone]
    if not kept:
        raise InputError("This is the corpus's only source. Add another, or remove the corpus.")
    return data.with_sources(kept)


def with_options(data: Data, changes: Mapping[SourceKey, Mapping[str, object]]) -> Data:
    sources = zip(data.sources, source_keys(data), strict=True)
    return data.with_sources([each.model_copy(update=changes.get(key)) for each, key in sources])


def with_monolingual(data: Data, *files: Location, setting: TextSetting = "monolingual") -> Data:
    return data.model_copy(update={setting: tuple(dict.fromkeys(getattr(data, setting) + files))})


def without_monolingual(data: Data, file: Location, setting: TextSetting) -> Data:
    kept = tuple(each for each in getattr(data, setting) if each != file)
    return data.model_copy(update={setting: kept})


def language_setting(language: Language) -> str:
    """How a corpus's settings name a language. One that is not listed keeps its name as typed."""
    return language.code if language.iso else language.name


def own_name(language: Language) -> str | None:
    """Its name, if that is not the one that its setting gives."""
    listed = find_language(language_setting(language))
    return None if language.name == listed.name else language.name


def with_language(data: Data, language: Language) -> Data:
    """The text is the same, and so are the settings that were proposed from it."""
    about = data.description.replace(f"{data.languages.language.name}-", f"{language.name}-")
    settings = data.language.model_copy(update={"name": own_name(language)})
    changes = {"source_language": language_setting(language), "language": settings}
    return data.model_copy(update=changes | {"description": about})


def with_bridge(data: Data, bridge: Language) -> Data:
    if bridge.code == data.languages.language.code:
        raise InputError(f"The language is {bridge.name} already. Choose another bridge.")
    about = data.description.replace(f"-{data.languages.bridge.name}", f"-{bridge.name}")
    changes = {"target_language": language_setting(bridge), "bridge": None, "description": about}
    return data.model_copy(update=changes)


def with_sides_swapped(data: Data) -> Data:
    """What was proposed for the language came from the wrong side, so it is proposed again."""
    swapped = data.swapped()
    return swapped.with_language_proposed() if data.language.is_complete else swapped


def with_new_draw(data: Data, folder: Path) -> Data:
    """The old sets keep their file, so that this can be undone."""
    file = folder / f"{secrets.token_hex(4)}{STORED_SUFFIX}"
    changes = {"file": file, "seed": data.split.seed + 1, "among": "sentences"}
    return data.model_copy(update={"split": data.split.model_copy(update=changes)})


def with_file_moved(data: Data, old: Path, new: Path) -> Data:
    """Other missing files of its folder are looked for beside it, since folders move whole."""
    beside = {
        file: new.with_name(file.name)
        for file in files_named(data)
        if isinstance(file, Path) and file.parent == old.parent and not file.exists()
    }
    places = {file: place for file, place in beside.items() if place.is_file()} | {old: new}

    def moved(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: moved(inner) for key, inner in value.items()}
        return list(map(moved, value)) if isinstance(value, tuple) else places.get(value, value)

    return validated(moved(data.model_dump()), Data)


def without_file(data: Data, file: Location) -> Data:
    """A file of pairs takes its source, or its dev or test set, with it."""

    def unlinked(pairs: Pairs) -> Any:
        return pairs.model_copy(update={"links": None}) if pairs.links == file else pairs

    changes: dict[str, object] = {
        name: None if file in unlinked(pairs).files.values() else unlinked(pairs)
        for name, pairs in data.held_out.items()
    }
    if data.selection and data.selection.in_domain == file:
        changes["selection"] = data.selection.model_copy(update={"in_domain": None})
    for setting in get_args(TextSetting):
        data = without_monolingual(data, file, setting)
    data = data.model_copy(update=changes)
    data = data.with_sources(list(map(unlinked, data.sources)))
    for key in reversed(source_keys(data)):
        if file in key[0].files.values():
            data = without_source(data, key)
    return data
