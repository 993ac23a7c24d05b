from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.conventions import learn_conventions
from corpus.languages import find_language
from corpus.leaks import LeakFilter
from corpus.tokenise import Tokeniser, recut, tokeniser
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
        ("tr", "Saat 14:35'te $5 verdi."),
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


def with_letters(letters, separators=""):
    return Tokeniser(replace(find_language("xx"), letters=letters, separators=separators))


@given(st.data(), st.text("'’‘`´ʼ+:·=^~!?/*@#&|$%˥꞉-.\\]", min_size=1, max_size=4))
def test_no_word_is_cut_at_a_declared_letter_and_joining_gives_the_line_back(data, letters):
    edge = st.text(letters, max_size=2)
    word = st.tuples(edge, st.text(f"aÑʔ³\u0301{letters}", max_size=4), edge)
    words = data.draw(st.lists(word.map(lambda w: f"{w[0]}k{w[1]}{w[2]}"), min_size=1, max_size=6))
    frames = st.sampled_from(["{}", "{},", "{};", "({})", "«{}»", "“{},”", '"{}"'])
    line = " ".join(data.draw(frames).format(each) for each in words)
    reader = with_letters(letters)
    assert [token for token in reader.split(line) if "k" in token] == words
    assert reader.join(reader.split(line)) == line


@given(st.text("'’‘+:·", max_size=3), st.text("ak1 .,'’‘+:·-(\"፡\xad\u200e山"))
def test_with_any_letters_the_tokens_and_their_gaps_are_the_line(letters, line):
    reader = with_letters(letters, "፡")
    tokens = reader.split(line)
    gaps = ["", *reader.gaps(line, tokens)]
    again = "".join(gap + token for gap, token in zip(gaps, tokens, strict=False))
    assert again.replace(" ", "").strip("\xad\u200e") == line.replace(" ", "").strip("\xad\u200e")


@pytest.mark.parametrize(
    ("letters", "line", "tokens"),
    [
        ("'", "‘Ye' tso'’, e' ché.", "‘ Ye' tso' ’ , e' ché ."),
        ("'", "\"'Ena ye'.\" 'Aku.'", "\" 'Ena ye' . \" 'Aku . '"),
        ("’", "Ko ‘hama’ k’ešo.", "Ko ‘ hama ’ k’ešo ."),
        ("’", "‘Ta’ Marija,’ qal.", "‘ Ta’ Marija , ’ qal ."),
        ("’", "‘ta’ seba’ qal", "‘ ta’ seba’ qal"),
        ("ʼ", "Qal 'taʼ Marija'.", "Qal ' taʼ Marija ' ."),
        ("'", "‘ena ye’ tso’", "‘ena ye’ tso’"),
    ],
)
def test_apostrophes_that_are_letters_beside_quotation_marks(letters, line, tokens):
    reader = with_letters(letters)
    assert reader.split(line) == tokens.split()
    assert learn_conventions(reader, [line]).joined(tokens.split()) == line


@pytest.mark.parametrize("shape", "’‘`´ʼʻꞌ")
def test_a_word_folds_alike_however_its_apostrophes_are_typed(shape):
    line = "'Ena ye' ka'a tso'."
    typed = line.replace("'", shape)
    assert with_letters("'").words(typed) == ["'ena", "ye'", "ka'a", "tso'", "."]
    assert typed in LeakFilter([line])


def test_with_no_letters_the_words_are_those_that_old_models_know():
    assert tokeniser("xx").words("Ye' kaʼa e\u0301+n\xado") == ["ye", "'", "kaʼa", "é", "+", "no"]


def test_splitting_keeps_what_folding_takes_away():
    line = "ﬁne\u0301 co\xadop (ab\u200e) ２"
    assert tokeniser("xx").join(tokeniser("xx").split(line)) == line
    assert tokeniser("xx").words(line) == ["finé", "coop", "(", "ab", ")", "2"]
