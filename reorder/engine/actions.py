"""Turning actions into functions that change a sentence at a matched node."""

from collections.abc import Callable, Sequence

from corpus.token import is_word
from reorder.engine.labels import Labels, is_head_test
from reorder.engine.search import Act, Check, MatchContext
from reorder.engine.selectors import Pick, compile_choice, compile_selector, home_of
from reorder.engine.sentence import Sentence
from reorder.engine.wording import compile_wording
from reorder.language.syntax import AFTER_FIRST_WORD, Action, Flatten, Head, Move, Order, Selector
from reorder.tree import NO_NODE

Sort = Callable[[MatchContext, Sequence[int]], Sequence[int]]


def compile_action(action: Action, barriers: Sequence[Selector], labels: Labels) -> Act:
    match action:
        case Order():
            return _in_stretches(_by_precedence(action, labels), barriers, labels)
        case Head():
            return _in_stretches(_head_to_edge(action, labels), barriers, labels)
        case Move():
            return _move(action, labels)
        case Flatten():
            return _flatten(compile_selector(action.what, labels))
        case _:
            return compile_wording(action, labels)


def _any_of(selectors: Sequence[Selector], labels: Labels) -> Check:
    return compile_choice([(selector, True) for selector in selectors], False, labels)


def _in_stretches(sort: Sort, barriers: Sequence[Selector], labels: Labels) -> Act:
    """Sort the children between one barrier and the next by themselves."""
    is_barrier = _any_of(barriers, labels)

    def act(search: MatchContext, phrase: int) -> bool:
        row = search.sentence.children[phrase]
        if len(row) < 2:
            return False
        walls = (
            [at for at, child in enumerate(row) if is_barrier(search, child)] if barriers else []
        )
        if not walls:
            search.sentence.arrange(phrase, sort(search, row))
            return True
        arranged, start = list(row), 0
        for stop in [*walls, len(row)]:
            if stop - start > 1:
                arranged[start:stop] = sort(search, row[start:stop])
            start = stop + 1
        search.sentence.arrange(phrase, arranged)
        return True

    return act


def _specificity(item: Selector) -> tuple[bool, bool, int, int]:
    if isinstance(item, str):
        return True, True, 0, 0
    values = [value for test in item.tests for value in test.values]
    exactness = any(":" in value for value in values) - any("*" in value for value in values)
    is_head = any(map(is_head_test, item.tests))
    return False, is_head, len(item.tests) + len(item.conditions), exactness


def _by_precedence(order: Order, labels: Labels) -> Sort:
    listed = [(item, rank) for rank, level in enumerate(order.levels) for item in level.items]
    listed.sort(key=lambda entry: _specificity(entry[0]), reverse=True)
    unlisted = next((rank for rank, level in enumerate(order.levels) if level.rest), None)
    rank_of: Callable[[MatchContext, int], int | None] = compile_choice(listed, unlisted, labels)
    direction = [-1 if level.reverse else 1 for level in order.levels]

    def sort(search: MatchContext, row: Sequence[int]) -> Sequence[int]:
        keys, slots = [], []
        for at, child in enumerate(row):
            if (rank := rank_of(search, child)) is not None:
                keys.append((rank, at * direction[rank], child))
                slots.append(at)
        keys.sort()
        arranged = list(row)
        for at, key in zip(slots, keys, strict=True):
            arranged[at] = key[2]
        return arranged

    return sort


def _head_to_edge(action: Head, labels: Labels) -> Sort:
    is_listed = _any_of(action.listed, labels)
    forward = 1 if action.last else -1  # `head first` is `head last` in a mirror

    def sort(search: MatchContext, row: Sequence[int]) -> Sequence[int]:
        head = search.sentence.heads[search.sentence.parents[row[0]]]
        ahead = row[::forward]
        if head not in row or ahead[-1] == head:
            return row
        at = ahead.index(head)
        passed: list[int] = []
        staying: list[int] = []
        for child in ahead[at + 1 :]:
            (passed if is_listed(search, child) == action.only else staying).append(child)
        return [*ahead[:at], *passed[:: -1 if action.reverse else 1], head, *staying][::forward]

    return sort


def _move(move: Move, labels: Labels) -> Act:
    find_movers = compile_selector(move.what, labels)
    find_landmarks = None if move.landmark is None else compile_selector(move.landmark, labels)
    leftward, beside = move.where in ("before", "first"), move.where in ("before", "after")
    named, second = isinstance(move.what, str), move.where in ("second", AFTER_FIRST_WORD)

    def act(search: MatchContext, this: int) -> bool:
        sentence = search.sentence
        if not (movers := find_movers(search, sentence.children[this])):
            return False
        phrase, landmark = home_of(sentence, movers[0], this) if named else this, NO_NODE
        if find_landmarks and phrase != NO_NODE:
            found = find_landmarks(search, sentence.children[phrase])
            if not (found := [node for node in found if node not in movers]):
                return False
            phrase = found[0 if leftward or second else -1]
            if beside or not sentence.children[phrase]:
                landmark, phrase = phrase, sentence.parents[phrase]
        if second and landmark == NO_NODE and phrase != NO_NODE:
            return _second_position(search, movers, phrase, move.where == AFTER_FIRST_WORD)
        return phrase != NO_NODE and _put(search.sentence, movers, phrase, landmark, leftward)

    return act


def _put(sentence: Sentence, movers: Sequence[int], phrase: int, landmark: int, left: bool) -> bool:
    if (former := sentence.parents[movers[0]]) != phrase:
        if former == NO_NODE or any(n in movers for n in (phrase, *sentence.ancestors(phrase))):
            return False  # the root stays, and nothing moves into itself
        for node in movers:
            sentence.adopt(phrase, node)
    row = [child for child in sentence.children[phrase] if child not in movers]
    edge = 0 if left else len(row)
    at = edge if landmark == NO_NODE else row.index(landmark) + (not left)
    sentence.arrange(phrase, (*row[:at], *movers, *row[at:]))
    return True


def _second_position(
    search: MatchContext, movers: Sequence[int], phrase: int, by_word: bool
) -> bool:
    """After the first constituent or word. Punctuation and dropped words do not count."""
    sentence = search.sentence
    search.spend(len(search.bits))
    moving = {word for node in movers for word in sentence.words_under(node)} | sentence.dropped
    for child in sentence.children[phrase]:
        for word in sentence.words_under(child):
            if word not in moving and is_word(sentence.tree.words[word].form):
                host = word if by_word else child
                return _put(sentence, movers, sentence.parents[host], host, left=False)
    return False


def _flatten(find: Pick) -> Act:
    def act(search: MatchContext, this: int) -> bool:
        for node in (nodes := find(search, search.sentence.children[this])):
            search.sentence.flatten(node)
        return bool(nodes)

    return act
