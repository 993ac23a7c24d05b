from itertools import permutations

import pytest

from corpus.errors import InputError
from corpus.languages import LanguagePair, find_language
from corpus.token import INSERTED, Token
from lexicon.coverage import measure_coverage
from lexicon.entries import Entry, Origin
from lexicon.lexicon import Lexicon

EDIT, LINKS, GLOSSES, DICTIONARY, EMBEDDINGS, _ = Origin


def translate(entries, text):
    tokens = [Token(*word.split("/")) for word in text.split()]
    return " ".join(Lexicon(entries).translate(tokens))


def test_layers_overrule_in_order_whatever_their_weights():
    layers = [
        Entry("goat", str(origin), origin, n + 1) for n, origin in enumerate(list(Origin)[:5])
    ]
    found = [translate(layers[first:][::-1], "Goat") for first in range(6)]
    assert found == ["edit", "links", "glosses", "dictionary", "embeddings", "goat"]


def test_the_commonest_translation_wins_in_any_order_and_over_all_labels():
    entries = [Entry("i", "僕", LINKS, 3), *(Entry("i", "私", LINKS, 2, r) for r in ("a", "b"))]
    assert {translate(order, "I") for order in permutations(entries)} == {"私"}


def test_a_dictionary_breaks_a_tie_between_links():
    entries = [
        Entry("goat", "が", LINKS),
        Entry("goat", "ヤギ", LINKS),
        Entry("goat", "ヤギ", DICTIONARY),
    ]
    assert translate(entries, "goat") == "ヤギ"


def test_a_lemma_serves_where_the_form_has_no_better_entry():
    entries = [Entry("goat", "ヤギ", DICTIONARY), Entry("goats", "羊", EMBEDDINGS)]
    assert translate(entries, "goats/goat") == "ヤギ"
    assert translate([*entries, Entry("goats", "群れ", LINKS)], "goats/goat") == "群れ"


def test_phrases_match_in_either_order_unless_a_better_layer_has_all_their_words():
    entries = [Entry("give up", "諦める", DICTIONARY), Entry("up", "上", LINKS)]
    assert translate(entries, "up give , give up") == "諦める , 諦める"
    assert translate([*entries, Entry("give", "やる", LINKS)], "give up") == "やる 上"


def test_numbers_are_copied_and_markers_never_are():
    entries = [Entry("1,990", "年", LINKS, 9), Entry("_va0", "が", LINKS), Entry("the", "", EDIT)]
    assert translate(entries, "the 1,990 _va0 Mia _va9") == "1,990 が mia"


def test_a_name_is_guessed_by_embeddings_only_into_another_script():
    entries = [Entry("mia", "ayşe", EMBEDDINGS), Entry("nara", "奈良", EMBEDDINGS)]
    assert translate(entries, "Mia//NNP Nara//NNP") == "mia 奈良"


def test_looking_back_gives_the_likeliest_bridge_word():
    lexicon = Lexicon(
        [
            Entry("kid", "ヤギ", LINKS, 1),
            Entry("goat", "ヤギ", LINKS, 5),
            Entry("_va0", "が", LINKS),
        ]
    )
    assert [lexicon.to_bridge(word) for word in ("ヤギ", "が", "草")] == ["goat", None, None]


def test_a_saved_lexicon_loads_the_same_and_a_damaged_one_names_its_line(tmp_path):
    entries = [
        Entry("the", "", EDIT),
        Entry('"', "「", LINKS, 1234567, "punct"),
        Entry("a b", "c d", DICTIONARY, 0.25, "", "x.csv"),
    ]
    Lexicon(entries).save(tmp_path)
    assert Lexicon.load(tmp_path).entries == entries
    with (tmp_path / "lexicon.tsv").open("a") as file:
        file.write("goat\tkeçi\tlinks\tmany\n")
    with pytest.raises(InputError, match="line 5"):
        Lexicon.load(tmp_path)


def test_a_lexicon_keeps_its_languages_and_folds_as_its_bridge_does(tmp_path):
    languages = LanguagePair(find_language("ja"), find_language("tr"))
    Lexicon([Entry("ırmak", "川", LINKS)], languages=languages).save(tmp_path)
    loaded = Lexicon.load(tmp_path).with_edits([])
    assert (loaded.languages, loaded.table()[0][0]) == (languages, "Turkish")
    assert loaded.translate([Token("Irmak")]) == ["川"]

    (tmp_path / "lexicon.json").write_text('{"bridge": 1}')
    with pytest.raises(InputError, match=r"lexicon\.json"):
        Lexicon.load(tmp_path)


def test_a_folder_that_names_no_languages_has_english_as_its_bridge(tmp_path):
    table = "english\ttranslation\torigin\tweight\trelation\tsource\ni\t私\tlinks\t1\t\t\n"
    (tmp_path / "lexicon.tsv").write_bytes(table.encode())
    loaded = Lexicon.load(tmp_path)
    assert (loaded.languages.bridge.code, loaded.translate([Token("I")])) == ("en", ["私"])
    loaded.save(tmp_path)
    assert (tmp_path / "lexicon.tsv").read_bytes() == table.encode()


def test_coverage_counts_words_by_layer():
    lexicon = Lexicon([Entry("eats", "食べる", LINKS), Entry("dry hay", "干し草", DICTIONARY)])
    words = [
        Token("Mia", tag="NNP"),
        Token("_va0", relation=INSERTED),
        *map(Token, ["eats", "3", "dry", "hay", "Oats", "oats", "."]),
    ]
    found = measure_coverage(lexicon, [words])
    assert found.by_layer == {"links": 1, "dictionary": 2, "names and numbers": 2, "missing": 2}
    assert found.missing == {"oats": 2}
