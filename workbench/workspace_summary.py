"""How much of the user's own work a workspace holds, for the Start page."""

import tomllib
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from corpus.errors import InputError
from corpus.languages import DEFAULT_BRIDGE, Language, find_language
from corpus.text import read_whole
from experiment.jobs.job import State
from experiment.jobs.listing import job_states
from experiment.workspace.folder import Workspace

_OWN_FILES = ("corpora/[!.]*/corpus.toml", "rules/[!.]*.rules", "lexicons/[!.]*/**/lexicon.toml")


class WorkspaceSummary(NamedTuple):
    corpora: int
    rule_sets: int
    lexicons: int
    runs: Counter[State]


def usual_bridge(workspace: Workspace) -> Language:
    """That of the corpus which was changed last. Only its line is read, to keep the page quick."""
    for name in workspace.names("corpora"):
        with suppress(InputError, ValueError):
            table = tomllib.loads(read_whole(workspace.path("corpora", name) / "corpus.toml"))
            return find_language(str(table.get("target_language", DEFAULT_BRIDGE)))
    return find_language(DEFAULT_BRIDGE)


def summarise(workspace: Workspace) -> WorkspaceSummary:
    corpora, rule_sets, lexicons = (len(list(workspace.root.glob(own))) for own in _OWN_FILES)
    return WorkspaceSummary(corpora, rule_sets, lexicons, Counter(job_states(workspace).values()))
