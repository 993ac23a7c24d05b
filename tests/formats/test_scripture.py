"""The verses are model-written, and are no scripture."""

import shutil
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from corpus.languages import find_language
from corpus.scripture.pairing import pair_verses
from corpus.tables.sentences import read_sentences

ENGLISH = r"""\id RUT A book about goats
\h Goats
\mt1 The Goats
\ip An introduction that is no verse.
\c 1
\s1 The barn
\r (See 2:1)
\p
\v 1 The \w goat|strong="H1" lemma="goat"\w* ate\f + \fr 1:1 \ft Or \+em chewed\+em*.\f* the hay.
\v 2 \x - \xo 1:2 \xt Gen 1:1\x*She said, \wj “Go \+nd home\+nd*!”\wj*
\s1 A heading inside the verse
\q1 and it went,
\q2 slowly. \fig A goat|src="goat.png" ref="1:2"\fig*
\v 3-4 It slept. It woke.
\c 2 \cl Chapter two
\d A song
\p \v 1a Rain~fell \v 1b at \w night|dark\w*. \v 2 \va 3\va* \qt-s |who="Mia"\*Good.\qt-e\*
"""
SPANISH = r"""\id RUT
\c 1
\p
\v 1 La cabra comió el heno.
\v 2 Dijo: «¡A casa!», y se fue despacio.
\v 3 Durmió.
\v 4 Despertó.
\c 2
\v 1 Llovió de noche.
\v 2 Bien.
"""
PAIRS = [
    ("La cabra comió el heno.", "The goat ate the hay."),
    ("Dijo: «¡A casa!», y se fue despacio.", "She said, “Go home!” and it went, slowly."),
    ("Durmió. Despertó.", "It slept. It woke."),
    ("Llovió de noche.", "Rain fell at night."),
    ("Bien.", "Good."),
]
VERSES = [
    (1, 1, PAIRS[0][0]), (1, 2, PAIRS[1][0]), (1, 3, "Durmió."), (1, 4, "Despertó."),
    (2, 1, PAIRS[3][0]), (2, 2, "Bien."),
]  # fmt: skip


def book(code, *verses):
    return f"\\id {code}\n\\c 1\n" + "".join(f"\\v {verse}\n" for verse in verses)


def test_books_pair_by_verse_however_they_are_saved(save, pairs, resave, notes):
    assert pairs(save("a.txt", resave(SPANISH)), save("b.SFM", resave(ENGLISH))) == PAIRS
    assert "RUT 1:3-4" in notes[-1]


@pytest.mark.parametrize(
    "form",
    ["RUT {}:{} {}", "Ruth {}:{}\t{}", "Ruth.{}.{}\t{}", "Ruth\xa0{}:{}\xa0{}", "08{:03}{:03}\t{}"],
)
def test_lines_with_references_pair_with_a_book(save, pairs, resave, form):
    lines = "# licence: none\n" + "".join(form.format(*verse) + "\n" for verse in VERSES)
    assert pairs(save("a.txt", resave(lines)), save("b.usfm", ENGLISH)) == PAIRS


def test_lines_pair_by_reference_and_not_by_place(save, pairs, notes):
    first = (
        "1 John 1:1 uno\n1 John 1:2 dos \\f + \\ft nota\\f*\n1 John 1:3 <range>\n1 John 1:5 cinco"
    )
    second = "1JO 1:5 five\n1JO 1:1 one\n1JO 1:2 two\n1JO 1:3 three\n1JO 1:4 four\n"
    found = pairs(save("a", first), save("b", second))
    assert found == [("uno", "one"), ("dos", "two three"), ("cinco", "five")]
    assert "left out 1 where a lacks a verse (1JN 1:4)" in notes[-1]


def test_books_under_names_that_we_do_not_know_pair_by_those_names(save, pairs):
    files = (save(n, f"Génesis 1:1 {n}\nGénesis 1:2 {n}{n}\n") for n in "ab")
    assert pairs(*files) == [("a", "b"), ("aa", "bb")]


def test_aligned_lines_and_tables_with_references_stay_what_they_were(save, pairs):
    ranges = save("a", "<range>\nuno dos\n<range>\n"), save("b", "zero\none\ntwo\n")
    assert pairs(*ranges) == [("uno dos", "one two")]
    table = "GEN 1:1\tthe goat is here\tla cabra está aquí\nGEN 1:2\tit is ours\tes la nuestra\n"
    assert pairs(save("t.tsv", table))[1] == ("es la nuestra", "it is ours")
    times = "Lunes 9:30 es tarde\nMartes 10:15 es pronto\n"
    assert pairs(save("c", times), save("d", "late\nearly\n"))[0][0] == "Lunes 9:30 es tarde"
    beside = save("e", "GEN 1:1 uno\nGEN 1:2 dos\n"), save("f", "one\ntwo\n")
    assert pairs(*beside) == [("uno", "one"), ("dos", "two")]


