"""A rule set tried on a bench: its score, its tests, and the user's corrections applied."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from corpus.links import Links
from experiment.studio.bench import Bench
from experiment.workspace.corrections import correct_links, correct_tree, read_corrections
from reorder.examples import Verdict, example_trees, run_examples
from reorder.language.checks import Remark, check_rules, idle_rules
from reorder.language.syntax import Example, RuleSet
from reorder.scoring.score import Score
from reorder.scoring.scorer import Scorer, rescore
from reorder.tree import Tree

TREES_CHECKED = 50  # for the labels that a treebank has beyond its scheme


class Specimen(NamedTuple):
    """One sentence as the parser and the aligner gave it."""

    tree: Tree
    translation: Sequence[str] = ()
    links: Links = []  # noqa: RUF012 - never changed


class Trial:
    def __init__(self, bench: Bench, corrections: Path) -> None:
        self.bench, self._folder = bench, corrections
        self.unchanged = self.score = bench.scorer.unchanged
        self.previous: Score | None = None
        self.verdicts: list[Verdict] = []
        self.remarks: list[Remark] = []
        self._example_trees: dict[tuple[str, str], Tree] = {}
        self.corrections = read_corrections(corrections, bench.schemes[0])
        specimens = map(self.specimen, range(len(bench.trees)))
        self._splice([n for n, each in enumerate(specimens) if self.corrected(each) != each])

    def run(self, rules: RuleSet) -> None:
        """Score `rules`. An edit that changes no rule keeps the last comparison."""
        score, verdicts = rescore(self.score, rules), self._test(rules)
        if rules.rules != self.score.rule_set.rules and self.score.rule_set.file:
            self.previous = self.score
        self.score, self.verdicts = score, verdicts
        self.remarks = check_rules(rules, self.bench.trees[:TREES_CHECKED])
        if self.bench.trees:
            self.remarks += idle_rules(rules, [effect.matches for effect in score.effects])

    def specimen(self, number: int) -> Specimen:
        bench = self.bench
        if not bench.links:
            return Specimen(bench.trees[number])
        return Specimen(bench.trees[number], bench.translations[number], bench.links[number])

    def typed(self, text: str) -> Specimen:
        """A sentence that the user typed, or a tree in brackets."""
        return Specimen(self._tree_of(Example(text, "", 0), self.score.rule_set))

    def tested(self, example: Example) -> Specimen:
        if numbers := self.bench.numbers.get(example.source):
            return self.specimen(numbers[0])
        return Specimen(self._tree_of(example, self.score.rule_set))

    def corrected(self, specimen: Specimen) -> Specimen:
        tree, translation, links = specimen
        if translation and self.corrections.links:
            links = self.corrections.links_for(self.bench.folded(tree), translation, links)
        return Specimen(self.corrections.tree_for(tree), translation, links)

    def alone(self, specimen: Specimen, rules: RuleSet | None = None) -> Score:
        """The score of one sentence, by default under the present rules."""
        tree, _, links = self.corrected(specimen)
        return Scorer([tree], [links]).score(rules or self.score.rule_set)

    def correct_tree(self, specimen: Specimen, tree: Tree | None) -> None:
        correct_tree(self._folder, self.bench.schemes[0], specimen.tree.forms, tree)
        self._corrected(specimen)

    def correct_links(self, specimen: Specimen, links: Links | None) -> None:
        correct_links(self._folder, self.bench.folded(specimen.tree), specimen.translation, links)
        self._corrected(specimen)

    def _corrected(self, specimen: Specimen) -> None:
        self.corrections = read_corrections(self._folder, self.bench.schemes[0])
        self._splice(self.bench.numbers.get(" ".join(specimen.tree.forms), []))
        self.verdicts = self._test(self.score.rule_set)

    def _splice(self, numbers: list[int]) -> None:
        """Score these sentences afresh, and leave the others as they are."""
        corrected = [self.corrected(self.specimen(number)) for number in numbers]
        fresh = Scorer([each.tree for each in corrected], [each.links for each in corrected])

        def spliced(score: Score) -> Score:
            targets, histories = list(score.targets), list(score.histories)
            part = fresh.score(score.rule_set)
            for number, target, history in zip(numbers, part.targets, part.histories, strict=True):
                targets[number], histories[number] = target, history
            return Score(score.rule_set, targets, histories)

        self.unchanged, self.score = spliced(self.unchanged), spliced(self.score)
        self.previous = self.previous and spliced(self.previous)
        self.ceiling = self.unchanged.ceiling

    def _test(self, rules: RuleSet) -> list[Verdict]:
        trees = [self._tree_of(example, rules) for example in rules.examples]
        return run_examples(rules, list(map(self.corrections.tree_for, trees))) if trees else []

    def _tree_of(self, example: Example, rules: RuleSet) -> Tree:
        if numbers := self.bench.numbers.get(example.source):
            return self.bench.trees[numbers[0]]
        if (key := (example.source, example.expected)) not in self._example_trees:
            single = replace(rules, examples=(example,))
            [self._example_trees[key]] = example_trees(single, self.bench.parser)
        return self._example_trees[key]
