"""What the studio's buttons and gestures do. The browser names a method of `Controller`.

The text belongs to the editor. An action that would change it replies with an edit, which the
editor makes to what stands there by then: `addition`, or the change from `source` to `result`.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from app.pages import session
from app.pages.rules.channel import BrowserLink, Json
from corpus.errors import InputError
from corpus.files import explained
from experiment.check.translation import TranslationCheck
from reorder.describe import patterns_for
from reorder.editing import NodeAddress, attach, node_at, promote, relabel
from reorder.language.tables import PrecedenceRow, with_test
from reorder.learning.candidate import Proposal, try_candidate
from reorder.learning.demonstration import candidates_for_move
from reorder.tree import Tree
from runtime.cache import fingerprint
from workbench.studio import selections
from workbench.studio.checking import RunningCheck
from workbench.studio.correcting import Corrector, Undo, check_label
from workbench.studio.document import Draft, SavedElsewhereError
from workbench.studio.evaluation import Evaluation
from workbench.studio.rule_sets import difference
from workbench.studio.selections import SentenceList
from workbench.studio.sentences import ParsedPair
from workbench.studio.studio import Studio

POLL_SECONDS = 0.3


@dataclass
class Offer:
    """The answer to a click or a drag, shown until the user moves on."""

    title: str
    patterns: list[tuple[str, int]] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)


@dataclass
class Controller:
    studio: Studio
    scored_on: str
    channel: BrowserLink
    translation_check: TranslationCheck | None = None
    """None for sentences that are not a corpus's."""
    check: RunningCheck | None = None
    tab: str = "suggestions"
    offer: Offer | None = None
    notice: str = ""
    conflict: list[str] | None = None
    tool: str = ""
    """What the toolbar is to open next."""
    id: str = field(default_factory=secrets.token_hex)

    @property
    def evaluation(self) -> Evaluation:
        return self.studio.evaluation

    def receive(self, message: Json | None) -> None:
        if message and message["rules"] == self.studio.document.name:
            self.channel.receive(message, self._perform)

    def _perform(self, name: str, details: Json) -> Json | None:
        if name != "poll":
            self.notice = ""
        try:
            if "draft" in details:
                self.studio.document.hold(Draft.model_validate(details.pop("draft")))
            if "sentence" in details:
                details["pair"] = self.studio.find(*details.pop("sentence"))
            reply: Json | None = getattr(self, f"on_{name}")(**details)
        except (InputError, OSError) as error:
            self.notice = str(explained(error) if isinstance(error, OSError) else error)
            return None
        return reply

    def take_check_from(self, earlier: "Controller") -> None:
        """It still holds when only the sentences in view are others."""
        same_rules = earlier.studio.document.name == self.studio.document.name
        if same_rules and earlier.translation_check == self.translation_check:
            self.check = earlier.check
        elif earlier.check:
            earlier.check.work.abandon()

    def on_visit(self, text: str) -> None:
        """Show a sentence that is linked to: with its translation, if it is at hand."""
        found = selections.with_words(self.evaluation, text).entries
        if found:
            self.studio.select(SentenceList("Your sentence", found))
        else:
            self.on_open(name="typed", query=text)

    def on_apply(self, added: bool = False) -> None:
        """A suggestion that was `added` makes room for the next ones."""
        before, suggested = self.evaluation.previous, added and not self.offer
        self.studio.apply(self.studio.document.text)
        changed = self.evaluation.previous is not before
        if changed and not suggested and (added or self.tab == "suggestions"):
            self.tab = "edit"
        self.offer = None

    def on_save(self, overwrite: bool = False) -> Json:
        studio, self.conflict = self.studio, None
        studio.apply(studio.document.text)
        tau = None if studio.error else studio.evaluation.score.tau
        try:
            studio.document.save(tau=tau, scored_on=self.scored_on, overwrite=overwrite)
        except SavedElsewhereError:
            self.conflict = difference(studio.document.saved_text() or "", studio.document.text)
        return {"origin": {"base": studio.document.draft.base}}

    def on_train(self) -> Json:
        self._apply_whole("Nothing was saved, and no run was started.")
        reply = self.on_save()
        self.tool = "" if self.conflict else "train"
        return reply

    def on_tool(self, name: str) -> None:
        self.tool = name

    def on_take(self, saved: bool = False) -> Json:
        """Go on from the saved file, or else from what another tab has typed."""
        document = self.studio.document
        newest = document.newest()
        text = (document.saved_text() or "") if saved else newest.text
        reply = self.on_replace(text, "taking another tab's rules")
        if not saved:
            reply["origin"] = {"base": newest.base, "continues": newest.continues}
        return reply

    def on_replace(self, rules: str, why: str, then: str = "apply") -> Json:
        document, self.conflict = self.studio.document, None
        document.set_aside(why)
        origin = {"base": fingerprint(document.saved_text())}
        return {"source": document.text, "result": rules, "origin": origin, "then": then}

    def on_pin(self, pair: ParsedPair, expected: str, shown: str) -> Json:
        """The new test takes the place of an earlier one of the same sentence."""
        self._apply_whole("Nothing was pinned.")
        if expected == shown != self.evaluation.alone(pair).sentences[0].text:
            raise InputError("Your last edit changed this order. Look at it, then pin it again.")
        test = self.evaluation.pinned(pair, " ".join(expected.split()))
        self.on_tab("tests")
        if not (earlier := self.evaluation.tests_of(pair)):
            return {"addition": f"{test}\n"}
        text = self.studio.tried
        return {"source": text, "result": with_test(text, earlier[0], test)}

    def on_table(self, table: int, name: str, rows: list[Json]) -> Json:
        result = self.studio.with_table(table, name, [PrecedenceRow(**row) for row in rows])
        return {"source": self.evaluation.score.rule_set.text, "result": result}

    def on_tab(self, name: str) -> None:
        self.tab, self.offer = name, None

    def on_dismiss(self, rule: str) -> None:
        self.studio.dismiss(rule)

    def on_weigh(self) -> None:
        self.studio.advice.weigh_rules()

    def on_check(self) -> None:
        assert self.translation_check
        self._apply_whole("Nothing was checked.")
        if not self.evaluation.score.rule_set.rules:
            raise InputError("There are no rules to check yet. Write one, or add a suggestion.")
        if self.check:
            self.check.work.abandon()
        history = self.studio.document.history
        self.check = RunningCheck(self.translation_check, self.evaluation, history)
        self.on_tab("check")

    def on_poll(self) -> None:
        advice = self.studio.advice
        awaited = advice.suggestions if self.tab == "suggestions" else advice.losses
        for work in awaited, self.check and self.check.work:
            if work and not work.is_done():
                work.is_done(POLL_SECONDS)
                break

    def on_turn(self, position: int) -> None:
        self.studio.select(self.studio.selection, position)

    def on_open(self, name: str, position: int = 0, **which: Any) -> None:
        if name == "all" and self.studio.selection.entries:  # stay on the same sentence
            entry = self.studio.selection.entries[self.studio.position]
            position = entry if isinstance(entry, int) else 0
        try:
            if name == "candidate":
                self.studio.select(self._of_candidate(**which), position)
            else:
                self.studio.select(self.studio.named_list(name, **which), position)
        except LookupError:
            raise InputError("That list belongs to earlier rules. Try again.") from None

    def on_describe(self, pair: ParsedPair, node: NodeAddress) -> None:
        evaluation, tree = self.evaluation, self.evaluation.corrected(pair).tree
        number = node_at(tree, node)
        patterns = patterns_for(evaluation.alone(pair).targets[0].start, number)
        counted = [
            (each, len(selections.with_pattern(evaluation, each).entries)) for each in patterns
        ]
        self.offer = Offer(f"Patterns for “{_words(tree, number)}”", counted)

    def on_demonstrate(
        self, pair: ParsedPair, node: NodeAddress, side: str, sibling: NodeAddress
    ) -> None:
        evaluation, tree = self.evaluation, self.evaluation.corrected(pair).tree
        moved, passed = node_at(tree, node), node_at(tree, sibling)
        move = f"“{_words(tree, moved)}” {side} “{_words(tree, passed)}”"
        candidates = candidates_for_move(evaluation.alone(pair).sentences[0], moved, side, passed)
        if not candidates:
            raise InputError(f"The rules put {move} already. Drag in the tree below, under After.")
        proposals = [try_candidate(evaluation.score, candidate) for candidate in candidates]
        if evaluation.sentences.trees:  # of rules with the same effect, the most general is enough
            effects = [proposal.changes for proposal in proposals]
            proposals = [p for n, p in enumerate(proposals) if p.changes not in effects[:n]]
        self.offer = Offer(f"Rules that put {move}", proposals=proposals)

    def on_relabel(self, pair: ParsedPair, node: NodeAddress, **labels: str) -> Json | None:
        for kind, label in labels.items():
            if label:
                check_label(self.evaluation.sentences, kind, label)
        return self._correct(pair, lambda tree: relabel(tree, node_at(tree, node), **labels))

    def on_attach(self, pair: ParsedPair, node: NodeAddress, to: NodeAddress) -> Json | None:
        return self._correct(pair, lambda t: attach(t, node_at(t, node), node_at(t, to)))

    def on_promote(self, pair: ParsedPair, node: NodeAddress) -> Json | None:
        return self._correct(pair, lambda tree: promote(tree, node_at(tree, node)))

    def on_link(self, pair: ParsedPair, word: int, translated: int, linked: bool) -> Json | None:
        return self._undoable(self._corrector(pair).link((word, translated), linked=linked))

    def on_forget_corrections(self, pair: ParsedPair) -> Json | None:
        return self._undoable(self._corrector(pair).forget())

    def on_undo(self, correction: str) -> None:
        if correction not in self.channel.undos:
            raise InputError("That correction is from before a restart. Change it back by hand.")
        self.channel.undos.pop(correction)()

    def _of_candidate(self, rule: str, effect: str) -> SentenceList:
        """`rule` is the text of one of the rules on offer, or else of a suggestion."""
        offered = self.offer.proposals if self.offer else self.studio.advice.suggestions.result()
        found = {proposal.text: proposal for proposal in offered or ()}[rule]
        return SentenceList(f"Would be {effect}: {found.candidate.name}", getattr(found, effect))

    def _apply_whole(self, otherwise: str) -> None:
        self.studio.apply(self.studio.document.text)
        if self.studio.error:
            raise InputError(f"The rules have an error. Mend it first. {otherwise}")

    def _corrector(self, pair: ParsedPair) -> Corrector:
        return Corrector(session.workspace(), self.evaluation, pair)

    def _correct(self, pair: ParsedPair, change: Callable[[Tree], Tree]) -> Json | None:
        return self._undoable(self._corrector(pair).tree(change))

    def _undoable(self, undo: Undo | None) -> Json | None:
        if undo is None:
            return None
        self.channel.undos[name := secrets.token_hex(8)] = undo
        return {"correction": name}


def _words(tree: Tree, node: int) -> str:
    words = [tree.words[position].form for position in tree.spans()[node]]
    return " ".join(words if len(words) < 6 else [*words[:2], "…", *words[-2:]])
