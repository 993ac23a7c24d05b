"""A workspace's rule sets: listing, making, renaming and removing them."""

from difflib import unified_diff
from itertools import count

from corpus.errors import InputError
from experiment.workspace import trash
from experiment.workspace.folder import Workspace
from reorder.language.shipped import SUFFIX
from workbench.studio.document import PARTS, RuleDocument, rules_lock


def rule_set_names(workspace: Workspace) -> list[str]:
    """The user's rule sets, drafts among them."""
    names = workspace.names("drafts", ".toml") + workspace.names("rules", SUFFIX)
    return list(dict.fromkeys(names))


def create(workspace: Workspace, name: str, text: str, *, exact: bool = True) -> str:
    """Save a new rule set and return its name. Unless `exact`, a number makes it a free one."""
    with rules_lock(workspace):
        taken = {each.casefold() for each in rule_set_names(workspace)}
        if exact and name.casefold() in taken:
            raise InputError(f"There is a rule set called '{name}' already. Choose another name.")
        names = (f"{name}-{number}" if number > 1 else name for number in count(1))
        document = RuleDocument(
            workspace, next(n for n in names if n.casefold() not in taken), blank=text
        )
        document.save()
    return document.name


def rename_rule_set(workspace: Workspace, old: str, new: str) -> None:
    """Its draft and versions follow."""
    with rules_lock(workspace):
        taken = {name for kind, end in PARTS.items() for name in workspace.names(kind, end)}
        if new.casefold() in {name.casefold() for name in taken - {old}}:
            raise InputError(f"There is a rule set called '{new}' already. Choose another name.")
        if old not in rule_set_names(workspace):
            raise InputError(f"There is no rule set '{old}' to rename. Save it first.")
        for kind, suffix in PARTS.items():
            if workspace.path(kind, old, suffix).exists():
                workspace.rename(kind, old, new, suffix)


def remove_rule_set(workspace: Workspace, name: str) -> None:
    with rules_lock(workspace):
        paths = [workspace.path(kind, name, suffix) for kind, suffix in PARTS.items()]
        trash.remove(workspace, f"the rule set '{name}'", *paths)


def difference(old: str, new: str) -> list[str]:
    return list(unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=2))[2:]
