import json

from reorder.profile.writing import is_unedited


def test_the_sample_is_verb_final_and_an_answer_overrules_it(reorderlab, tmp_path):
    out = tmp_path / "my.rules"
    command = "--workspace", tmp_path, "rules", "profile", "--corpus", "sample", "--out", out
    found = json.loads(reorderlab(*command, "--set", "adjective=noun-adjective", "--json").out)
    assert (found["order"], found["traits"]["adposition"]["answer"]) == ("SOV", "after")
    assert found["traits"]["adjective"]["language"]["verdict"] == "before"
    assert "Adjectives follow the noun" in out.read_text() == found["rules"]
    assert reorderlab("rules", "check", out).status == 0


def test_files_with_links(reorderlab, tmp_path):
    text, target, links = (tmp_path / name for name in ("a.en", "a.tr", "a.links"))
    text.write_text("Lena sold boats\n" * 12)
    target.write_text("Lena tekne sattı\n" * 12)
    links.write_text("0-0 1-2 2-1\n" * 12)
    shown = reorderlab("rules", "profile", text, "--target", target, "--links", links).out
    assert "object–verb: Lena [sold] [boats]\n  lena [tekne] [sattı]" in shown
    assert "object–verb 100%" in reorderlab("rules", "profile", text, "--links", links).out


def test_a_grammar_alone_gives_rules_and_edited_ones_are_never_overwritten(reorderlab, tmp_path):
    command = "rules", "profile", "--bridge", "es", "--set", "order=VOS"
    text = reorderlab(*command).out
    assert is_unedited(text)
    assert "(VOS)" in text
    assert "language es\ntrees dependency ud" in text
    (out := tmp_path / "my.rules").write_text(text)
    assert reorderlab(*command, "--set", "order=SOV", "--out", out).status == 0
    out.write_text(edited := out.read_text() + "# mine\n")
    assert "has been edited" in reorderlab(*command, "--out", out).err
    assert out.read_text() == edited
