"""Choosing the sentences worth a look, and the order to see them in."""

from itertools import chain

import numpy as np

from corpus.ngrams import Flags, Integers
from eval.comparison import Comparison
from eval.scoring import composed, suitable_tokeniser
from eval.texts import Text
from eval.vocabulary import by_frequency

ALL = "All sentences"
ORDERS = ("Largest gain", "Largest loss", "Best", "Worst", "Longest", "Shortest", "Line")


def filters(comparison: Comparison, system: int, metric: str) -> dict[str, Flags]:
    """For each filter that applies here, the sentences that it keeps."""
    kept = {ALL: np.ones(len(comparison.sample), bool)}
    if len(comparison.systems) > 1:
        ours, theirs = (comparison.systems[n].outputs[0] for n in (system, 0))
        gains = ours.sentence_scores(metric) - theirs.sentence_scores(metric)
        kept["Differs from the baseline"] = differing(ours.text, theirs.text)
        kept |= {"Better than the baseline": gains > 0, "Worse than the baseline": gains < 0}
    if (near := comparison.sample.near_duplicates) is not None:
        kept |= {"Novel": ~near, "Near-duplicates": near}
    return kept


def select(
    comparison: Comparison,
    system: int,
    metric: str,
    *,
    order: str = "Largest gain",
    only: str = ALL,
    query: str = "",
) -> Integers:
    """Indices of sentences, in one of ORDERS by this system's scores. `only` names a filter."""
    sample = comparison.sample
    ours, theirs = (comparison.systems[n].outputs[0] for n in (system, 0))
    scores = ours.sentence_scores(metric)
    gains = scores - theirs.sentence_scores(metric)
    lengths = sample.references[0].lengths
    keys = [-gains, gains, -scores, scores, -lengths, lengths, np.arange(len(sample))]
    lines = np.argsort(keys[ORDERS.index(order)], kind="stable")
    kept = filters(comparison, system, metric)[only]
    if query.strip():
        outputs = (each.outputs[0].text for each in comparison.systems)
        texts = [*sample.references, *filter(None, [sample.source]), *outputs]
        kept = kept & containing(query, *texts, *filter(None, (each.running for each in texts)))
    return lines[kept[lines]]


def differing(ours: Text, theirs: Text) -> Flags:
    return np.array([a != b for a, b in zip(ours.words, theirs.words, strict=True)], bool)


def containing(query: str, *texts: Text) -> Flags:
    """Whether any of the texts has this string in each line, whatever the case.

    Double quotes round it ask for whole words. In a script without spaces, spaces are ignored.
    """
    query = " ".join(composed(query).casefold().split())
    whole = len(query) > 2 and query[0] == query[-1] == '"'
    space = " " if whole or suitable_tokeniser([query]) == "13a" else ""
    wanted = f" {query[1:-1]} " if whole else query.replace(" ", space)
    found = np.zeros(len(texts[0]), bool)
    for text in texts:
        forms = [text.lines] if text.lines == text.tokenised else [text.lines, text.tokenised]
        for lines in forms:
            found |= [wanted in f" {line} ".replace(" ", space).casefold() for line in lines]
    return found


def with_words_of_frequency(comparison: Comparison, bucket: int) -> Integers:
    """The sentences whose first reference has a word in this bucket of `by_frequency`."""
    sentences = comparison.sample.references[0].words
    words = by_frequency(chain.from_iterable(sentences), comparison.sample.word_frequencies)
    owners = np.arange(len(sentences)).repeat(comparison.sample.references[0].lengths)
    return np.unique(owners[words.members[bucket]])
