import unicodedata
from dataclasses import replace

import pytest

from corpus.contractions import as_bridge
from corpus.conventions import Conventions, learn_conventions
from corpus.errors import InputError
from corpus.languages import find_language
from corpus.proposal import proposed_spelling
from corpus.tokenise import Tokeniser, tokeniser

SPANISH = [
    "¿Vive Ana en la casa del río?",
    "La ONU llegó a El Salvador. Luego, el agua.",
    "Dijo: «¡Dámelo ya!»",
    "Luis dijo: «Ya llegó el agua».",
    "Vi a Luis en la casa de Ruiz-Mora.",
]


def rewritten(line, *texts, code="es", source=None):
    reader = Tokeniser(as_bridge(proposed_spelling(find_language(code), [*texts[-1]])))
    given = source and (source, tokeniser("xx"))
    return learn_conventions(reader, *texts).text(reader.words(line), given)


@pytest.mark.parametrize(
    "line",
    [
        "¿Llegó Ana a la casa del río? ¡Ya llegó!",
        "Ana dijo: «Vive en El Salvador».",
        "Dámelo en la ONU. El agua llegó a Mora.",
    ],
)
def test_new_lines_get_the_capitals_of_names_and_of_sentences(line):
    assert rewritten(line, SPANISH * 10) == line


def test_an_unknown_name_is_cased_as_the_source_has_it_whatever_its_accents():
    line, source = "Vi a McRae y a Sókótó en la yuca.", "Ka McRae Sokoto yuca uwe."
    assert rewritten(line, SPANISH * 10, source=source) == line


def test_an_unknown_word_is_a_name_where_names_stand():
    stems = [a + b for a in ("ka", "mi", "to", "su", "pe") for b in ("lo", "ni", "ra", "te", "bu")]
    text = [f"Vino don {s.title()} con una {s[::-1]}." for s in stems]
    assert rewritten("Vino don Wexo con una zuja.", text) == "Vino don Wexo con una zuja."


@pytest.mark.parametrize(
    ("code", "text", "line"),
    [
        ("xx", ["’Ena ye’ tso’.", "Ye’ ’ena."], "’Aku ka’a."),
        ("xx", ["+ki me+k+.", "+ra ne+a.", "Ne +ki.", "Me +ra.", "Ka ne."], "+ta ne. Me +ki."),
        ("xx", ["O‘rta ma’no bor.", "Bog‘ ta’m e’lon."], "Qo‘l da’vo."),
        ("tr", ["İnek ılık su içti.", "Su ılık."], "İçti. Ilık su."),
        ("fr", ["Il vient\xa0!", "Elle part\xa0!"], "Il part\xa0!"),
        ("ur", ["یہ ۱۲ ہے۔"], "یہ ۲۱ ہے۔"),
        ("xx", [unicodedata.normalize("NFD", "Ké mà.")], unicodedata.normalize("NFD", "Tó ké.")),
    ],
)
def test_new_words_are_typed_as_the_text_types_them(code, text, line):
    assert rewritten(line, text, code=code) == line


def test_lower_cased_text_gives_lower_case_unless_other_text_has_capitals():
    lower = [line.lower() for line in SPANISH] * 50
    assert rewritten("Vi a Ana.", lower, source="Ka Ana.") == "vi a ana."
    assert rewritten("Vi a Ana.", lower, SPANISH * 10) == "Vi a Ana."


def test_a_language_without_capitals_gets_none():
    reader = Tokeniser(replace(find_language("xx"), capitals=False))
    assert learn_conventions(reader, SPANISH).text(["vi", "a", "luis"]) == "vi a luis"


def test_tokenised_text_teaches_capitals_but_not_spaces():
    text, words = ["We don &apos;t see Mia ."] * 20, ["we", "don", "'t", "see", "mia", "."]
    assert learn_conventions(tokeniser("en", tokenized=True), text).text(words) == (
        "We don't see Mia."
    )
    assert learn_conventions(tokeniser("en"), tokenised=text).text(words) == "We don't see Mia."


def test_a_line_of_nothing_or_of_marks_alone():
    conventions = learn_conventions(tokeniser("es"), ["", *SPANISH])
    assert [conventions.text(words) for words in ([], ["-"], ["¿", "?"])] == ["", "-", "¿?"]


def test_they_are_stored_whole_and_damage_is_named(tmp_path):
    conventions, path = learn_conventions(tokeniser("es"), SPANISH * 10), tmp_path / "c.json"
    conventions.save(path)
    assert Conventions.load(path) == conventions
    path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(InputError, match="damaged"):
        Conventions.load(path)
