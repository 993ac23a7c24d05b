"""Respelling a user's tokens, one for one, as the parser saw such words in training."""

import re
from collections.abc import Sequence

from corpus.unicode import normalise

_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "„": '"', "−": "-"})
_ESCAPES = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "@-@": "-"}
_NEGATED = re.compile(
    r"(ai|are|ca|could|dare|did|do|does|had|has|have|is|might|must|need|ought|sha|should|was|were"
    r"|wo|would)n",
    re.IGNORECASE,
)


def respell(tokens: Sequence[str], language: str) -> list[str]:
    words = [normalise(token).translate(_TYPOGRAPHY) or token for token in tokens]
    words = [_ESCAPES.get(word.lower(), word) for word in words]
    if language != "en":
        return words
    for at in range(1, len(words)):
        if words[at].lower() == "'t" and _NEGATED.fullmatch(words[at - 1]):
            words[at - 1], words[at] = words[at - 1][:-1], words[at - 1][-1] + words[at]
    return words
