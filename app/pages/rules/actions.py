"""What the studio's buttons and gestures do. The browser names a method of `Studio`.

The text belongs to the editor. An action that would change it replies with an edit, which the
editor makes to what stands there by then: `addition`, or the change from `source` to `result`.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from app.pages import session
from app.pages.rules.channel import BrowserLink, Json
from app.pages.rules.correcting import Corrector, Undo, check_label
from app.pages.rules.lists import named_list
from corpus.errors import InputError
from corpus.files import explained
from reorder.describe import patterns_for
from reorder.editing import NodeAddress, attach, node_at, promote, relabel
from reorder.language.tables import PrecedenceRow, with_test
from reorder.learning.candidate import Proposal, try_candidate
from reorder.learning.demonstration import candidates_for_move
from reorder.tree import Tree
from runtime.cache import fingerprint
from workbench.studio import selections
from workbench.studio.draft import Draft, SavedElsewhereError
from workbench.studio.editor import Editor
from workbench.studio.evaluation import StudioSentence
from workbench.studio.rule_sets import difference
from workbench.studio.selections import SentenceList

POLL_SECONDS = 0.3


@dataclass
class Offer:
    """The answer to a click or a drag, shown until the user moves on."""

    title: str
    patterns: list[tuple[str, int]] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)


@dataclass
class Studio:
    desk: Editor
    scored_on: str
    channel: BrowserLink
    tab: str = "suggestions"
    offer: Offer | None = None
    notice: str = ""
    conflict: list[str] | None = None
    tool: str = ""
    """What the toolbar is to open next."""
    id: str = field(default_factory=secrets.token_hex)

    def receive(self, message: Json | None) -> None:
        if message and message["rules"] == self.desk.sheet.name:
            self.channel.receive(message, self._perform)

    def _perform(self, name: str, details: Json) -> Json | None:
        if name != "poll":
            self.notice = ""
        try:
            if "draft" in details:
                self.desk.sheet.hold(Draft.model_validate(details.pop("draft")))
            if "sentence" in details:
                details["specimen"] = self.desk.find(*details.pop("sentence"))
            reply: Json | None = getattr(self, f"on_{name}")(**details)
        except (InputError, OSError) as error:
            self.notice = str(explained(error) if isinstance(error, OSError) else error)
            return None
        return reply

    def visit(self, sentence: str) -> None:
        """Show a sentence that another page links to: with its translation, if it is at hand."""
        found = selections.with_words(self.desk.trial, sentence).entries
        if found:
            self.desk.select(SentenceList("Your sentence", found))
        else:
            self.on_open(name="typed", query=sentence)

    def on_apply(self, added: bool = False) -> None:
        """A suggestion that was `added` makes room for the next ones."""
        before, suggested = self.desk.trial.previous, added and not self.offer
        self.desk.apply(self.desk.sheet.text)
        changed = self.desk.trial.previous is not before
        if changed and not suggested and (added or self.tab == "suggestions"):
            self.tab = "edit"
        self.offer = None

    def on_save(self, overwrite: bool = False) -> Json:
        desk, self.conflict = self.desk, None
        desk.apply(desk.sheet.text)
        tau = None if desk.error else desk.trial.score.tau
        try:
            desk.sheet.save(tau=tau, scored_on=self.scored_on, overwrite=overwrite)
        except SavedElsewhereError:
            self.conflict = difference(desk.sheet.saved_text() or "", desk.sheet.text)
        return {"origin": {"base": desk.sheet.draft.base}}

    def on_train(self) -> Json:
        self._apply_whole("Nothing was saved, and no run was started.")
        reply = self.on_save()
        self.tool = "" if self.conflict else "train"
        return reply

    def on_tool(self, name: str) -> None:
        self.tool = name

    def on_take(self, saved: bool = False) -> Json:
        """Go on from the saved file, or else from what another tab has typed."""
        sheet = self.desk.sheet
        newest = sheet.newest()
        text = (sheet.saved_text() or "") if saved else newest.text
        reply = self.on_replace(text, "taking another tab's rules")
        if not saved:
            reply["origin"] = {"base": newest.base, "continues": newest.continues}
        return reply

    def on_replace(self, rules: str, why: str, then: str = "apply") -> Json:
        sheet, self.conflict = self.desk.sheet, None
        sheet.set_aside(why)
        origin = {"base": fingerprint(sheet.saved_text())}
        return {"source": sheet.text, "result": rules, "origin": origin, "then": then}

    def on_pin(self, specimen: StudioSentence, expected: str, shown: str) -> Json:
        """The new test takes the place of an earlier one of the same sentence."""
        self._apply_whole("Nothing was pinned.")
        if expected == shown != self.desk.trial.alone(specimen).sentences[0].text:
            raise InputError("Your last edit changed this order. Look at it, then pin it again.")
        test = self.desk.trial.pinned(specimen, " ".join(expected.split()))
        self.on_tab("tests")
        if not (earlier := self.desk.trial.tests_of(specimen)):
            return {"addition": f"{test}\n"}
        text = self.desk.tried
        return {"source": text, "result": with_test(text, earlier[0], test)}

    def on_table(self, table: int, name: str, rows: list[Json]) -> Json:
        result = self.desk.with_table(table, name, [PrecedenceRow(**row) for row in rows])
        return {"source": self.desk.trial.score.rule_set.text, "result": result}

    def on_tab(self, name: str) -> None:
        self.tab, self.offer = name, None

    def on_dismiss(self, rule: str) -> None:
        self.desk.dismiss(rule)

    def on_weigh(self) -> None:
        self.desk.advice.weigh_rules()

    def on_poll(self) -> None:
        advice = self.desk.advice
        if awaited := advice.suggestions if self.tab == "suggestions" else advice.losses:
            awaited.result(POLL_SECONDS)

    def on_turn(self, position: int) -> None:
        self.desk.select(self.desk.selection, position)

    def on_open(self, position: int = 0, **which: Any) -> None:
        if which["name"] == "all" and self.desk.selection.entries:  # stay on the same sentence
            entry = self.desk.selection.entries[self.desk.position]
            position = entry if isinstance(entry, int) else 0
        offered = self.offer.proposals if self.offer else ()
        try:
            self.desk.select(named_list(self.desk, **which, offered=offered), position)
        except LookupError:
            raise InputError("That list belongs to earlier rules. Try again.") from None

    def on_describe(self, specimen: StudioSentence, node: NodeAddress) -> None:
        trial, tree = self.desk.trial, self.desk.trial.corrected(specimen).tree
        number = node_at(tree, node)
        patterns = patterns_for(trial.alone(specimen).targets[0].start, number)
        counted = [(each, len(selections.with_pattern(trial, each).entries)) for each in patterns]
        self.offer = Offer(f"Patterns for “{_words(tree, number)}”", counted)

    def on_demonstrate(
        self, specimen: StudioSentence, node: NodeAddress, side: str, sibling: NodeAddress
    ) -> None:
        trial, tree = self.desk.trial, self.desk.trial.corrected(specimen).tree
        moved, passed = node_at(tree, node), node_at(tree, sibling)
        move = f"“{_words(tree, moved)}” {side} “{_words(tree, passed)}”"
        candidates = candidates_for_move(trial.alone(specimen).sentences[0], moved, side, passed)
        if not candidates:
            raise InputError(f"The rules put {move} already. Drag in the tree below, under After.")
        proposals = [try_candidate(trial.score, candidate) for candidate in candidates]
        if trial.bench.trees:  # of rules with the same effect, the most general is enough
            effects = [proposal.changes for proposal in proposals]
            proposals = [p for n, p in enumerate(proposals) if p.changes not in effects[:n]]
        self.offer = Offer(f"Rules that put {move}", proposals=proposals)

    def on_relabel(self, specimen: StudioSentence, node: NodeAddress, **labels: str) -> Json | None:
        for kind, label in labels.items():
            if label:
                check_label(self.desk.trial.bench, kind, label)
        return self._correct(specimen, lambda tree: relabel(tree, node_at(tree, node), **labels))

    def on_attach(
        self, specimen: StudioSentence, node: NodeAddress, to: NodeAddress
    ) -> Json | None:
        return self._correct(specimen, lambda t: attach(t, node_at(t, node), node_at(t, to)))

    def on_promote(self, specimen: StudioSentence, node: NodeAddress) -> Json | None:
        return self._correct(specimen, lambda tree: promote(tree, node_at(tree, node)))

    def on_link(
        self, specimen: StudioSentence, word: int, foreign: int, linked: bool
    ) -> Json | None:
        return self._undoable(self._corrector(specimen).link((word, foreign), linked=linked))

    def on_forget_corrections(self, specimen: StudioSentence) -> Json | None:
        return self._undoable(self._corrector(specimen).forget())

    def on_undo(self, correction: str) -> None:
        if correction not in self.channel.undos:
            raise InputError("That correction is from before a restart. Change it back by hand.")
        self.channel.undos.pop(correction)()

    def _apply_whole(self, otherwise: str) -> None:
        self.desk.apply(self.desk.sheet.text)
        if self.desk.error:
            raise InputError(f"The rules have an error. Mend it first. {otherwise}")

    def _corrector(self, specimen: StudioSentence) -> Corrector:
        return Corrector(session.workspace(), self.desk.trial, specimen)

    def _correct(self, specimen: StudioSentence, change: Callable[[Tree], Tree]) -> Json | None:
        return self._undoable(self._corrector(specimen).tree(change))

    def _undoable(self, undo: Undo | None) -> Json | None:
        if undo is None:
            return None
        self.channel.undos[name := secrets.token_hex(8)] = undo
        return {"correction": name}


def _words(tree: Tree, node: int) -> str:
    words = [tree.words[position].form for position in tree.spans()[node]]
    return " ".join(words if len(words) < 6 else [*words[:2], "…", *words[-2:]])
