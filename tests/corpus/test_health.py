from random import Random

import pytest

from corpus.cleaning import Line
from corpus.health import check_health
from corpus.leaks import HeldOut
from corpus.scripts import looks_tokenised
from corpus.tokenise import tokeniser

SIZES = Random(1).choices(range(2, 20), k=200)
PAIRS = [
    (f"{'ヤギが来た、' * size}{n}。", f"{'the goat came, ' * size}{n}.")
    for n, size in enumerate(SIZES)
]


def findings(pairs, language="ja", tokenized=False):
    lines = [Line(number, pair) for number, pair in enumerate(pairs, 1)]
    cutters = [tokeniser(code, tokenized=tokenized) for code in (language, "en")]
    health = check_health(lines, cutters, held_out=HeldOut(["it is a secret"]))
    return {finding.kind: finding.lines for finding in health.findings}


def test_a_sound_corpus_has_no_findings():
    assert findings(PAIRS) == {}


@pytest.mark.parametrize(
    ("pair", "kind"),
    [
        (("", "The goat."), "empty"),
        (PAIRS[3], "duplicates"),
        (("秘密です。", "It is a secret."), "leaks"),
        (("はい。", "the goat came and " * 12), "lengths"),
        (("1990年に来た。", "It came in 1875."), "numbers"),
        (("염소가 왔다.", "The goat came."), "script"),
        (("喫茶店です。", "It is a cafÃ©."), "garbled"),
    ],
)
def test_a_planted_fault_is_found_at_its_line(pair, kind):
    assert findings([*PAIRS, pair]) == {kind: [201]}


def test_a_missing_line_is_located():
    foreign, english = zip(*PAIRS, strict=True)
    slipped = findings(zip(foreign, english[:100] + english[101:], strict=False))["slipped"]
    assert 90 < slipped[0] < 120


def test_faults_of_the_whole_corpus():
    assert "swapped" in findings([pair[::-1] for pair in PAIRS])
    assert "language" in findings(PAIRS, "ug")
    assert findings([("山羊が畑で草を食べました。", "A goat ate .")], tokenized=True) == {
        "unsegmented": [1]
    }
    assert "no-segmenter" in findings([("山羊在田里吃了很多青草。", "A goat ate.")], "zh")


def test_tokenised_text_is_recognised():
    assert looks_tokenised(["a goat .", "hay ?", "a title"])
    assert not looks_tokenised(["A goat.", "Hay ?"])
    assert not looks_tokenised(["a title"])
