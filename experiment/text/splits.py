"""Train, dev and test: as a corpus gives them, or drawn from its training pairs."""

from pydantic import PositiveInt

from corpus.cleaning import Line
from corpus.splitting import default_held_out, split_pairs
from experiment.settings import Section
from experiment.text.sources import Pairs, read_pairs


class Draw(Section):
    """How many pairs to draw from `train` for a dev or test set that is not given."""

    dev: PositiveInt | None = None
    test: PositiveInt | None = None
    seed: int = 1


NO_DRAW = Draw.model_construct(dev=0, test=0)
"""Keeps every pair in train. Enough for a lexicon, though not for a run."""


def given_lines(parts: dict[str, Pairs], language: str) -> dict[str, list[Line]]:
    return {name: list(read_pairs(pairs, language)) for name, pairs in parts.items()}


def split_lines(given: dict[str, list[Line]], draw: Draw) -> dict[str, list[Line]]:
    """All three parts. If any is drawn, what is left of train is shuffled."""
    train, usual = given["train"], default_held_out(len(given["train"]))
    wanted = {"dev": draw.dev, "test": draw.test}
    dev, test = (0 if name in given else usual if n is None else n for name, n in wanted.items())
    if not dev and not test:
        return {"dev": [], "test": [], **given}
    split = split_pairs([line.sides for line in train], dev=dev, test=test, seed=draw.seed)
    drawn = {name: [train[index] for index in part] for name, part in split._asdict().items()}
    return {**drawn, **given, "train": drawn["train"]}


def held_out_text(parts: dict[str, list[Line]]) -> list[str]:
    """Both sides of every pair that is not in train."""
    others = (line for name, lines in parts.items() if name != "train" for line in lines)
    return [side for line in others for side in line.sides]
