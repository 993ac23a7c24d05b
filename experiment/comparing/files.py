"""Comparing translations that come as files, from anywhere."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from corpus.errors import InputError
from corpus.kinds import check_plain
from corpus.languages import Language
from corpus.recognition import reads_as
from corpus.scripts import looks_tokenised
from corpus.scripts import sample as some
from corpus.text import read_lines, read_parallel
from eval.comparison import Comparison
from eval.duplicates import near_duplicates
from eval.metrics import corpus_score
from eval.sample import Sample
from eval.scoring import Scoring, suitable_scoring, suitable_tokeniser
from eval.systems import Output, System
from eval.texts import Text


def compare_files(
    references: Sequence[Path],
    outputs: Sequence[Path],
    *,
    source: Path | None = None,
    training: Path | None = None,
    tokeniser: str | None = None,
    cased: bool = False,
    encoding: str = "utf-8",
    language: Language | None = None,
    bridge: Language | None = None,
) -> Comparison:
    """The first output is the baseline, and `training` is the target side of the training data.

    Give the `tokeniser` "none" for tokenised text. The default suits the references' script, and
    heeds the letters and separators that they show. They are in `language`, unless they read as
    the `bridge`.
    """
    paths = [*references, *outputs, *filter(None, [source])]
    for path in paths:
        check_plain(path, encoding)
    columns = list(zip(*read_parallel(*paths, encoding=encoding), strict=True))
    if not columns or not any(line.strip() for line in columns[0]):
        raise InputError("there is no text here. Put one reference on each line.", references[0])
    other = bridge
    if bridge and (not language or reads_as(" ".join(some(columns[0])), bridge)):
        language, other = bridge, language
    if tokeniser:
        own = language or Language("", "")
        scoring = Scoring(tokeniser, cased, letters=own.letters, separators=own.separators)
    else:
        scoring = replace(suitable_scoring(columns[0], language), cased=cased)
    texts = [
        Text(lines, scoring, name=str(path))
        for path, lines in zip([*references, *outputs], columns, strict=False)
    ]
    sample = Sample(references[0].name, tuple(texts[: len(references)]))
    if language and other:
        sample = replace(sample, languages=(other.name, language.name))
    if source:
        tokenised = looks_tokenised(columns[-1])  # outputs are often tokenised, and the source raw
        as_it_is = tokeniser == "none" if tokenised is None else tokenised
        reading = Scoring() if as_it_is else suitable_scoring(columns[-1], other)
        sample = replace(sample, source=Text(columns[-1], reading, name=str(source)))
    if training:
        sample = _with_training(sample, read_lines(training, encoding=encoding))
    systems = [
        System(name, (Output(text, sample.references),))
        for name, text in zip(_names(outputs), texts[len(references) :], strict=True)
    ]
    return with_outside_systems(Comparison(sample, ()), systems)


def with_outside_systems(comparison: Comparison, systems: Sequence[System]) -> Comparison:
    """Add outputs that no run made, with a note on each that looks wrong."""
    notes = (*comparison.notes, *_doubts(comparison.sample, systems))
    return replace(comparison, systems=(*comparison.systems, *systems), notes=notes)


def _doubts(sample: Sample, systems: Sequence[System]) -> Iterator[str]:
    """Signs that the scores would measure a slip in the files, not the translations."""
    reference = sample.references[0]
    has_long_words = sum(map(len, reference.lines)) > 8 * reference.lengths.sum()
    if has_long_words and _is_unspaced(reference.lines):
        yield (
            "The references have no spaces between words and were not split into any, so BLEU "
            "and RIBES mean little. Do not mark them as tokenised; a tokeniser is then chosen."
        )
    for system in systems:
        text = system.outputs[0].text
        if {looks_tokenised(text.lines), looks_tokenised(reference.lines)} == {True, False}:
            yield (
                f"Of {system.name} and the references, one looks tokenised and the other does "
                "not, which lowers the scores. Give both in the same form."
            )
        elif _out_of_step(text, reference):
            yield (
                f"{system.name} fits the references no better than it fits their neighbouring "
                "lines. Check that it translates this test set, line for line."
            )
        if text.readable.scoring.cased and _accents_differ(text.readable, reference.readable):
            yield (
                f"{system.name} and the references encode their accents differently, which "
                "lowers cased chrF++, as it would in sacreBLEU. Save both in one Unicode form."
            )
    if systems and reference.scoring.tokeniser == "spaces":
        yield (
            "This corpus came tokenised. If its conventions differ from those of the uploads, "
            "their BLEU and RIBES are too low; chrF is not affected."
        )


def unused_name(name: str, taken: Container[str]) -> str:
    candidates = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(each for each in candidates if each not in taken)


def _is_unspaced(lines: Sequence[str]) -> bool:
    return suitable_tokeniser(lines) != "13a" or bool(suitable_scoring(lines).separators)


def _accents_differ(text: Text, reference: Text) -> bool:
    forms = (text.raw, reference.raw), (text.lines, reference.lines)
    if forms[0] == forms[1]:
        return False
    raw, composed = (
        corpus_score("chrf", *([line.split() for line in side[-200:]] for side in form))
        for form in forms
    )
    return composed - raw > 0.5


def _out_of_step(text: Text, reference: Text) -> bool:
    ours, theirs = text.words[-200:], reference.words[-200:]
    if len(ours) < 50:
        return False
    shifted = (corpus_score("chrf", ours, [*theirs[n:], *theirs[:n]]) for n in (1, -1))
    return corpus_score("chrf", ours, theirs) < 1.05 * max(shifted)


def _with_training(sample: Sample, lines: Iterable[str]) -> Sample:
    reference, frequencies = sample.references[0], Counter[str]()

    def counted() -> Iterator[list[str]]:
        for words in map(reference.scoring.words, lines):
            frequencies.update(words)
            yield words

    flags = near_duplicates(reference.words, counted())
    return replace(sample, near_duplicates=flags, frequencies=frequencies)


def _names(paths: Sequence[Path]) -> list[str]:
    """File names, or whole paths where those would not tell the files apart."""
    names: list[str] = []
    for path in paths:
        shared = any(other.name == path.name and other != path for other in paths)
        names.append(unused_name(str(path) if shared else path.name, names))
    return names
