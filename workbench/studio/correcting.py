"""Correcting a parse or its links. Each change is made to what is stored now, and can be undone."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from corpus.errors import InputError, suggest
from experiment.workspace.corrections import correction_files, corrections_lock
from experiment.workspace.folder import Workspace
from experiment.workspace.trash import undoable
from reorder.scheme import known_schemes
from reorder.tree import Tree
from workbench.studio.evaluation import Evaluation
from workbench.studio.sentences import ParsedPair, SentenceSet

Undo = Callable[[], object]


def corrections_folder(workspace: Workspace) -> Path:
    return workspace.root / "corrections"


@dataclass(frozen=True)
class Corrector:
    """Each method returns its own undoing, or None if it changed nothing."""

    workspace: Workspace
    evaluation: Evaluation
    pair: ParsedPair

    def tree(self, change: Callable[[Tree], Tree]) -> Undo | None:
        if self.pair.tree.kind == "unparsed":
            raise InputError("This sentence is too long to parse, so it has no tree to correct.")
        return self._change(lambda now: now._replace(tree=change(now.tree)))

    def link(self, link: tuple[int, int], *, linked: bool) -> Undo | None:
        added = {link} if linked else set()
        return self._change(lambda now: now._replace(links=sorted({*now.links} - {link} | added)))

    def forget(self) -> Undo | None:
        folder = corrections_folder(self.workspace)
        label = f"the corrections of '{' '.join(self.pair.tree.forms)}'"
        files = correction_files(folder, self.evaluation.sentences.schemes[0])
        with corrections_lock(folder), undoable(self.workspace, label, *files):
            return self._change(lambda _: self.pair)

    def _change(self, change: Callable[[ParsedPair], ParsedPair]) -> Undo | None:
        evaluation, parsed = self.evaluation, self.pair
        with corrections_lock(corrections_folder(self.workspace)):
            evaluation.reread_corrections()
            before = evaluation.corrected(parsed)
            after = change(before)
            old, new = set(before.links), set(after.links)
            if after.tree != before.tree:
                evaluation.correct_tree(parsed, None if after.tree == parsed.tree else after.tree)
            if new != old:
                evaluation.correct_links(parsed, None if new == set(parsed.links) else after.links)

        def reverse(now: ParsedPair) -> ParsedPair:
            if after.tree != before.tree and now.tree != after.tree:
                raise InputError("This parse has been corrected since, so that cannot be undone.")
            tree = now.tree if after.tree == before.tree else before.tree
            return now._replace(tree=tree, links=sorted(set(now.links) - (new - old) | (old - new)))

        return None if (after.tree, new) == (before.tree, old) else lambda: self._change(reverse)


def check_label(sentences: SentenceSet, kind: str, label: str) -> None:
    """Refuse a relation or category that neither the scheme nor these trees have."""
    tables = known_schemes()[sentences.schemes[0]].labels
    kinds = ["relation"] if kind == "relation" else ["category", "tag", "pos"]
    known = {each for name in kinds for each in tables[name]}
    main, _, subtype = label.partition(":")
    has_subtypes = kind == "relation" and any(":" in each for each in known)
    if label in known or (has_subtypes and subtype and main in known):
        return
    for tree in sentences.trees:
        known.update(filter(None, tree.relations if kind == "relation" else tree.categories))
    if label not in known:
        raise InputError(f"These trees have no label '{label}'. {suggest(label, sorted(known))}")
