"""Languages by code or name, what is proposed from their text, and telling the bridge."""

import json
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import SPANISH, WORDS

from corpus.cleaning import Line
from corpus.health import check_health
from corpus.iso_codes import all_listings
from corpus.languages import BRIDGES, LanguagePair, find_language, former_code, stored_language
from corpus.links import moved_links
from corpus.proposal import proposed_language, proposed_spelling
from corpus.recognition import likely_bridge
from corpus.suffixes import citation_endings
from corpus.tokenise import Tokenisers, tokeniser
from reorder.scheme import language_in_name

UNLISTED = find_language("Made-up")


@pytest.mark.parametrize(
    ("labels", "code", "iso", "name"),
    [
        ("bzd Bribri BRIBRI bzd_Latn", "bzd", "bzd", "Bribri"),
        ("hch Huichol", "hch", "hch", "Huichol"),
        ("es spa Spanish es-MX español", "es", "spa", "Spanish"),
        ("pt por pt-BR", "pt", "por", "Portuguese"),
        ("Yoruba yor yo yor_Latn", "yo", "yor", "Yoruba"),
        ("el gre Greek", "el", "ell", "Greek"),
        ("K'iche' K’iche’ quc", "quc", "quc", "K'iche'"),
        ("Mon mnw", "mnw", "mnw", "Mon"),
        ("mon mn", "mn", "mon", "Mongolian"),
        ("Wixarika", "wixarika", "", "Wixarika"),
        ("Ama", "Ama", "", "Ama"),  # two languages bear it, and `ama` is a third
    ],
)
def test_codes_and_names(labels, code, iso, name):
    assert {(n.code, n.iso, n.name) for n in map(find_language, labels.split())} == {
        (code, iso, name)
    }


def test_every_listed_code_finds_its_own_language():
    codes = [each.code for each in all_listings()]
    assert len(codes) > 7_000
    assert [code for code in codes if find_language(code).code != code] == ["cmn"]  # it is zh


def test_files_keep_the_names_of_version_0_2():
    labels = ["Bribri", "yor", "Turkish", "spa", "por", "pt-BR"]
    assert list(map(former_code, labels)) == ["bribri", "yor", "tr", "es", "por", "pt"]


@pytest.mark.parametrize("code", BRIDGES.split())
def test_a_file_is_known_by_the_code_of_any_bridge(code, tmp_path):
    assert language_in_name(tmp_path / f"news.{code}").code == code


def test_a_language_is_stored_whole_and_a_bare_code_is_as_listed():
    own = find_language("tr").changed({"letters": "+", "alternations": "ae"})
    assert stored_language(json.loads(json.dumps(own.stored()))) == own
    assert stored_language("tr") == find_language("tr") != own


def harmonic_pairs(joiner):
    """Nouns with a plural and a case, which agree with the stem in vowel and voicing."""
    random, pairs = Random(1), []
    stems = ["".join(x) for x in product("bkmsg", "ae", "lrn", "ae", "ptkzm") if x[1] == x[3]]
    cases = {"in": "DA", "from": "DAn", "by": "DAl", "with": "sAk", "to": "yA"}
    for _ in range(1500):
        own, bridge = [], []
        for stem in random.sample(stems, 3):
            many, case = random.random() < 0.3, random.choice(list(cases))
            voicing = "t" if stem[-1] in "ptk" and not many else "d"
            endings = ["lAr"] * many + [cases[case].replace("D", voicing)]
            own.append(joiner.join([stem, *endings]).replace("A", stem[1]))
            bridge += [case, *["many"] * many, f"x{stem}"]
        pairs.append((" ".join(own), " ".join(bridge)))
    return pairs


def test_morphs_and_their_alternations_are_found_under_any_name():
    languages = LanguagePair(UNLISTED, find_language("en"))
    found = proposed_language(languages, harmonic_pairs(""))
    assert (found.suffixing, found.alternations) == (True, "ae dt")
    assert not proposed_language(languages, harmonic_pairs(" ")).suffixing
    stated = proposed_language(languages, harmonic_pairs(""), (), {"suffixing": False})
    assert (stated.suffixing, stated.alternations) == (False, "")


def test_a_dictionary_s_ending_for_verbs_is_one_that_their_forms_in_the_text_lack():
    verbs, nouns = (["".join(x) for x in product(start, "aeiou", "lrnz")] for start in ("bk", "st"))
    words = {verb + ending for verb in verbs for ending in ("di", "yor", "sin")}
    words |= {noun + ending for noun in nouns for ending in ("lik", "ta", "tan")}
    headwords = [f"{verb}mak" for verb in verbs] + [f"{noun}lik" for noun in nouns]
    assert citation_endings(headwords, words) == ("mak",)


@pytest.mark.parametrize(
    ("text", "script", "capitals", "dotless_i"),
    [
        ("İki kız. Irmak ılık. İnek ırmak içti. İyi.", "Latin", True, True),
        ("iki kız ılık su içti", "Latin", False, True),
        ("Ida met Işık in Italy. It is in it. In Ida.", "Latin", True, False),
        ("ልጁ ፍየሉን መገበ።", "Ethiopic", False, False),
    ],
)
def test_script_and_casing_are_found(text, script, capitals, dotless_i):
    found = proposed_spelling(UNLISTED, [text])
    assert (found.script, found.capitals, found.dotless_i) == (script, capitals, dotless_i)


def test_no_letters_are_proposed_for_a_language_that_a_parser_reads():
    lines = ["L'eau d'ici n'est qu'à moi."] * 5
    assert proposed_spelling(find_language("fr"), lines).letters == ""
    assert proposed_spelling(UNLISTED, lines).letters == "'"


def findings(pairs, bridge):
    lines = [Line(number, pair) for number, pair in enumerate(pairs, 1)]
    health = check_health(lines, Tokenisers(tokeniser("Made-up"), tokeniser(bridge)))
    return {n.kind: f"{n.title}. {n.advice}" for n in health.findings if not n.lines}


def test_health_follows_the_bridge():
    pairs = list(zip(WORDS, SPANISH, strict=True))
    swapped = [pair[::-1] for pair in pairs]
    assert likely_bridge(" ".join(WORDS)) is None
    assert findings(pairs, "es") == {}
    assert "more like Spanish" in findings(swapped, "es")["swapped"]
    for wrong in ("en", "pt", "ru", "qu"):
        [(kind, text)] = findings(pairs, wrong).items()
        assert (kind, text[:30]) == ("bridge", "The bridge seems to be Spanish")
        assert findings(swapped, wrong).keys() == {"bridge", "swapped"}


def test_links_follow_their_words_when_tokens_join_or_separators_go():
    assert moved_links([(0, 0), (2, 0), (4, 1)], ["m", "+", "k", "+", "ta"], ["m+k+", "ta"]) == [
        (0, 0),
        (1, 1),
    ]
    assert moved_links([(1, 0), (2, 1)], ["ልጁ", "፡", "መገበ"], ["ልጁ", "መገበ"]) == [(1, 1)]


@given(
    st.lists(st.lists(st.text("ab+", min_size=1, max_size=3), min_size=1, max_size=3), max_size=6)
)
def test_each_piece_s_link_goes_to_the_word_that_it_is_part_of(words):
    owners = [at for at, pieces in enumerate(words) for _ in pieces]
    old, new = [piece for pieces in words for piece in pieces], list(map("".join, words))
    links = [(at, at) for at in range(len(old))]
    assert moved_links(links, old, new) == [(owner, at) for at, owner in enumerate(owners)]
