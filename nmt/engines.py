"""The engines by name."""

from nmt.engine import Engine
from nmt.neural.engine import NeuralEngine
from nmt.phrase_based.engine import PhraseBasedEngine

NEURAL, PHRASE_BASED = "neural", "phrase-based"

ENGINES: dict[str, Engine] = {NEURAL: NeuralEngine(), PHRASE_BASED: PhraseBasedEngine()}
