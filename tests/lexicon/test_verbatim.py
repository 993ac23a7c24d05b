"""Numbers and names reach the translation, whatever the model writes."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.conventions import learn_conventions
from corpus.errors import InputError
from corpus.tokenise import tokeniser
from lexicon.entries import Entry, Origin
from lexicon.lexicon import Lexicon
from lexicon.verbatim.numbers import numbers_in
from lexicon.verbatim.verbatim import Verbatim, learn_verbatim

TURKISH, ENGLISH = tokeniser("tr"), tokeniser("en")
THINGS = {"kitap": "books", "elma": "apples", "kalem": "pens", "kedi": "cats"}
PAIRS = [
    pair
    for own, theirs in THINGS.items()
    for pair in (
        (f"Tom 20 {own} aldı.", f"Tom bought 20 {theirs}."),
        (f"Mary 2013'te {own} aldı.", f"Mary bought {theirs} in 2013."),
        (f"Dün Tom 5 {own} sattı.", f"Yesterday Tom sold five {theirs}."),
        (f"Dün Tom {own} sattı.", f"Yesterday Tom sold {theirs}."),
        (f"Yarın Mary {own} alacak.", f"Tomorrow Mary will buy {theirs}."),
        (f"Yarın {own} yok.", f"Tomorrow there are no {theirs}."),
    )
]


def learned(pairs, source=TURKISH, target=ENGLISH, monolingual=()):
    cut = [(source.split(a), target.split(b)) for a, b in pairs]
    return learn_verbatim(cut, source, target, list(map(target.split, monolingual)))


VERBATIM = learned(PAIRS)


def read(line):
    forms = TURKISH.split(line)
    return " ".join(VERBATIM.with_stand_ins(forms, VERBATIM.find(forms)))


def restored(line, written, lexicon=None, verbatim=VERBATIM):
    slots = verbatim.restore(written.split(), verbatim.source.split(line), lexicon)
    return " ".join(" ".join(slots).split())


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("at 14 : 35 , not 7 / 24", ["14 : 35", "7 / 24"]),
        ("10 000 or 1,5 or 3 45", ["10 000", "1,5", "3", "45"]),
        ("the 20th u2 in 1990-95", ["20", "1990-95"]),
    ],
)
def test_a_number_may_take_several_tokens(text, numbers):
    assert [each.text for each in numbers_in(text.split())] == numbers


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("Zeynep 47 kitap aldı.", "Tom 20 kitap aldı ."),
        ("Tom 1987'de Ayşe Yılmaz'ı gördü.", "Tom 2013 'de Mary 'ı gördü ."),
        ("Dün Mary 5 kalem aldı.", "Dün Mary 5 kalem aldı ."),
        ("Kitap 20 ya da 47 lira.", "Kitap 20 ya da 2013 lira ."),
    ],
)
def test_the_model_reads_a_known_number_or_name_of_the_same_kind(line, seen):
    assert read(line) == seen


@pytest.mark.parametrize(
    ("line", "written", "expected"),
    [
        ("Zeynep 47 kitap aldı.", "tom bought 20 books .", "zeynep bought 47 books ."),
        ("Zeynep 47 kitap aldı.", "mary bought five books .", "zeynep bought 47 books ."),
        ("Tom 47 kitap aldı.", "tom bought 7 : 30 books .", "tom bought 47 books ."),
        ("Tom 47 kitap aldı.", "tom bought 20 20 books .", "tom bought 47 books ."),
        ("Tom 47. kitap", "tom 's 20th book", "tom 's 47th book"),
        ("Tom 5 kitap aldı.", "tom bought five books .", "tom bought five books ."),
        ("Tom 14:35'te aldı.", "tom bought at 20 .", "tom bought at 14 : 35 ."),
        ("Yarın Irmak alacak.", "tomorrow tom will buy .", "tomorrow irmak will buy ."),
        ("Zeynep aldı.", "bought .", "zeynep bought ."),
        ("47", "", "47"),
    ],
)
def test_the_real_one_takes_the_place_of_its_stand_in_or_of_a_wrong_one(line, written, expected):
    assert restored(line, written) == expected


def test_a_dropped_number_goes_beside_the_translation_of_its_neighbour():
    lexicon = Lexicon([Entry("books", "kitap", Origin.LINKS, 9)])
    assert restored("Tom 47 kitap aldı.", "tom has bought the books .", lexicon) == (
        "tom has bought the 47 books ."
    )


def test_the_lexicon_decides_how_a_name_is_translated():
    lexicon = Lexicon([Entry("cairo", "kahire", Origin.EDIT)])
    assert restored("Dün Kahire aldı.", "yesterday tom bought .", lexicon) == (
        "yesterday cairo bought ."
    )


def test_a_name_that_always_takes_a_suffix_is_the_last_choice_of_stand_in():
    pairs = [(f"Vive en Lima {own}.", f"Ja Limaki {own}.") for own in THINGS]
    pairs += [(f"Vino Ana {own}.", f"Ja Ana {own}.") for own in list(THINGS)[:3]]
    [kept] = learned(pairs, tokeniser("es"), tokeniser("cni")).find(["Vino", "Itzel", "."])
    assert kept.stand_in == "Ana"


def test_a_name_keeps_its_capitals_before_a_suffix():
    conventions = learn_conventions(ENGLISH, ["We always go."])
    words = ["we", "always", "u2ki", "al"]
    assert conventions.text(words, names=["U2", "Al"]) == "We always U2ki Al"


def test_a_reference_gets_the_same_stand_ins():
    found = VERBATIM.find(TURKISH.split("Dün Ayşe Yılmaz 47 kitap aldı."))
    reference = ENGLISH.split("Yesterday Ayşe Yılmaz bought 47 books.")
    assert " ".join(VERBATIM.reference_with_stand_ins(reference, found)).lower() == (
        "yesterday tom bought 20 books ."
    )


def test_where_every_noun_has_a_capital_a_new_one_is_no_name():
    nouns = ["".join(each) + "ung" for each in product("BDFGHK", "aeiou", "lmnr")]
    german = tokeniser("de")
    verbatim = learned([(f"Das ist eine {noun}.", "It is a thing.") for noun in nouns], german)
    assert verbatim.find(german.split("Das ist eine Zeitung.")) == []


def test_between_scripts_a_name_is_spelled_as_the_pairs_show():
    """These pairs write в as w, which no general table does."""
    first, second = {"Ва": "Wa", "Бо": "Bo", "Ми": "Mi", "Де": "De"}, {"ван": "wan", "рик": "rik"}
    second |= {"лов": "low", "нат": "nat", "сем": "sem"}
    pairs = [(f"Вот {a}{b}.", f"Here is {first[a]}{second[b]}.") for a, b in product(first, second)]
    verbatim = learned(pairs, tokeniser("ru"), monolingual=["We met Mirrabel."])
    assert restored("Вот Савелин.", "here is савелин .", verbatim=verbatim) == "here is sawelin ."
    assert verbatim.new_names(["Вот", "Мирабел"]) == ["Mirrabel"]


@given(
    st.lists(
        st.sampled_from(["47", "20", "1987", "3,5", "Zeynep", "Can", "kitap", "."]), max_size=8
    ),
    st.lists(st.sampled_from(["20", "2013", "7", ":", "tom", "mary", "five", "books"]), max_size=8),
)
def test_every_number_and_new_name_comes_out_whatever_was_written(source, written):
    slots = VERBATIM.restore(written, ["Dün", "kitap", *source, "aldı"])
    assert len(slots) == max(1, len(written))
    assert {word.lower() for word in source} - {"kitap", "."} <= set(" ".join(slots).split())


def test_it_is_stored_whole_and_damage_is_named(tmp_path):
    VERBATIM.save(file := tmp_path / "verbatim.json")
    assert Verbatim.load(file) == VERBATIM
    file.write_text("{")
    with pytest.raises(InputError, match="damaged"):
        Verbatim.load(file)
