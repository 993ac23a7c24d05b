"""A workspace's rule sets: the saved file, its draft, and every earlier version."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from difflib import unified_diff
from itertools import count
from pathlib import Path

from filelock import FileLock

from corpus.errors import InputError
from corpus.files import write_text
from experiment.cache import fingerprint
from experiment.settings import Section, read_settings, write_settings
from experiment.workspace.folder import Workspace
from reorder.language.lexer import MAX_CHARACTERS, TOO_LONG
from reorder.language.loader import read_rule_text
from reorder.language.shipped import SUFFIX, shipped_rule_sets


class Draft(Section):
    base: str
    """The fingerprint of the saved text that it began from."""
    text: str


class Version(Section):
    saved: datetime
    note: str = ""
    tau: float | None = None
    scored_on: str = ""
    text: str


class SavedElsewhereError(Exception):
    """The file changed after it was opened, in another tab or another program."""


def rule_set_names(workspace: Workspace) -> list[str]:
    """The user's rule sets, drafts among them."""
    names = workspace.names("drafts", ".toml") + workspace.names("rules", SUFFIX)
    return list(dict.fromkeys(names))


def rule_sources(workspace: Workspace) -> dict[str, Path | str]:
    """What `load_rules` takes for each of the user's saved sets, and for each shipped one."""
    own = {name: workspace.path("rules", name, SUFFIX) for name in workspace.names("rules", SUFFIX)}
    shipped = {each.name: each.name for each in shipped_rule_sets() if each.name not in own}
    return {**own, **shipped}


def create(workspace: Workspace, name: str, text: str, *, exact: bool = True) -> str:
    """Save a new rule set and return its name. Unless `exact`, a number makes it a free one."""
    taken = {each.casefold() for each in rule_set_names(workspace)}
    if exact and name.casefold() in taken:
        raise InputError(f"There is a rule set called '{name}' already. Choose another name.")
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    sheet = Sheet(workspace, next(n for n in names if n.casefold() not in taken), blank=text)
    sheet.save()
    return sheet.name


def difference(old: str, new: str) -> list[str]:
    return list(unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=2))[2:]


class Sheet:
    """One editor's hold on a rule set. Whatever it would overwrite becomes a version first."""

    def __init__(self, workspace: Workspace, name: str, *, blank: str = "") -> None:
        self.name = name
        self.file = workspace.path("rules", name, SUFFIX)
        self._draft_file = workspace.path("drafts", name, ".toml")
        self._history = workspace.path("history", name)
        self._lock = FileLock(workspace.root / "drafts" / ".lock")
        self._draft, saved = self._stored_draft(), self.saved_text()
        self._base = self._draft.base if self._draft else fingerprint(saved)
        self.text = self._draft.text if self._draft else blank if saved is None else saved

    @property
    def is_saved(self) -> bool:
        return self.text == self.saved_text()

    def saved_text(self) -> str | None:
        return read_rule_text(self.file) if self.file.exists() else None

    def edit(self, text: str) -> None:
        """Keep `text` as the draft."""
        if len(text) > max(MAX_CHARACTERS, len(self.text)):  # it might not open again
            raise InputError(f"The draft is not kept: {TOO_LONG}")
        with self._lock:
            self._keep_other_draft(text)
            self.text, self._draft = text, Draft(base=self._base, text=text)
            if self.is_saved:
                self._settle()
            else:
                write_settings(self._draft_file, self._draft)

    def save(
        self, *, tau: float | None = None, scored_on: str = "", overwrite: bool = False
    ) -> None:
        text = self.text if self.text.endswith("\n") or not self.text else f"{self.text}\n"
        with self._lock:
            saved = self.saved_text()
            if saved not in (None, text) and fingerprint(saved) != self._base and not overwrite:
                raise SavedElsewhereError
            self._keep_other_draft(text)
            self._keep(saved, "Changed outside the studio")
            if text != next((version.text for version in self.versions()), None):
                self._add(Version(saved=datetime.now(UTC), tau=tau, scored_on=scored_on, text=text))
            write_text(self.file, text)
            self.text = text
            self._settle()

    def replace(self, text: str, why: str) -> None:
        """Start again from `text`, such as an earlier version. Unsaved work becomes a version."""
        with self._lock:
            if not self.is_saved:
                self._keep(self.text, f"Draft, before {why}")
            self._base = fingerprint(self.saved_text())
            self.edit(text)

    def versions(self) -> Iterator[Version]:
        """The newest first."""
        for path in sorted(self._history.glob("[0-9]*.toml"), reverse=True):
            with suppress(InputError):  # one damaged version must not hide the others
                yield read_settings(path, Version)

    def _stored_draft(self) -> Draft | None:
        return read_settings(self._draft_file, Draft) if self._draft_file.exists() else None

    def _settle(self) -> None:
        self._base, self._draft = fingerprint(self.text), None
        self._draft_file.unlink(missing_ok=True)

    def _keep_other_draft(self, replacement: str) -> None:
        stored = self._stored_draft()
        if stored and stored != self._draft and stored.text != replacement:
            self._keep(stored.text, "Draft from another tab")

    def _keep(self, text: str | None, note: str) -> None:
        if text is not None and all(version.text != text for version in self.versions()):
            self._add(Version(saved=datetime.now(UTC), note=note, text=text))

    def _add(self, version: Version) -> None:
        stamp = f"{version.saved:%Y%m%d-%H%M%S-%f}"
        paths = (self._history / f"{stamp}-{number}.toml" for number in count())
        write_settings(next(path for path in paths if not path.exists()), version)
