import json
from random import Random

import pytest

ANIMALS = {
    "kedi": "cat",
    "köpek": "dog",
    "kuş": "bird",
    "at": "horse",
    "deve": "camel",
    "tilki": "fox",
}
VERBS = {"görür": "sees", "sever": "likes", "duyar": "hears", "izler": "follows", "bulur": "finds"}
SMALL = ["embedding_size=32", "hidden-size = 32", "subwords=false", "learning_rate=0.02"]
QUICKLY = [word for setting in SMALL for word in ("--set", setting)]


@pytest.fixture
def corpus(tmp_path):
    triples = [(s, o, v) for s in ANIMALS for o in ANIMALS for v in VERBS]
    Random(0).shuffle(triples)
    turkish = [f"{s.capitalize()} {o} {v}." for s, o, v in triples]
    english = [f"The {ANIMALS[s]} {VERBS[v]} the {ANIMALS[o]}." for s, o, v in triples]
    files = tmp_path / "text.tr", tmp_path / "text.en"
    for file, lines in zip(files, (turkish, english), strict=True):
        file.write_text("\n".join(lines), encoding="utf-8")
    return files


@pytest.fixture
def train(reorderlab, corpus, tmp_path):
    common = [*corpus, "--language", "tr", "--out", tmp_path / "model", "--cores", 1, *QUICKLY]
    return lambda *options: reorderlab("train", *common, *options)


@pytest.fixture
def translate(reorderlab, tmp_path):
    def run(text, *options):
        (tmp_path / "input.txt").write_text(text, encoding="utf-8")
        return reorderlab(
            "translate", tmp_path / "input.txt", "--model", tmp_path / "model", *options
        )

    return run


def test_raw_text_in_and_out_line_for_line(train, translate):
    trained = train()
    assert trained.status == 0
    assert "Dev BLEU" in trained.out

    done = translate("Kuş kedi görür.\r\n\r\nAt tilki sever.")
    assert done.out == "The bird sees the cat.\n\nThe horse likes the fox.\n"
    found = json.loads(translate("Kuş kedi görür.", "--attention", "--beam", 2).out)
    assert found["source"] == ["kuş", "kedi", "görür", "."]
    assert [len(row) for row in found["attention"]] == [4] * len(found["tokens"])

    for refused, message in [
        (translate("at\n" + "at " * 1_001), "input.txt, line 2: longer than 1,000 tokens"),
        (translate("at", "--system", "sup"), "single model"),
        (train(), "exists already"),
    ]:
        assert (refused.status, refused.out) == (2, "")
        assert message in refused.err


def test_out_of_english_with_tagged_synthetic_pairs(train, translate, corpus):
    options = ["--synthetic", *corpus, "--tag", "--finish-on-real", "--set", "epochs=10"]
    trained = train("--reverse", *options)
    assert "dev or test" in trained.err  # the dev pairs are kept out of the synthetic ones
    assert trained.out.splitlines()[-1].startswith("13 ")
    assert translate("The camel hears the dog.").out == "Deve köpek duyar.\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--set", "droput=0.1"], "Did you mean 'dropout'"),
        (["--set", "dropout=much"], "should be a valid number"),
        (["--set", "dropout"], "Write it like"),
        (["--tag"], "need synthetic pairs"),
        (["--dev", "no.tr", "no.en"], "no.tr"),
    ],
)
def test_a_mistake_leaves_no_model(train, tmp_path, options, message):
    refused = train(*options)
    assert refused.status == 2
    assert message in refused.err
    assert {path.name for path in tmp_path.iterdir()} == {"text.tr", "text.en"}


def test_translating_needs_a_model(translate):
    assert "holds no model" in translate("at").err


def test_raw_japanese_is_recut_for_a_model_of_tokenised_text(reorderlab, translate, tmp_path):
    files = tmp_path / "text.ja", tmp_path / "text.en"
    files[0].write_text("".join(f"{n} を 読 ん だ\n" for n in range(60)), encoding="utf-8")
    files[1].write_text("".join(f"read {n}\n" for n in range(60)))
    options = ["--language", "ja", "--tokenized", "--set", "epochs=1", *QUICKLY]
    assert reorderlab("train", *files, "--out", tmp_path / "model", *options).status == 0
    assert json.loads(translate("を読んだ", "--attention").out)["source"] == [
        "を",
        "読",
        "ん",
        "だ",
    ]
