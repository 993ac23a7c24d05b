"""Rule sets for English into Japanese order, from harmful to the best that is shipped."""

import re
from pathlib import Path

import reorder

HEADER = "language en\ntrees dependency spacy\n"
ADDED = {
    # Each has one fault that a linguist could really make. The last two are invisible to tau.
    "subject-last": 'rule "OVS" at VB*\n  move nsubj|nsubjpass after self\n',
    "prepositions-stay": 'rule "Prepositions" at IN|TO\n  head first\n',
    "drops-pronouns": 'rule "No pronouns" at PRP|"PRP$"\n  drop this\n',
    "drops-function-words": 'rule "No function words" at aux|auxpass|neg|mark\n  drop this\n',
}
"""What follows `head-final` in the sets of these names."""
ALONE = {
    "identity": "",
    "postpositions": 'rule "Postpositions" at IN\n  head last\n',
    "verb-last": 'rule "Verbs go last" at VB*\n  head last except punct cc conj\n',
    "head-first": 'rule "Heads go first" at any\n  head first\n',
    "mirror": 'rule "Everything backwards" at any\n  order reversed(...) > punct\n',
}


def shipped(name: str) -> str:
    """Without its examples, which a part of the set would not pass."""
    path = Path(reorder.__file__).with_name("rulesets") / f"{name}.spacy.rules"
    return re.sub(r"(?m)^(expect|note) .*\n", "", path.read_text("utf-8"))


def first_rules(text: str, count: int) -> str:
    return "".join(re.split(r"(?m)^(?=rule )", text)[: count + 1])


def graded_rules() -> dict[str, str]:
    whole = {name: shipped(name) for name in ("en-ja", "head-final", "xu-2009", "verb-initial")}
    parts = {f"en-ja-first-{count}": first_rules(whole["en-ja"], count) for count in (2, 4, 25)}
    faulty = {name: f"{whole['head-final']}\n{rule}" for name, rule in ADDED.items()}
    return {name: HEADER + rule for name, rule in ALONE.items()} | whole | parts | faulty


def write_graded_rules(folder: Path) -> list[Path]:
    """Files that are there stay, since runs may have been made with them."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {folder / f"{name}.rules": text for name, text in graded_rules().items()}
    for file, text in files.items():
        if not file.exists():
            file.write_text(text, "utf-8")
    return list(files)
