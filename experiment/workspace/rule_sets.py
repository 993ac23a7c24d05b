"""The rule sets that a workspace can name."""

from pathlib import Path

from experiment.workspace.folder import Workspace
from reorder.language.shipped import SUFFIX, shipped_rule_sets


def rule_sources(workspace: Workspace) -> dict[str, Path | str]:
    """What `load_rules` takes for each of the user's saved sets, and for each shipped one."""
    own = {name: workspace.path("rules", name, SUFFIX) for name in workspace.names("rules", SUFFIX)}
    shipped = {each.name: each.name for each in shipped_rule_sets() if each.name not in own}
    return {**own, **shipped}
