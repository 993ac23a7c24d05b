"""Rules, parser and text agree on a language and a label scheme, or the work is refused."""

import json
import shutil
from dataclasses import replace

import pytest

from corpus.errors import InputError
from corpus.languages import find_language
from experiment.config import Experiment
from experiment.grid import plan_grid
from experiment.run import run_experiment
from experiment.settings import validated
from experiment.text.data import Data
from experiment.translating.translator import open_translator
from lexicon.lexicon import Lexicon
from reorder.engine.reorderer import Reorderer
from reorder.formats.files import read_trees
from reorder.language.loader import load_rules, parse_rules
from reorder.parsers import choice
from reorder.parsers.parse import parse
from reorder.parsers.parser import Parser
from reorder.parsers.spacy_models import find_model
from reorder.scoring.scorer import Scorer
from reorder.tree import Word, dependency_tree
from runtime.cache import Cache
from workbench.lexicon_report import lexicon_report
from workbench.studio.file_sentences import FileSentences
from workbench.studio.sentences import CorpusSentences

VERB_LAST = 'rule "Verb last"\n  at VERB\n  move obj before self\n'
SUBJECTS = ["Ana", "Luis", "Rosa", "Pepe", "Eva"]
VERBS = ["vende", "compra", "pinta", "busca"]
THINGS = ["pan", "barcos", "sillas", "flores", "miel"]


class Toy(Parser):
    """The second word is the verb, with its subject before it and its objects after it."""

    def load(self):
        def tree(tokens):
            words = [Word(form, form.lower(), "NOUN", "NOUN") for form in tokens]
            words[1] = words[1]._replace(tag="VERB", pos="VERB")
            objects = len(tokens) - 2
            heads, relations = [1, -1] + [1] * objects, ["nsubj", "root"] + ["obj"] * objects
            return dependency_tree(words, heads, relations)

        return lambda sentences: list(map(tree, sentences))


@pytest.fixture(autouse=True)
def spanish_parser(monkeypatch):
    """A toy, which also stands in for the default Spanish model so that none is fetched."""

    def find(name, progress):
        return Toy(name, "dependency", "es", "ud", "toy 1")

    monkeypatch.setitem(choice.FINDERS, "toy", find)
    monkeypatch.setitem(choice.FINDERS, "es_core", find)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    rows = [(s, v, o) for s in SUBJECTS for v in VERBS for o in THINGS]
    (tmp_path / "a.es").write_text("".join(f"{s} {v} {o}\n" for s, v, o in rows))
    (tmp_path / "a.shp").write_text("".join(f"x{s} x{o} x{v}\n" for s, v, o in rows))
    (tmp_path / "a.txt").write_text("We sell boats\n")
    (tmp_path / "bare.rules").write_text(VERB_LAST)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def corpus(folder):
    train = {"source": folder / "a.shp", "target": folder / "a.es"}
    table = {"source_language": "shp", "target_language": "es", "train": train}
    return validated({**table, "split": {"dev": 10, "test": 10}}, Data)


def experiment(folder, **settings):
    table = {"data": corpus(folder), "rules": folder / "bare.rules", "pairs": 40, **settings}
    return validated(table, Experiment)


@pytest.mark.parametrize(
    "command",
    [
        "reorder --rules sov-ud a.txt",
        "rules score sov-ud a.txt --target a.txt",
        "rules learn a.txt --rules sov-ud --target a.txt",
        "rules check sov-ud a.txt",
        "rules test sov-ud",
        "augment a.txt --rules sov-ud --lexicon lexicon",
    ],
)
def test_ud_rules_refuse_a_parser_with_other_labels(reorderlab, folder, command):
    (folder / "lexicon").mkdir()
    Lexicon([]).save(folder / "lexicon")
    result = reorderlab(*command.split(), "--parser", "en_core_web_sm")
    assert (result.status, result.out) == (2, "")
    assert "the input has spacy trees" in result.err


