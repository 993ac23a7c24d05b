"""How long and how fast a published model is fine-tuned. Importing this loads no PyTorch."""

import math
from typing import NamedTuple

from nmt.engine import Amount
from nmt.settings import Settings

DEV_PAIRS = 200
"""The most that a validation translates."""
MOST_VALIDATIONS = 5
_TOKENS_WANTED = 400_000
_WARM_UP_SHARE = 0.1


class Schedule(NamedTuple):
    epochs: int
    batch_tokens: int
    learning_rate: float
    label_smoothing: float
    max_length: int

    def rate_at(self, share_done: float) -> float:
        rising, falling = share_done / _WARM_UP_SHARE, (1 - share_done) / (1 - _WARM_UP_SHARE)
        return self.learning_rate * min(rising, falling)


def choose_schedule(settings: Settings, epoch: Amount) -> Schedule:
    """Less text gets more epochs."""
    epochs = min(max(round(_TOKENS_WANTED / epoch.tokens), 2), 10)
    usual = Schedule(
        math.ceil(epochs / (2 if settings.preset == "quick" else 1)), 400, 1e-3, 0, 100
    )
    given = {name: getattr(settings, name) for name in Schedule._fields}
    return usual._replace(**{name: value for name, value in given.items() if value is not None})
