"""The lists of sentences that the studio pages through."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from corpus.errors import InputError
from corpus.tokenise import Tokeniser
from corpus.unicode import normalise
from reorder.engine.finder import Finder
from reorder.language.loader import parse_pattern
from reorder.language.syntax import reads_entities
from reorder.scoring.score import Score
from workbench.studio.evaluation import Evaluation
from workbench.studio.sentences import ParsedPair

SHORTEST_WORTH_SHOWING = 3  # linked pairs; with fewer, one wrong link makes tau -1


@dataclass(frozen=True)
class SentenceList:
    title: str
    entries: Sequence[int | ParsedPair]
    """Numbers in the sentence set, or sentences from elsewhere."""


def tested(evaluation: Evaluation) -> SentenceList:
    examples = evaluation.score.rule_set.examples
    return SentenceList("Tests" if examples else "", list(map(evaluation.tested, examples)))


def with_words(evaluation: Evaluation, query: str) -> SentenceList:
    """Sentences that hold the words in that order, on either side, however spaced or contracted."""
    sentences, found = evaluation.sentences, []
    spellings = {_spelling([query]), _spelling(Tokeniser(sentences.language).split(query))}
    for number, tree in enumerate(sentences.trees):
        sides = [tree.forms, *sentences.translations[number : number + 1]]
        if any(
            wanted in _spelling(side) and _holds(side, wanted)
            for side in sides
            for wanted in spellings
        ):
            found.append(number)
    return SentenceList(query.strip(), found)


def with_pattern(evaluation: Evaluation, query: str) -> SentenceList:
    try:
        finder = Finder(pattern := parse_pattern(query))
    except InputError as error:
        raise InputError(f"In this pattern, at column {error.column}: {error.message}") from None
    trees = evaluation.sentences.trees
    if reads_entities(pattern) and not any(word.entity for tree in trees for word in tree.words):
        cause = "These sentences have no entity types. The parser looks for them once a rule"
        raise InputError(f"{cause} tests one, so apply such a rule first.")
    sentences = enumerate(evaluation.unchanged.sentences)
    return SentenceList(query.strip(), [number for number, each in sentences if finder.find(each)])


def last_edit(
    evaluation: Evaluation, effect: Literal["broken", "improved", "changed"]
) -> SentenceList:
    """What the last edit did, the greatest change first."""
    score, previous = evaluation.score, evaluation.previous or evaluation.score
    if effect == "changed":
        pairs = enumerate(zip(previous.sentences, score.sentences, strict=True))
        numbers = [n for n, (old, new) in pairs if old is not new and old.output() != new.output()]
    else:
        changes, sign = score.changes_from(previous), 1 if effect == "improved" else -1
        numbers = [number for number, change in changes.items() if sign * change > 0][::-sign]
    return SentenceList(f"{effect.capitalize()} by this edit", numbers)


def worst(score: Score) -> SentenceList:
    """The sentences furthest below what their trees allow."""
    gaps = {
        number: (target.ceiling or 0) - tau
        for number, (target, tau) in enumerate(zip(score.targets, score.taus, strict=True))
        if tau is not None and target.pairs > SHORTEST_WORTH_SHOWING
    }
    ranked = sorted(gaps, key=gaps.__getitem__, reverse=True)
    return SentenceList("Worst sentences", [number for number in ranked if gaps[number] > 0])


def _spelling(words: Sequence[str]) -> str:
    return "".join(normalise("".join(words)).casefold().split())


def _holds(words: Sequence[str], wanted: str) -> bool:
    """Whether the spelling starts and ends where words do, so that "he" does not find "the"."""
    spellings = [_spelling([word]) for word in words]
    edges, text = {0, *accumulate(map(len, spellings))}, "".join(spellings)
    return any(text.startswith(wanted, at) and at + len(wanted) in edges for at in edges)
