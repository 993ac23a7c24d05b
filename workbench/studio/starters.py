"""What a new rule set begins with, and examples in the labels of the trees at hand."""

import re
from dataclasses import dataclass
from pathlib import Path

from corpus.languages import DEFAULT_BRIDGE, Language, find_language
from experiment.text.data import Data
from experiment.workspace.folder import Workspace
from experiment.workspace.rule_sets import bridge_schemes
from reorder.language.lexer import spell
from reorder.language.loader import read_rule_text
from reorder.language.shipped import Shipped, shipped_for, shipped_rule_sets
from reorder.parsers.choice import usual_schemes
from reorder.scheme import known_schemes

_ADVICE = """
# Drag a word in the tree to where it belongs,
# add a suggestion from below, or write a rule
# like this one and press Ctrl+Enter:
#
# rule "Object before verb"
#   at VB*
#   move dobj before self
"""
_GERMAN = {"dobj": "oa", "nsubj": "sb", "nsubjpass": "ep", "prep": "mo", "relcl": "rc", "neg": "ng"}
_GERMAN |= {"mark": "cp", "advcl": "mo", "aux": "svp", "cc": "cd", "det": "ART", "NN*": "NN"}
_LABELS = {
    "ud": {"VB*": "VERB", "NN*": "NOUN", "dobj": "obj", "nsubjpass": "csubj", "prep": "obl"}
    | {"relcl": "acl", "neg": "advmod"},
    "spacy-de": _GERMAN | {"VB*": "VERB"},
    "tiger": {old: new.upper() for old, new in _GERMAN.items()} | {"VB*": "S"},
    "penn": {"VB*": "VP", "NN*": "NP", "dobj": "NP", "prep": "PP", "relcl": "SBAR", "det": "DT"},
}


def in_labels(example: str, scheme: str) -> str:
    """An example in the labels of `spacy`, with those of `scheme` in their place."""
    labels = _LABELS.get(scheme, {})
    return re.sub(r"[\w*]+", lambda found: labels.get(found[0], found[0]), example)


def blank_rules(bridge: Language, scheme: str) -> str:
    header = f"language {spell(bridge.code)}\ntrees {known_schemes()[scheme].kind} {scheme}\n"
    return header + in_labels(_ADVICE, scheme)


@dataclass(frozen=True)
class Start:
    """What a new rule set for the corpus in view may begin with."""

    data: Data | None
    bridge: Language
    schemes: list[str]

    @classmethod
    def of(cls, workspace: Workspace, data: Data | None) -> "Start":
        if data is None:
            return cls(None, bridge := find_language(DEFAULT_BRIDGE), usual_schemes(bridge))
        return cls(data, data.languages.bridge, bridge_schemes(workspace, data))

    @property
    def blank(self) -> str:
        return blank_rules(self.bridge, self.schemes[0])

    def sets_for(self, upload: Path | None) -> list[Shipped]:
        """The shipped sets that fit. An upload in view may hold any language and any trees."""
        languages = [each.code for each in self.data.languages] if self.data else []
        fitting = shipped_for(languages, self.schemes)
        return list(dict.fromkeys([*fitting, *(shipped_rule_sets() if upload else ())]))

    def copy_of(self, shipped: Shipped) -> str:
        """If a set for the bridge's trees names no language, its copy names the bridge."""
        text = read_rule_text(shipped.file)
        if shipped.language or shipped.scheme not in self.schemes:
            return text
        return text.replace("\ntrees ", f"\nlanguage {spell(self.bridge.code)}\ntrees ", 1)
