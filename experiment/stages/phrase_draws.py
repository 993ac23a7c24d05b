"""Pseudo-source from a phrase-based model that reads the reordered bridge."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import ceil
from pathlib import Path

from corpus.text import count_lines
from corpus.token import Token, is_marker
from corpus.tokenise import Tokeniser
from experiment.stages.alignment import as_units
from experiment.stages.augmentation import PseudoSource, write_draws
from experiment.stages.lexicons import LexiconFolder
from experiment.stages.models import ModelFolder
from experiment.stages.trees import ReorderedText, fold_reordered, fold_with_affixes_apart
from experiment.text.prepared import Bitext, SideText
from lexicon.chunks import fallback_entry
from lexicon.entries import Entry, Origin
from lexicon.lexicon import Lexicon
from lexicon.spelling import join_morphs
from nmt.phrase_based.decoder import Decoder
from nmt.phrase_based.storage import load
from runtime.cache import Cache, Work, stage
from runtime.workers import batched

BEAM = 16
DEV_PAIRS = 500
_SENTENCES_AT_ONCE = 1_000
_NOTHING = "<nothing>"  # given an empty translation, the model would copy the word


def drawing_pairs(
    cache: Cache, text: ReorderedText, bridge: Tokeniser, language: SideText, morphs: Path | None
) -> Bitext:
    """From the reordered bridge to the language, in morphs if there are any."""
    fold = fold_with_affixes_apart if text.rules.joins_words else fold_reordered
    return Bitext(fold(cache, text, bridge), as_units(cache, language.folded, morphs))


def with_small_dev(cache: Cache, pairs: Bitext, dev: Bitext | None) -> tuple[Bitext, Bitext]:
    """The pairs to train on and to tune on. With no `dev`, some are set aside."""
    step = ceil(count_lines((dev or pairs).source) / DEV_PAIRS)
    if dev:
        return pairs, every_nth_pair(cache, dev, step, rest=False)
    rest, aside = (every_nth_pair(cache, pairs, max(10, step), rest) for rest in (True, False))
    return rest, aside


@stage(Bitext.within, version=2)
def every_nth_pair(work: Work[Bitext], bitext: Bitext, step: int, rest: bool) -> None:
    """With `rest`, all the others."""
    work.out.write(pair for n, pair in enumerate(bitext.pairs()) if bool(n % step) == rest)


@stage(PseudoSource.within, version=6)
def draw_phrases(
    work: Work[PseudoSource], text: ReorderedText, lexicon: LexiconFolder, model: ModelFolder
) -> None:
    write_draws(work, partial(_draw, model, lexicon), text, lexicon)


def _draw(
    model: ModelFolder,
    lexicon: LexiconFolder,
    sentences: Iterable[Sequence[Token]],
    count: int,
    seed: int,
) -> Iterator[list[list[str]]]:
    translate = partial(draw_translations, load(model.path), lexicon.load())
    for batch in batched(sentences, _SENTENCES_AT_ONCE):
        yield from translate(batch, count, seed)


def draw_translations(
    model: Decoder, lexicon: Lexicon, sentences: Sequence[Sequence[Token]], count: int, seed: int
) -> Iterator[list[list[str]]]:
    """The best translation of each sentence, and others from the same search.

    The lexicon translates what the model cannot, and what the user has edited.
    """
    known, fallbacks = set(model.statistics.source_words), dict[str, str]()
    bound: dict[str, tuple[Token, Entry]] = {}

    def shown(token: Token, word: str) -> str:
        entry = fallback_entry(lexicon, token, word)
        is_spelled_out = token.is_affix and not is_marker(word)
        if word not in known or entry.origin is Origin.EDIT or is_spelled_out:
            if token.joins:  # a stand-in keeps its place, to be joined afterwards
                bound[stand_in := f"<{token.joins}:{token.is_affix}:{word}>"] = token, entry
                entry = entry._replace(translation=stand_in)
            word = f"{word} {entry.translation}"  # no word of the model holds a space
        fallbacks[word] = entry.translation or _NOTHING
        return word

    sources = [list(map(shown, each, lexicon.fold(each))) for each in sentences]
    for found in model.paths(sources, count, lookup=fallbacks.get, beam=BEAM, seed=seed):
        kept = ([unit for unit in units if unit != _NOTHING] for units in found.tokens)
        yield [join_morphs(units, lexicon.morphology, bound, lexicon.affixes) for units in kept]
