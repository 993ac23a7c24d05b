"""A corpus's language is proposed once, and its tokens then change only when the user says so."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import SPANISH, WORDS

from corpus.errors import InputError
from corpus.files import write_lines
from corpus.languages import LanguagePair, find_language
from corpus.links import parse_links
from corpus.proposal import proposed_language
from corpus.text import read_lines
from corpus.tokenise import tokeniser
from experiment.config import Experiment
from experiment.settings import read_settings, validated, write_settings
from experiment.text.data import Data, prepared
from experiment.text.language import LanguageSettings
from experiment.workspace.corpora import load_corpus
from experiment.workspace.corrections import correct_links, read_corrections
from experiment.workspace.folder import Workspace
from experiment.workspace.user_lexicon import lexicon_settings
from runtime.cache import Cache
from workbench.corpora.export import split_files
from workbench.corpora.recutting import recut

TOML = """source_language = "Bribri"
target_language = "es"
train = { source = "a.own", target = "a.es" }
"""


def corpus(folder, more="", own=WORDS):
    write_lines(folder / "a.own", own)
    write_lines(folder / "a.es", SPANISH)
    (folder / "corpus.toml").write_text(TOML + more, "utf-8")
    return read_settings(folder / "corpus.toml", Data)


def with_colons(lines):
    return [line.replace("a", "a:k") for line in lines]


def test_the_proposal_is_stored_on_first_use_and_outlasts_other_text(tmp_path):
    data = corpus(tmp_path)
    assert data.tokenisers.language.split("Ye' m+k+.") == ["Ye'", "m+k+", "."]
    assert "' (apostrophe), + (plus sign) among its letters" in data.languages.language.summary
    assert list(tmp_path.glob("corpus.*.*")) == []  # looking fixes nothing
    prepared(Cache(), data)
    assert corpus(tmp_path, own=with_colons(WORDS)).language == data.language
    stored = tmp_path / "corpus.language.toml"
    stored.write_text(stored.read_text("utf-8").replace("'+", "+"), "utf-8")
    assert corpus(tmp_path).languages.language.letters == "+"
    stored.unlink()
    assert corpus(tmp_path, own=with_colons(WORDS)).languages.language.letters == "'+:"


def test_dev_and_test_decide_nothing(tmp_path):
    files = split_files(Cache(), corpus(tmp_path, more := "split = { dev = 40, test = 40 }"))
    held = {*files["dev.bribri"].splitlines(), *files["test.bribri"].splitlines()}
    for file in tmp_path.glob("corpus.*.*"):
        file.unlink()
    own = [with_colons([line])[0] if line in held else line for line in WORDS]
    write_lines(tmp_path / "t.own", with_colons(WORDS))
    own_sets = (
        'test = { source = "t.own", target = "a.es" }\ndev = { source = "t.own", target = "a.es" }'
    )
    assert corpus(tmp_path, own_sets).languages.language.letters == "'+"
    assert corpus(tmp_path, more, own).languages.language.letters == "'+"


def test_a_run_s_settings_keep_the_language_in_either_direction(tmp_path):
    experiment = validated({"data": corpus(tmp_path), "reverse": True}, Experiment)
    write_settings(saved := tmp_path / "run" / "experiment.toml", experiment)
    write_lines(tmp_path / "a.own", with_colons(WORDS))
    again = read_settings(saved, Experiment)
    assert again == experiment
    assert again.directed.tokenisers == experiment.data.tokenisers[::-1]


def test_what_is_stated_is_kept_and_the_rest_is_proposed(tmp_path):
    language = corpus(tmp_path, '[language]\nname = "Ours"\nletters = "+"').languages.language
    assert (language.code, language.name, language.letters, language.script) == (
        "bzd",
        "Ours",
        "+",
        "Latin",
    )


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ('[language]\nletters = "a+"', "line 5.*'a' is a letter"),
        ('[language]\nletters = "+"\nseparators = "+"', "both a letter and a separator"),
        ('[language]\nleters = "+"', "letters"),
        ('[language]\nalternations = "ae e"', "sets of two or more"),
        ('bridge = "es"', "target_language"),
    ],
)
def test_mistakes_are_named(tmp_path, more, cause):
    with pytest.raises(InputError, match=cause):
        corpus(tmp_path, more)


def test_a_workspace_of_version_0_2_keeps_its_tokens_and_its_lexicon(tmp_path):
    workspace = Workspace.open(tmp_path)
    corpus(tmp_path / "corpora" / "old")
    data = load_corpus("old", workspace)
    assert data.tokenisers.language.split("m+k+") == ["m", "+", "k", "+"]
    assert data.tokenisers.bridge.split("del") == ["del"]
    assert corpus(tmp_path / "elsewhere").tokenisers.bridge.split("del") == ["de", "el"]
    assert data.with_language_proposed().languages.language.letters == "'+"
    write_lines(tmp_path / "lexicons" / "bribri" / "lexicon.toml", ["[edits]", 'sal = "una"'])
    assert lexicon_settings(workspace, data.source_language).edits == {"sal": "una"}


def last_words(data):
    """What each pair's one link leads to in the language."""
    train = prepared(Cache(), data).train
    rows = zip(read_lines(train.language.cased), read_lines(train.links), strict=True)
    return {line.split()[i] for line, links in rows for i, _ in parse_links(links)}


