"""A run's output is running text, in both directions."""

import pytest

from experiment.run import run_experiment
from experiment.translating.translator import open_translator

NAMES = {"Ana": "Hana", "Luis": "Ru'i", "Rosa": "Tut+", "Eva": "'Ewa"}
WORDS = {"vende": "tua'", "compra": "+nana", "pinta": "'ut+a", "busca": "wa+k+"}


@pytest.mark.parametrize("reverse", [False, True])
def test_a_run_and_its_translator_spell_as_the_training_text(toy_experiment, tmp_path, reverse):
    rows = [(a, verb, b) for a in NAMES for verb in WORDS for b in NAMES]
    pairs = [(f"{NAMES[a]} {WORDS[v]} {NAMES[b]} !", f"{a} {v} {b}.") for a, v, b in rows]
    pairs = [pairs[37 * number % 64] for number in range(64)]
    data = {"source_language": "hch", "target_language": "es"}
    parts = {"dev": pairs[:4], "test": pairs[4:8], "train": pairs[8:]}
    for split, part in parts.items():
        data[split] = {side: tmp_path / f"own.{split}.{side}" for side in ("source", "target")}
        for file, lines in zip(data[split].values(), zip(*part, strict=True), strict=True):
            file.write_text("\n".join(lines), "utf-8")
    out = tmp_path / "out"
    results = run_experiment(toy_experiment(data=data, reverse=reverse), out, cores=1)

    cell = results.systems["sup-toy"]
    for split, output in ("dev", cell.dev), ("test", cell):
        sources, references = list(zip(*parts[split], strict=True))[:: -1 if reverse else 1]
        held_out = results.sets[split]
        files = held_out.raw_source, held_out.raw_references, output.cased_hypotheses
        written = [tuple((out / name).read_text("utf-8").splitlines()) for name in files]
        assert written == [sources, references, references]

    # An unknown name is copied, and apostrophes may come from a word processor.
    line, wanted = "Ru’i tua’ McRae !", "Luis vende McRae."
    if reverse:
        line, wanted = wanted, line.replace("’", "'")
    assert [each.text for each in open_translator(out).translate([line, ""])] == [wanted, ""]
