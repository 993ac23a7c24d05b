"""The rules of a learned set that put words in order."""

from collections.abc import Sequence
from dataclasses import replace

from corpus.progress import Progress
from reorder.language.syntax import RuleSet
from reorder.learning import punctuation
from reorder.learning.candidate import Candidate, worth_of
from reorder.learning.learn import learn_rules
from reorder.learning.merging import with_alternatives, with_shared_patterns
from reorder.learning.passages import passages
from reorder.learning.pruning import pruned, shortened
from reorder.learning.wording import Wording
from reorder.learning.writing import with_evidence
from reorder.profile.pairs import LinkedPair
from reorder.scoring.scorer import Scorer, with_rule_added

BEYOND_CHANCE = 4.0  # standard errors. Among thousands of rules, some reach 3 on any text.


def ordering_rules(
    pairs: Sequence[LinkedPair],
    given: RuleSet,
    start: RuleSet,
    words: Wording | None,
    size: int,
    progress: Progress,
) -> list[str]:
    """The texts of at most `size` rules to follow the `given` ones: some from `start`, and more.

    With `words`, punctuation is looked after too.
    """
    marks = [punctuation.quotation_marks(words)] if words else []
    marks += [punctuation.commas()] if words and not start.rules else []  # a start tends its own
    closing = [punctuation.stray_commas()] if words else []
    fixed = len(given.rules)
    kept = {*given.rules, *(each.rule for each in marks + closing)}

    rules = *given.rules, *(each.rule for each in marks[:1]), *start.rules
    scorer = Scorer([pair.tree for pair in pairs], [pair.links for pair in pairs])
    score = pruned(scorer.score(replace(given if fixed else start, rules=rules)), kept)
    for each in marks[1:]:
        score = with_rule_added(score, each.rule)
    learned: list[Candidate] = []
    for candidate, score in learn_rules(score, max_rules=size, progress=progress):  # noqa: B007, B020
        learned.append(candidate)
    score, learned = with_alternatives(score, learned)
    score = pruned(score, kept)
    for each in closing:
        score = with_rule_added(score, each.rule)

    changes = (score.changes_by(n).values() for n in range(fixed, len(score.rule_set.rules)))
    if not any(worth_of(list(own), BEYOND_CHANCE) for own in changes):
        return []
    texts = dict(passages(start)) | {c.rule: c.text for c in (*marks, *closing, *learned)}
    score, texts = with_shared_patterns(score, texts, fixed + size, kept)
    score = shortened(score, fixed + size, kept)
    return [
        with_evidence(texts[effect.rule], score, number)
        for number, effect in enumerate(score.effects)
        if number >= fixed and effect.matches
    ]
