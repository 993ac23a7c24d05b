"""From a profile's answers to a rule file."""

import re
from textwrap import wrap

from reorder.language.lexer import spell
from reorder.profile.templates import Passage, template_for
from reorder.profile.traits import TRAITS, Answers, basic_order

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
    lines = [f"Written from a word-order profile{order and f' ({order})'}. Edit it freely."]
    settled = _settled(answers)
    if kept := [t.title.lower() for t in TRAITS.values() if settled.get(t.name, "keep") == "keep"]:
        lines += wrap(f"Left as in the bridge: {', '.join(kept)}.", WIDTH)
    return [f"# {line}" for line in lines]
