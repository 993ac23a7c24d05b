"""The accurate parser takes minutes, so a job runs it while the studio works on the fast one's."""

from dataclasses import dataclass, replace
from functools import cached_property

from corpus.files import write_lines, write_text
from experiment.jobs.events import Recorder
from experiment.jobs.job import PREVIEWS, Job
from experiment.results import RESULTS, SETTINGS
from experiment.stages.trees import parse_in_shards, words_left
from experiment.text.prepared import read_tokens
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import DEFAULT_PARSER, find_parser
from reorder.parsers.cost import cost_in_words
from reorder.parsers.spacy_models import ACCURATE_PARSER, find_model
from runtime.cache import Cache, fingerprint
from workbench.studio.file_sentences import SentenceSource
from workbench.studio.sentences import SentenceSet

SENTENCES = "sentences.txt"


def with_fast_parser(source: SentenceSource, rules: RuleSet) -> SentenceSource | None:
    """The same sentences with the fast parser, if they would get the accurate one."""
    is_slow = (source.parser or rules.parser) == ACCURATE_PARSER
    return replace(source, parser=DEFAULT_PARSER) if is_slow else None


@dataclass(frozen=True)
class AccurateParse:
    """Of sentences that the fast parser has parsed. All tabs share its job."""

    sentences: SentenceSet

    @cached_property
    def job(self) -> Job:
        folder = Cache().root / PREVIEWS / fingerprint(self._tokens) / "parse"
        return Job(folder, f"{__name__}:{parse_accurately.__name__}")

    def is_needed(self) -> bool:
        """Not for a treebank, nor for text in another language."""
        return self.sentences.parser is not None and self.sentences.parser.name == DEFAULT_PARSER

    def is_done(self) -> bool:
        return not find_parser(ACCURATE_PARSER).megabytes_to_fetch() and not self._words_left()

    def cost(self) -> str:
        cost = cost_in_words(find_parser(ACCURATE_PARSER), self._words_left())
        return cost or f"The parser {ACCURATE_PARSER} needs less than a minute."

    def start(self) -> None:
        if not self.job.is_alive():
            (self.job.run / RESULTS).unlink(missing_ok=True)  # its trees may have been cleared away
            write_lines(self.job.run / SENTENCES, map(" ".join, self._tokens))
            write_text(self.job.run / SETTINGS, "")
            self.job.start()

    @cached_property
    def _tokens(self) -> list[list[str]]:
        return [tree.forms for tree in self.sentences.trees]

    def _words_left(self) -> int:
        return words_left(Cache(), self._tokens, find_parser(ACCURATE_PARSER))


def parse_accurately(job: Job, recorder: Recorder) -> None:
    recorder.record("turn")
    find_model(ACCURATE_PARSER, progress=recorder.progress)
    cache, parser = Cache(progress=recorder.progress), find_parser(ACCURATE_PARSER)
    parse_in_shards(cache, read_tokens(job.run / SENTENCES), parser)
    write_text(job.run / RESULTS, "{}")
