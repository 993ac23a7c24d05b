"""A whole rule set from linked pairs: a start, pruned, with learned rules after it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from corpus.progress import Progress, silent
from reorder.language.loader import parse_rules
from reorder.language.syntax import RuleSet
from reorder.learning.function_words import function_word_rules, unlinking, untranslated_articles
from reorder.learning.ordering import ordering_rules
from reorder.learning.passages import definitions
from reorder.learning.starts import Start, best_start
from reorder.learning.wording import Wording
from reorder.learning.writing import comment, continued_file, whole_file
from reorder.profile.pairs import LinkedPair
from reorder.scheme import fitting_schemes, only_scheme
from reorder.scoring.scorer import Scorer, with_rules
from reorder.tree import Annotation

MAX_RULES = 40
MAX_WORDS = 60_000
"""More text than this is sampled. It would take more memory, and teach little more."""
TESTED_EVERY = 10
NEVER_LINKED = 0.01
FEWEST_WITH_EXTRAS = 12  # in a shorter set, every rule is one that orders words


@dataclass(frozen=True)
class LearnedRules:
    text: str
    summary: str
    tau_before: float | None
    tau: float | None
    """Both on the test pairs, which had no part in finding or choosing rules."""


def sample_of(lengths: Sequence[int]) -> list[int]:
    """The numbers of the sentences to learn from, evenly spread over the text."""
    share = min(1, MAX_WORDS / max(1, sum(lengths)))
    return [n for n in range(len(lengths)) if int((n + 1) * share) > int(n * share)]


def learn_rule_set(
    pairs: Sequence[LinkedPair],
    *,
    base: RuleSet | None = None,
    folder: Path = Path(),
    max_rules: int = MAX_RULES,
    progress: Progress = silent,
) -> LearnedRules:
    """A `base` is kept whole and does not count. The file that follows it is for `folder`."""
    pairs = [pair for pair in pairs if pair.tree.kind != "unparsed"]
    trees, train = _annotation(pairs), [pair for pair in pairs if not is_tested(pair)]
    articles = untranslated_articles(train)
    train = [unlinking(pair, articles) for pair in train]
    start = Start("the given rules", base) if base else best_start(train, trees, progress)
    words = Wording([pair.tree for pair in pairs[:200]], definitions(start.rules))
    has_extras = max_rules >= FEWEST_WITH_EXTRAS
    closing = function_word_rules(train, articles, base or RuleSet(), words) if has_extras else []
    tends_marks = has_extras and bool(words.known("punct") and words.known("root"))
    sets = (base, RuleSet()) if base else (RuleSet(), start.rules)
    size = max_rules - len(closing)
    rules = ordering_rules(train, *sets, words if tends_marks else None, size, progress)
    if has_extras and not (rules or base):
        # Where the bridge's order holds, a mere lack of links is too little to change the text.
        absent = {article: share for article, share in articles.items() if share < NEVER_LINKED}
        closing = function_word_rules(train, absent, RuleSet(), words)
    rules += [rule.text for rule in closing]
    if base:
        parts = continued_file(base, trees, rules, folder)
    else:
        parts = whole_file(start.rules, trees, rules)
    text = "\n".join(filter(None, parts))

    tested = [pair for pair in pairs if is_tested(pair)]
    scorer = Scorer([pair.tree for pair in tested], [pair.links for pair in tested])
    before = scorer.score(base or RuleSet())
    own = parse_rules("".join(rules) if base else text).rules
    after = with_rules(before, (*before.rule_set.rules, *own))
    summary = f"Rules learned: {len(rules)}, from {len(train):,} pairs, starting from {start.name}."
    if before.tau is not None and rules:
        test = f"On {after.scored:,} other pairs, which had no say in them"
        summary += f" {test}, tau goes from {before.tau:.3f} to {after.tau:.3f}."
    if not rules:
        summary = f"No rule was learned: none is sure to help on these {len(train):,} pairs."
    return LearnedRules(f"{comment(summary)}\n{text}".rstrip(), summary, before.tau, after.tau)


def is_tested(pair: LinkedPair) -> bool:
    """By its text, so that a sentence's repeats are all tested or all learned from."""
    return crc32(" ".join(pair.tree.forms).casefold().encode()) % TESTED_EVERY == 0


def _annotation(pairs: Sequence[LinkedPair]) -> Annotation:
    made = pairs[0].tree.annotation if pairs else Annotation()
    return made._replace(scheme=only_scheme(fitting_schemes(pair.tree for pair in pairs)))
