"""An experiment with some of its settings changed, as for a clone of a run."""

import tomllib
from collections.abc import Iterable
from typing import Any

from corpus.errors import InputError
from experiment.config import Experiment
from experiment.settings import validated
from experiment.workspace.corpora import load_corpus
from experiment.workspace.folder import Workspace
from experiment.workspace.rule_sets import rule_sources
from experiment.workspace.user_lexicon import lexicon_settings


def changed(workspace: Workspace, experiment: Experiment, changes: Iterable[str]) -> Experiment:
    """Each change is `KEY = VALUE` as in TOML, such as `model.epochs = 3`.

    A word needs no quotes, and no value restores the default. `data` and `rules` may name the
    workspace's own. A corpus in another language brings that language's lexicon.
    """
    table = experiment.model_dump()
    for change in filter(None, map(str.strip, changes)):
        key, equals, text = (part.strip() for part in change.partition("="))
        if not (key and equals):
            raise InputError(f"'{change}' changes no setting. Write one as in: model.epochs=3")
        *sections, last = key.split(".")
        inner = table
        for section in sections:
            inner[section] = inner.get(section) or {}
            if not isinstance(inner := inner[section], dict):
                raise InputError(f"'{section}' has no settings of its own. Set it as a whole.")
        if not text:
            inner.pop(last, None)
        elif key == "data" and isinstance(name := _value(text), str):
            table[key] = (data := load_corpus(name, workspace)).model_dump()
            if data.source_language != experiment.data.source_language:
                table["lexicon"] = lexicon_settings(workspace, data.source_language).model_dump()
        else:
            inner[last] = _in_workspace(workspace, key, _value(text))
    return validated(table, Experiment)


def with_own_work(workspace: Workspace, experiment: Experiment) -> Experiment:
    """With the workspace's lexicon and corrections as they are now, in place of its own."""
    lexicon = lexicon_settings(workspace, experiment.data.source_language)
    own = {"lexicon": lexicon, "corrections": workspace.root / "corrections"}
    return experiment.model_copy(update=own)


def _value(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
            return [_value(word.strip()) for word in text[1:-1].split(",")]  # shells eat quotes
        return text


def _in_workspace(workspace: Workspace, key: str, value: Any) -> Any:
    if key == "rules":
        sources = rule_sources(workspace)
        names = value if isinstance(value, list) else [value]
        return [sources.get(name, name) if isinstance(name, str) else name for name in names]
    return value
