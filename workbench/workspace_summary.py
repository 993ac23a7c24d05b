"""How much of the user's own work a workspace holds, for the Start page."""

from collections import Counter
from typing import NamedTuple

from experiment.jobs.job import State
from experiment.jobs.listing import job_states
from experiment.workspace.folder import Workspace

_OWN_FILES = ("corpora/[!.]*/corpus.toml", "rules/[!.]*.rules", "lexicons/[!.]*/lexicon.toml")


class WorkspaceSummary(NamedTuple):
    corpora: int
    rule_sets: int
    lexicons: int
    runs: Counter[State]


def summarise(workspace: Workspace) -> WorkspaceSummary:
    corpora, rule_sets, lexicons = (len(list(workspace.root.glob(own))) for own in _OWN_FILES)
    return WorkspaceSummary(corpora, rule_sets, lexicons, Counter(job_states(workspace).values()))
