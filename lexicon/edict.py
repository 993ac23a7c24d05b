"""The EDICT and EDICT2 formats: `headword [reading] /(tags) gloss/gloss/`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpus.errors import InputError

_LINE = re.compile(r"\s*(?P<words>[^\s/]+)\s+(?:\[(?P<readings>[^\]]*)\]\s*)?/(?P<glosses>.*/)?\s*")
_RARELY_WANTED = {"arch", "obs", "obsc", "rare", "vulg", "sl", "derog", "col", "abbr"}
_RARELY_WANTED |= {"iK", "oK", "ik", "ok"}
_TAGS = re.compile(r"(?:\s*(?:\([^()]*\)|\{[^{}]*\}))*")


def is_edict(first_lines: Sequence[str]) -> bool:
    lines = [line for line in first_lines if line.strip()]
    return sum(bool(_LINE.fullmatch(line)) for line in lines) > len(lines) / 2


def edict_senses(lines: Sequence[str], path: Path) -> Iterator[tuple[str, str, float]]:
    """Each English gloss, its Japanese word, and a weight that falls along the entry."""
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith(("#", "？？？")):
            continue
        if (entry := _LINE.fullmatch(line)) is None:
            cause = "this is not an EDICT entry. Write it as: word [reading] /gloss/gloss/"
            raise InputError(cause, path, number)
        glosses = (entry["glosses"] or "").split("/")
        priority = 2 if "(P)" in glosses else 1
        for place, (gloss, tags) in enumerate(_with_tags(glosses), 1):
            spellings = entry["readings"] if "uk" in tags and entry["readings"] else entry["words"]
            if not gloss.startswith("EntL"):
                weight = priority / place / (4 if tags & _RARELY_WANTED else 1)
                yield gloss, re.split(r"[;(]", spellings)[0], weight


def _with_tags(glosses: Sequence[str]) -> Iterator[tuple[str, set[str]]]:
    """Tags stand before a sense's first gloss, and hold until the next sense's number."""
    tags: set[str] = set()
    for gloss in glosses:
        own = set(re.findall(r"[^\s(){},]+", found[0] if (found := _TAGS.match(gloss)) else ""))
        tags = own if any(map(str.isdecimal, own)) else tags | own
        yield gloss, tags
