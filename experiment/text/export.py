"""A corpus's splits as plain files, for use elsewhere."""

import re

import tomli_w

from corpus.cleaning import HeldOut, clean
from corpus.errors import InputError
from experiment.cache import Cache
from experiment.text.corpora import CORPUS_FILE
from experiment.text.data import SIDES, Data, located_parts
from experiment.text.splits import given_lines, held_out_text, split_lines


def split_files(cache: Cache, data: Data, *, pairs: int | None = None) -> dict[str, str]:
    """A corpus as plain files, by name: its untokenised splits, and a TOML file for them.

    With `pairs`, train is cut to that many, and the English of the others is monolingual text.
    """
    given = given_lines(located_parts(cache, data), data.source_language)
    lines = split_lines(given, data.split)
    held_out = HeldOut(held_out_text(lines))
    fit = clean(lines["train"], data.tokenisers, held_out=held_out, progress=cache.progress)
    train = [line for line, _ in fit]
    if pairs and pairs > len(train):
        raise InputError(f"{pairs:,} pairs are wanted, but only {len(train):,} are left for train.")
    lines["train"], rest = train[:pairs], train[pairs or len(train) :]
    codes = [re.sub(r"\W", "", each.language.code) for each in data.tokenisers]
    codes = codes if all(codes) and len(set(codes)) == 2 else list(SIDES)
    files = {
        f"{name}.{code}": "".join(f"{line.sides[side]}\n" for line in part)
        for name, part in lines.items()
        for side, code in enumerate(codes)
    }
    settings = {
        **data.model_dump(include={"source_language", "target_language", "tokenized"}),
        **{n: {"source": f"{n}.{codes[0]}", "target": f"{n}.{codes[1]}"} for n in lines},
    }
    if rest:
        settings["monolingual"] = f"monolingual.{codes[1]}"
        files[settings["monolingual"]] = "".join(f"{line.sides[1]}\n" for line in rest)
    return files | {CORPUS_FILE: tomli_w.dumps(settings)}
