import gzip
from contextlib import suppress
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from corpus.languages import find_language
from lexicon.embeddings.csls import unit
from lexicon.embeddings.training import train_vectors
from lexicon.embeddings.vectors import Vectors, read_vectors, write_vectors

CLEAN = "3 2\n7 1 0.5\na\xa0b -2e-1 3\n# 0 1\n"
WORDS, NUMBERS = ["7", "a\xa0b", "#"], [[1, 0.5], [-0.2, 3], [0, 1]]
FASTTEXT = Path(__file__).parents[1] / "support" / "fasttext.bin"  # both made with gensim 4.4


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(content, name="words.vec", **options):
        file = tmp_path_factory.getbasetemp() / name
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_vectors(file, find_language("en"), **options)

    return read


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (CLEAN, "a.vec"),
        (CLEAN[4:], "headless.txt"),
        (CLEAN.replace("\n", " \r\n\n"), "trailing.vec"),
        (CLEAN.replace(" ", "\t"), "tabs.tsv"),
        (CLEAN.replace(" ", "  "), "wide.vec"),
        (CLEAN.replace("3 2", "2000000 2"), "head-of-a-big-file.vec"),
        (CLEAN.encode("utf-16"), "utf16.vec"),
        (gzip.compress(CLEAN.encode()), "a.vec.gz"),
    ],
    ids=lambda value: value if "." in str(value)[-5:] else "",
)
def test_text_files_as_they_come(read, content, name):
    words, matrix = read(content, name)
    assert words == WORDS
    np.testing.assert_allclose(matrix, NUMBERS, rtol=1e-6)


def test_words_are_folded_and_the_commoner_spelling_wins(read):
    words, matrix = read("The 1 1\nthe 2 2\n. . . 3 3\nrare 4 4", limit=3)
    assert (words, matrix[:, 0].tolist()) == (["the", ". . ."], [1, 3])


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "no vectors"),
        ("5 300\n", 2, "no vectors"),
        ("Just some text\n", 1, "no vectors"),
        ("a 1 2\nb 1\nc 1 2", 2, "no vector of 2"),
        ("a 1 2\n\nb 1 2 3\nc 1 2", 3, "no vector of 2"),
        ("2 2\na 1 2\nb 1,5 2\nc 1 2", 3, "no vector of 2"),
        ("a 1 2\nb nan 2", None, "'b' holds NaN"),
    ],
)
def test_mistakes_are_named_by_line(read, content, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(content)
    assert caught.value.line == line


@given(st.text("ab 12.-e\n\t\xa0", max_size=30))
def test_any_text_gives_vectors_or_a_message(read, text):
    with suppress(InputError):
        words, matrix = read(f"x 1 2\n{text}")
        assert matrix.shape == (len(words), 2)


def test_written_vectors_read_back(tmp_path):
    write_vectors(tmp_path / "a.vec", Vectors(WORDS, np.array(NUMBERS)))
    words, matrix = read_vectors(tmp_path / "a.vec", find_language("en"))
    assert words == WORDS
    np.testing.assert_allclose(matrix, NUMBERS, rtol=1e-6)


@pytest.mark.parametrize("row_end", [b"", b"\n"])
def test_word2vec_binary(read, row_end):
    rows = zip(WORDS, np.array(NUMBERS, "<f4"), strict=True)
    content = b"3 2\n" + b"".join(b"%b %b%b" % (w.encode(), r.tobytes(), row_end) for w, r in rows)
    words, matrix = read(gzip.compress(content), "a.bin.gz", limit=2)
    assert words == WORDS[:2]
    np.testing.assert_allclose(matrix, NUMBERS[:2], rtol=1e-6)
    with pytest.raises(InputError, match="no whole word2vec or fastText"):
        read(content[:-6], "cut.bin")


@pytest.mark.parametrize("limit", [2, 100])
def test_fasttext_binary_gives_the_vectors_of_the_text_file_beside_it(limit, monkeypatch):
    monkeypatch.setattr("lexicon.embeddings.binary._ROWS_AT_ONCE", 7)
    binary = read_vectors(FASTTEXT, find_language("en"), limit=limit)
    text = read_vectors(FASTTEXT.with_suffix(".vec"), find_language("en"), limit=limit)
    assert binary.words == text.words
    np.testing.assert_allclose(binary.matrix, text.matrix, atol=1e-6)


@given(st.integers(0, 400), st.binary(max_size=4))
def test_a_damaged_fasttext_file_gives_vectors_or_a_message(read, place, damage):
    content = FASTTEXT.read_bytes()
    with pytest.raises(InputError, match="no whole word2vec or fastText"):
        read(content[:place], "cut.bin")
    with suppress(InputError):
        words, matrix = read(content[:place] + damage + content[place + len(damage) :], "a.bin")
        assert len(words) == len(matrix)


def test_trained_vectors_group_words_by_their_company():
    random = Random(1)
    topics = [[f"{topic}{n}" for n in range(15)] for topic in "abcd"]
    text = [random.choices(random.choice(topics), k=12) for _ in range(2000)] + [["rare"], []]
    words, matrix = train_vectors(iter(text), dimensions=4)
    assert sorted(words) == sorted(word for topic in topics for word in topic)
    same_topic = np.equal.outer(*[[word[0] for word in words]] * 2)
    assert np.array_equal(unit(matrix) @ unit(matrix).T > 0.5, same_topic)
    assert np.array_equal(train_vectors(text, dimensions=4).matrix, matrix)


@pytest.mark.parametrize("text", [[], [["oar", "boat"]] * 9, [[f"w{n % 60}"] for n in range(600)]])
def test_too_little_text_is_refused(text):
    with pytest.raises(InputError, match="more text"):
        train_vectors(text)
