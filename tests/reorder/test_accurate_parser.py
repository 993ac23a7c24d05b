"""The accurate parser tells its cost before it is fetched or run. A download is an error here."""

from unittest.mock import Mock

import pytest

from corpus.errors import InputError
from corpus.progress import Note
from experiment.forecast.speed import seconds_a_word
from experiment.jobs.job import Job
from experiment.stages.trees import parse_in_shards
from reorder.language.loader import parse_rules
from reorder.parsers import cost, spacy_models
from reorder.parsers import parse as parsing
from reorder.parsers.choice import DEFAULT_PARSER, find_parser, parser_for
from reorder.parsers.parse import parse
from reorder.tree import Word, dependency_tree
from runtime.cache import Cache
from workbench.studio import slow_parsing
from workbench.studio.file_sentences import FileSentences

NAME = "en_core_web_trf"
TEXT = [["We", "row", "boats", "home", "."]] * 12_000
TOLD = f"The parser {NAME} needs a download of 450 MB, and about 2 min for 60,000 words."


@pytest.fixture(autouse=True)
def not_fetched(monkeypatch, tmp_path):
    def refuse(*_):
        raise InputError("fetched")

    fast = spacy_models.find_model(DEFAULT_PARSER)
    monkeypatch.setattr(spacy_models, "_downloads", lambda: tmp_path)
    monkeypatch.setattr(spacy_models, "_installed", {DEFAULT_PARSER: fast}.get)
    monkeypatch.setattr(spacy_models, "_download", refuse)
    monkeypatch.setattr(cost, "available_cores", lambda: 2)


def test_rules_and_estimates_need_no_download():
    parser = parser_for(parse_rules(f'parser {NAME}\ninclude "en-ja"'))
    assert (parser.name, parser.scheme, parser.entities) == (NAME, "spacy", True)
    assert seconds_a_word(Cache(), parser) == parser.seconds_a_word > 0
    with pytest.raises(InputError, match="Spanish trees are needed"):
        parser_for(parse_rules(f"language es\nparser {NAME}"))


@pytest.mark.parametrize(
    "start",
    [
        lambda progress: list(parse(iter(TEXT), NAME, workers=None, progress=progress)),
        lambda progress: parse_in_shards(Cache(progress=progress), TEXT, find_parser(NAME)),
    ],
)
def test_the_cost_comes_before_the_download(start):
    events = []
    with pytest.raises(InputError, match="fetched"):
        start(events.append)
    assert [event.text for event in events if isinstance(event, Note)] == [TOLD]


def test_a_small_job_for_a_fetched_model_is_not_announced(tmp_path):
    before = find_parser(NAME)
    (tmp_path / f"{NAME}-{spacy_models.VERSION}").mkdir()
    assert find_parser(NAME) == before
    assert cost.cost_in_words(before, 100) == ""
    assert cost.cost_in_words(before, 3_600_000).endswith("needs about 2.0 h for 3,600,000 words.")


def flat_trees(sentences):
    def tree(forms):
        size = len(forms)
        return dependency_tree(list(map(Word, forms)), [-1] + [0] * (size - 1), ["flat"] * size)

    return list(map(tree, sentences))


def test_the_studio_finds_the_trees_that_its_job_made(tmp_path, monkeypatch):
    (text := tmp_path / "text.txt").write_text("Ferries (two) don't wait.\n")
    source, rules = FileSentences(text, "en"), parse_rules(f"parser {NAME}")
    awaited = slow_parsing.AccurateParse(
        slow_parsing.with_fast_parser(source, rules).load(Cache(), rules)
    )
    assert (awaited.is_needed(), awaited.is_done()) == (True, False)
    assert "a download of 450 MB" in awaited.cost()

    (tmp_path / f"{NAME}-{spacy_models.VERSION}").mkdir()
    monkeypatch.setattr(slow_parsing, "find_model", lambda name, progress: None)
    monkeypatch.setattr(parsing, "_load", lambda _: flat_trees)
    monkeypatch.setattr(Job, "start", lambda job: slow_parsing.parse_accurately(job, Mock()))
    assert not awaited.is_done()
    awaited.start()
    assert awaited.is_done()
    monkeypatch.setattr(parsing, "_load", None)
    [tree] = source.load(Cache(), rules).trees
    assert set(tree.relations) == {"", "flat"}
