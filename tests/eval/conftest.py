from random import Random

import pytest

from eval.comparison import Comparison
from eval.sample import Sample
from eval.scoring import Scoring
from eval.systems import Output, System
from eval.texts import Text


@pytest.fixture
def compared():
    """A comparison of lines. A system is a list of lines, or a tuple of them for its seeds."""

    def build(references, **systems):
        sample = Sample("a test", (Text(references, Scoring()),))
        scored = (
            System(
                name, tuple(Output(Text(lines, Scoring()), sample.references) for lines in seeds)
            )
            for name, output in systems.items()
            for seeds in [output if isinstance(output, tuple) else (output,)]
        )
        return Comparison(sample, tuple(scored))

    return build


@pytest.fixture
def references():
    random = Random(0)
    words = [f"w{n}" for n in range(60)]
    return [" ".join(random.choices(words, k=random.randint(4, 25))) for _ in range(120)]


@pytest.fixture
def garbled(references):
    """The references with this share of their words replaced."""

    def garble(share, seed):
        random = Random(seed)
        return [
            " ".join(word if random.random() > share else "oops" for word in line.split())
            for line in references
        ]

    return garble
