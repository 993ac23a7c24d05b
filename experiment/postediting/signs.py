"""The signs by which a translation is judged without its reference, whatever its engine."""

from collections.abc import Sequence
from functools import cache
from math import log

import numpy as np

from corpus.ngrams import Floats, Sentences
from eval import chrf
from experiment.postediting.real_pairs import Neighbours, RealPairs, bigrams
from experiment.translating.translator import Translated
from lexicon.lexicon import Lexicon

CANDIDATES = 16
"""How many translations of a sentence to ask the model for."""
SIGNS = (
    "like the other candidates",
    "like the glosses",
    "like the nearest translations",
    "score for a source word",
    "score for a word",
    "unknown words",
    "known bigrams",
    "copied words",
    "source accounted for",
    "source word least accounted for",
    "translation accounted for",
    "repeated words",
    "source length",
    "length",
)
_LOWEST_SCORE = -1e4


def sentence_chrf(translations: Sentences, references: Sentences) -> Floats:
    """chrF++, from 0 to 100."""
    return chrf.score(chrf.count_with_words(translations, references))


def measure_signs(
    pairs: RealPairs,
    lexicon: Lexicon,
    sources: Sentences,
    found: Sequence[Translated],
    nearest: Sequence[Neighbours],
) -> Floats:
    """By [sentence, sign], in the order of `SIGNS`."""
    gloss = cache(lambda word: (lexicon.to_bridge(word) or word).split())
    glosses = [[part for word in source for part in gloss(word)] for source in sources]
    translations, firsts = [t.tokens for t in found], [t.candidates[0].tokens for t in found]
    rivals = [[(each.tokens, 1.0) for each in t.candidates] for t in found]
    examples = [[(pairs.targets[n], likeness) for n, likeness in own] for own in nearest]
    columns = [
        _mean_chrf(firsts, rivals),
        sentence_chrf(translations, glosses),
        _mean_chrf(translations, examples),
        np.array([_of_words(pairs, *each) for each in zip(sources, found, strict=True)]),
    ]
    return np.column_stack(columns)


def letters(words: Sequence[str]) -> int:
    return sum(map(len, words))


def _mean_chrf(texts: Sentences, others: Sequence[Sequence[tuple[Sequence[str], float]]]) -> Floats:
    """Of each text against its own weighted references, or 0 where it has none."""
    rows = [(n, *other) for n, own in enumerate(others) for other in own] or [(0, [], 0.0)]
    owners, references, weights = zip(*rows, strict=True)
    scores = sentence_chrf([texts[n] for n in owners], references) * weights
    sums, totals = (np.bincount(owners, each, len(texts)) for each in (scores, weights))
    return np.asarray(sums / totals.clip(1e-9))


def _of_words(pairs: RealPairs, source: Sequence[str], found: Translated) -> list[float]:
    source, words = source or ["?"], found.tokens or ["?"]
    score = max(found.candidates[0].score, _LOWEST_SCORE)
    association = pairs.association.between(source, words)
    copied = [word for word in words if word in source and word not in pairs.target_words]
    return [
        score / (len(source) + 1),
        score / (len(words) + 1),
        sum(word not in pairs.source_words for word in source) / len(source),
        sum(each in pairs.source_bigrams for each in bigrams(source)) / (len(source) + 1),
        letters(copied) / letters(words),
        association.max(axis=1) @ list(map(len, source)) / letters(source),
        association.max(axis=1).min(),
        association.max(axis=0) @ list(map(len, words)) / letters(words),
        1 - len(set(words)) / len(words),
        log(len(source)),
        log(len(words)),
    ]