def test_a_missing_empty_or_doubled_verse_is_named_and_the_rest_pair(save, pairs, notes):
    first = book("MAT", "1 a", "2 \\f + \\ft only a note\\f*", "3 c", "3 d", "5-6 e", "7 g \\f + x")
    second = book("MAT", "1 A", "2 B", "3 C", "4 D", "5 E", "7 G")
    assert pairs(save("a", first), save("b", second)) == [("a", "A"), ("g", "G")]
    for said in (
        "\\f is not closed, so the rest of its verse is left out (MAT 1:7)",
        "a lacks a verse (MAT 1:2, MAT 1:4)",
        "a gives a verse's number twice (MAT 1:3)",
        "b lacks a verse (MAT 1:5-6)",
    ):
        assert said in " ".join(notes)


def test_a_chapter_that_is_numbered_differently_makes_no_false_pairs(save, pairs, notes):
    sizes = [Random(n).randint(3, 30) for n in range(12)]

    def psalms(word, title=(), end=12):
        verses = enumerate([*title, *(f"{word} " * size for size in sizes[:end])], 1)
        return book("PSA", *(f"{n} {text}" for n, text in verses)) + f"\\c 2\n\\v 1 {word}"

    english = save("b", psalms("hay"))
    assert pairs(save("a", psalms("heno", ["Canto"])), english) == [("heno", "hay")]
    assert "number differently (PSA 1)" in notes[-1]
    assert len(pairs(save("a", psalms("heno", end=11)), english)) == 12


def test_several_books_in_a_file_a_folder_or_a_zip(save, pairs, tmp_path, notes):
    whole = save("all.sfm", book("MRK", "1 m") + book("LUK", "1 l") + book("ACT", "1 a"))
    save("books/42.usfm", book("LUK", "1 L"))
    save("books/41MRK.SFM", "\\c 1\n\\v 1 M")
    save("books/notes.txt", "Not a book.")
    packed = shutil.make_archive(tmp_path / "books", "zip", tmp_path, "books")
    for books in tmp_path / "books", packed:
        assert pairs(books, whole) == [("M", "m"), ("L", "l")]
        assert "all.sfm: left out the books that only it has (ACT)." in notes


@pytest.mark.parametrize(
    ("other", "said"),
    [
        (book("MRK", "1 x"), "different books: .*a has RUT, but .*b has MRK"),
        (book("RUT", "9 x"), "a has RUT 1:1 to RUT 2:2, and b has RUT 1:9"),
        (book("RUT", "1 x", "y"), r"b, line 4: \\v has no number"),
        (book("RUT", "1"), "b: holds no verse with any text"),
        ("RUT 1:1 a\nRUT 1:2 b\nRUT 1:3 c\nRUT 1;4 d\n", "b, line 4: this reference cannot"),
        ("One.\nTwo.\n", "a: this is scripture in USFM, not lines that match those of b"),
    ],
)
def test_what_cannot_be_paired_is_refused_with_its_cause(save, pairs, other, said):
    with pytest.raises(InputError, match=said):
        pairs(save("a", SPANISH), save("b", other))


def test_a_book_serves_as_monolingual_text(save):
    aligned = r'\zaln-s |x-strong="G1"\*\w Hay|x-n="1"\w*\zaln-e\*, \wj घास |\wj* \zodd kept\zodd*'
    path = save("a.txt", f"{ENGLISH}\\v 3 {aligned}")
    found = [text for _, text in read_sentences(path, find_language("en"))]
    assert (found[:2], found[-1]) == ([PAIRS[0][1], PAIRS[1][1]], "Hay, घास | kept")


@given(st.lists(st.lists(st.integers(1, 3), min_size=12, max_size=12), min_size=2, max_size=2))
def test_any_joining_of_verses_gives_pairs_of_the_same_verses(tmp_path_factory, sides):
    files = [tmp_path_factory.getbasetemp() / f"joined.{n}" for n in range(2)]
    for file, sizes in zip(files, sides, strict=True):
        numbers, verses = list(range(1, 13)), []
        while own := numbers[: sizes[len(verses) % 12]]:
            verses.append(f"{own[0]}-{own[-1]} {' '.join(map(str, own))}")
            del numbers[: len(own)]
        file.write_text(book("GEN", *verses))
    found = [line.sides for line in pair_verses(*files)]
    assert all(first == second for first, second in found)
    assert " ".join(first for first, _ in found).split() == list(map(str, range(1, 13)))
