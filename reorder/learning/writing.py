"""Learned rules as text, each under its evidence."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from textwrap import wrap

from reorder.language.lexer import quote, spell
from reorder.language.loader import parse_rules
from reorder.language.shipped import FOLDER
from reorder.language.syntax import RuleSet
from reorder.learning.passages import used_definitions
from reorder.scoring.score import Score
from reorder.tree import Annotation

EXAMPLES_CONSIDERED = 10
WIDTH = 98


def comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in wrap(text, WIDTH))


def with_evidence(text: str, score: Score, rule: int) -> str:
    """The rule's text, with its gain where it stands and a short sentence that it helps much."""
    effect, changes = score.effects[rule], score.changes_by(rule)
    if not effect.helped:
        return text
    counts = f"helps {len(effect.helped):,} of the sentences and hurts {len(effect.hurt):,}"
    clear = sorted(effect.helped, key=lambda number: -changes[number])[:EXAMPLES_CONSIDERED]
    example = min((" ".join(score.targets[number].tree.tokens) for number in clear), key=len)
    evidence = f"# Tau {effect.gain:+.4f}. It {counts}. Example:\n#   {example}\n"
    return re.sub("^(?!#)", lambda _: evidence, text, count=1, flags=re.MULTILINE)


def header(trees: Annotation, declared: RuleSet | None = None) -> str:
    """The lines that say which trees the rules are for, unless they are `declared` already."""
    declared, lines = declared or RuleSet(), ""
    if trees.language and not declared.language:
        lines += f"language {spell(trees.language)}\n"
    if trees.kind and not declared.kind:
        lines += f"trees {trees.kind} {trees.scheme}".rstrip() + "\n"
    return lines


def whole_file(start: RuleSet, trees: Annotation, rules: Sequence[str]) -> list[str]:
    """The parts of a file that needs no other, where some of the `rules` are from `start`."""
    notes = "".join(f"note {quote(note)}\n" for note in start.notes)
    defined = "".join(f"{line}\n" for line in used_definitions(start, "".join(rules)))
    return [header(trees) + notes, defined, *rules]


def continued_file(
    base: RuleSet, trees: Annotation, rules: Sequence[str], folder: Path
) -> list[str]:
    """The parts of a file for `folder` that has all of `base`, and then the `rules`."""
    text = base.text if base.rules or base.parser else ""
    if base.rules and base.file and base.file.parent == FOLDER:
        own = f"include {quote(base.file.stem)}\n"
    elif base.included and base.file and base.file.parent.resolve() != folder.resolve():
        # A copy in another folder would lose sight of its own includes.
        own = f"include {quote(_way_to(base.file, folder).as_posix())}\n"
    else:
        own = text
    schemes = [trees.scheme] if trees.scheme else []
    declared = parse_rules(text, base.file, schemes=schemes)
    return [header(trees, declared), own, *rules]


def _way_to(file: Path, folder: Path) -> Path:
    file, folder = file.absolute(), folder.absolute()
    return Path(os.path.relpath(file, folder)) if file.drive == folder.drive else file
