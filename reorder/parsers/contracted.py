"""Showing a parser `del` and `dártelo` as it learned them, and giving each word in them an arc."""

from collections.abc import Sequence

from corpus.contractions import Contractions, Written, bare
from reorder.parsers.arcs import Arc, ArcParser
from reorder.tree import NO_NODE, Word

_BEFORE_ITS_NOUN = ("case", "mark", "fixed", "det")
_NOUNS, _VERBS = ("NOUN", "PROPN", "PRON", "NUM", "ADJ"), ("VERB", "AUX")
_CORE = ("nsubj", "obj")
_OF_EITHER_CASE = "mtncv"  # the first letters of me, te, nos, ci, vos and their kin
_OF_PRONOUNS = ("Case=", "PronType=", "PrepCase=", "Reflex=", "Clitic=")
_DOUBLE_TAGS = {"APPRART": "APPR_ART"}


def parse_as_written(
    parse: ArcParser, sentences: list[list[str]], contractions: Contractions, determiner: str
) -> list[list[Arc]]:
    """`determiner` is the parser's label for an article."""
    written = [list(contractions.written(words, for_parser=True)) for words in sentences]
    parsed = parse([[each.token for each in tokens] for tokens in written])
    return [
        _apart(*row, contractions, determiner)
        for row in zip(sentences, written, parsed, strict=True)
    ]


def _apart(
    words: list[str],
    tokens: list[Written],
    arcs: list[Arc],
    contractions: Contractions,
    determiner: str,
) -> list[Arc]:
    if len(tokens) == len(words):
        return arcs
    starts, mains, at = [], [], 0
    for token, arc in zip(tokens, arcs, strict=True):
        starts.append(at)
        mains.append(at + (token.kind == "contraction" and _is_pronoun(arc)))
        at += token.size

    found: list[Arc] = []
    for number, (token, arc, start) in enumerate(zip(tokens, arcs, starts, strict=True)):
        own = words[start : start + token.size]
        arc = arc._replace(governor=NO_NODE if arc.governor == NO_NODE else mains[arc.governor])
        if token.kind == "verb":
            has_object = any(each[1:] == (number, "obj") for each in arcs)
            found += _verb(own, arc, start, has_object, contractions)
        elif token.kind == "word":
            found.append(arc)
        elif _is_pronoun(arc):
            preposition, pronoun = _halves(own, arc.word, "PRON")
            found += Arc(preposition, start + 1, "case"), arc._replace(word=pronoun)
        else:
            preposition, article = _halves(own, arc.word, "DET")
            noun = _noun_after(number, arcs)
            head = (start, "fixed") if noun is None else (mains[noun], determiner)
            # A parser may take the whole for an article, which only a partitive `du` is.
            if arc.relation == "det" and noun is not None and arcs[noun].relation not in _CORE:
                arc = arc._replace(relation="case")
            found += arc._replace(word=preposition), Arc(article, *head)
    return found


def _is_pronoun(arc: Arc) -> bool:
    """As in `dele` and `duquel`, where the preposition depends on the other word."""
    return arc.word.pos == "PRON" and arc.relation not in _BEFORE_ITS_NOUN


def _halves(forms: Sequence[str], whole: Word, pos: str) -> tuple[Word, Word]:
    tags = _DOUBLE_TAGS.get(whole.tag, whole.tag).split("_")
    first, second = tags if len(tags) == 2 else ("ADP", pos)
    lemmas = [bare(form).lower() for form in forms]
    return (
        Word(forms[0], lemmas[0], first, "ADP"),
        Word(forms[1], lemmas[1], second, pos, whole.features),
    )


def _noun_after(preposition: int, arcs: Sequence[Arc]) -> int | None:
    """It is the preposition's head in Universal Dependencies, and its dependent in TIGER."""
    at = preposition
    while arcs[at].relation in _BEFORE_ITS_NOUN and arcs[at].governor != NO_NODE:
        if (at := arcs[at].governor) > preposition:
            return None if arcs[at].word.pos in _VERBS else at
    later = range(preposition + 1, len(arcs))
    below = (n for n in later if arcs[n].governor in (preposition, at))
    return next((n for n in below if arcs[n].word.pos in _NOUNS), None)


def _verb(
    forms: Sequence[str], arc: Arc, at: int, has_object: bool, contractions: Contractions
) -> list[Arc]:
    (verb, *pronouns), whole = forms, arc.word
    lemma, *rest = whole.lemma.split() or [""]  # such as `dar tú él`
    if not rest and lemma.lower().endswith(bare(pronouns[-1]).lower()):
        lemma = verb.lower()
    features = "|".join(f for f in whole.features.split("|") if not f.startswith(_OF_PRONOUNS))
    word = Word(verb, lemma, whole.tag.partition("_")[0], whole.pos, features)
    if whole.pos not in _VERBS:
        word = Word(verb, lemma, "VERB", "VERB")
    found = [arc._replace(word=word)]
    for place, form in enumerate(pronouns, 1):
        pronoun = bare(form).lower()
        if place < len(pronouns) or pronoun in contractions.indirect.split():
            relation = "iobj"
        elif pronoun in contractions.reflexive.split():
            relation = "expl:pv"
        else:
            relation = "iobj" if has_object and pronoun[0] in _OF_EITHER_CASE else "obj"
        found.append(Arc(Word(form, pronoun, "PRON", "PRON", "PronType=Prs"), at, relation))
    return found
