"""An experiment with some of its settings changed, as for a clone of a run."""

from collections.abc import Iterable

from corpus.errors import InputError
from experiment.config import Experiment
from experiment.settings import read_assignment, validated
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
            if data.source_language != experiment.data.source_language:
                table["lexicon"] = lexicon_settings(workspace, data.source_language).model_dump()
        elif key == "data.source_language":  # the old language's settings are not its own
            table["data"] |= {last: value, "language": {}}
        elif key == "rules":
            own, names = rule_sources(workspace), value if isinstance(value, list) else [value]
            table[key] = [own.get(name, name) if isinstance(name, str) else name for name in names]
        else:
            inner[last] = value
    return validated(table, Experiment)


def with_own_work(workspace: Workspace, experiment: Experiment) -> Experiment:
    """With the workspace's lexicon and corrections as they are now, in place of its own."""
    lexicon = lexicon_settings(workspace, experiment.data.source_language)
    own = {"lexicon": lexicon, "corrections": workspace.root / "corrections"}
    return experiment.model_copy(update=own)
