import pytest

from corpus.conventions import learn_conventions
from corpus.languages import find_language
from corpus.proposal import proposed_spelling
from corpus.tokenise import Tokeniser


def reader_of(lines, code="xx"):
    return Tokeniser(proposed_spelling(find_language(code), lines))


@pytest.mark.parametrize(
    ("line", "letters", "tokens"),
    [
        ("Ye' tso' ù a̱.", "'", "Ye' tso' ù a̱ ."),
        ("'Ena mete+k+ +kitsika.", "'+", "'Ena mete+k+ +kitsika ."),
        ("Ó:nen ki' wáhi, tho:.", "':", "Ó:nen ki' wáhi , tho: ."),
        ("Ka·ni wa·, ʔusa.", "·", "Ka·ni wa· , ʔusa ."),
        ("O‘rmon bog‘da, ma’no.", "‘’", "O‘rmon bog‘da , ma’no ."),
        ("Nda³'a¹⁻² kwi2ya3 Ntqoᴬ.", "'⁻", "Nda³'a¹⁻² kwi2ya3 Ntqoᴬ ."),
        ("Ma˥˩ ta˧ ko꞉ro.", "˥˧˩꞉", "Ma˥˩ ta˧ ko꞉ro ."),
        ("!Gâi ǁgoa |khab ge.", "!|", "!Gâi ǁgoa |khab ge ."),
        ("Ma ka?a -do =ya -kpa.", "-=?", "Ma ka?a -do =ya -kpa ."),
        ("Tłı̨chǫ k’e sıì ts’ǫ’.", "’", "Tłı̨chǫ k’e sıì ts’ǫ’ ."),
        ("Ko: 'mira aho', 2 + 2 na/ke?", "", "Ko : ' mira aho ' , 2 + 2 na / ke ?"),
        ("ሰው፡ውሃ፡ጠጣ።", "", "ሰው ውሃ ጠጣ ።"),
        ("ሰው:ውሃ:ዛሬ:ማታ:በቤት:ጠጣ።", "", "ሰው ውሃ ዛሬ ማታ በቤት ጠጣ ።"),
        ("ཁོ་ཡོང་། ང་འགྲོ།", "", "ཁོ ཡོང ་ ། ང འགྲོ །"),
        ("กา มา", "␣", "ก า ␣ ม า"),
    ],
)
def test_one_line_shows_its_letters_and_comes_back(line, letters, tokens):
    reader = reader_of([line])
    assert (reader.language.letters, reader.split(line)) == (letters, tokens.split())
    assert learn_conventions(reader, [line]).text(reader.words(line)).lower() == line.lower()


def test_slips_in_a_longer_text_make_no_letter():
    lines = ["Ko mira: aho na?"] * 200 + ["Ko mira:aho 'na?aho", "Aho #na ko"]
    assert reader_of(lines).language.letters == ""


def test_the_apostrophe_of_turkish_spelling_is_no_letter():
    assert reader_of(["Kız İzmir'de, Işık 1990'da."], "gag").language.letters == ""
    assert reader_of(["kız izmir'de"], "tr").language.letters == ""


def test_a_word_space_that_is_seldom_used_stays_a_token():
    lines = ["ሰው ውሃ ዛሬ ማታ ጠጣ።"] * 10 + ["ሰው፡ ውሃ ጠጣ።"]
    assert "፡" in reader_of(lines).split(lines[-1])
