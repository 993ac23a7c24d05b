"""The features that an adapted model has beyond those of the phrase table."""

from nmt.phrase_based import features as plain

_OF_THE_TABLE = dict(list(plain.STARTING_WEIGHTS.items())[: plain.PAST_ORIENTATIONS])

STARTING_WEIGHTS = _OF_THE_TABLE | {
    "target phrase given source": 0.3,
    "source phrase given target": 0.5,
    "target words given source": 0.6,
    "source words given target": 0.1,
    "words": 2.2,
    "letters": 0.0,
    "letters that other options have too": 0.5,
    "share of all options": 0.3,
    "occurrences of the source": 0.0,
    "phrases of several words": 0.0,
    "dropped words": -1.0,
    "how often those are unlinked": 1.0,
    "copied words": 0.0,
    "occurrences of those copied": -0.7,
    "letters copied": 0.0,
    "looked-up words": 0.0,
    "words taken for a similar one": -1.0,
    "similarity": 2.0,
    "occurrences of those replaced": -0.5,
    "spelling of the domain": 0.2,
    "words of the domain": 0.5,
    "language model": 0.3,
    "language model with monolingual text": 0.3,
    "words jumped": -0.2,
}
COLUMNS = {name: column for column, name in enumerate(STARTING_WEIGHTS)}
DOMAIN = slice(COLUMNS["spelling of the domain"], COLUMNS["language model"])
OPTION_FEATURES = DOMAIN.stop
