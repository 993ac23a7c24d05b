"""Pseudo-source from a phrase-based model that reads reordered English."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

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
from experiment.stages.treebanks import trees_for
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
    cache, real = given.cache, given.parsed_real()
    reordering = Reordering(given.rules, given.corrections)
    linked = links_for(cache, real, given.lexicon)
    dev_trees = trees_for(cache, given.held_out, "dev", given.rules, given.parser)
    folders = (
        turn_pairs(cache, real.trees, reordering, given.real.source, linked, None),
        turn_pairs(cache, dev_trees, reordering, given.dev.source, linked, DEV_PAIRS),
    )
    pairs, dev = (Bitext(folder / "source", folder / "target") for folder in folders)
    model = phrase_model(cache, pairs, dev, seed=1)  # all seeds share the text
    return draw_phrases(cache, model, lexicon, given.trees("monolingual"), reordering)


@stage(version=1)
def turn_pairs(
    work: Work,
    trees: list[Path],
    reordering: Reordering,
    foreign: Path,
    linked: Path,
    most: int | None,
) -> None:
    """Writes reordered English as `source`, and as `target` its translation, in morphs if any."""
    morphology = Lexicon.load(linked).morphology
    english = [_fold(sentence.text.split()) for sentence in reordering(trees)]
    units = [morphology.segment(words) if morphology else words for words in read_tokens(foreign)]
    step = -(-len(english) // (most or len(english)))
    write_tokens(work.out / "source", english[::step])
    write_tokens(work.out / "target", units[::step])


@stage(version=1)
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
