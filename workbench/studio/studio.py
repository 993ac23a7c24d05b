"""One tab's work in the studio: a rule set being edited, and the sentence in view."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from corpus.errors import InputError
from corpus.languages import find_language
from corpus.progress import Progress
from reorder.language.loader import parse_rules
from reorder.language.syntax import RuleSet
from reorder.language.tables import PrecedenceRow, tables_in, with_table
from reorder.learning.candidate import Proposal
from reorder.learning.learn import suggest_rules
from reorder.profile.pairs import LinkedPair
from reorder.scoring.disorder import Construction, remaining_disorder
from reorder.scoring.scorer import ablation
from workbench.studio import selections
from workbench.studio.background import Background
from workbench.studio.document import RuleDocument
from workbench.studio.evaluation import Evaluation
from workbench.studio.selections import SentenceList
from workbench.studio.sentences import ParsedPair, SentenceSet

FIRST_LENGTHS = range(6, 11)  # the first sentence in view is one that is easy to take in


class Advice:
    """What is worked out about one score only when the user asks."""

    def __init__(self, evaluation: Evaluation, dismissed: set[str]) -> None:
        self._evaluation = evaluation
        self.score, self._dismissed = evaluation.score, frozenset(dismissed)
        self.losses: Background[list[float]] | None = None

    @cached_property
    def suggestions(self) -> Background[list[Proposal]]:
        sentences, corrected = self._evaluation.sentences, self._evaluation.corrected

        def suggestions(_: Progress) -> list[Proposal]:
            pairs = [LinkedPair(*corrected(sentences.pair(n))) for n in range(len(sentences.links))]
            return suggest_rules(self.score, dismissed=self._dismissed, pairs=pairs)

        return Background(suggestions)

    @cached_property
    def constructions(self) -> list[Construction]:
        return remaining_disorder(self.score, limit=8)

    def weigh_rules(self) -> None:
        self.losses = self.losses or Background(lambda heard: ablation(self.score, progress=heard))


class Studio:
    """`load` gives the sentences as the kind of tree that a rule set is written for.

    `schemes` are those of the bridge's trees, which an `include` is likely to mean.
    """

    def __init__(
        self,
        document: RuleDocument,
        load: Callable[[RuleSet], SentenceSet],
        corrections: Path,
        schemes: Sequence[str] = ("spacy",),
    ) -> None:
        self.document, self._load, self._corrections = document, load, corrections
        self._schemes = schemes
        self.dismissed: set[str] = set()
        self.error: InputError | None = None
        self.tried = ""
        """The text that was last applied, whether or not it had an error."""
        self._advice: Advice | None = None
        # The studio must open even if no sentences load, as the rules' text may be the remedy.
        self._show(nothing := SentenceSet([], schemes, find_language("")))
        # The saved rules come first, so that a draft is compared with them.
        for text in dict.fromkeys([document.saved_text() or document.text, document.text]):
            self.apply(text)
        if self.evaluation.sentences is nothing:
            with suppress(InputError):
                self._run(RuleSet())

    @property
    def advice(self) -> Advice:
        score = self.evaluation.score
        if self._advice is None or self._advice.score.histories is not score.histories:
            if self._advice and self._advice.losses:
                self._advice.losses.abandon()
            self._advice = Advice(self.evaluation, self.dismissed)
        return self._advice

    @property
    def pair(self) -> ParsedPair | None:
        if not self.selection.entries:
            return None
        entry = self.selection.entries[self.position]
        return self.evaluation.sentences.pair(entry) if isinstance(entry, int) else entry

    def find(self, text: str, translation: list[str]) -> ParsedPair:
        """The sentence that an action was meant for, even if the view has moved on since."""
        others = map(
            self.evaluation.sentences.pair, self.evaluation.sentences.numbers.get(text, [])
        )
        for each in filter(None, [self.pair, *others]):
            if (" ".join(each.tree.forms), list(each.translation)) == (text, translation):
                return each
        raise InputError("The sentence changed before this was done. Try again.")

    def select(self, selection: SentenceList, position: int = 0) -> None:
        self.selection = selection
        self.position = position % max(1, len(selection.entries))

    def named_list(
        self, name: str, *, query: str = "", index: int = 0, effect: Any = None
    ) -> SentenceList:
        """`index` counts rules or constructions, and `effect` says what a rule or an edit did."""
        evaluation = self.evaluation
        if name == "rule":
            found = evaluation.score.effects[index]
            return SentenceList(f"{effect.capitalize()}: {found.rule.name}", getattr(found, effect))
        if name == "construction":
            construction = self.advice.constructions[index]
            return SentenceList(construction.name, construction.sentences)
        return {
            "all": lambda: SentenceList("", range(len(evaluation.sentences.trees))),
            "typed": lambda: SentenceList("Your sentence", [evaluation.typed(query)]),
            "words": lambda: selections.with_words(evaluation, query),
            "pattern": lambda: selections.with_pattern(evaluation, query),
            "tests": lambda: selections.tested(evaluation),
            "edit": lambda: selections.last_edit(evaluation, effect),
            "worst": lambda: selections.worst(evaluation.score),
        }[name]()

    def with_table(self, number: int, name: str, rows: list[PrecedenceRow]) -> str:
        """The text of the rules in use, with one of their tables changed."""
        rules = self.evaluation.score.rule_set
        for rule, order in tables_in(rules)[number : number + 1]:
            if rule.name == name:
                return with_table(rules.text, order, rows)
        raise InputError("The rules have changed since this table was drawn. Try again.")

    def dismiss(self, rule: str) -> None:
        self.dismissed.add(rule)
        offered = self.advice.suggestions.result() or []
        if all(proposal.text in self.dismissed for proposal in offered):
            self._advice = None

    def apply(self, text: str) -> None:
        """Try `text`. After an error the last good rules stay in use."""
        self.tried, self.error = text, None
        try:
            self._run(parse_rules(text, self.document.file, likely=self._schemes))
        except InputError as error:
            self.error = error
        self._files_seen = self._file_times()

    def follow_files(self) -> None:
        """Try the text again if a word class or an included file has changed, come or gone."""
        if self._file_times() != self._files_seen:
            self.apply(self.tried)

    def _file_times(self) -> list[int | None]:
        files = [*self.evaluation.score.rule_set.included]
        if self.error and self.error.file:  # the file at fault, or one missing from the folder
            files += [Path(self.error.file), Path(self.error.file).parent]
        return [file.stat().st_mtime_ns if file.exists() else None for file in files]

    def _run(self, rules: RuleSet) -> None:
        sentences = self._load(rules)
        rules = sentences.fitted(rules)
        if self.evaluation.sentences is not sentences:
            self._show(sentences)
        self.evaluation.run(rules)
        if not self.selection.entries and not self.selection.title:
            self.select(selections.tested(self.evaluation))

    def _show(self, sentences: SentenceSet) -> None:
        self.evaluation: Evaluation = Evaluation(sentences, self._corrections)
        short = (n for n, tree in enumerate(sentences.trees) if len(tree.words) in FIRST_LENGTHS)
        self.select(self.named_list("all"), next(short, 0))
