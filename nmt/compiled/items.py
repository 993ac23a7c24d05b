"""Scoring a rule whose gaps are filled. Only the words at their edges are read again."""

from corpus.ngrams import BOUNDARY
from nmt.compiled.containers import find, mixed
from nmt.compiled.language_model import read_word
from nmt.hierarchical.chart import CONTEXT
from nmt.hierarchical.extraction import FIRST_GAP
from nmt.hierarchical.rules import WeightedRules
from nmt.phrase_based.language_model import PADDING, LanguageModels
from nmt.phrase_based.trie import WORD_BITS
from nmt.records import FREE, Record, Records
from runtime.compiled import compiled_part


@compiled_part
def score_item(
    rules: WeightedRules, models: LanguageModels, items: Records, item: Record, is_last: bool
) -> int:
    """Fill it in from its rule and parts. Returns a hash of all that its uses depend on."""
    item.score, item.state, item.is_open = rules.scores[item.rule].score, models.roots[0], True
    item.fluency = item.opening_fluency = item.opening_size = 0
    for word in rules.target[item.rule]:
        if word == PADDING:
            break
        if word > PADDING:
            _read(models, item, models.symbols[0, word])
            continue
        part = items[item.parts[FIRST_GAP - word]]
        item.score += part.score
        item.fluency -= part.opening_fluency
        for place in range(part.opening_size):
            _read(models, item, part.opening[place])
        if not part.is_open:
            item.state, item.is_open = part.state, False
    if is_last:
        item.fluency += read_word(models, item.state, BOUNDARY)[0]
    item.score += rules.fluency * item.fluency
    key = mixed(item.state, item.is_open)
    for place in range(item.opening_size):
        key = mixed(key, item.opening[place])
    return 0 if is_last else key


@compiled_part
def _read(models: LanguageModels, item: Record, symbol: int) -> None:
    """The opening ends with the first word that makes it an n-gram which the model lacks."""
    fluency, state = read_word(models, item.state, symbol)
    item.fluency += fluency
    if item.is_open:
        item.opening[item.opening_size] = symbol
        item.opening_size += 1
        item.opening_fluency += fluency
        is_known = models.keys[find(models.keys, item.state << WORD_BITS | symbol)] != FREE
        item.is_open = is_known and item.opening_size < CONTEXT
    item.state = state