@pytest.mark.parametrize("letters", ["", "'+"])
def test_links_follow_their_words_however_those_were_and_are_cut(tmp_path, letters):
    counted = tokeniser("bzd")
    counted = type(counted)(counted.language.changed({"letters": letters}))
    write_lines(tmp_path / "a.links", (f"{len(counted.split(n)) - 1}-0" for n in WORDS))
    corpus(tmp_path)
    file = tmp_path / "corpus.toml"
    file.write_text(TOML.replace('"a.es"', '"a.es", links = "a.links"'), "utf-8")
    data = read_settings(file, Data)
    assert (data.languages.language.letters, last_words(data)) == ("'+", {"."})
    for changed in ("+", "", "'+"):
        data = recut(data, tmp_path / "corrections", {"letters": changed})
        assert last_words(data) == {"."}


def test_links_of_version_0_2_are_moved_also_where_it_made_fewer_tokens(tmp_path):
    write_lines(tmp_path / "a.links", ["1-0 0-1"] * len(WORDS))
    corpus(tmp_path, own=[f"İki'de kız{n} ılık İnek İyi" for n in range(len(WORDS))])
    file = tmp_path / "corpus.toml"
    file.write_text(TOML.replace('"a.es"', '"a.es", links = "a.links"'), "utf-8")
    assert {word[:3] for word in last_words(read_settings(file, Data))} == {"İki", "'de", "kız"}


def test_corrected_links_and_held_out_pairs_survive_a_changed_letter(tmp_path):
    data, folder = corpus(tmp_path), tmp_path / "corrections"
    own, bridge = (
        ["ye'", "ha+tsie", "'una", "kaxei+", "."],
        ["ella", "no", "tiene", "la", "sal", "en", "el", "río", "."],
    )
    correct_links(folder, bridge, own, [(4, 2), (7, 1)])
    after = recut(data, folder, {"letters": "'"})
    recut_words = after.tokenisers.language.words(WORDS[0])
    links = read_corrections(folder, "").links_for(bridge, recut_words, [])
    named = [(bridge[i], recut_words[j]) for i, j in links]
    assert named == [("sal", "'una"), ("río", "ha"), ("río", "+"), ("río", "tsie")]
    assert split_files(Cache(), data)["test.bribri"] == split_files(Cache(), after)["test.bribri"]


@given(st.lists(st.text("abıİ7ʼꞌ'’+:·፡་-. ก", max_size=30), max_size=8))
def test_whatever_is_proposed_can_be_stored(lines):
    languages = LanguagePair(find_language("Made-up"), find_language("en"))
    found = proposed_language(languages, [(line, "a") for line in lines])
    settings = validated(LanguageSettings.settled(found).stated, LanguageSettings)
    assert languages.language.changed(settings.stated) == found
