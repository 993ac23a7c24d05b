"""From a profile's answers to a rule file."""

import re
from contextlib import suppress
from textwrap import wrap

from corpus.errors import InputError
from reorder.language.lexer import spell
from reorder.language.loader import parse_rules
from reorder.profile.templates import Passage, template_for
from reorder.profile.traits import TRAITS, Answers, basic_order, read_answers

WIDTH = 96


def profile_rules(answers: Answers, scheme: str, language: str = "") -> str:
    """The text of rules that put trees of the bridge `language` into the order of the answers."""
    template, settled = template_for(scheme), _settled(answers)
    body = "\n\n".join(each.text.strip() for each in template.passages if _applies(each, settled))
    header = [f"language {spell(language)}"] if language else []
    definitions = [
        f"define {name} = {labels}"
        for name, labels in template.definitions.items()
        if re.search(rf"^  .*(?<![\w-]){name}(?![\w-])", body, re.MULTILINE)
    ]
    parts = _summary(answers), [*header, f"trees dependency {scheme}"], definitions
    nothing = "# These answers ask for no change to the bridge's order."
    return "\n\n".join([*filter(None, map("\n".join, parts)), body or nothing]) + "\n"


def is_unedited(text: str) -> bool:
    """Whether the answers at the top of this text still give just this text."""
    with suppress(InputError):
        rules = parse_rules(text)
        answers = read_answers(re.findall(r"[\w-]+=\w+", text.partition("\n\n")[0]))
        return text == profile_rules(answers, rules.scheme, rules.language)
    return False


def _settled(answers: Answers) -> Answers:
    """With the verb between them, subject and object need no rule of their own."""
    is_verb_medial = basic_order(answers)[1:2] == "V"
    return {**answers, "subject-object": "keep"} if is_verb_medial else answers


def _applies(passage: Passage, answers: Answers) -> bool:
    return all(
        answers.get(name, "keep") in (wanted if isinstance(wanted, list) else [wanted])
        for name, wanted in passage.when.items()
    )


def _summary(answers: Answers) -> list[str]:
    order = basic_order(answers)
    given = [f"{name}={answers[name]}" for name in TRAITS if answers.get(name, "keep") != "keep"]
    lines = [f"From a word-order profile{order and f' ({order})'}."]
    lines += wrap(" ".join(["Answers:", *given]), WIDTH, break_on_hyphens=False)
    return [f"# {line}" for line in lines]
