from random import Random

import pytest

from corpus.cleaning import Line, name_stretches
from corpus.health import check_health
from corpus.leaks import LeakFilter
from corpus.sample.pairs import extended_pairs
from corpus.scripts import looks_tokenised
from corpus.slips import slipped
from corpus.tokenise import Tokenisers, tokeniser

SAMPLE = [("".join(p.japanese), " ".join(p.english)) for p in extended_pairs(400)]
SIZES = Random(1).choices(range(2, 20), k=200)
PAIRS = [
    (f"{'ヤギが来た、' * size}{n}。", f"{'the goat came, ' * size}{n}.")
    for n, size in enumerate(SIZES)
]


def findings(pairs, language="ja", tokenized=False, bridge="en"):
    lines = [Line(number, pair) for number, pair in enumerate(pairs, 1)]
    tokenisers = Tokenisers(*(tokeniser(code, tokenized=tokenized) for code in (language, bridge)))
    health = check_health(lines, tokenisers, held_out=LeakFilter(["it is a secret"]))
    return {finding.kind: finding.lines for finding in health.findings}


def test_swapped_sides_are_known_by_the_corpus_s_own_bridge():
    pair = "Allqu wasipi kachkan.", "El perro está en la casa."
    assert "swapped" not in findings([pair], "qu", bridge="es")
    assert "swapped" in findings([pair[::-1]], "qu", bridge="es")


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
    japanese, english = zip(*PAIRS, strict=True)
    found = findings(zip(japanese, english[:100] + english[101:], strict=False))["slipped"]
    assert (found[0], found[-1]) == pytest.approx((101, 199), abs=2)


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


@pytest.mark.parametrize(
    ("start", "size", "by"), [(0, 20, 1), (137, 20, -1), (90, 60, 2), (99, 40, 20)]
)
def test_a_slip_is_found_with_its_ends(start, size, by):
    japanese, english = zip(*SAMPLE, strict=True)
    english, end = list(english), start + size
    english[start:end] = english[start:end][by:] + english[start:end][:by]
    found = slipped(list(zip(japanese, english, strict=True)))
    assert (found[0], found[-1]) == pytest.approx((start, end - 1), abs=2)
    assert slipped(SAMPLE) == []


def test_pairs_that_were_pasted_in_twice_are_named_as_a_stretch():
    found = findings([*PAIRS, *PAIRS[20:50]])
    assert found == {"twice": list(range(201, 231))}
    assert name_stretches([*found["twice"], 240]) == "lines 201 to 230, 240"
