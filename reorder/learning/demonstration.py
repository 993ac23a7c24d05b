"""Rules from one move that the user shows."""

from collections.abc import Iterator

from corpus.errors import InputError
from reorder.describe import describe, joined
from reorder.engine.reorderer import Reorderer
from reorder.engine.sentence import Sentence
from reorder.language.syntax import ANY, SELF, RuleSet
from reorder.learning.candidate import Candidate, Shift, head_candidate
from reorder.learning.wording import Wording

MAX_DEPTH = 8


def candidates_for_move(sentence: Sentence, node: int, side: str, landmark: int) -> list[Candidate]:
    """Rules that put `node` "before" or "after" `landmark`, from general to specific.

    Each does so in this sentence when it is added at the end of the rules that made it.
    """
    paths = [[each, *sentence.ancestors(each)] for each in (node, landmark)]
    if node in paths[1]:
        raise InputError("A phrase cannot move beside a part of itself. Choose a place outside it.")
    if sentence.parents[node] == sentence.parents[landmark]:
        candidates = _among_siblings(sentence, node, side, landmark)
    else:
        candidates = _across_phrases(sentence, paths, side)
    return [
        candidate
        for candidate in dict.fromkeys(candidates)
        if _achieves(candidate, sentence, node, side, landmark)
    ]


def _among_siblings(sentence: Sentence, node: int, side: str, landmark: int) -> Iterator[Candidate]:
    mover, mark = describe(sentence, node), describe(sentence, landmark)
    parent = describe(sentence, sentence.parents[node])
    role, mark_role = mover.role or ANY, mark.role or ANY
    words = Wording([sentence.tree])
    if SELF in (role, mark_role):
        edge = "last" if (side == "after") == (role == SELF) else "first"
        roles = {describe(sentence, child).role for child in sentence.siblings(node)}
        staying = " ".join(sorted(roles & {"punct", "cc", "conj"}))
        yield head_candidate(parent.family, edge, staying and f"except {staying}", words)
    for at, moving, fixed in [
        ("", role, mark_role),
        (parent.family, role, mark_role),
        (joined(parent.role, parent.family), role, mark_role),
        (parent.family, joined(role, mover.detail), mark_role),
        (parent.family, joined(role, mover.lemma), mark_role),
        (parent.family, role, joined(mark_role, mark.lemma)),
        (joined(parent.family, parent.lemma), role, mark_role),
        (parent.family, joined(role, mover.lemma), joined(mark_role, mark.lemma)),
    ]:
        for plain in (True, False):
            yield Shift(at, moving, side, fixed).candidate(words, plain=plain)


def _across_phrases(sentence: Sentence, paths: list[list[int]], side: str) -> Iterator[Candidate]:
    """Name both nodes by the way down to them from the lowest phrase above both."""
    above = [node for node in paths[0][1:] if node in paths[1][1:]]
    if not above:
        raise InputError("Nothing can stand beside the whole sentence. Choose a place inside it.")
    down = [path[: path.index(above[0])] for path in paths]
    if max(map(len, down)) > MAX_DEPTH:
        raise InputError(f"These places are over {MAX_DEPTH} phrases apart. Move a larger phrase.")
    for with_lemmas in (False, True):
        names = dict(zip((down[0][0], down[1][0]), ("mover=", "place="), strict=True))
        tests = {node: _tests(sentence, node, with_lemmas) for path in down for node in path}
        conditions = [_way_down(down[0], tests, names)]
        if down[1][0] not in down[0]:
            conditions.append(_way_down(down[1], tests, names))
        words = Wording([sentence.tree])
        name = words.name(
            f"{words.of(tests[down[0][0]])} goes {side} {words.of(tests[down[1][0]])}"
        )
        at = "\n  ".join([describe(sentence, above[0]).family or ANY, *conditions])
        yield Candidate(name, at, f"move mover {side} place")


def _tests(sentence: Sentence, node: int, with_lemma: bool) -> str:
    description = describe(sentence, node)
    return joined(description.role or ANY, description.lemma * with_lemma)


def _way_down(path: list[int], tests: dict[int, str], names: dict[int, str]) -> str:
    condition = ""
    for node in path:
        condition = f"with {names.get(node, '')}{tests[node]}" + f" ({condition})" * bool(condition)
    return condition


def _achieves(rule: Candidate, sentence: Sentence, node: int, side: str, landmark: int) -> bool:
    for step in Reorderer(RuleSet((rule.rule,))).trace(sentence):
        row = step.sentence.siblings(node)
        if step.sentence.edits and landmark in row:
            return (row.index(node) < row.index(landmark)) == (side == "before")
    return False
