"""An experiment with some of its settings changed, as for a clone of a run."""

from collections.abc import Iterable

from corpus.errors import InputError
from experiment.config import Experiment
from experiment.settings import read_assignment, validated
from experiment.text.data import Data
from experiment.workspace.corpora import load_corpus
from experiment.workspace.folder import Workspace
from experiment.workspace.parsers import chosen_parser
from experiment.workspace.rule_sets import rule_sources
from experiment.workspace.user_lexicon import lexicon_settings


def changed(workspace: Workspace, experiment: Experiment, changes: Iterable[str]) -> Experiment:
    """Each change is `KEY = VALUE` as in TOML, such as `model.epochs = 3`.

    A word needs no quotes, and no value restores the default. `data` and `rules` may name the
    workspace's own. A corpus of another pair brings that pair's lexicon, and its bridge's parser.
    """
    table = experiment.model_dump()
    for change in filter(str.strip, changes):
        key, value = read_assignment(change, "model.epochs=3")
        *sections, last = key.split(".")
        inner = table
        for section in sections:
            inner[section] = inner.get(section) or {}
            if not isinstance(inner := inner[section], dict):
                raise InputError(f"'{section}' has no settings of its own. Set it as a whole.")
        if value is None:
            inner.pop(last, None)
        elif key == "data" and isinstance(value, str):
            table[key] = (data := load_corpus(value, workspace)).model_dump()
            table |= _for_its_languages(workspace, data, experiment.data)
        elif key == "data.source_language":  # the old language's settings are not its own
            table["data"] |= {last: value, "language": {}}
        elif key == "rules":
            own, names = rule_sources(workspace), value if isinstance(value, list) else [value]
            table[key] = [own.get(name, name) if isinstance(name, str) else name for name in names]
        else:
            inner[last] = value
    return validated(table, Experiment)


def with_own_work(workspace: Workspace, experiment: Experiment) -> Experiment:
    """With the workspace's lexicon, corrections and parser as they are now, in place of its own."""
    data = experiment.data
    own = {
        "lexicon": lexicon_settings(workspace, data.source_language, data.target_language),
        "corrections": workspace.root / "corrections",
        "parser": chosen_parser(workspace, data.languages.bridge) or experiment.parser,
    }
    return experiment.model_copy(update=own)


def _for_its_languages(workspace: Workspace, new: Data, old: Data) -> dict[str, object]:
    same = [a.code == b.code for a, b in zip(new.languages, old.languages, strict=True)]
    own: dict[str, object] = {}
    if not all(same):
        lexicon = lexicon_settings(workspace, new.source_language, new.target_language)
        own["lexicon"] = lexicon.model_dump()
    if not same[1]:
        own["parser"] = chosen_parser(workspace, new.languages.bridge)
    return own
