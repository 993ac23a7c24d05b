"""What a derivation is scored by: the features of phrases, and then those of gaps."""

from nmt.phrase_based import features

STARTING_WEIGHTS = dict(list(features.STARTING_WEIGHTS.items())[features.PHRASE]) | {
    "gaps": -0.5,
    "swapped gaps": 0.0,
    "rules with gaps seen once": -0.5,
    "log count of rules with gaps": 0.2,
    "glue": -0.5,
    "joins": -1.0,
    "swaps": -1.0,
    "language model": 1.0,
}
# The last rules have gaps alone, and a feature each. Beside Chiang's glue, which only adds to the
# beginning of a sentence, two rules join any neighbours in either order. Few pairs teach few rules.
GLUE, JOIN, SWAP = range(-3, 0)
RULE_FEATURES = len(STARTING_WEIGHTS) - 1
