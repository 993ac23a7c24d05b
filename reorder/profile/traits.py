"""The traits of word order that a profile asks about."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from corpus.errors import InputError, suggest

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
    example: str
    is_function_word: bool = False
    """The language may have an affix for it, or a word that links to nothing."""

    def wording(self, answer: Answer) -> str:
        return {"before": self.before, "after": self.after, "keep": "as the bridge"}[answer]


def _pair(name: str, title: str, parts: str, example: str, is_function_word: bool = False) -> Trait:
    first, second = parts.split()
    return Trait(name, title, f"{first}–{second}", f"{second}–{first}", example, is_function_word)


_TRAITS = (
    _pair("subject", "Subjects", "subject verb", "THE CHILD sleeps"),
    _pair("object", "Objects", "object verb", "feeds THE GOAT"),
    _pair("subject-object", "Subject and object", "subject object", "on one side of the verb"),
    Trait("adposition", "Adpositions", "prepositions", "postpositions", "IN the barn", True),
    _pair("genitive", "Genitives", "genitive noun", "the roof OF THE BARN"),
    _pair("possessive", "Possessive pronouns", "pronoun noun", "HER goat", True),
    _pair("adjective", "Adjectives", "adjective noun", "an OLD barn"),
    _pair("numeral", "Numerals", "numeral noun", "THREE goats"),
    _pair("demonstrative", "Demonstratives", "this noun", "THIS goat", True),
    _pair("relative", "Relative clauses", "relative noun", "the goat THAT I FED"),
    _pair("auxiliary", "Auxiliaries", "auxiliary verb", "she CAN swim", True),
    _pair("negation", "Negation", "negation verb", "she did NOT come", True),
    Trait("question", "Question words", "clause-initial", "in place", "WHAT did she see?"),
    _pair("oblique", "Adverbial phrases", "phrase verb", "she slept IN THE BARN"),
    _pair("adverb", "Adverbs", "adverb verb", "she ran QUICKLY"),
    _pair("complement", "Complement clauses", "clause verb", "I know THAT SHE LEFT"),
    _pair("quotation", "Opening quotations", "quote speaker", "“IT IS LATE,” Mia said"),
    _pair("adverbial-clause", "Adverbial clauses", "clause verb", "we left WHEN IT RAINED"),
    Trait("subordinator", "Subordinators", "clause-initial", "clause-final", "IF it rains", True),
)
TRAITS = {trait.name: trait for trait in _TRAITS}


BASIC_TRAITS = {"subject": "SV", "object": "OV", "subject-object": "SO"}
BASIC_ORDERS = ("SOV", "SVO", "VSO", "VOS", "OVS", "OSV")


def read_answers(settings: Iterable[str]) -> dict[str, Answer]:
    """From `object=before`, `object=object-verb` or `order=SOV`. The last one counts."""
    answers: dict[str, Answer] = {}
    for setting in settings:
        name, _, value = (part.strip() for part in setting.lower().partition("="))
        if name == "order":
            answers |= _answers_for(value.upper())
            continue
        if not (trait := TRAITS.get(name)):
            raise InputError(f"There is no trait '{name}'. {suggest(name, ['order', *TRAITS])}")
        known = {trait.wording(answer).replace("–", "-"): answer for answer in ANSWERS[:2]}
        known |= {answer: answer for answer in ANSWERS}
        if (value := value.replace("–", "-")) not in known:
            raise InputError(f"'{value}' is no answer for {name}. Use one of: {', '.join(known)}.")
        answers[name] = known[value]
    return answers


def _answers_for(order: str) -> dict[str, Answer]:
    if order not in BASIC_ORDERS:
        raise InputError(f"'{order}' is no order. Use one of: {', '.join(BASIC_ORDERS)}.")
    return {
        name: "before" if order.index(pair[0]) < order.index(pair[1]) else "after"
        for name, pair in BASIC_TRAITS.items()
    }


def basic_order(answers: Answers) -> str:
    """SOV and its like, or "" if the answers leave it open.

    The verb's two traits come first: `subject-object` only settles what they do not.
    """
    sides = (answers.get(name, "keep") for name in BASIC_TRAITS)
    match tuple(sides):
        case "before", "after", _:
            return "SVO"
        case "after", "before", _:
            return "OVS"
        case subject, object_, first if "keep" not in (subject, object_, first):
            both = "SO" if first == "before" else "OS"
            return f"{both}V" if subject == "before" else f"V{both}"
    return ""
