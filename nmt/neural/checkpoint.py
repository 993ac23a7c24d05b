"""All that a broken-off training needs in order to go on as if nothing had happened."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

from torch import Tensor

from corpus.errors import InputError
from nmt.curve import Point
from nmt.neural.model import MODEL_FILE
from nmt.neural.storage import reading_tensors, write_tensors

CHECKPOINT_FILE = "checkpoint.safetensors"


@dataclass
class Position:
    """Batches and dropout follow from the seed and these counters, so no generator is stored."""

    phase: int = 0
    epoch: int = 0
    """Within the phase, as `batch` is within the epoch."""
    batch: int = 0
    earlier_epochs: int = 0
    earlier_points: int = 0
    """How much of the curve belongs to earlier phases."""
    updates: int = 0
    tokens: int = 0
    seconds: float = 0.0
    recent_loss: float = 0.0
    recent_tokens: int = 0
    """Since the last validation."""
    curve: list[Point] = field(default_factory=list)

    @property
    def phase_curve(self) -> list[Point]:
        return self.curve[self.earlier_points :]


def save_checkpoint(
    folder: Path, fingerprint: str, position: Position, tensors: dict[str, Tensor]
) -> None:
    facts = {"fingerprint": fingerprint, "position": asdict(position)}
    write_tensors(folder / CHECKPOINT_FILE, tensors, facts)


def resume(folder: Path, fingerprint: str, tensors: dict[str, Tensor]) -> Position | None:
    """Fill `tensors` from the folder's checkpoint, if it has one. None if training is over."""
    for name in (CHECKPOINT_FILE, MODEL_FILE):
        for half_written in folder.glob(f".*.{name}"):
            half_written.unlink()
    path = folder / CHECKPOINT_FILE
    if finished := not path.exists():
        path = folder / MODEL_FILE
    if not path.exists():
        return Position()
    with reading_tensors(path) as (stored, facts):
        if facts["fingerprint"] != fingerprint:
            cause = "holds a model of other data, settings or seed. Name a new folder, or empty it."
            raise InputError(cause, folder)
        if finished:
            return None
        for name, tensor in tensors.items():
            tensor.copy_(stored[name])
        position = Position(**facts["position"])
        position.curve = [Point(*point) for point in position.curve]
        return position
