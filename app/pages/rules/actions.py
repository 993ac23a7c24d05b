"""What the studio's buttons and gestures do. The browser names a method of `Studio`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from app.pages.rules.lists import named_list
from corpus.errors import InputError
from experiment.studio import selections
from experiment.studio.desk import Desk
from experiment.studio.rulebook import SavedElsewhereError, difference
from experiment.studio.selections import Selection
from experiment.studio.trial import Specimen
from reorder import editing
from reorder.describe import patterns_for
from reorder.language.tables import Row
from reorder.learning.candidate import Proposal, try_candidate
from reorder.learning.demonstration import candidates_for_move
from reorder.tree import Tree

POLL_SECONDS = 0.3


@dataclass
class Offer:
    """The answer to a click or a drag, shown until the user moves on."""

    title: str
    patterns: list[tuple[str, int]] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)


@dataclass
class Studio:
    desk: Desk
    scored_on: str
    tab: str = "suggestions"
    offer: Offer | None = None
    notice: str = ""
    conflict: list[str] | None = None
    revision: int = 0
    """Rises when the text is changed here, so that the editor takes it over."""
    client: str = ""
    confirmed: int = 0

    def perform(self, client: str, queue: list[dict[str, Any]]) -> None:
        """Carry out the actions that have not been seen yet."""
        if client != self.client:
            self.client, self.confirmed = client, 0
        for action in queue:
            details = dict(action)
            number, name = details.pop("number"), details.pop("type")
            if number > self.confirmed:
                self.confirmed = number
                self._perform(name, details)

    def _perform(self, name: str, details: dict[str, Any]) -> None:
        sheet, shown = self.desk.sheet, self.desk.specimen
        if name != "poll":
            self.notice = ""
        # Text from before our last change to it would take that change back.
        if "text" in details:
            text, revision = details.pop("text"), details.pop("revision")
            if revision == self.revision and text != sheet.text:
                try:
                    sheet.edit(text)
                except InputError as error:
                    self.notice = str(error)
                    return
        if "sentence" in details:
            if shown is None or details.pop("sentence") != " ".join(shown.tree.forms):
                return
            details["specimen"] = shown
        self.change(lambda: getattr(self, f"on_{name}")(**details))

    def change(self, action: Callable[[], None]) -> None:
        before = self.desk.sheet.text
        try:
            action()
        except InputError as error:
            self.notice = str(error)
        self.revision += self.desk.sheet.text != before

    def visit(self, sentence: str) -> None:
        """Show a sentence that another page links to: with its translation, if it is at hand."""
        found = selections.with_words(self.desk.trial, sentence).entries
        if found:
            self.desk.select(Selection("Your sentence", found))
        else:
            self.on_open(name="typed", query=sentence)

    def on_draft(self) -> None:
        """The text came with the action, and is kept already."""

    def on_apply(self) -> None:
        before = self.desk.trial.previous
        self.desk.apply(self.desk.sheet.text)
        self.offer = None
        if self.tab == "suggestions" and self.desk.trial.previous is not before:
            self.tab = "edit"

    def on_save(self, overwrite: bool = False) -> None:
        desk, self.conflict = self.desk, None
        desk.apply(desk.sheet.text)
        tau = None if desk.error else desk.trial.score.tau
        try:
            desk.sheet.save(tau=tau, scored_on=self.scored_on, overwrite=overwrite)
        except SavedElsewhereError:
            self.conflict = difference(desk.sheet.saved_text() or "", desk.sheet.text)
        desk.apply(desk.sheet.text)

    def on_take_saved(self) -> None:
        self.on_restore(self.desk.sheet.saved_text() or "", "taking another tab's rules")

    def on_restore(self, rules: str, why: str) -> None:
        self.desk.sheet.replace(rules, why)
        self.desk.apply(rules)
        self.conflict = self.offer = None

    def on_add(self, rule: str, unfinished: bool = False) -> None:
        self.desk.append(rule, apply=not unfinished)
        if self.offer and not unfinished:
            self.tab = "edit"
        self.offer = None

    def on_pin(self, specimen: Specimen, expected: str) -> None:
        self.desk.pin(specimen, " ".join(expected.split()))
        self.on_tab("tests")

    def on_table(self, table: int, rows: list[dict[str, Any]]) -> None:
        self.desk.set_table(table, [Row(**row) for row in rows])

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

    def on_describe(self, specimen: Specimen, node: int) -> None:
        trial = self.desk.trial
        patterns = patterns_for(trial.alone(specimen).targets[0].start, node)
        counted = [(each, len(selections.with_pattern(trial, each).entries)) for each in patterns]
        self.offer = Offer(f"Patterns for “{_words(self._tree(specimen), node)}”", counted)

    def on_demonstrate(self, specimen: Specimen, node: int, side: str, sibling: int) -> None:
        trial, tree = self.desk.trial, self._tree(specimen)
        move = f"“{_words(tree, node)}” {side} “{_words(tree, sibling)}”"
        candidates = candidates_for_move(trial.alone(specimen).sentences[0], node, side, sibling)
        if not candidates:
            raise InputError(f"The rules put {move} already. Drag in the tree below, under After.")
        proposals = [try_candidate(trial.score, candidate) for candidate in candidates]
        if trial.bench.trees:  # of rules with the same effect, the most general is enough
            effects = [proposal.changes for proposal in proposals]
            proposals = [p for n, p in enumerate(proposals) if p.changes not in effects[:n]]
        self.offer = Offer(f"Rules that put {move}", proposals=proposals)

    def on_relabel(self, specimen: Specimen, node: int, category: str, relation: str) -> None:
        labels = {"category": category.strip(), "relation": relation.strip()}
        self._correct(specimen, editing.relabel(self._tree(specimen), node, **labels))

    def on_attach(self, specimen: Specimen, node: int, to: int) -> None:
        self._correct(specimen, editing.attach(self._tree(specimen), node, to))

    def on_promote(self, specimen: Specimen, node: int) -> None:
        self._correct(specimen, editing.promote(self._tree(specimen), node))

    def on_link(self, specimen: Specimen, word: int, foreign: int) -> None:
        links = set(self.desk.trial.corrected(specimen).links) ^ {(word, foreign)}
        self.desk.trial.correct_links(specimen, sorted(links))

    def on_forget_corrections(self, specimen: Specimen) -> None:
        self.desk.trial.correct_tree(specimen, None)
        self.desk.trial.correct_links(specimen, None)

    def _tree(self, specimen: Specimen) -> Tree:
        return self.desk.trial.corrected(specimen).tree

    def _correct(self, specimen: Specimen, tree: Tree) -> None:
        if tree.kind == "unparsed":
            raise InputError("This sentence is too long to parse, so it has no tree to correct.")
        if tree != self._tree(specimen):
            self.desk.trial.correct_tree(specimen, tree)


def _words(tree: Tree, node: int) -> str:
    words = [tree.words[position].form for position in tree.spans()[node]]
    return " ".join(words if len(words) < 6 else [*words[:2], "…", *words[-2:]])
