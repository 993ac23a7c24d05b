"""The EDICT and EDICT2 formats: `headword [reading] /(tags) gloss/gloss/`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpus.errors import InputError

_LINE = re.compile(r"\s*(?P<words>[^\s/]+)\s+(?:\[(?P<readings>[^\]]*)\]\s*)?/(?P<glosses>.*/)?\s*")
_RARELY_WANTED = re.compile(r"\((?:arch|obs|obsc|rare|vulg|sl|derog|col|abbr|[io]K|[io]k)\)")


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
        in_kana = "(uk)" in glosses[0] and entry["readings"]
        word = re.split(r"[;(]", entry["readings"] if in_kana else entry["words"])[0]
        standing = 2 if "(P)" in glosses else 1
        for place, gloss in enumerate(glosses, 1):
            if not gloss.startswith("EntL"):
                yield gloss, word, standing / place / (4 if _RARELY_WANTED.search(gloss) else 1)
