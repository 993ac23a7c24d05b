"""What a workspace keeps for one bridge does not reach another."""

import pytest

from corpus.contractions import as_bridge
from corpus.errors import InputError
from corpus.languages import LanguagePair, find_language
from corpus.token import Token
from experiment.config import Experiment
from experiment.jobs.changes import changed, with_own_work
from experiment.settings import write_settings
from experiment.text.data import Data, prepared
from experiment.text.splits import NO_DRAW, SplitSettings
from experiment.workspace.folder import Workspace
from experiment.workspace.parsers import choose_parser, chosen_parser
from experiment.workspace.rule_sets import rule_sources
from experiment.workspace.user_lexicon import edit, lexicon_settings
from lexicon.dictionaries import read_dictionary
from lexicon.lexicon import Lexicon
from reorder.tree import unparsed_tree
from runtime.cache import Cache
from workbench.studio.evaluation import Evaluation
from workbench.studio.rule_sets import create, names_for
from workbench.studio.selections import with_words
from workbench.studio.sentences import SentenceSet

SPANISH = as_bridge(find_language("es"))


@pytest.fixture
def workspace(tmp_path):
    return Workspace.open(tmp_path / "workspace")


@pytest.fixture
def corpus(tmp_path):
    def make(bridge, line="Dámelo del árbol .", **train):
        files = {"source": "kal ka mi .", "target": line, **train}
        for name, text in files.items():
            (tmp_path / name).write_text(f"{text}\n", "utf-8")
        train = {name: tmp_path / name for name in files}
        return Data(source_language="bzd", target_language=bridge, train=train, split=NO_DRAW)

    return make


def test_lexicon_edits_belong_to_a_pair(workspace):
    edit(workspace, "bzd", "pan", "frying")
    edit(workspace, "bzd", "pan", "bread", SPANISH)
    assert lexicon_settings(workspace, "bzd").edits == {"pan": "frying"}
    assert lexicon_settings(workspace, "Bribri", "Spanish").edits == {"pan": "bread"}
    assert lexicon_settings(workspace, "bzd", "fr").edits == {}
    assert (workspace.root / "lexicons/bzd/lexicon.toml").is_file()


def test_a_clone_on_another_bridge_takes_that_pairs_lexicon_and_parser(workspace, corpus):
    edit(workspace, "bzd", "pan", "bread", SPANISH)
    choose_parser(workspace, find_language("en"), "en_core_web_sm")
    spanish = corpus("es").model_copy(update={"split": SplitSettings()})
    write_settings(workspace.root / "corpora/spanish/corpus.toml", spanish)
    original = with_own_work(workspace, Experiment(data=corpus("en")))
    clone = changed(workspace, original, ["data=spanish"])
    assert (original.parser, original.lexicon.edits) == ("en_core_web_sm", {})
    assert (clone.parser, clone.lexicon.edits) == (None, {"pan": "bread"})


def test_a_parser_of_another_language_is_not_kept(workspace):
    with pytest.raises(InputError, match="reads English, but the bridge is Spanish"):
        choose_parser(workspace, SPANISH, "en_core_web_sm")
    assert chosen_parser(workspace, SPANISH) is None


def test_rules_for_another_bridge_are_not_offered(workspace, corpus):
    create(workspace, "my-rules", "language en\n")
    offered = set(rule_sources(workspace, corpus("es")))
    assert offered == {"head-final", "identity", "sov-ud", "verb-initial", "verb-medial"}
    assert {"my-rules", "en-ja"} <= set(rule_sources(workspace, corpus("en")))
    assert names_for(workspace, corpus("es")) == ["my-rules-2", "my-rules"]


@pytest.mark.parametrize(
    ("links", "expected"),
    [("0-2 1-1 3-3", "0-5 1-3 1-4 3-6"), ("0-5 1-3 3-6", "0-5 1-3 3-6")],
    ids=["by written tokens", "as align counts"],
)
def test_given_links_keep_their_meaning(corpus, links, expected):
    train = prepared(Cache(), corpus("es", links=links)).train
    assert train.bridge.folded.read_text("utf-8") == "da -me -lo de el árbol .\n"
    assert train.links.read_text().split() == expected.split()


def test_a_spanish_dictionarys_lemmas_reach_inflected_words(tmp_path):
    rows = "Spanish\tBribri\nlavarse\tskwe\nel perro\tchichi\nbueno/a\tbua\nte\tbe\n"
    (file := tmp_path / "words.tsv").write_text(rows, "utf-8")
    languages = LanguagePair(find_language("bzd"), SPANISH)
    lexicon = Lexicon(read_dictionary(file, languages), languages=languages)
    words = [
        ("lavan", "lavar"),
        ("perros", "perro"),
        ("buenas", "bueno"),
        ("-te", "te"),
        ("a", "a"),
    ]
    assert lexicon.translate([Token(*word) for word in words]) == [
        "skwe",
        "chichi",
        "bua",
        "be",
        "a",
    ]


@pytest.mark.parametrize("query", ["Dámelo del árbol", "de el"])
def test_the_studio_finds_words_as_they_are_written_or_cut(tmp_path, query):
    trees = [unparsed_tree(line.split()) for line in ("Hola .", "Da -me -lo de el árbol .")]
    evaluation = Evaluation(SentenceSet(trees, ["ud"], SPANISH), tmp_path)
    assert with_words(evaluation, query).entries == [1]
