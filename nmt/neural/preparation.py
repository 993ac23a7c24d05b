"""From the stream of examples to a fresh model and numbered epochs."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace

from corpus.errors import InputError
from corpus.ngrams import Pair
from nmt.engine import NO_CUTS, Amount, Cuts
from nmt.neural.association import associate, start_from
from nmt.neural.batches import NumberedPairs, NumberedSentences
from nmt.neural.model import NeuralModel, new_model
from nmt.neural.presets import choose_hyperparameters
from nmt.neural.shortlist import learn_shortlist
from nmt.neural.vocabulary import END, learn_subwords, learn_words
from nmt.settings import MAX_WORDS, Settings


def design_model(
    pairs: Iterable[Pair], settings: Settings, seed: int, cuts: Cuts = NO_CUTS
) -> tuple[NeuralModel, Amount]:
    """An untrained model whose sizes and vocabularies suit one epoch's `pairs`."""
    sources, targets, count = Counter[str](), Counter[str](), 0
    for source, target in pairs:
        if source and target:
            sources.update(source)
            targets.update(target)
            count += 1
    if not count:
        raise InputError("There is nothing to train on. Give pairs with words on both sides.")
    amount = Amount(count, targets.total() + count)
    hyper = choose_hyperparameters(settings, amount)
    source_side, target_side = (
        learn_subwords(counts, hyper.vocabulary_size, cuts)
        if hyper.subwords
        else learn_words(counts, hyper.vocabulary_size, drop_rare=hyper.drop_rare_words)
        for counts in (sources, targets)
    )
    return new_model(hyper, source_side, target_side, seed=seed), amount


def number_pairs(pairs: Iterable[Pair], model: NeuralModel, *, longest: int) -> NumberedPairs:
    """Leaves out pairs with a side that is empty or has more than `longest` words."""
    bitext = NumberedPairs(NumberedSentences(), NumberedSentences())
    for source, target in pairs:
        if 0 < len(source) <= longest and 0 < len(target) <= longest:
            sides = model.source.encode(source), model.target.encode(target)
            if max(map(len, sides)) <= MAX_WORDS:  # an endless word has endless subwords
                bitext.sources.append(sides[0])
                bitext.targets.append([*sides[1], END])
    if not bitext.sources.numbers:
        raise InputError(
            f"No pair has 1 to {longest} words on both sides. "
            "Put one sentence on each line, or raise max_length."
        )
    return bitext


def acquainted(model: NeuralModel, bitext: NumberedPairs) -> NeuralModel:
    """The untrained model, with what counting can tell it: first guesses and a shortlist."""
    associations = associate(bitext, model.source.size, model.target.size)
    if model.hyper.shortcuts:
        start_from(associations, model.network)
    return (
        replace(model, shortlist=learn_shortlist(associations)) if model.hyper.shortlist else model
    )


def fingerprint(model: NeuralModel, seed: int, bitexts: Sequence[NumberedPairs]) -> str:
    """Tells whether a folder holds this very training."""
    facts = [asdict(model.hyper), model.source.stored, model.target.stored, seed]
    digest = hashlib.sha256(json.dumps(facts).encode())
    for bitext in bitexts:
        for side in (bitext.sources, bitext.targets):
            digest.update(side.numbers)
            digest.update(side.lengths().tobytes())
    return digest.hexdigest()
