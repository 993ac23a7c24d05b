"""`translate` on documents, with the toy engine."""

from experiment.run import run_experiment


def test_a_document_comes_back_in_its_own_format(toy_experiment, reorderlab, tmp_path):
    run_experiment(toy_experiment(), tmp_path / "run", cores=1)

    def translate(name, text, *options):
        (tmp_path / name).write_text(text)
        return reorderlab("translate", tmp_path / name, "--model", tmp_path / "run", *options)

    assert translate("a.txt", "xana. xeva!\n\nxluis\n").out.lower() == "ana. eva!\n\nluis\n"
    assert translate("a.md", "# xana\n\n- *xeva* `x`\n").out.lower() == "# ana\n\n- *eva* `x`\n"
    book, out = "\\id GEN\n\\c 1\n\\v 20 xana 6:30\n", tmp_path / "out.sfm"
    assert translate("a.usfm", book, "--out", out).status == 0
    assert out.read_text().lower() == book.replace("xana", "ana").lower()
    assert translate("a.usfm", book, "--out", tmp_path / "a.usfm").status == 2
    assert (tmp_path / "a.usfm").read_text() == book
