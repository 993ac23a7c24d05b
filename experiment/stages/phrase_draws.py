"""Pseudo-source from a phrase-based model that reads reordered English."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import ceil
from pathlib import Path

from corpus.files import write_lines
from corpus.text import read_lines
from corpus.token import Token
from corpus.tokenise import tokeniser
from corpus.workers import batched
from experiment.cache import Work, stage
from experiment.ingredients import Ingredients
from experiment.stages.augmentation import Reordering
from experiment.stages.draws import write_draws
from experiment.stages.lexicons import links_for
from experiment.stages.models import Bitext
from experiment.stages.phrase_models import phrase_model
from experiment.stages.treebanks import own_trees, trees_for
from experiment.text.data import read_tokens, write_tokens
from lexicon.chunks import stand_in
from lexicon.entries import Origin
from lexicon.lexicon import Lexicon
from lexicon.spelling import join_morphs
from nmt.phrase_based.model import Model
from nmt.phrase_based.storage import load

BEAM = 8
DEV_PAIRS = 500
_SENTENCES_AT_ONCE = 1_000
_NOTHING = "<nothing>"  # given an empty translation, the model would copy the word
_fold = tokeniser("en").fold


def phrase_draws(given: Ingredients, lexicon: Path) -> Path:
    cache, reordering = given.cache, Reordering(given.rules, given.corrections)
    pairs, dev = _pairs_and_dev(given, reordering)
    model = phrase_model(cache.labelled("phrase draws"), pairs, dev, seed=1)  # seeds share the text
    return draw_phrases(cache, model, lexicon, given.trees("monolingual"), reordering)


def _pairs_and_dev(given: Ingredients, reordering: Reordering) -> tuple[Bitext, Bitext]:
    cache, rules, real = given.cache, given.rules, given.parsed_real()
    linked = links_for(cache, real, given.lexicon)

    def turned(trees: list[Path], foreign: Path) -> Bitext:
        return Bitext.within(turn_pairs(cache, trees, reordering, foreign, linked))

    def part(bitext: Bitext, step: int, *, rest: bool = False) -> Bitext:
        return Bitext.within(every_nth_pair(cache, bitext, step, rest))

    pairs = turned(real.trees, given.real.source)
    real_trees, dev_trees = given.text / "real.trees", given.held_out / "dev.trees"
    if own_trees(cache, real_trees, rules) and not own_trees(cache, dev_trees, rules):
        # There may be no parser for the user's kind of trees, so real pairs stand in for dev.
        step = max(10, _step_to_dev_size(pairs))
        return part(pairs, step, rest=True), part(pairs, step)
    dev = turned(trees_for(cache, given.held_out, "dev", rules, given.parser), given.dev.source)
    return pairs, part(dev, _step_to_dev_size(dev))


def _step_to_dev_size(bitext: Bitext) -> int:
    return ceil(sum(1 for _ in read_lines(bitext.source)) / DEV_PAIRS)


@stage(version=2)
def turn_pairs(
    work: Work, trees: list[Path], reordering: Reordering, foreign: Path, linked: Path
) -> None:
    """Writes reordered English as `source`, and as `target` its translation, in morphs if any."""
    morphology = Lexicon.load(linked).morphology
    write_tokens(work.out / "source", (_fold(each.text.split()) for each in reordering(trees)))
    units = (morphology.segment(words) if morphology else words for words in read_tokens(foreign))
    write_tokens(work.out / "target", units)


@stage(version=1)
def every_nth_pair(work: Work, bitext: Bitext, step: int, rest: bool) -> None:
    """With `rest`, all the others."""
    for name, path in (("source", bitext.source), ("target", bitext.target)):
        lines = enumerate(read_lines(path))
        write_lines(work.out / name, (line for n, line in lines if bool(n % step) == rest))


@stage(version=2)
def draw_phrases(
    work: Work, model: Path, lexicon: Path, trees: list[Path], reordering: Reordering
) -> None:
    write_draws(work, partial(_draw, model, lexicon), trees, reordering)


def _draw(
    model: Path, lexicon: Path, sentences: Iterable[Sequence[Token]], count: int, seed: int
) -> Iterator[list[list[str]]]:
    translate = partial(draw_translations, load(model), Lexicon.load(lexicon))
    for batch in batched(sentences, _SENTENCES_AT_ONCE):
        yield from translate(batch, count, seed)


def draw_translations(
    model: Model, lexicon: Lexicon, sentences: Sequence[Sequence[Token]], count: int, seed: int
) -> Iterator[list[list[str]]]:
    """The best translation of each sentence, and others from the same search.

    The lexicon translates what the model cannot, and what the user has edited.
    """
    known, stand_ins = set(model.source_words), dict[str, str]()

    def shown(token: Token, word: str) -> str:
        entry = stand_in(lexicon, token, word)
        if word not in known or entry.origin is Origin.EDIT:
            word = f"{word} {entry.translation}"  # no word of the model holds a space
        stand_ins[word] = entry.translation or _NOTHING
        return word

    sources = [list(map(shown, each, _fold(t.word for t in each))) for each in sentences]
    for found in model.candidates(sources, count, lookup=stand_ins.get, beam=BEAM, seed=seed):
        kept = ([unit for unit in units if unit != _NOTHING] for units in found.tokens)
        yield [join_morphs(units, lexicon.morphology) for units in kept]
