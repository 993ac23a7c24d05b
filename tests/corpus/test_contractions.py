import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.contractions import as_bridge, contractions_of
from corpus.languages import find_language
from corpus.tokenise import Tokeniser, tokeniser


def bridge(code, tokenized=False):
    return Tokeniser(as_bridge(find_language(code)), tokenized)


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("es", "Del río al mar", "De el río a el mar"),
        ("es", "Quiero dártelo y oírlo", "Quiero dar -te -lo y oír -lo"),
        ("es", "Cuéntame, dale, envíalo", "Cuenta -me , da -le , envía -lo"),
        ("es", "sigue diciéndoselo", "sigue diciendo -se -lo"),
        ("es", "DEL norte de El Cairo", "DE EL norte de El Cairo"),
        ("es", "para comer la sopa al llegar se fue", "para comer la sopa a el llegar se fue"),
        ("fr", "Qu'il aille jusqu’au bord de l'eau", "Qu' il aille jusqu’ à le bord de l' eau"),
        ("fr", "A-t-il dit de le faire", "A -t-il dit de le- faire"),
        ("pt", "À noite vou dá-lo no fim da festa", "A a noite vou dá -lo em o fim de a festa"),
        ("pt", "numa casa ou em uma", "em -uma casa ou em uma"),
        ("it", "dirglielo nell'acqua della città", "dir -glie -lo in l' acqua di la città"),
        ("ca", "l'aigua del riu", "l' aigua de el riu"),
        ("de", "zum Haus, zu dem er geht", "zu -dem Haus , zu dem er geht"),
    ],
)
def test_contractions_and_clitics_are_words_and_are_written_as_one_again(code, line, words):
    assert bridge(code).split(line) == words.split()
    assert bridge(code).join(words.split()) == line


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("es", "hola caramelo vale chile dama vela suelo parte muerte firme charla perla Carlos"),
        ("es", "gobiernos modernos escándalo órganos ángeles película rápidamente con Duarte"),
        ("fr", "aujourd'hui rendez-vous peut-être des quelqu'un"),
        ("pt", "dia-a-dia guarda-chuva nos"),
        ("it", "parlo aperti diversi carne moderne"),
    ],
)
def test_words_that_only_look_like_them_stay_whole(code, line):
    assert bridge(code).split(line) == line.split()


def test_given_tokens_and_text_that_is_no_bridge_are_left_alone():
    assert bridge("es", tokenized=True).split("dámelo del") == ["dámelo", "del"]
    assert tokeniser("de").split("zum Haus") == ["zum", "Haus"]


def test_a_translation_with_a_stray_pronoun_shows_no_mark():
    assert bridge("es").join(["-lo", "vi", ",", "-te", "a", "el-", "fin"]) == "lo vi, te a el fin"


PIECES = "de a à el El le les o la l' L’ d' in dem del Al AU du à da dá -lo -il me te dar nell' zum"


@given(
    st.sampled_from(["es", "fr", "pt", "it", "ca", "de"]),
    st.lists(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=3).map("".join)),
)
def test_joining_gives_back_any_tokens(code, chunks):
    tokens, layer = bridge(code).written(" ".join(chunks)), contractions_of(code)
    assert layer.join(layer.split(tokens)) == tokens
