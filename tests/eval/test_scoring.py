import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu import BLEU, CHRF

from corpus.languages import Language, find_language
from corpus.tokenise import Tokeniser
from eval.scoring import Scoring, suitable_scoring
from eval.systems import Output
from eval.texts import Text

PIECES = [
    "a",
    "B",
    "ab",
    "é",
    "e\u0301",
    "Σ",
    "İ",
    "'",
    "+",
    ":",
    ".",
    "(",
    "&amp;",
    "፡",
    "猫",
    "1",
]
SPACES = [" ", " ", " ", "  ", "\t", "\xa0", "\u3000", "\u2028", "\x1f", "\u200b"]
LINE = st.lists(st.sampled_from(PIECES + SPACES), max_size=14).map("".join)
READER = Tokeniser(Language("qaa", "Teka", letters="'+"))


@st.composite
def files(draw):
    """An output, then one to three references."""
    size = draw(st.integers(1, 4))
    return draw(st.lists(st.lists(LINE, min_size=size, max_size=size), min_size=2, max_size=4))


def output(sides, scoring):
    text, *references = (Text(lines, scoring) for lines in sides)
    return Output(text, references)


@given(
    files(),
    st.sampled_from([
        Scoring("13a", cased=True),
        Scoring("none", cased=True),
        Scoring("intl", cased=True, letters="+:", separators="፡"),
    ]),
)  # fmt: skip
def test_cased_chrf_plus_plus_is_sacrebleus_on_the_raw_lines(sides, scoring):
    theirs, ours = CHRF(word_order=2), output(sides, scoring)
    assert ours.counts("chrf++").tolist() == theirs._extract_corpus_statistics(sides[0], sides[1:])
    assert ours.score("chrf++") == theirs.corpus_score(sides[0], sides[1:]).score


@given(files())
def test_a_runs_cased_scores_are_sacrebleus_whatever_its_letters(sides):
    ours = output(sides, Scoring("13a", cased=True, reader=READER))
    metrics = {"bleu": BLEU(effective_order=True), "chrf": CHRF(), "chrf++": CHRF(word_order=2)}
    for metric, theirs in metrics.items():
        assert ours.score(metric) == pytest.approx(theirs.corpus_score(sides[0], sides[1:]).score)


@pytest.mark.parametrize(
    ("line", "words", "cutting"),
    [
        ("Ne+ tek+ma, só:ke p+ta.", "ne+ tek+ma , só:ke p+ta .", "13a|letters:+:"),
        ("Ma' sok'e 'ana.", "ma' sok'e 'ana .", "13a"),
        ("She said: 1+1 isn't 3.", "she said : 1 + 1 isn't 3 .", "13a"),
        ("ውሻው፡ሥጋ፡በላ፡፡", "ውሻው ሥጋ በላ ፡፡", "13a|separators:፡"),
        ("ཁྱི་ཤ་ཟ་གི་འདུག།", "ཁྱི ཤ ཟ གི འདུག །", "intl|separators:་"),
    ],
)
def test_words_are_cut_as_the_references_spell_them(line, words, cutting):
    scoring = suitable_scoring([line])
    assert (" ".join(scoring.words(line)), scoring.cutting) == (words, cutting)


def test_a_language_with_a_parser_gets_no_letters():
    lines = ["Die Lehrer:innen kommen."]
    assert suitable_scoring(lines).letters == ":"
    assert suitable_scoring(lines, find_language("de")).letters == ""


@given(st.text("!#$%&'()*+,-./:;=?@[]^·", min_size=1, max_size=4), st.sampled_from(["13a", "intl"]))
def test_no_word_is_cut_at_any_declared_letter(letters, tokeniser):
    words = [f"{letters}a", f"b{letters}c", f"d{letters}"]
    assert Scoring(tokeniser, letters=letters).words(" ".join(words)) == words
