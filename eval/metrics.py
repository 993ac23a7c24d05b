"""The metrics. Each has counts for every sentence, and a score of their sum.

So a bucket, a resample or a swap of sentences is a sum over rows, and rescores nothing.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from corpus.errors import InputError
from corpus.ngrams import Floats, Sentences
from eval import bleu, chrf, ribes

BATCH = 256  # sentences whose n-grams stay in the processor's cache while they are sorted


@dataclass(frozen=True)
class Metric:
    label: str
    decimals: int
    settings: str
    count: Callable[..., Floats]
    score: Callable[[Floats], Floats]
    """Takes counts in the last axis, so that one call scores a thousand resamples."""

    def total(self, counts: Floats) -> float:
        """The score of the sentences whose rows these are, taken together."""
        return float(self.score(counts.sum(axis=0)))

    def show(self, value: float, *, signed: bool = False) -> str:
        """The value as papers print it, or a dash where there is none."""
        return "–" if np.isnan(value) else f"{value:{'+' * signed}z.{self.decimals}f}"


_CHRF = f"eff:yes|nc:{chrf.ORDERS}|nw:{{}}|space:no"
METRICS = {
    "bleu": Metric("BLEU", 2, "eff:yes|smooth:exp", bleu.count, bleu.score),
    "chrf": Metric("chrF", 2, _CHRF.format(0), chrf.count, chrf.score),
    "chrf++": Metric(
        "chrF++", 2, _CHRF.format(chrf.WORD_ORDERS), chrf.count_with_words, chrf.score
    ),
    "ribes": Metric("RIBES", 4, f"alpha:{ribes.ALPHA}|beta:{ribes.BETA}", ribes.count, ribes.score),
    "length_ratio": Metric("Length ratio", 3, "ref:closest", bleu.count, bleu.length_ratio),
}
QUALITY_METRICS = ("bleu", "chrf", "chrf++", "ribes")
"""Those on which higher is better."""
OF_CHARACTERS = ("chrf++", "chrf")
SHARED_TASK_METRICS = ("bleu", "chrf++")
LOW_BLEU = 10
"""Below this, BLEU rests on a handful of matching phrases."""


def telling_first(metrics: Sequence[str], bleus: Iterable[float]) -> tuple[str, ...]:
    """Where the BLEU of every system is low, a metric of characters moves to the front."""
    is_low = max(bleus, default=LOW_BLEU) < LOW_BLEU
    first = [metric for metric in OF_CHARACTERS if is_low and metric in metrics][:1]
    return tuple(dict.fromkeys([*first, *metrics]))


def sentence_counts(metric: str, hypotheses: Sentences, *references: Sentences) -> Floats:
    """One row for each sentence. Each of `references` has a token list for every hypothesis."""
    sizes = [len(reference) for reference in references]
    if set(sizes) != {len(hypotheses)}:
        have = " and ".join(f"{size:,}" for size in sizes) or "no"
        raise InputError(
            f"{len(hypotheses):,} translations cannot be scored against {have} references. "
            "Give one reference for each translation."
        )
    batches = (
        [side[start : start + BATCH] for side in (hypotheses, *references)]
        for start in range(0, len(hypotheses) or 1, BATCH)
    )
    return np.concatenate([METRICS[metric].count(*batch) for batch in batches])


def corpus_score(metric: str, hypotheses: Sentences, *references: Sentences) -> float:
    """The score of token lists as they are: fold their case first if it should not count."""
    return METRICS[metric].total(sentence_counts(metric, hypotheses, *references))


def signature(
    metric: str, *, tokeniser: str | None, cased: bool = False, references: int = 1
) -> str:
    """All that decides a score, in sacreBLEU's terms. None is for a tokeniser that does not."""
    from sacrebleu import __version__

    parts = [f"nrefs:{references}", f"case:{'mixed' if cased else 'lc'}"]
    if tokeniser:
        parts.append(f"tok:{tokeniser}")
    agrees_with = "ribes-1.03.1" if metric == "ribes" else f"sacrebleu-{__version__}"
    return "|".join([*parts, METRICS[metric].settings, f"as:{agrees_with}"])
