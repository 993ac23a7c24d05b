"""From the way a dictionary cites a word of the bridge to the lemma that a parser gives for it."""

import re

from corpus.languages import Language
from corpus.tokenise import Tokeniser

_BEFORE_A_LEMMA = {
    "ca": "el la l' els les",
    "da": "at en et",
    "de": "der die das sich",
    "el": "ο η το",
    "en": "to a an the",
    "es": "el la los las",
    "fr": "le la l' les se s'",
    "it": "il lo la l' i gli le",
    "nb": "å en ei et",
    "nl": "de het zich",
    "pt": "o os as",
    "ro": "a",
    "sv": "att en ett",
}
"""Articles, and the marks of infinitives and reflexives."""
_ROMANCE = ("ca", "es", "fr", "it", "pt")
_FEMININE = re.compile(r"(?<=\w\w)(?:/as?|/e|[/,] ?-\w{0,3}[ae]s?)(?![\w'’])")


def without_endings(text: str, bridge: Language) -> str:
    """`bueno/a` and `bueno, -a` are one word, and no list of two."""
    return _FEMININE.sub("", text) if bridge.code in _ROMANCE else text


def headword(gloss: str, bridge: Language) -> str:
    """Its folded words: `to wash` is `wash`, `l'eau` is `eau`, and `lavarse` is `lavar`."""
    reader = Tokeniser(bridge)
    words = reader.words(gloss)
    before = _BEFORE_A_LEMMA.get(bridge.code, "").split()
    if len(words) > 1 and words[0] in before and words[1][0].isalnum():
        words = words[1:]
    written = list(reader.contractions.written(words))
    is_infinitive = len(written) == 1 and written[0].kind == "verb" and words[0].endswith("r")
    return " ".join(words[:1] if is_infinitive else words)
