"""Respelling a user's tokens, one for one, as the parser saw such words in training."""

import re
from collections.abc import Callable, Sequence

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


def restore_case(words: list[str], is_common: Callable[[str], bool]) -> list[str]:
    """Give a lower-cased English sentence its capitals: at the start, on "I", and on names."""
    if not "".join(words).islower():
        return words

    def is_name(word: str) -> bool:
        return len(word) > 2 and word.isalpha() and not is_common(word)

    cased = [
        "-".join(part.capitalize() if is_name(part) else part for part in word.split("-"))
        for word in words
    ]
    cased = ["I" if word == "i" else word for word in cased]
    opening = 0 if cased[0][0].isalnum() else 1  # after a quotation mark or bracket
    cased[opening : opening + 1] = [w[0].upper() + w[1:] for w in cased[opening : opening + 1]]
    return cased
