"""A workspace's rule sets: listing, making, renaming and removing them."""

from contextlib import suppress
from difflib import unified_diff
from itertools import count

from corpus.errors import InputError
from experiment.text.data import Data
from experiment.workspace import trash
from experiment.workspace.folder import Workspace
from experiment.workspace.rule_sets import fits
from reorder.language.shipped import SUFFIX
from workbench.studio.document import PARTS, RuleDocument, rules_lock

FIRST_NAME = "my-rules"


def rule_set_names(workspace: Workspace) -> list[str]:
    """The user's rule sets, drafts among them."""
    names = workspace.names("drafts", ".toml") + workspace.names("rules", SUFFIX)
    return list(dict.fromkeys(names))


def names_for(workspace: Workspace, data: Data | None) -> list[str]:
    """Those that fit the corpus come first. If none does, a name for a blank one stands there."""
    names = rule_set_names(workspace)
    others = [n for n in names if data and not _fits(workspace, n, data)]
    fitting = [name for name in names if name not in others]
    return [*(fitting or [_free_name(FIRST_NAME, names)]), *others]


def create(workspace: Workspace, name: str, text: str, *, exact: bool = True) -> str:
    """Save a new rule set and return its name. Unless `exact`, a number makes it a free one."""
    with rules_lock(workspace):
        free = _free_name(name, rule_set_names(workspace))
        if exact and free != name:
            raise InputError(f"There is a rule set called '{name}' already. Choose another name.")
        document = RuleDocument(workspace, free, blank=text)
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


def _fits(workspace: Workspace, name: str, data: Data) -> bool:
    with suppress(InputError):
        document = RuleDocument(workspace, name)
        return fits(document.file, data, document.text)
    return True


def _free_name(name: str, taken: list[str]) -> str:
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each.casefold() not in map(str.casefold, taken))
