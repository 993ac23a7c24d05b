import json

import pytest

from corpus.errors import InputError
from corpus.languages import find_language
from corpus.limits import MAX_LINE_LENGTH
from experiment.text.sources import read_text

PAIRS = [("Keçi saman yedi.", "The goat ate the hay."), ('"Evet" dedi.', 'She said "yes".')]


def lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def nested(tr="tr", en="en"):
    return [{"id": n, "translation": {en: b, tr: a}} for n, (a, b) in enumerate(PAIRS)]


def test_json_lines_however_they_are_saved(save, pairs, resave):
    assert pairs(save("a.json", resave(lines(nested()))), language="tr") == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        lines(nested("tur", "eng")),
        lines(nested("tur_Latn", "eng_Latn")),
        lines(nested("Türkçe", "English")),
        lines({"de": "Heu", "sentence_tur_Latn": a, "sentence_eng_Latn": b} for a, b in PAIRS),
        lines({"src": a, "tgt": b, "score": 0.9, "checked": True} for a, b in PAIRS),
        lines({"translation": {"language": ["en", "tr"], "translation": p[::-1]}} for p in PAIRS),
        lines(PAIRS),
        f"```json\n// goats\n{json.dumps(nested())}\n```\n",
        json.dumps(nested()),
        json.dumps(nested(), indent=2),
        json.dumps({"version": "1", "data": nested()}),
    ],
)
def test_records_of_any_usual_shape(save, pairs, text):
    assert pairs(save("a.jsonl", text), language="Turkish") == PAIRS


def test_a_key_may_be_a_code_that_is_also_a_word(save, pairs):
    assert pairs(save("a", lines(nested("id"))), language="Indonesian") == PAIRS


def test_another_language_is_not_taken_unasked(save, pairs):
    path = save("a.jsonl", lines(nested()))
    with pytest.raises(InputError, match="not clear which column is Azerbaijani"):
        pairs(path, language="az")
    assert pairs(path, language="az", columns=("en", "tr")) == PAIRS


def test_null_and_missing_sides_are_empty(save, pairs):
    text = lines(
        [*nested(), {"translation": {"en": "Hay.", "tr": None}}, {"translation": {"tr": "Ot."}}]
    )
    assert pairs(save("a.json", text), language="tr") == [*PAIRS, ("", "Hay."), ("Ot.", "")]


def test_json_serves_as_one_language_and_may_be_one_long_line(save):
    records = [{"text": "hay " * 1000, "url": f"page_{n}"} for n in range(MAX_LINE_LENGTH // 3000)]
    found = read_text(save("a.jsonl", json.dumps(records)), "utf-8", find_language("en"))
    assert [line.sides[0].count("hay") for line in found] == [1000] * len(records)


@pytest.mark.parametrize(
    ("third", "said"),
    [
        ('{"translation": {"en": "Cut', "line 3: .* not valid JSON. Unterminated"),
        ('{"en": "\\ud83d"}', "line 3: .* half a character"),
        ('{"a":' * 30 + "1" + "}" * 30, "line 3: this JSON is nested more than 20 deep"),
        ("[" * 2_000_000, "line 3: this JSON is nested more than 20 deep"),
        (lines({f"k{n}": "x"} for n in range(400)), "more than 300 columns"),
    ],
    ids=range(5),
)
def test_a_bad_record_is_named(save, pairs, third, said):
    with pytest.raises(InputError, match=said):
        pairs(save("a.json", lines(nested()) + third), language="tr")


def test_an_array_that_was_cut_short_is_refused(save, pairs):
    with pytest.raises(InputError, match="not closed"):
        pairs(save("a.json", json.dumps(nested())[:-1]), language="tr")
