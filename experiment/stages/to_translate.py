"""The stage that chooses which monolingual sentences a person should translate next."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from corpus.active_learning import Coverage
from corpus.cleaning import fingerprint
from corpus.errors import InputError
from corpus.languages import LanguagePair
from corpus.leaks import LeakFilter
from corpus.progress import Step, track
from corpus.tables.workbook import workbook_bytes
from corpus.text import read_lines
from experiment.stages.training_text import training_text
from experiment.text.accepted import read_accepted
from experiment.text.data import Data
from experiment.text.prepared import SideText, read_tokens
from runtime.cache import Cache, Work, one_file, stage

Role = Literal["language", "bridge"]

USUAL_WORDS = 2_000


class Sentence(NamedTuple):
    text: str
    """As it was typed."""
    words: int
    new_words: list[str]
    """Those that neither the pairs nor an earlier sentence have."""


@dataclass(frozen=True)
class ToTranslate:
    languages: LanguagePair
    """That of the sentences comes first."""
    sentences: list[Sentence]
    """The most useful first."""

    def __str__(self) -> str:
        words = sum(each.words for each in self.sentences)
        new = sum(len(each.new_words) for each in self.sentences)
        return (
            f"{self.languages[0].name} sentences: {len(self.sentences):,}. Words: {words:,}. "
            f"Words that the pairs lack: {new:,}."
        )

    def workbook(self) -> bytes:
        """A sheet for a translator to fill in."""
        headings = [language.name for language in self.languages]
        return workbook_bytes([headings, *([each.text] for each in self.sentences)], (70, 70))


def roles_with_text(data: Data) -> list[Role]:
    """The language comes first, since its own text is in its speakers' own words."""
    texts: dict[Role, object] = {"language": data.language_text, "bridge": data.monolingual}
    return [role for role, files in texts.items() if files]


def to_translate(
    cache: Cache, data: Data, words: int = USUAL_WORDS, role: Role | None = None
) -> ToTranslate:
    """About `words` words of a corpus's monolingual text, in its language or in its bridge."""
    if not (roles := roles_with_text(data)):
        cause = "This corpus has no monolingual text to choose from."
        raise InputError(f"{cause} Add some on the Data page, or under `monolingual`.")
    role = role or roles[0]
    languages = data.languages if role == "language" else LanguagePair(*data.languages[::-1])
    if role not in roles:
        cause = f"This corpus has no monolingual text in {languages[0].name}."
        raise InputError(f"{cause} Add some, or choose from its {languages[1].name}.")
    corpus = training_text(cache, data, None)
    text = corpus.language_text if role == "language" else corpus.monolingual
    held = [side.raw for part in (corpus.dev, corpus.test) for side in (part.language, part.bridge)]
    chosen = choose_sentences(cache, getattr(corpus.train, role), text, data.accepted, held, words)
    if not (sentences := TypeAdapter(list[Sentence]).validate_json(chosen.read_bytes())):
        cause = f"Every line of the {languages[0].name} text is paired already, or in dev or test."
        raise InputError(f"{cause} Add more text.")
    return ToTranslate(languages, sentences)


@stage(one_file, version=1)
def choose_sentences(
    work: Work[Path],
    paired: SideText,
    text: SideText,
    accepted: Path | None,
    held_out: list[Path],
    words: int,
) -> None:
    lines = list(read_lines(text.raw))
    tokens = track(read_tokens(text.folded), "Counting phrases", work.progress, len(lines))
    coverage = Coverage(read_tokens(paired.folded), tokens)
    # An accepted pair may be unfit to train on, and is still not to be asked for again.
    answered = chain(*(pair.sides for pair in read_accepted(accepted))) if accepted else ()
    done = set(map(fingerprint, chain(read_lines(paired.raw), answered)))
    banned = LeakFilter(chain(*map(read_lines, held_out)))

    def chosen() -> Iterator[Sentence]:
        spent = 0
        for ranked in coverage.ranking():
            line = lines[ranked.line]
            if (key := fingerprint(line)) in done or line in banned:
                continue
            done.add(key)
            coverage.add(ranked.line)
            yield Sentence(line, ranked.words, ranked.new_words)
            if (spent := spent + ranked.words) >= words:
                return

    work.progress(Step("Choosing sentences", 0, 1))
    work.out.write_bytes(TypeAdapter(list[Sentence]).dump_json(list(chosen())))
    work.progress(Step("Choosing sentences", 1, 1))
