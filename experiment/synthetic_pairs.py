"""Finding the synthetic pairs that a system was trained on, whatever its recipe, to keep them."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from experiment.pipeline import Pipeline
from experiment.stages.models import ModelFolder
from experiment.text.prepared import Bitext


@dataclass(frozen=True, kw_only=True)
class WatchedPipeline(Pipeline):
    """Its copies share the list."""

    synthetic: list[Bitext] = field(default_factory=list)

    def train(self, bitexts: list[Bitext], **options: Any) -> ModelFolder:
        real, *others = bitexts
        if real.target == self.real.target:  # else the model only helps, by translating back
            self.synthetic.extend(each for each in others if each not in self.synthetic)
        return super().train(bitexts, **options)


def store_pairs(bitexts: Sequence[Bitext], folder: Path, stem: str) -> list[str]:
    """The source's and the target's file, if there are pairs. Of several draws, the first."""
    names = [f"{stem}.{side}.gz" for side in ("source", "target") if bitexts]
    for side, name in enumerate(names):
        with (folder / name).open("wb") as file, gzip.GzipFile("", "wb", 1, file, 0) as packed:
            for bitext in bitexts:
                path = (bitext.source, bitext.target)[side]
                packed.write((min(path.iterdir()) if path.is_dir() else path).read_bytes())
    return names
