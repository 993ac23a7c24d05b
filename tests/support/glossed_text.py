"""Model-written interlinear text, in a language with affixes and with `+` as a letter."""

from itertools import permutations, product

NOUNS = {"dog": "+tsik", "girl": "uka", "goat": "kap+ra", "boy": "nun", "fox": "kaux", "hen": "wak"}
VERBS = {("see", "saw"): "xei", ("follow", "followed"): "weiy", ("call", "called"): "in+"}


def record(subject, verb, thing, nouns=NOUNS):
    (lemma, past), stem = verb
    own, other = nouns[subject], nouns[thing]
    return (
        f"\\t {own}ri {other} pa{stem}.\n\\m {own}-ri {other} pa-{stem}\n"
        f"\\g {subject}-ERG {thing} PST-{lemma}\n\\l The {subject} {past} the {thing}.\n"
    )


RECORDS = [record(a, verb, b) for (a, b), verb in product(permutations(NOUNS, 2), VERBS.items())]
