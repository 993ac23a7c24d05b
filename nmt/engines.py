"""The engines by name."""

from nmt.adapted.engine import AdaptedEngine
from nmt.engine import Engine
from nmt.hierarchical.engine import HierarchicalEngine
from nmt.neural.engine import NeuralEngine
from nmt.phrase_based.engine import DistanceEngine, PhraseBasedEngine
from nmt.pretrained.engine import PretrainedEngine, UntunedEngine
from nmt.settings import Settings

NEURAL, PHRASE_BASED = "neural", "phrase-based"
ADAPTED = "adapted phrase-based"
DISTANCE_BASED, HIERARCHICAL = "distance-based", "hierarchical"
PRETRAINED, UNTUNED = "pretrained", "untuned"

ENGINES: dict[str, Engine] = {
    NEURAL: NeuralEngine(),
    PHRASE_BASED: PhraseBasedEngine(),
    ADAPTED: AdaptedEngine(),
    DISTANCE_BASED: DistanceEngine(),
    HIERARCHICAL: HierarchicalEngine(),
    PRETRAINED: PretrainedEngine(),
    UNTUNED: UntunedEngine(),
}


def engine_for(engine: str, settings: Settings) -> str:
    """A pretrained model takes the place of a new network."""
    return PRETRAINED if engine == NEURAL and settings.pretrained else engine
