"""A rule set tried on sentences: its score, its tests, and the user's corrections applied."""

from dataclasses import replace
from pathlib import Path

from corpus.links import Links, format_links
from corpus.tokenise import Tokeniser
from experiment.workspace.corrections import (
    Corrections,
    correct_links,
    correct_tree,
    read_corrections,
)
from reorder.examples import Verdict, example_tokens, example_trees, expect_line, run_examples
from reorder.formats.annotated import format_annotated
from reorder.formats.stored import format_stored
from reorder.language.checks import Remark, check_rules, idle_rules
from reorder.language.loader import parse_rules
from reorder.language.syntax import Example, RuleSet
from reorder.parsers.choice import default_parser
from reorder.scoring.score import Score
from reorder.scoring.scorer import Scorer, rescore
from reorder.tree import Tree, as_token
from workbench.studio.sentences import ParsedPair, SentenceSet

TREES_CHECKED = 50  # for the labels that a treebank has beyond its scheme


class Evaluation:
    def __init__(self, sentences: SentenceSet, corrections: Path) -> None:
        self.sentences, self._folder = sentences, corrections
        self.unchanged = self.score = sentences.scorer.unchanged
        self.previous: Score | None = None
        self.verdicts: list[Verdict] = []
        self.remarks: list[Remark] = []
        self._example_trees: dict[tuple[str, str, str], Tree] = {}
        self.corrections = Corrections()
        self.reread_corrections()

    def run(self, rules: RuleSet) -> None:
        """Score `rules`. An edit that changes no rule keeps the last comparison."""
        score, verdicts = rescore(self.score, rules), self._test(rules)
        if rules.rules != self.score.rule_set.rules and self.score.rule_set.file:
            self.previous = self.score
        self.score, self.verdicts = score, verdicts
        self.remarks = check_rules(rules, self.sentences.trees[:TREES_CHECKED])
        if self.sentences.trees:
            self.remarks += idle_rules(rules, [effect.matches for effect in score.effects])

    def typed(self, text: str) -> ParsedPair:
        """A sentence that the user typed, or a tree in brackets."""
        if numbers := self.sentences.numbers.get(text):
            return ParsedPair(self.sentences.trees[numbers[0]])
        return ParsedPair(self._tree_of(Example(text, "", 0), self.score.rule_set))

    def tested(self, example: Example) -> ParsedPair:
        tree = self._tree_of(example, self.score.rule_set)
        if numbers := self.sentences.numbers.get(" ".join(tree.forms)):
            return self.sentences.pair(numbers[0])
        return ParsedPair(tree)

    def pinned(self, pair: ParsedPair, expected: str) -> str:
        """An `expect` line that gives this very tree wherever the rule file is tested."""
        tree, rules, parser = self.corrected(pair).tree, self.score.rule_set, self.sentences.parser
        for form in tree.forms:
            expected = expected.replace(form, as_token(form))
        sentence = Example(" ".join(tree.forms), expected, 0)
        as_written = parse_rules(rules.text, rules.file)
        is_usual = parser and parser.name == default_parser(as_written)
        if is_usual and self._tree_of(sentence, rules) == tree:
            return expect_line(sentence.source, expected)
        return expect_line(format_annotated(tree), expected)

    def tests_of(self, pair: ParsedPair) -> list[int]:
        """The lines of the rule file that test this sentence."""
        forms = pair.tree.forms
        return [each.example.line for each in self.verdicts if each.tree.forms == forms]

    def exported(self, name: str) -> dict[str, str]:
        """By file name, the corrected trees and links, and the translations: all that tau needs."""
        if not self.sentences.links:
            return {}
        pairs = [self.corrected(self.sentences.pair(n)) for n in range(len(self.sentences.trees))]
        language = self.sentences.language.code
        files = {
            "jsonl": (format_stored(replace(each.tree, language=language)) for each in pairs),
            "translations": (" ".join(each.translation) for each in pairs),
            "links": (format_links(each.links) for each in pairs),
        }
        return {f"{name}.{end}": "".join(f"{x}\n" for x in lines) for end, lines in files.items()}

    def corrected(self, pair: ParsedPair) -> ParsedPair:
        tree, translation, links, _ = pair
        if translation and self.corrections.links:
            links = self.corrections.links_for(self.sentences.folded(tree), translation, links)
        return pair._replace(tree=self.corrections.tree_for(tree), links=links)

    def alone(self, pair: ParsedPair, rules: RuleSet | None = None) -> Score:
        """The score of one sentence, by default under the present rules."""
        pair = self.corrected(pair)
        return Scorer([pair.tree], [pair.links]).score(rules or self.score.rule_set)

    def correct_tree(self, pair: ParsedPair, tree: Tree | None) -> None:
        correct_tree(self._folder, self.sentences.schemes[0], pair.tree.forms, tree)
        self.reread_corrections()

    def correct_links(self, pair: ParsedPair, links: Links | None) -> None:
        correct_links(self._folder, self.sentences.folded(pair.tree), pair.translation, links)
        self.reread_corrections()

    def reread_corrections(self) -> None:
        """Take in what has been corrected since, here or in another tab."""
        latest = read_corrections(self._folder, self.sentences.schemes[0])
        if latest is self.corrections or latest == self.corrections:
            return
        pairs = list(map(self.sentences.pair, range(len(self.sentences.trees))))
        before, self.corrections = list(map(self.corrected, pairs)), latest
        self._splice([n for n, each in enumerate(pairs) if self.corrected(each) != before[n]])
        self.verdicts = self._test(self.score.rule_set)

    def _splice(self, numbers: list[int]) -> None:
        """Score these sentences afresh, and leave the others as they are."""
        corrected = [self.corrected(self.sentences.pair(number)) for number in numbers]
        fresh = Scorer([each.tree for each in corrected], [each.links for each in corrected])

        def spliced(score: Score) -> Score:
            targets, histories = list(score.targets), list(score.histories)
            part = fresh.score(score.rule_set)
            for number, target, history in zip(numbers, part.targets, part.histories, strict=True):
                targets[number], histories[number] = target, history
            return Score(score.rule_set, targets, histories)

        self.unchanged, self.score = spliced(self.unchanged), spliced(self.score)
        self.previous = self.previous and spliced(self.previous)

    def _test(self, rules: RuleSet) -> list[Verdict]:
        trees = [self._tree_of(example, rules) for example in rules.examples]
        return run_examples(rules, list(map(self.corrections.tree_for, trees))) if trees else []

    def _tree_of(self, example: Example, rules: RuleSet) -> Tree:
        """As `rules test` gets it. A sentence of the set need not be parsed again."""
        sentences = self.sentences
        if sentences.parser and (numbers := sentences.numbers.get(example.source)):
            tree = sentences.trees[numbers[0]]
            if example_tokens(example, Tokeniser(sentences.language)) == tree.forms:
                return tree
        if (key := (example.source, example.expected, rules.kind)) not in self._example_trees:
            single = replace(rules, examples=(example,))
            language = sentences.language if sentences.language.code else None
            [self._example_trees[key]] = example_trees(single, sentences.parser, language=language)
        return self._example_trees[key]