def test_a_spacy_models_own_labels_tell_its_scheme(tmp_path):
    model = find_model("en_core_web_sm")
    shutil.copy(model / "config.cfg", tmp_path)
    labels = {"parser": ["nsubj", "obj", "obl", "case", "ROOT"]}
    (tmp_path / "meta.json").write_text(json.dumps({"lang": "en", "labels": labels}))
    assert choice.find_parser(str(tmp_path)).scheme == "ud"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("reorder --rules en-ja a.es", "rules are for English, but the text is Spanish"),
        ("parse a.es --parser en_core_web_sm", "Spanish trees are needed"),
        ("search obj a.es --parser en_core_web_sm", "Spanish trees are needed"),
        ("reorder --rules ug.rules a.txt", "no parser is known for Uyghur trees"),
        ("reorder --rules ug.rules a.txt --parser toy", "Uyghur trees are needed"),
        ("rules test ug.rules --parser en_core_web_sm", "Uyghur trees are needed"),
        ("reorder --rules head-final arabic.txt", "in Arabic script"),
    ],
)
def test_text_is_not_parsed_as_another_language(reorderlab, folder, command, cause):
    (folder / "ug.rules").write_text('language ug\nexpect "a b" -> "a b"')
    (folder / "arabic.txt").write_text("مەن كىتاب ئوقۇدۇم .\n", encoding="utf-8")
    result = reorderlab(*command.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_rules_without_a_header_get_the_parser_of_the_text(reorderlab, folder):
    assert reorderlab("reorder", "--rules", "bare.rules", "a.es").out.startswith("Ana pan vende\n")
    assert "no label 'obj'" in reorderlab("reorder", "--rules", "bare.rules", "a.txt").err
    assert "no label 'obj'" in reorderlab("search", "obj", "a.txt").err


@pytest.mark.parametrize("name", ["trees.jsonl", "trees.conllu"])
def test_stored_trees_remember_their_language(reorderlab, folder, name):
    reorderlab("parse", "a.es", "--out", name)
    (folder / "english.rules").write_text(f"language en\n{VERB_LAST}")
    assert "not Spanish" in reorderlab("reorder", "--rules", "english.rules", name).err
    assert reorderlab("reorder", "--rules", "sov-ud", name).out.startswith("Ana pan vende\n")


def test_learned_rules_name_their_language(reorderlab, folder):
    reorderlab("rules", "learn", "a.es", "--target", "a.shp", "--out", "learned.rules")
    assert load_rules("learned.rules").annotation == ("es", "dependency", "ud")


def test_python_calls_are_refused_too(tmp_path):
    [english] = parse([["We", "sell", "boats"]])
    with pytest.raises(InputError, match="ud labels, not English"):
        Reorderer(load_rules("sov-ud")).apply(english)
    with pytest.raises(InputError, match="for Uyghur trees"):
        Scorer([english]).score(parse_rules("language ug"))
    rows = "1\tSell\t_\tVERB\t_\t_\t0\troot\t_\t_\n2\tit\t_\tPRON\t_\t_\t1\tobj\t_\t_\n"
    (file := tmp_path / "gold.conllu").write_text(rows)
    with pytest.raises(InputError, match="not dependency trees with ud labels"):
        Reorderer(load_rules("head-final")).apply(next(read_trees(file)))


def test_a_named_parser_goes_before_a_treebank_and_that_before_the_default_parser():
    words = [Word("Sell", tag="VERB"), Word("it", tag="PRON")]
    treebank = [replace(dependency_tree(words, [-1, 0], ["root", "obj"]), scheme="ud")]

    def chosen(text, *sources):
        rules, parser, scheme = choice.choose_trees(
            parse_rules(text), find_language("en"), *sources
        )
        return rules.language, rules.scheme, parser, scheme

    usual = "en_core_web_sm"
    assert chosen(VERB_LAST, None) == ("en", "spacy", usual, "spacy")
    assert chosen(VERB_LAST, None, treebank) == ("en", "ud", None, "ud")
    assert chosen(VERB_LAST, usual, treebank) == ("en", "spacy", usual, "spacy")
    assert chosen("", None, treebank) == ("en", "", usual, "spacy")


def test_the_studio_parses_a_corpus_in_its_own_language_or_refuses(folder):
    sentences = CorpusSentences(corpus(folder))
    loaded = sentences.load(Cache(), parse_rules(VERB_LAST))
    assert {tree.annotation for tree in loaded.trees} == {("es", "dependency", "ud")}
    for header in ("language shp", "trees dependency spacy"):
        with pytest.raises(InputError, match="no parser is known"):
            sentences.load(Cache(), parse_rules(header))
    with pytest.raises(InputError, match="the text is Spanish"):
        FileSentences(folder / "a.es").load(Cache(), load_rules("head-final"))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"systems": "reorder", "reverse": True, "parser": "en_core_web_sm"}, "reads English"),
        ({"systems": "preorder-smt"}, "no parser is known"),
        ({"systems": "reorder", "parser": "en_core_web_sm"}, "reads English"),
    ],
)
def test_a_run_is_refused_before_it_parses_another_language(folder, settings, cause):
    with pytest.raises(InputError, match=cause):
        list(plan_grid(Cache(), experiment(folder, **settings)))


def test_the_lexicons_preview_uses_the_runs_parser(folder):
    report = lexicon_report(Cache(), experiment(folder, parser="toy"))
    assert [token.word for token in report.reorder("Eva come uvas").tokens][-1] == "come"


def test_a_run_and_its_translator_use_a_parser_added_through_the_protocol(folder):
    (folder / "parts").mkdir()
    (folder / "bare.rules").rename(folder / "parts/verbs.rules")
    (folder / "bare.rules").write_text('include "parts/verbs.rules"')
    settings = {"systems": "preorder-smt", "reverse": True, "parser": "toy"}
    run_experiment(experiment(folder, **settings), folder / "run", cores=1)
    [translated] = open_translator(folder / "run").translate(["Eva pinta barcos"])
    assert translated.source == ["eva", "barcos", "pinta"]


def test_a_rule_file_names_its_parser_unless_the_user_names_another(folder):
    (folder / "base.rules").write_text("parser es_core_news_lg")
    (own := folder / "own.rules").write_text('include "base.rules"\nparser es_core_news_sm')

    def chosen(file, name=None):
        return choice.rules_and_parser(file, name, find_language("es"))[1].name

    assert chosen(folder / "base.rules") == "es_core_news_lg"
    assert chosen(own) == "es_core_news_sm"
    assert chosen(own, "toy") == "toy"
    with pytest.raises(InputError, match="only a published parser"):
        parse_rules('parser "../model"')


def test_a_trained_model_keeps_the_parser_of_its_rule_file(folder):
    (folder / "bare.rules").write_text(f"parser es_core_news_lg\n{VERB_LAST}")
    settings = {"systems": "preorder-smt", "reverse": True}
    run_experiment(experiment(folder, **settings), folder / "run", cores=1)
    assert open_translator(folder / "run").preordering[1].name == "es_core_news_lg"


def test_learned_rules_keep_the_parser_of_the_file_that_they_continue(reorderlab, folder):
    (folder / "bare.rules").write_text("parser es_core_news_lg\n")
    learn = "rules learn a.es --rules bare.rules --target a.shp --out learned.rules"
    reorderlab(*learn.split())
    learned = load_rules("learned.rules")
    assert (learned.parser, bool(learned.rules)) == ("es_core_news_lg", True)
