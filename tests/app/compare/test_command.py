import csv
import json
import os
import re
import unicodedata
from pathlib import Path

import pytest
import sacrebleu

REFERENCES = [
    "The owl hunts mice at night, says Mr. Béla.",
    "It doesn't cost $3.50 &amp; more.",
    "A fox crossed the frozen lake before the sun rose over the eastern hills.",
]
OUTPUT = [
    "the owl hunts at night mice, says Mr. Béla.",
    "It does not cost $3.50 &amp; more.",
    "A fox crossed the lake before the sun came up over the hills.",
]


@pytest.fixture
def file(tmp_path):
    def write(name, lines, *, encoding="utf-8", end="\n"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes("".join(line + end for line in lines).encode(encoding))
        return path

    return write


@pytest.fixture
def compare(reorderlab, file):
    def run(references, *outputs, options=()):
        paths = [file(f"system{n}", lines) for n, lines in enumerate(outputs)]
        outcome = reorderlab(
            "compare", "--ref", file("ref", references), *paths, "--json", *options
        )
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return run


@pytest.mark.parametrize("cased", [False, True])
@pytest.mark.parametrize("tokenized", [False, True])
def test_scores_equal_sacrebleus_with_two_references(compare, file, cased, tokenized):
    second = [line.replace("frozen ", "").replace("doesn't", "does not") for line in REFERENCES]
    options = ["--ref", file("second", second), *["--cased"] * cased, *["--tokenized"] * tokenized]
    result = compare(REFERENCES, OUTPUT, options=options)
    tokeniser = "none" if tokenized else "13a"
    theirs = {
        "bleu": sacrebleu.BLEU(lowercase=not cased, tokenize=tokeniser),
        "chrf": sacrebleu.CHRF(lowercase=not cased),
    }
    for metric, scorer in theirs.items():
        expected = scorer.corpus_score(OUTPUT, [REFERENCES, second]).score
        assert result["systems"][0][metric] == pytest.approx(expected)
    case = "mixed" if cased else "lc"
    assert result["signatures"]["bleu"].startswith(f"nrefs:2|case:{case}|tok:{tokeniser}|")


def test_buckets_are_tens_and_an_empty_one_is_null(compare):
    result = compare(REFERENCES, REFERENCES, options=["--tokenized", "--metrics", "BLEU, ribes"])
    [system] = result["systems"]
    buckets = [(b["label"], b["count"], b["bleu"], b["ribes"]) for b in system["buckets"]]
    assert buckets[:3] == [("<10", 2, 100, 1), ("10-19", 1, 100, 1), ("20-29", 0, None, None)]
    assert (buckets[-1][0], "chrf" in system, result["comparisons"]) == ("≥60", False, [])


def test_an_output_against_itself_is_identical(reorderlab, file):
    output = file("output", OUTPUT)
    outcome = reorderlab("compare", "--ref", file("ref", REFERENCES), output, output, "--json")
    [contrast] = json.loads(outcome.out)["comparisons"]
    assert (contrast["system"], contrast["identical"]) == ("output (2)", True)
    assert contrast["bleu"]["p_value"] == contrast["ribes"]["p_value"] == 1


@pytest.mark.parametrize(
    ("reference", "output", "tokeniser"),
    [
        ("梟は夜に森で鼠を捕まえる。", "梟は夜に森で虫を捕まえる。", "mecab-ipadic"),
        ("猫头鹰夜里在森林抓老鼠。", "猫头鹰夜里在森林抓虫子。", "zh"),
        ("นกฮูกล่าหนูตอนกลางคืน", "นกฮูกล่างูตอนกลางคืน", "char"),
    ],
)
def test_unspaced_scripts_get_a_tokeniser_that_suits_them(compare, reference, output, tokeniser):
    result = compare([reference], [output])
    assert f"|tok:{tokeniser}|" in result["signatures"]["bleu"]
    assert 40 < result["systems"][0]["bleu"] < 100
    assert result["notes"] == []
    [note] = compare([reference], [output], options=["--tokenized"])["notes"]
    assert "no spaces between words" in note


def test_slips_in_the_files_are_pointed_out(compare):
    lines = [f"{n} {n * 7919:x} {n**5:o} {n * 104729}." for n in range(1, 61)]
    spaced, shifted = [line.replace(".", " .") for line in lines], lines[1:] + lines[:1]
    notes = compare(lines, lines, spaced, shifted)["notes"]
    assert ["system1" in notes[0], "looks tokenised" in notes[0]] == [True, True]
    assert ["system2" in notes[1], "line for line" in notes[1], len(notes)] == [True, True, 2]


def test_a_file_as_windows_or_macos_saves_it_scores_the_same(reorderlab, file):
    decomposed = [unicodedata.normalize("NFD", line) for line in OUTPUT]
    outputs = file("a/out", OUTPUT), file("b/out", decomposed, encoding="utf-16", end="\r\n")
    outcome = reorderlab("compare", "--ref", file("ref", REFERENCES), *outputs)
    assert f"{outputs[1]} and {outputs[0]} give identical translations" in outcome.out


def test_source_length_novelty_and_frequency(compare, file):
    training = file("train", [REFERENCES[0].replace("owl", "cat"), "Something else."])
    options = ["--source", file("source", ["a", "a b c", "a b c d"]), "--by", "source"]
    [system] = compare(REFERENCES, OUTPUT, options=[*options, "--edges", "3", "--train", training])[
        "systems"
    ]
    assert [(b["label"], b["count"]) for b in system["buckets"]] == [("<3", 1), ("≥3", 2)]
    assert [b["count"] for b in system["by_near_duplicate"]] == [2, 1]
    assert system["word_accuracy"][0]["words"] > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--ref", "ref", "short"], "ref has 3, short has 2"),
        (["--ref", "empty", "empty"], "empty: there is no text here"),
        (["--ref", "ref", "absent"], "absent: cannot be read"),
        (["--ref", "ref", "long"], "long, line 2: more than 5,000 words"),
        (["--ref", "ref", "ref", "--metrics", "blue"], "Did you mean 'bleu'?"),
        (["--ref", "ref", "ref", "--by", "source"], "need the source text. See --source"),
        (["--ref", "ref", "ref", "--csv", "ref"], "ref: this file is named twice"),
        (["--ref", "ref", "ref", "--tokenizer", "13"], "Did you mean '13a'?"),
        (["ref"], "Name the reference with --ref"),
        (["."], "there is no results.json here"),
    ],
)
def test_mistakes_get_one_message(reorderlab, file, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    texts = {"ref": REFERENCES, "short": OUTPUT[:2], "empty": [], "long": ["", "a " * 5001, ""]}
    for name, lines in texts.items():
        file(name, lines)
    outcome = reorderlab("compare", *arguments, "--latex", "tables.tex")
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
    assert not (tmp_path / "tables.tex").exists()


def test_latex_holds_other_scripts_only_inside_a_macro_that_it_defines(reorderlab, file, tmp_path):
    outputs = file("日本語 モデル_2", OUTPUT), file("Türkc\u0327e ŋ", REFERENCES)
    path = tmp_path / "tables.tex"
    assert reorderlab("compare", "--ref", file("参照", REFERENCES), *outputs, "--latex", path).out
    latex = path.read_text("utf-8")
    assert latex.index(r"\providecommand{\otherscript}") < latex.index(r"\begin")
    assert r"\otherscript{日本語 モデル}{1}\_2 & " in latex
    assert r"Türkçe \otherscript{ŋ}{2} & " in latex
    assert max(re.sub(r"\\otherscript\{.*?\}", "", latex)) == "ü"


def test_exports_keep_names_and_sentences_as_text(reorderlab, file, tmp_path):
    outputs = file("=1+1", OUTPUT), file("a_b & $x$", ["</script><b>x</b>", "", "fox"])
    exports = {kind: tmp_path / f"export.{kind}" for kind in ("csv", "latex", "html")}
    options = [part for kind, path in exports.items() for part in (f"--{kind}", path)]
    assert (
        reorderlab(
            "compare", "--ref", file("ref", REFERENCES), *outputs, *options, "--tokenized"
        ).status
        == 0
    )
    rows = list(csv.DictReader(exports["csv"].read_text("utf-8-sig").splitlines()))
    assert [row["system"] for row in rows[:2]] == ["'=1+1", "a_b & $x$"]
    assert float(rows[1]["difference"]) == pytest.approx(
        float(rows[1]["score"]) - float(rows[0]["score"])
    )
    assert {row["score"] for row in rows if row["bucket"] == "20–29"} == {""}
    latex = exports["latex"].read_text("utf-8")
    assert latex.isascii()
    assert r"a\_b \& \$x\$ & " in latex
    html = exports["html"].read_text("utf-8")
    assert "&lt;/script&gt;&lt;b&gt;x&lt;/b&gt;" in html
    assert "<b>x</b>" not in html


@pytest.mark.parametrize("options", [[], ["--language", "hch", "--bridge", "es"], ["--tokenized"]])
def test_cased_chrf_plus_plus_takes_the_files_as_they_are(compare, options):
    references = ["Ne+ tek+ma, só:ke\xa0p+ta.", "", "(Yé') ma'  kuá!"]
    output = [unicodedata.normalize("NFD", line) for line in ("ne+ tek+ só:ke.", "a", "Yé' kuá")]
    result = compare(references, output, options=["--metrics", "chrf++", "--cased", *options])
    expected = sacrebleu.corpus_chrf(output, [references], word_order=2).score
    assert result["systems"][0]["chrf++"] == expected
    assert result["signatures"]["chrf++"].startswith("nrefs:1|case:mixed|eff:yes|nc:6|nw:2|")
    assert "encode their accents differently" in result["notes"][0]


@pytest.mark.parametrize("options", [[], ["--language", "am"]])
def test_a_word_space_scores_as_a_space_does(compare, options):
    spaced = ["ውሻው ትናንት ማታ ብዙ ሥጋ በላ።"], ["ውሻው ትናንት ማታ ብዙ ዳቦ በላ።"]
    marked = [[line.replace(" ", "፡") for line in side] for side in spaced]
    result, [expected] = compare(*marked, options=options), compare(*spaced)["systems"]
    for key in "bleu", "ribes", "word_accuracy":
        assert result["systems"][0][key] == expected[key]
    assert "|tok:13a|separators:፡|" in result["signatures"]["ribes"]
    [note] = compare(*marked, options=["--tokenizer", "13a"])["notes"]
    assert "no spaces between words" in note


def test_letters_are_not_cut_unless_a_tokeniser_is_named(compare):
    sides = ["ne+ tek+ma p+ta k+ri"], ["na+ tok+mi p+ti k+ra"]
    assert compare(*sides)["systems"][0]["bleu"] == 0
    theirs = sacrebleu.corpus_bleu(sides[1], [sides[0]]).score
    named = compare(*sides, options=["--tokenizer", "13a"])
    assert named["systems"][0]["bleu"] == pytest.approx(theirs) != 0


def test_where_bleu_is_near_zero_chrf_plus_plus_leads(reorderlab, file):
    references = [f"tekama{n} nesiwake{n * 7} p{n}rupi" for n in range(40)]
    outputs = {"far": "olo ubu", "near": "tekama nesiwake rupi", "middle": "tekama"}
    paths = [file(name, [line] * 40) for name, line in outputs.items()]
    printed = reorderlab("compare", "--ref", file("ref", references), *paths).out
    assert "chrF++ comes first, since BLEU is below 10" in printed
    assert printed.splitlines()[1].split()[:3] == ["System", "chrF++", "BLEU"]
    assert "near is better than far on chrF++ (+" in printed


@pytest.mark.parametrize("code", ["bzd", "cni", "hch", "shp"])
def test_the_shared_tasks_figures(reorderlab, code):
    folder = Path(os.environ.get("REORDERLAB_DATA", "")) / "americas" / code
    if not folder.is_dir():
        pytest.skip("needs the AmericasNLP outputs in REORDERLAB_DATA")
    paths = [folder / f"dev{team}.{code}" for team in ("", ".helsinki", ".sheffield")]
    options = "--metrics", "chrf++", "--cased", "--json", "--resamples", 100
    systems = json.loads(reorderlab("compare", "--ref", *paths, *options).out)["systems"]
    references, *outputs = (path.read_bytes().decode().split("\n")[:-1] for path in paths)
    expected = [sacrebleu.corpus_chrf(each, [references], word_order=2).score for each in outputs]
    assert [system["chrf++"] for system in systems] == expected
    assert code != "bzd" or [round(score, 2) for score in expected] == [22.65, 25.03]
