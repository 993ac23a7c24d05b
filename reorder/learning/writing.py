"""Learned rules as text, each under its evidence."""

import os
from collections.abc import Iterable
from pathlib import Path

from reorder.language.lexer import quote, spell
from reorder.language.loader import parse_rules
from reorder.language.shipped import FOLDER
from reorder.learning.candidate import Proposal
from reorder.scheme import fitting_schemes, only_scheme
from reorder.scoring.score import Score
from reorder.tree import Annotation

EXAMPLES_CONSIDERED = 10


def annotated(proposal: Proposal, score: Score) -> str:
    """The rule under a comment that gives its gain and a short sentence that it helps much."""
    counts = f"helps {len(proposal.helped):,} sentences and hurts {len(proposal.hurt):,}"
    clear = (score.targets[number].start.text for number in proposal.helped[:EXAMPLES_CONSIDERED])
    example = " ".join(min(clear, key=len, default="").split())
    evidence = f"# Tau {proposal.held_out_gain:+.4f} on validation sentences. It {counts}. Example:"
    return f"{evidence}\n#   {example}\n{proposal.text}"


def rule_file(score: Score, learned: Iterable[Proposal], *, folder: Path) -> str:
    """A file for `folder` that has the scored rules, and then the learned ones."""
    base, trees = score.rule_set, [target.tree for target in score.targets]
    parts = []
    if base.rules and base.file and base.file.parent == FOLDER:
        parts.append(f"include {quote(base.file.stem)}\n")
    elif base.included and base.file and base.file.parent.resolve() != folder.resolve():
        # A copy in another folder would lose sight of its own includes.
        parts.append(f"include {quote(_way_to(base.file, folder).as_posix())}\n")
    elif base.rules:
        parts.append(base.text)
    schemes = fitting_schemes(trees)
    declared = parse_rules(base.text if base.rules else "", base.file, schemes=schemes)
    made = next((tree.annotation for tree in trees if tree.kind != "unparsed"), Annotation())
    header = f"language {spell(made.language)}\n" if made.language and not declared.language else ""
    if made.kind and not declared.kind:
        header += f"trees {made.kind} {only_scheme(schemes)}".rstrip() + "\n"
    parts = [header, *parts] if header else parts
    return "\n".join([*parts, *(annotated(proposal, score) for proposal in learned)]).rstrip()


def _way_to(file: Path, folder: Path) -> Path:
    file, folder = file.absolute(), folder.absolute()
    return Path(os.path.relpath(file, folder)) if file.drive == folder.drive else file
