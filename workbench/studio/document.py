"""One rule set on disk, as one editor holds it: the saved file, its draft, and its versions."""

import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from typing import Literal

from filelock import FileLock

from corpus.errors import InputError
from corpus.files import write_text
from corpus.languages import DEFAULT_BRIDGE, find_language
from experiment.settings import read_settings, write_settings
from experiment.workspace.folder import Workspace
from reorder.language.lexer import MAX_CHARACTERS, TOO_LONG
from reorder.language.loader import read_rule_text
from reorder.language.shipped import SUFFIX
from runtime.cache import fingerprint
from runtime.sections import Section
from workbench.studio.starters import blank_rules

PARTS = {"rules": SUFFIX, "drafts": ".toml", "history": ""}
BLANK = blank_rules(find_language(DEFAULT_BRIDGE), "spacy")

DraftState = Literal["saved", "draft", "other draft", "saved elsewhere", "gone"]


class Draft(Section):
    """One editor's text. Drafts may arrive late or twice, so each says where it comes from."""

    base: str
    """The fingerprint of the saved text that it began from."""
    text: str
    editor: str = ""
    typed: int = 0
    """When, in milliseconds."""
    continues: tuple[str, int] = ("", -1)
    """The editor and the time of the draft that this one began from."""

    def follows(self, other: "Draft") -> bool:
        origins = [(self.editor, self.typed), self.continues]
        return any(other.editor == editor and other.typed <= typed for editor, typed in origins)


class Version(Section):
    saved: datetime
    note: str = ""
    tau: float | None = None
    scored_on: str = ""
    text: str


class SavedElsewhereError(Exception):
    """The file changed after it was opened, in another tab or another program."""


def rules_lock(workspace: Workspace) -> FileLock:
    return FileLock(workspace.root / "drafts" / ".lock", is_singleton=True)


class RuleDocument:
    """One editor's hold on a rule set. Whatever it would overwrite becomes a version first."""

    def __init__(self, workspace: Workspace, name: str, *, blank: str = BLANK) -> None:
        self.name, self.blank, self._lock = name, blank, rules_lock(workspace)
        self.file, self._draft_file, self.history = (
            workspace.path(kind, name, suffix) for kind, suffix in PARTS.items()
        )
        self.hold(self.newest())

    def hold(self, draft: Draft) -> None:
        """Stand in for the editor that has this draft."""
        self._held, self.text = draft, draft.text

    @property
    def draft(self) -> Draft:
        base = fingerprint(_as_file(self.text)) if self.is_saved else self._held.base
        return self._held.model_copy(update={"text": self.text, "base": base})

    def newest(self) -> Draft:
        """What a new editor begins with: the stored draft, or else the saved text."""
        editor, saved = secrets.token_hex(8), self.saved_text()
        if stored := self._stored_draft():
            origin = {"editor": editor, "continues": (stored.editor, stored.typed)}
            return stored.model_copy(update=origin)
        text = self.blank if saved is None else saved
        return Draft(base=fingerprint(saved), text=text, editor=editor)

    @property
    def is_saved(self) -> bool:
        return _as_file(self.text) == self.saved_text()

    def saved_text(self) -> str | None:
        return read_rule_text(self.file) if self.file.exists() else None

    def standing(self) -> DraftState:
        """How this editor's text stands to what the workspace holds."""
        stored = self._stored_draft()
        if stored and stored.text != self.text and stored.editor != self._held.editor:
            return "other draft"
        if self.is_saved:
            return "saved"
        if stored or (self.text, self._held.base) == (self.blank, fingerprint(self.saved_text())):
            return "draft"
        return "saved elsewhere" if self.file.exists() else "gone"

    def edit(self, text: str, typed: int | None = None) -> None:
        """Keep `text` as the draft, unless a later one is there already."""
        with self._lock:
            if len(text) > MAX_CHARACTERS and len(text) > len(self.newest().text):
                raise InputError(f"The draft is not kept: {TOO_LONG}")  # it might not open again
            typed = typed or time.time_ns() // 1_000_000
            self.hold(self._held.model_copy(update={"text": text, "typed": typed}))
            self._store()

    def save(
        self, *, tau: float | None = None, scored_on: str = "", overwrite: bool = False
    ) -> None:
        text = _as_file(self.text)
        with self._lock:
            saved = self.saved_text()
            changed = saved not in (None, text) and fingerprint(saved) != self._held.base
            if changed and not overwrite:
                raise SavedElsewhereError
            self._keep(saved, "Changed outside the studio")
            if text != next((version.text for version in self.versions()), None):
                self._add(Version(saved=datetime.now(UTC), tau=tau, scored_on=scored_on, text=text))
            write_text(self.file, text)
            stored = self._stored_draft()
            if stored and stored.editor == self._held.editor and stored.typed > self._held.typed:
                later = stored.model_copy(update={"base": fingerprint(text)})
                write_settings(self._draft_file, later)
            self._store()

    def set_aside(self, why: str) -> None:
        """Keep unsaved work as a version, since other text is about to take its place."""
        with self._lock:
            if not self.is_saved:
                self._keep(self.text, f"Draft, before {why}")

    def versions(self) -> Iterator[Version]:
        """The newest first."""
        for path in sorted(self.history.glob("[0-9]*.toml"), reverse=True):
            with suppress(InputError):  # one damaged version must not hide the others
                yield read_settings(path, Version)

    def _stored_draft(self) -> Draft | None:
        with self._lock:
            return read_settings(self._draft_file, Draft) if self._draft_file.exists() else None

    def _store(self) -> None:
        """Of two drafts the later stays. The other becomes a version, unless it led to that one."""
        self._held, stored = self.draft, self._stored_draft()
        later = self._held
        if stored:
            earlier, later = sorted([stored, later], key=lambda draft: draft.typed)
            if earlier.text != later.text and not later.follows(earlier):
                self._keep(earlier.text, "Draft from another tab")
        if _as_file(later.text) == self.saved_text():
            self._draft_file.unlink(missing_ok=True)
        elif later is not stored:
            write_settings(self._draft_file, later)

    def _keep(self, text: str | None, note: str) -> None:
        if text is not None and all(version.text != text for version in self.versions()):
            self._add(Version(saved=datetime.now(UTC), note=note, text=text))

    def _add(self, version: Version) -> None:
        stamp = f"{version.saved:%Y%m%d-%H%M%S-%f}"
        paths = (self.history / f"{stamp}-{number}.toml" for number in count())
        write_settings(next(path for path in paths if not path.exists()), version)


def _as_file(text: str) -> str:
    return text if text.endswith("\n") or not text else f"{text}\n"
