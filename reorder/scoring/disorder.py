"""Where the disorder that rules have left lies."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations

from reorder.describe import describe
from reorder.language.syntax import ANY
from reorder.scoring.score import Score


@dataclass(frozen=True)
class Construction:
    """In a `parent` phrase, `first` stands before `second`. Sentences are numbered from 0."""

    parent: str
    first: str
    second: str
    loss: float  # the mean tau that swapping the wrong ones, and only those, would gain
    wrong: int
    right: int
    sentences: list[int]  # the worst first

    @property
    def name(self) -> str:
        return f"{self.first} before {self.second} in {self.parent}"


def remaining_disorder(score: Score, *, limit: int = 20) -> list[Construction]:
    """The pairs of siblings whose order costs most."""
    losses: dict[tuple[str, str, str], dict[int, float]] = defaultdict(lambda: defaultdict(float))
    counts: Counter[tuple[tuple[str, str, str], bool]] = Counter()
    for number, (target, sentence) in enumerate(zip(score.targets, score.sentences, strict=True)):
        for phrase in target.phrases if target.pairs else ():
            table = target.preferences(sentence, phrase)
            parent = describe(sentence, phrase).family or ANY
            roles = [describe(sentence, child).role or ANY for child in sentence.children[phrase]]
            for a, b in combinations(range(len(roles)), 2):
                if preference := table[a][b]:
                    key = parent, roles[a], roles[b]
                    counts[key, preference > 0] += 1
                    if preference < 0:
                        losses[key][number] -= 2 * preference / target.pairs / score.scored
    worst = sorted(losses.items(), key=lambda entry: -sum(entry[1].values()))[:limit]
    return [
        Construction(
            *key,
            loss=sum(by_sentence.values()),
            wrong=counts[key, False],
            right=counts[key, True],
            sentences=sorted(by_sentence, key=by_sentence.__getitem__, reverse=True),
        )
        for key, by_sentence in worst
    ]
