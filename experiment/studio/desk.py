"""One tab's work in the studio: a rule set being edited, and the sentence in view."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from corpus.errors import InputError
from experiment.studio import selections
from experiment.studio.background import Background
from experiment.studio.bench import Bench
from experiment.studio.rulebook import Sheet
from experiment.studio.selections import Selection
from experiment.studio.trial import Specimen, Trial
from reorder.examples import expect_line
from reorder.formats.bracketed import bracketed
from reorder.language.loader import parse_rules
from reorder.language.syntax import RuleSet
from reorder.language.tables import Row, tables_in, with_table
from reorder.learning.candidate import Proposal
from reorder.learning.learn import suggest_rules
from reorder.scoring.disorder import Construction, remaining_disorder
from reorder.scoring.score import Score
from reorder.scoring.scorer import ablation

FIRST_LENGTHS = range(6, 11)  # the first sentence in view is one that is easy to take in


class Advice:
    """What is worked out about one score only when the user asks."""

    def __init__(self, score: Score, dismissed: set[str]) -> None:
        self.score, self._dismissed = score, frozenset(dismissed)
        self.losses: Background[list[float]] | None = None

    @cached_property
    def suggestions(self) -> Background[list[Proposal]]:
        return Background(lambda _: suggest_rules(self.score, dismissed=self._dismissed))

    @cached_property
    def constructions(self) -> list[Construction]:
        return remaining_disorder(self.score, limit=8)

    def weigh_rules(self) -> None:
        self.losses = self.losses or Background(lambda heard: ablation(self.score, progress=heard))


class Desk:
    """`bench_for` gives the sentences as the kind of tree that a rule set is written for."""

    def __init__(
        self, sheet: Sheet, bench_for: Callable[[RuleSet], Bench], corrections: Path
    ) -> None:
        self.sheet, self._bench_for, self._corrections = sheet, bench_for, corrections
        self.dismissed: set[str] = set()
        self.error: InputError | None = None
        self.tried = ""
        """The text that was last applied, whether or not it had an error."""
        self._trial: Trial | None = None
        self._advice: Advice | None = None
        # The saved rules come first, so that a draft is compared with them.
        for text in dict.fromkeys([sheet.saved_text() or sheet.text, sheet.text]):
            self._try(text)
        if self._trial is None:
            self._run(RuleSet())

    @property
    def trial(self) -> Trial:
        assert self._trial
        return self._trial

    @property
    def advice(self) -> Advice:
        if self._advice is None or self._advice.score.histories is not self.trial.score.histories:
            if self._advice and self._advice.losses:
                self._advice.losses.abandon()
            self._advice = Advice(self.trial.score, self.dismissed)
        return self._advice

    @property
    def specimen(self) -> Specimen | None:
        if not self.selection.entries:
            return None
        entry = self.selection.entries[self.position]
        return self.trial.specimen(entry) if isinstance(entry, int) else entry

    def select(self, selection: Selection, position: int = 0) -> None:
        self.selection = selection
        self.position = position % max(1, len(selection.entries))

    def apply(self, text: str) -> None:
        """Keep `text` as the draft and try it. After an error the last good rules stay in use."""
        if text != self.sheet.text:
            self.sheet.edit(text)
        self._try(text)

    def append(self, addition: str, *, apply: bool = True) -> None:
        text = self.sheet.text.rstrip()
        runs_on = addition.startswith("expect") and text.rpartition("\n")[2].startswith("expect")
        text = f"{text}{chr(10) * (1 if runs_on else 2)}{addition}".lstrip("\n")
        (self.apply if apply else self.sheet.edit)(text)

    def pin(self, specimen: Specimen, expected: str) -> None:
        """Add a test, in place of any earlier one of the same sentence."""
        tree = self.trial.corrected(specimen).tree
        source = " ".join(tree.forms) if self.trial.bench.parser else bracketed(tree)
        test, lines = expect_line(source, expected), self.sheet.text.split("\n")
        start = expect_line(source, "").removesuffix('""')
        if any(line.startswith(start) for line in lines):
            self.apply("\n".join(test if line.startswith(start) else line for line in lines))
        else:
            self.append(f"{test}\n")

    def set_table(self, number: int, rows: list[Row]) -> None:
        rules = self.trial.score.rule_set
        if rules.text != self.sheet.text:
            raise InputError("The rules have changed since this table was drawn. Apply them first.")
        self.apply(with_table(rules.text, tables_in(rules)[number][1], rows))

    def dismiss(self, rule: str) -> None:
        self.dismissed.add(rule)
        offered = self.advice.suggestions.result() or []
        if all(proposal.text in self.dismissed for proposal in offered):
            self._advice = None

    def _try(self, text: str) -> None:
        self.tried, self.error = text, None
        try:
            rules = parse_rules(text, self.sheet.file)
            self._run(rules)
        except InputError as error:
            self.error = error

    def _run(self, rules: RuleSet) -> None:
        bench = self._bench_for(rules)
        if rules.file and (bench.parser is None or rules.scheme not in ("", *bench.schemes)):
            # A treebank cannot follow the rules, so they must suit it.
            rules = parse_rules(rules.text, rules.file, schemes=bench.schemes)
        if self._trial is None or self._trial.bench is not bench:
            self._trial = Trial(bench, self._corrections)
            short = (n for n, tree in enumerate(bench.trees) if len(tree.words) in FIRST_LENGTHS)
            self.select(selections.everything(self._trial), next(short, 0))
        self._trial.run(rules)
        if not self.selection.entries and not self.selection.title:
            self.select(selections.tested(self._trial))
