"""Scoring rules on files, with the studio's result where the files are a corpus's dev set."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from corpus.cleaning import Line
from corpus.errors import InputError
from corpus.languages import Language
from corpus.progress import Note, Progress, silent
from eval.order import comparable_pairs, word_places
from experiment.needs import needs
from experiment.text.data import Data, split_parts
from experiment.text.sources import located, read_pairs, read_text
from experiment.workspace.corpora import CORPUS_FILE, corpus_files, load_corpus
from experiment.workspace.finding import workspace_of
from experiment.workspace.folder import DEFAULT_WORKSPACE, Workspace
from experiment.workspace.parsers import chosen_parser
from lexicon.order_links import order_links
from reorder.formats.files import tree_format
from reorder.parsers.choice import rules_for
from reorder.scheme import language_in_name
from reorder.scoring.evidence import Evidence, LinkedFiles, Sample, read_linked
from reorder.scoring.score import Score
from reorder.source import Reading, rules_and_trees
from runtime.cache import Cache
from runtime.workers import available_cores
from workbench.studio.correcting import corrections_folder
from workbench.studio.evaluation import Evaluation
from workbench.studio.sentences import MAX_SIZE, CorpusSentences


class _DevSet(NamedTuple):
    corpus: str
    data: Data
    language: Language  # of the file that is scored


def score_files(
    rules: str | Path,
    file: Path,
    evidence: Evidence,
    reading: Reading,
    workspace: Path | None,
    progress: Progress,
) -> Score:
    return linked_files(rules, file, evidence, reading, workspace, progress).score()


def linked_files(
    rules: str | Path,
    file: Path,
    evidence: Evidence,
    reading: Reading,
    workspace: Path | None,
    progress: Progress,
    sample: Sample | None = None,
) -> LinkedFiles:
    cache = Cache(progress=progress, cores=reading.workers or available_cores())
    home = Workspace(workspace or workspace_of(Path(rules), file) or DEFAULT_WORKSPACE)
    found = _dev_set_of(cache, file, evidence, reading, home)
    linked = _as_in_studio(cache, rules, file, reading, home, found) if found else None
    if linked is None:
        if not evidence.links:
            cause = f"No corpus of the workspace {home.root} has these pairs as its dev set"
            cache.progress(Note(f"{cause}, so word links are learned from them alone."))
        linked = read_linked(
            rules, file, evidence, reading, order_links, sample=sample, progress=progress
        )
    places = (
        word_places(own, len(t.words)) for t, own in zip(linked.trees, linked.links, strict=True)
    )
    if not any(map(comparable_pairs, places)):
        cause = "no sentence has two words linked to different places, so no order can be scored."
        raise InputError(cause, evidence.links or evidence.translations)
    return linked


def _as_in_studio(
    cache: Cache, rules: str | Path, file: Path, reading: Reading, home: Workspace, found: _DevSet
) -> LinkedFiles | None:
    """None for trees whose words are not the corpus's, since its links would not fit them."""
    name, data, language = found
    own = chosen_parser(home, data.languages.bridge)
    dev, trees = CorpusSentences(data, "dev", parser=own), None
    if tree_format(file):
        rule_set, stream = rules_and_trees(rules, file, reading)
        trees = list(stream)
        if [tree.tokens for tree in trees] != dev.words(cache, language):
            return None
    else:
        is_bridge = language == data.languages.bridge
        rule_set = rules_for(rules, language, reading.parser or (own if is_bridge else None))
    rule_set = rule_set.for_language(language)
    used = "its tokens, trees and word links, and your corrections"
    cache.progress(Note(f"These are the dev pairs of '{name}'. As in the studio, {used} are used."))
    sentences = dev.load(cache, rule_set, parser=reading.parser, trees=trees)
    corrected = Evaluation(sentences, corrections_folder(home)).corrected
    pairs = [corrected(sentences.pair(number)) for number in range(len(sentences.trees))]
    trees, links = [pair.tree for pair in pairs], [pair.links for pair in pairs]
    return LinkedFiles(sentences.fitted(rule_set), trees, sentences.translations, links)


def _dev_set_of(
    cache: Cache, file: Path, evidence: Evidence, reading: Reading, workspace: Workspace
) -> _DevSet | None:
    """The corpus's dev set that the files hold, if there is one."""
    found, target, named = [], evidence.translations, evidence.corpus
    if target and not evidence.links and file.is_file() and target.is_file():
        files = [(file, reading.language_of(file)), (target, language_in_name(target))]
        texts = [_letters(read_text(path, reading.encoding, each), 0) for path, each in files]
        languages = {each.code for _, each in files} - {""}
        matching = partial(_matching, replace(cache, progress=silent), texts, languages, workspace)
        if named:
            load_corpus(named, workspace)  # so that a slip in the name is reported as such
            found = list(matching([named]))
        elif len(texts[0]) <= MAX_SIZE:
            found = list(matching(corpus_files(workspace)))
            found = found or list(matching([str(file.with_name(CORPUS_FILE))]))
    if named and not found:
        raise InputError(f"The sentences and translations given are not the dev set of '{named}'.")
    if len(found) > 1:
        names = ", ".join(each.corpus for each in found)
        cause = f"these are the dev sentences of several corpora ({names}), whose links differ."
        raise InputError(f"{cause} Name the one to use.", file, option="--corpus")
    return found[0] if found else None


def _matching(
    cache: Cache,
    texts: list[list[str]],
    languages: set[str],
    workspace: Workspace,
    names: Iterable[str],
) -> Iterator[_DevSet]:
    for name in names:
        with suppress(InputError):  # a corpus that cannot be read has no tau in the studio either
            data = load_corpus(name, workspace)
            at_hand = all(need.state == "here" for each in data.sources for need in needs(each))
            if at_hand and languages <= {each.code for each in data.languages}:
                lines = _dev_lines(cache, data)
                sides = [_letters(lines, number) for number in (0, 1)]
                orders = zip(data.languages, (sides, sides[::-1]), strict=True)
                yield from (_DevSet(name, data, each) for each, order in orders if order == texts)


def _dev_lines(cache: Cache, data: Data) -> list[Line]:
    if data.dev is None:
        return split_parts(cache, data)["dev"]
    if any(need.state != "here" for need in needs(data.dev)):
        return []
    return list(read_pairs(located(cache, data.dev, data.encoding), data.languages))


def _letters(lines: Iterable[Line], side: int) -> list[str]:
    """Without spaces, a text is known again even when it has been tokenised."""
    return list(filter(None, ("".join(line.sides[side].split()) for line in lines)))
