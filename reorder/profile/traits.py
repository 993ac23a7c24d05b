"""The traits of word order that a profile asks about."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Answer = Literal["before", "after", "keep"]
"""Where a trait's first part stands, seen from its second. `keep` leaves the bridge's order."""

Answers = Mapping[str, Answer]
"""By the name of the trait. One that is left out is kept."""

ANSWERS: tuple[Answer, ...] = ("before", "after", "keep")


class Trait(NamedTuple):
    name: str
    title: str
    before: str
    after: str
    is_function_word: bool = False
    """The language may have an affix for it, or a word that links to nothing."""

    def wording(self, answer: Answer) -> str:
        return {"before": self.before, "after": self.after, "keep": "as in the bridge"}[answer]


def _pair(name: str, title: str, first: str, second: str, is_function_word: bool = False) -> Trait:
    return Trait(name, title, f"{first}–{second}", f"{second}–{first}", is_function_word)


_TRAITS = (
    _pair("subject", "Subjects", "subject", "verb"),
    _pair("object", "Objects", "object", "verb"),
    _pair("subject-object", "Subject and object", "subject", "object"),
    Trait("adposition", "Adpositions", "prepositions", "postpositions", True),
    _pair("genitive", "Genitives", "genitive", "noun"),
    _pair("possessive", "Possessive pronouns", "pronoun", "noun", True),
    _pair("adjective", "Adjectives", "adjective", "noun"),
    _pair("numeral", "Numerals", "numeral", "noun"),
    _pair("demonstrative", "Demonstratives", "demonstrative", "noun", True),
    _pair("relative", "Relative clauses", "relative", "noun"),
    _pair("auxiliary", "Auxiliaries", "auxiliary", "verb", True),
    _pair("negation", "Negation", "negation", "verb", True),
    Trait("question", "Question words", "clause-initial", "in place"),
    _pair("oblique", "Adverbial phrases", "phrase", "verb"),
    _pair("adverb", "Adverbs", "adverb", "verb"),
    _pair("complement", "Complement clauses", "clause", "verb"),
    _pair("quotation", "Opening quotations", "quotation", "speaker"),
    _pair("adverbial-clause", "Adverbial clauses", "clause", "verb"),
    Trait("subordinator", "Subordinators", "clause-initial", "clause-final", True),
)
TRAITS = {trait.name: trait for trait in _TRAITS}


def basic_order(answers: Answers) -> str:
    """SOV and its like, or "" if the answers leave it open.

    The verb's two traits come first: `subject-object` only settles what they do not.
    """
    sides = (answers.get(name, "keep") for name in ("subject", "object", "subject-object"))
    match tuple(sides):
        case "before", "after", _:
            return "SVO"
        case "after", "before", _:
            return "OVS"
        case subject, object_, first if "keep" not in (subject, object_, first):
            both = "SO" if first == "before" else "OS"
            return f"{both}V" if subject == "before" else f"V{both}"
    return ""
