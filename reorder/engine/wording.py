"""The actions that change what a sentence says: insert, replace, copy, join and drop."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from corpus.token import Side, is_marker
from reorder.engine.labels import Labels
from reorder.engine.pieces import Piece
from reorder.engine.search import Act, MatchContext, TooCostlyError
from reorder.engine.selectors import compile_selector, home_of
from reorder.engine.sentence import Sentence
from reorder.language.syntax import Copy, Drop, Field, Insert, Join, Replace, Text
from reorder.tree import NO_NODE, Word, as_token

MAX_COPIED = 20_000  # words in one sentence

Change = Callable[[MatchContext, int], bool]
"""Changes one node, and says whether there was anything to do."""


def compile_wording(action: Insert | Replace | Copy | Join | Drop, labels: Labels) -> Act:
    if isinstance(action, Copy):
        return _copy(action, labels)
    find, change = compile_selector(action.what, labels), _change(action)

    def act(search: MatchContext, this: int) -> bool:
        acted = False
        for node in find(search, search.sentence.children[this]):
            acted |= change(search, node)
        return acted

    return act


def _change(action: Insert | Replace | Join | Drop) -> Change:
    match action:
        case Insert():
            return _insertion(action)
        case Replace():
            return lambda search, node: _replace(action, search, node)
        case Join():
            return lambda search, node: _join(search.sentence, node, action.side)
        case Drop():
            return _drop


def _drop(search: MatchContext, node: int) -> bool:
    sentence = search.sentence
    sentence.dropped = sentence.dropped.union(sentence.words_under(node))
    return True


def _insertion(action: Insert) -> Change:
    plain = tuple(Piece(word) for word in action.words if isinstance(word, str))
    has_fields, after = len(plain) < len(action.words), action.after
    put = _affix if action.on_head else Sentence.stick

    def insert(search: MatchContext, node: int) -> bool:
        pieces = tuple(map(Piece, _forms(action.words, search, node))) if has_fields else plain
        if action.joined:
            pieces = _joining(pieces, "previous" if after else "next")
        if pieces:
            put(search.sentence, node, pieces, after=after)
        return bool(pieces)

    return insert


def _affix(sentence: Sentence, node: int, pieces: tuple[Piece, ...], *, after: bool) -> None:
    """An affix stands outside earlier affixes, but inside the free words that stick to its host."""
    side, outward = (sentence.after, 1) if after else (sentence.before, -1)
    stuck = side.get(host := sentence.head_words[node], ())[::outward]
    inner = len(list(takewhile(lambda piece: piece.joins, stuck)))
    side[host] = (*stuck[:inner], *pieces[::outward], *stuck[inner:])[::outward]


def _replace(action: Replace, search: MatchContext, node: int) -> bool:
    sentence, word = search.sentence, search.sentence.head_words[node]
    forms = _forms(action.words, search, node)
    # A marker is looked up for itself, so it keeps no tie to the word.
    if not (pieces := tuple(Piece(form, NO_NODE if is_marker(form) else word) for form in forms)):
        return False
    for earlier in sentence.rewritten.get(word, ()):
        pieces = _joining(pieces, earlier.joins) if earlier.joins else pieces
    sentence.rewritten = {**sentence.rewritten, word: pieces}
    return True


def _join(sentence: Sentence, node: int, side: Side) -> bool:
    word = sentence.head_words[node]
    pieces = sentence.rewritten.get(word) or (sentence.piece(word),)
    sentence.rewritten = {**sentence.rewritten, word: _joining(pieces, side)}
    return True


def _joining(pieces: tuple[Piece, ...], side: Side) -> tuple[Piece, ...]:
    edge = 0 if side == "previous" else len(pieces) - 1
    return tuple(p._replace(joins=side if at == edge else "") for at, p in enumerate(pieces))


def _copy(copy: Copy, labels: Labels) -> Act:
    find = compile_selector(copy.what, labels)
    find_landmarks = None if copy.landmark is None else compile_selector(copy.landmark, labels)
    after = copy.where in ("after", "last")

    def act(search: MatchContext, this: int) -> bool:
        sentence = search.sentence
        if not (originals := find(search, sentence.children[this])):
            return False
        phrase = home_of(sentence, originals[0], this) if isinstance(copy.what, str) else this
        phrase = sentence.tree.root if phrase == NO_NODE else phrase
        places = find_landmarks(search, sentence.children[phrase]) if find_landmarks else [phrase]
        said = [sentence.piece(each) for node in originals for each in sentence.output(node)]
        search.spend(len(said) + len(search.bits))
        # Copies are never copied, or each rule could double the sentence.
        pieces = tuple(piece._replace(copied=True) for piece in said if not piece.copied)
        if not (places and pieces):
            return False
        sentence.copied += len(pieces)
        if sentence.copied > MAX_COPIED:
            raise TooCostlyError(f"copies over {MAX_COPIED:,} words in one sentence. Copy less.")
        sentence.stick(places[-1 if after else 0], pieces, after=after)
        return True

    return act


def _forms(words: Sequence[Text], search: MatchContext, node: int) -> list[str]:
    """The words with their fields filled in. One whose fields are all empty is left out."""
    sentence, forms = search.sentence, []
    for word in words:
        if isinstance(word, str):
            forms.append(word)
            continue
        values = {}
        for part in word:
            if isinstance(part, Field):
                head = sentence.head_words[search.names[part.node] if part.node else node]
                values[part] = _value(sentence.tree.words[head], part.attribute) or part.default
        if any(values.values()):
            forms.append(as_token("".join(p if isinstance(p, str) else values[p] for p in word)))
    return forms


def _value(word: Word, attribute: str) -> str:
    own = {"word": word.form, "lemma": word.lemma or word.form, "tag": word.tag, "pos": word.pos}
    features = (feature.partition("=") for feature in word.features.split("|"))
    known = {name.lower(): value for name, _, value in features} | own | {"entity": word.entity}
    return known.get(attribute.lower(), "")
