"""How much of a text a lexicon translates, layer by layer, and what it lacks most."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from corpus.token import INSERTED, Token
from lexicon.entries import NAME_TAGS, Origin
from lexicon.lexicon import Lexicon

NAMES_AND_NUMBERS = "names and numbers"
MISSING = "missing"
LAYERS = (*(str(each) for each in Origin if each is not Origin.COPY), NAMES_AND_NUMBERS, MISSING)


@dataclass
class Coverage:
    """Counts of words. Punctuation and markers are left aside."""

    by_layer: Counter[str] = field(default_factory=Counter)
    missing: Counter[str] = field(default_factory=Counter)

    @property
    def shares(self) -> dict[str, float]:
        return {layer: self.by_layer[layer] / max(1, self.by_layer.total()) for layer in LAYERS}


def layer_of(token: Token, origin: Origin) -> str:
    """Copying is right for a name or a number. For any other word it is a gap."""
    if origin is not Origin.COPY:
        return str(origin)
    is_word = token.word[0].isalpha() or (token.word[0] in "'’" and len(token.word) > 1)
    return MISSING if is_word and not token.tag.startswith(NAME_TAGS) else NAMES_AND_NUMBERS


def measure_coverage(lexicon: Lexicon, sentences: Iterable[Sequence[Token]]) -> Coverage:
    glosses = chain.from_iterable(map(lexicon.gloss, sentences))
    found = Counter((token, choices[0].origin) for span, choices in glosses for token in span)
    coverage = Coverage()
    for (token, origin), count in found.items():
        if token.relation != INSERTED and any(map(str.isalnum, token.word)):
            layer = layer_of(token, origin)
            coverage.by_layer[layer] += count
            if layer == MISSING:
                coverage.missing[token.word.lower().replace("’", "'")] += count
    return coverage
