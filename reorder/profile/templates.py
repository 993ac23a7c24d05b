"""For each label scheme, how to find a trait in its trees and which rules an answer needs."""

import tomllib
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from corpus.errors import InputError
from reorder.profile.traits import Answer

FOLDER = Path(__file__).parent / "schemes"


class Passage(BaseModel):
    """Rules with their comments, for the profiles that give all the answers in `when`."""

    when: dict[str, Answer | list[Answer]]
    text: str


class Template(BaseModel):
    definitions: dict[str, str]
    patterns: dict[str, str]
    """For each trait. The nodes named `a` and `b` are its first and its second part."""
    passages: list[Passage]
    """In the order in which they must run."""


def profile_schemes() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.toml"))


@cache
def template_for(scheme: str) -> Template:
    if scheme not in (known := profile_schemes()):
        cause = f"A word-order profile needs dependency trees with {' or '.join(known)} labels"
        raise InputError(f"{cause}, and these have {scheme or 'others'}. Choose another parser.")
    return Template.model_validate(tomllib.loads((FOLDER / f"{scheme}.toml").read_text("utf-8")))
