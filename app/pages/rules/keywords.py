"""The words of the rule language, as the editor explains them."""

from reorder.scheme import Scheme
from workbench.studio.starters import in_labels

_EXAMPLES = {
    "pattern": "VB* with dobj with prep",
    "table": 'rule "Verb follows its object"\n  at VB*\n'
    "  order ... > dobj > self\n  barrier punct cc\n",
}
KEYWORDS = {
    "rule": 'starts a rule: rule "Verb goes last"',
    "at": "the phrases that the rule works on: at VB*",
    "self": "the head of the phrase, among its dependents",
    "this": "the phrase that `at` found",
    "any": "any phrase or word",
    "with": "it has such a child, which may get a name: with object=dobj",
    "without": "it has no such child: without mark",
    "under": "its parent is such: under NN*",
    "inside": "it stands somewhere inside such a phrase: inside relcl",
    "contains": "such a node stands somewhere below it: contains neg",
    "beside": "it has such a sibling: beside dobj",
    "before": "to the left of: move dobj before self",
    "after": "to the right of: move aux after self",
    "just": "with nothing between: just before self",
    "between": "it stands between two siblings: between self and dobj",
    "and": "joins the two ends of `between`",
    "first": "at the start of its phrase: move advcl first",
    "last": "at the end of its phrase: head last",
    "not": "the opposite of the condition that follows: not under prep",
    "or": "either condition will do: with dobj or (with aux with neg)",
    "order": "sorts the children; ... is all the rest: order nsubj > ... > dobj > self",
    "reversed": "in mirrored order: reversed(aux neg self)",
    "barrier": "nothing moves across these children: barrier punct cc",
    "head": "puts the head at one edge: head last except punct",
    "except": "these children stay on their side of the head",
    "only": "the head passes just these children: head last only dobj prep",
    "move": "moves children: move prep before self",
    "in": "the phrase to move into: move object first in this",
    "flatten": "dissolves a phrase into its parent: flatten VP",
    "insert": 'adds a word, such as a case marker: insert "_va2" after dobj',
    "drop": "leaves words out: drop det",
    "replace": 'rewrites a head word: replace this with lemma, or replace neg with "no"',
    "copy": "repeats words in another place: copy neg after self",
    "suffix": 'joins a head word, and may read features: suffix "_{{this.Number}}" to this',
    "prefix": 'joins a head word in front: prefix "_{{subject.Person|3}}" to this',
    "joined": 'the inserted word joins its neighbour: insert "_acc" after dobj joined',
    "join": "writes a head word onto its neighbour: join neg to previous, or to next",
    "to": "the host of `suffix`, `prefix` and `join`",
    "second": "after the first constituent: move aux second, or move aux after first word",
    "optional": "the rule applies to this share of its matches, the same each time: optional 30%",
    "seed": "picks other matches for an optional rule: optional 30% seed 2",
    "from": 'a class of words in a file beside the rules: define motion from "motion.txt"',
    "expect": 'a test: expect "a sentence" -> "its words in their new order"',
    "define": "names some alternatives: define subject = nsubj|nsubjpass",
    "include": 'runs another rule set here: include "head-final"',
    "note": 'what every run with these rules should say: note "Tuned on the dev set."',
    "language": "the language that is reordered: language {language}",
    "trees": "the kind of tree and its labels: trees {trees}",
    "parser": "the parser that these rules are meant for: parser en_core_web_trf",
}


def help_for(language: str, scheme: Scheme) -> dict[str, dict[str, str]]:
    """The keywords and the examples, with the labels of the trees in view."""
    header = {"language": language or "es", "trees": f"{scheme.kind} {scheme.name}"}
    return {
        part: {key: in_labels(text, scheme.name).format(**header) for key, text in texts.items()}
        for part, texts in (("keywords", KEYWORDS), ("examples", _EXAMPLES))
    }
