import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.languages import find_language
from corpus.tokenise import recut, tokeniser
from corpus.unicode import normalise


@pytest.mark.parametrize(
    ("language", "line", "tokens"),
    [
        ("en", "Dr. Li's goats don't cost $1,200.50.", "Dr. Li 's goats don 't cost $ 1,200.50 ."),
        ("en", "The U.S. is far... So am I.", "The U.S. is far ... So am I ."),
        ("en", "a  well-fed\tgoat(s)\u2028:)", "a well-fed goat ( s ) : )"),
        ("en", "i don 't or don &apos;t .", "i don 't or don 't ."),
        ("de", "Geht's z.B. ohne Ziegen-Käse?", "Geht's z.B. ohne Ziegen-Käse ?"),
        ("tr", "Keçi İzmir'de, değil mi?", "Keçi İzmir 'de , değil mi ?"),
        ("ja", "ヤギが畑で草を食べた。", "ヤギ が 畑 で 草 を 食べ た 。"),
        ("ko", "염소가 풀을 먹었다.", "염소가 풀을 먹었다 ."),
        ("hi", "बकरी घास खाती है।", "बकरी घास खाती है ।"),
        ("ur", "بکری، گھاس کھاتی ہے۔", "بکری ، گھاس کھاتی ہے ۔"),
        ("ug", "ئۆچكە 3 كۈن كەلدىمۇ؟", "ئۆچكە 3 كۈن كەلدىمۇ ؟"),
        ("fa", "بز می\u200cخورد.", "بز می\u200cخورد ."),
        ("Quechua", "T'antata mikhun.", "T'antata mikhun ."),
        ("zh", "羊吃OK草", "羊 吃 OK 草"),
    ],
)
def test_known_cuts(language, line, tokens):
    assert tokeniser(language).split(line) == tokens.split(" ")


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "Mia's goat said \"no\" (twice), didn't it?"),
        ("tr", "Keçi İzmir'de, değil mi?"),
        ("ja", "ヤギが3回「OK」と言った。"),
        ("ug", "ئۇ «ھەئە» دېدى، شۇنداقمۇ؟"),
        ("hi", "बकरी घास खाती है।"),
    ],
)
def test_joining_undoes_splitting(language, line):
    assert tokeniser(language).join(tokeniser(language).split(line)) == line


def test_mecab_survives_a_whole_book_on_one_line():
    assert "".join(tokeniser("ja").split("ヤギが来た。" * 40_000)) == "ヤギが来た。" * 40_000


def test_turkish_has_its_own_case():
    assert tokeniser("tr").fold(["IŞIK", "İZMİR"]) == ["ışık", "izmir"]
    assert tokeniser("en").fold(["I", "İzmir", "’S", "&apos;t"]) == ["i", "izmir", "'s", "'t"]


def test_digits_fold_to_those_that_english_has():
    assert tokeniser("ur").words("۱۹۹۰ २५") == ["1990", "25"]


def test_tokenised_text_keeps_the_users_tokens():
    split = tokeniser("ja", tokenized=True).split
    assert split("don&apos;t  ＡＢ\tx.") == ["don&apos;t", "ＡＢ", "x."]
    assert split("山 \u3000 羊") == ["山", "␣", "羊"]  # word links count that space


def test_spellings_that_look_alike_become_one():
    assert (
        normalise("ke\u0301c\u0327i ﬁ ２０ ﾔｷﾞ \ufedb\ufeaa\u200f (10²)")
        == "kéçi fi 20 ヤギ كد (10²)"
    )


def test_languages_are_found_by_code_or_name():
    assert {find_language(label).code for label in ("ja", "ja-JP", "jpn_Jpan", "Japanese")} == {
        "ja"
    }
    assert find_language("Ainu").name == "Ainu"


@given(
    st.sampled_from(["en", "tr", "ja", "xx"]),
    st.booleans(),
    st.text(st.characters(exclude_characters="\0", codec="utf-8")),
)
def test_tokens_survive_being_stored_with_spaces_between(language, tokenized, line):
    cutter = tokeniser(language, tokenized=tokenized)
    tokens = cutter.split(line)
    assert " ".join(tokens).split() == tokens
    assert len(" ".join(cutter.fold(tokens)).split()) == len(tokens)


@given(st.text("ab1.,'-( ş山"))
def test_splitting_loses_no_character(line):
    assert "".join(tokeniser("en").split(line)) == line.replace(" ", "")


def test_a_copied_japanese_word_keeps_its_spaces_in_english():
    assert tokeniser("en").join(["it", "is", "つらい", "here"]) == "it is つらい here"


def test_an_unknown_unspaced_word_is_recut_only_if_all_its_pieces_are_known():
    known = {"読", "ん", "本", "本屋", "a", "n"}
    assert recut(["読ん", "本屋", "本棚", "an"], known) == ["読", "ん", "本屋", "本棚", "an"]


@pytest.mark.parametrize("name", ["K'iche'", "Chi-Nyanja", "Kurdish-Sorani", "Chi-Sena", "Mon"])
def test_a_name_is_never_taken_for_another_language(name):
    language = find_language(name)
    assert language.name == name
    assert find_language(language.code).code == language.code
