"""The seconds that one cell takes on one core, from its amount of text and its recipe."""

from functools import lru_cache
from pathlib import Path

from experiment.cache import Cache
from experiment.forecast.speed import slowness, training_speed
from experiment.grid import Plan
from experiment.stages.phrase_draws import DEV_PAIRS
from experiment.systems import SYSTEMS
from experiment.text.data import HELD_OUT, read_tokens
from nmt.presets import Amount, choose_recipe

# Seconds for each token, on the machine that `slowness` compares with.
ALIGNING = 2e-5
AUGMENTING, DRAWING = 1e-5, 1e-4
COUNTING_PHRASES = 1.5e-5
TUNING_PHRASES = 1.2e-3
DECODING_PHRASES, QUICKLY_DECODING_PHRASES = 1e-3, 6e-5

USUAL_REAL_WEIGHT = 5
MOST_VALIDATIONS = 12
SUBWORDS_A_WORD = 1.25
# A neural model's work on one token, in tokens trained on.
TRANSLATING, TRANSLATING_IN_BULK, RERANKING = 3, 1.5, 15


def neural_seconds(cache: Cache, plan: Plan) -> tuple[float, int]:
    """Also gives the number of GPUs. If there are any, the seconds are on one of them."""
    given, system = plan.given, SYSTEMS[plan.system]
    real, dev = amount_in(given.real.target), amount_in(given.dev.target).tokens
    speed = training_speed(cache, given.settings, real.tokens / real.pairs)

    def training(amount: Amount, other_work: float = 0) -> float:
        recipe = choose_recipe(given.settings, amount)
        work = recipe.epochs * amount.tokens + min(recipe.epochs, MOST_VALIDATIONS) * dev
        a_token = speed.per_token + speed.per_update / recipe.batch_tokens
        return a_token * (work + other_work) * (SUBWORDS_A_WORD if recipe.subwords else 1)

    amount, besides = real, ALIGNING * real.tokens
    translating: float = (RERANKING if system.reranks else TRANSLATING) * _held_out_tokens(plan)
    if system.copies:
        weight, english = given.real_weight or USUAL_REAL_WEIGHT, amount_in(given.monolingual)
        amount = Amount(
            round(weight * real.pairs) + system.copies * english.pairs,
            round(weight * real.tokens) + system.copies * english.tokens,
        )
        if not system.parses:
            translating += TRANSLATING_IN_BULK * english.tokens
        besides += AUGMENTING * english.tokens
    if system.copies > 1:
        besides += DRAWING * english.tokens + TUNING_PHRASES * DEV_PAIRS * real.tokens / real.pairs
    backwards = training(amount_in(given.real.source)) if system.reranks else 0
    return training(amount, translating) + backwards + besides * slowness(cache), speed.gpus


def phrase_based_seconds(cache: Cache, plan: Plan) -> float:
    given = plan.given
    real, dev = amount_in(given.real.target).tokens, amount_in(given.dev.target).tokens

    def model(tokens: int) -> float:
        return (ALIGNING + COUNTING_PHRASES) * tokens + TUNING_PHRASES * dev

    seconds = ALIGNING * real + model(real) + DECODING_PHRASES * _held_out_tokens(plan)
    if SYSTEMS[plan.system].copies:
        english = amount_in(given.monolingual).tokens
        seconds += QUICKLY_DECODING_PHRASES * english + model(real + english)
    return seconds * slowness(cache)


@lru_cache(maxsize=64)
def amount_in(text: Path) -> Amount:
    """Of a file in the cache, whose path says what it holds."""
    lengths = [len(sentence) + 1 for sentence in read_tokens(text)]
    return Amount(len(lengths), sum(lengths))


def _held_out_tokens(plan: Plan) -> int:
    return sum(amount_in(plan.given.held_out / f"{split}.target").tokens for split in HELD_OUT)
