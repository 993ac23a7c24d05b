"""Each feature from Python. A call runs in the folder of inputs, and imports only what it needs."""

from collections import deque
from pathlib import Path

from corpus.files import write_lines
from corpus.text import read_lines

RUN = Path("../usual/run")


def _workspace():
    from experiment.workspace.folder import Workspace

    return Workspace.open(Path("workspace"))


def _corpus(name):
    from experiment.workspace.corpora import load_corpus
    from runtime.cache import Cache

    return Cache(), load_corpus(name, _workspace())


def _reordered():
    from reorder.engine.reorderer import Reorderer
    from reorder.source import rules_and_trees

    rules, trees = rules_and_trees("head-final", Path("english.jsonl"))
    return map(Reorderer(rules).apply, trees)


def _scored(name):
    from corpus.links import read_links, swap_links
    from reorder.scoring.scorer import Scorer
    from reorder.source import rules_and_trees

    rules, trees = rules_and_trees(name, Path("pairs.jsonl"))
    return Scorer(list(trees), list(map(swap_links, read_links(Path("pairs.links"))))).score(rules)


def _comparison():
    from experiment.comparing.files import compare_files

    outputs = [Path("ted.sys1.eng"), Path("ted.sys2.eng")]
    comparison = compare_files([Path("ted.ref.eng")], outputs, tokeniser="none")
    return comparison, comparison.sample.breakdowns(comparison.sample.by_length())


def check(out):
    from workbench.corpora.inspection import health_of

    health_of(*_corpus("table"))


def split(out, corpus="table"):
    from workbench.corpora.export import split_files

    split_files(*_corpus(corpus))


def mix(out):
    split(out, "mixed")


def tokenize(out):
    from corpus.tokenise import tokeniser

    write_lines(out, map(" ".join, map(tokeniser("en").split, read_lines(Path("raw.en")))))


def select(out):
    from corpus.selection import select
    from corpus.tokenise import tokeniser

    pool, domain = Path("raw.en"), read_lines(Path("ntrex.en"))
    keep = sum(1 for _ in read_lines(pool)) // 8
    select(domain, lambda: read_lines(pool), tokeniser("en"), keep=keep)


def parse(out):
    from reorder.formats.stored import write_stored
    from reorder.parsers.parse import parse

    write_stored(out, parse(map(str.split, read_lines(Path("test.en")))))


def reorder(out):
    write_lines(out, (sentence.text for sentence in _reordered()))


def search(out):
    from reorder.engine.finder import Finder
    from reorder.formats.files import read_trees
    from reorder.language.loader import parse_pattern

    finder = Finder(parse_pattern("VB* with dative with dobj"))
    deque((node for tree in read_trees(Path("english.jsonl")) for node in finder.find(tree)), 0)


def score(out):
    from reorder.scoring.report import report

    report(_scored("head-final"))


def learn(out):
    from reorder.learning.learn import learn_rules

    list(learn_rules(_scored("identity"), max_rules=5))


def align(out):
    from corpus.text import read_parallel
    from lexicon.alignment import align

    align([(a.split(), b.split()) for a, b in read_parallel(Path("pairs.en"), Path("pairs.ja"))])


def lexicon(out):
    from experiment.config import Experiment
    from workbench.lexicon_report import experiment_lexicon

    cache, data = _corpus("pairs")
    experiment_lexicon(cache, Experiment(data=data))


def coverage(out):
    from lexicon.coverage import measure_coverage
    from lexicon.lexicon import Lexicon

    measure_coverage(Lexicon.load(RUN / "systems/sup"), (each.tokens for each in _reordered()))


def augment(out):
    from lexicon.lexicon import Lexicon

    translate = Lexicon.load(RUN / "systems/sup").translate
    write_lines(out, (" ".join(translate(each.tokens)) for each in _reordered()))


def vectors(out):
    from corpus.tokenise import tokeniser
    from lexicon.embeddings.training import train_vectors
    from lexicon.embeddings.vectors import write_vectors

    write_vectors(out, train_vectors(map(tokeniser("en").words, read_lines(Path("raw.en")))))


def mapping(out):
    from corpus.languages import LanguagePair, find_language
    from lexicon.dictionaries import read_dictionary
    from lexicon.embeddings.dictionary import induce_dictionary
    from lexicon.embeddings.vectors import read_vectors

    languages = LanguagePair(find_language("ja"), find_language("en"))
    sides = (read_vectors(Path(f"{each.code}.vec"), each) for each in reversed(languages))
    induce_dictionary(*sides, read_dictionary(Path("edict.txt"), languages))


def train(out):
    from experiment.translating.single_model import train_single_model

    cache, data = _corpus("pairs")
    train_single_model(cache, {"data": data, "model": {"preset": "quick", "epochs": 1}}, out)


def translate(out):
    from experiment.translating.translator import open_translator

    open_translator(RUN).translate(read_lines(Path("test.ja")), tokenized=True)


def run(out):
    from experiment.config import load_experiment
    from experiment.run import run_experiment

    run_experiment(load_experiment("experiment.toml"), out)


def runs(out):
    from experiment.jobs.listing import job_states

    job_states(_workspace())


def compare(out):
    from app.report.summary import as_json

    as_json(*_comparison())


def report(out):
    from app.report.document import as_document

    out.write_text(as_document(*_comparison()), "utf-8")


def changes(out):
    from experiment.comparing.across_runs import compare_runs, trained_systems
    from workbench.comparisons.changes import changes
    from workbench.comparisons.runs import finished_runs, named_run

    workspace = _workspace()
    two = [named_run(workspace, name) for name in finished_runs(workspace)[:2]]
    changes(*(systems := trained_systems(two)))
    compare_runs(two, systems, "dev").contrasts()
