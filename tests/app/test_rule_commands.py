import json

import pytest

TEXT = "Lena sold the boat.\n\nWe  don't\tlike rain.\n"
VERB_LAST = 'rule "Verb last"\n  at VB*\n  head last except punct\n'


@pytest.fixture
def write(tmp_path):
    def file(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return file


def test_one_line_comes_out_for_each_line_in(reorderlab, write):
    result = reorderlab("reorder", "--rules", "xu-2009", write("a.txt", TEXT))
    assert result.out == "Lena the boat sold .\n\nWe rain like 't don .\n"


def test_order_is_a_permutation_of_all_positions(reorderlab, write):
    file = write("a.txt", "lena sold the boat .\n")
    result = reorderlab(
        "reorder", "--rules", "head-final", "--tokenized", "--output", "order", file
    )
    assert result.out == "0 2 3 1 4\n"
    assert "--tokenized" in reorderlab("reorder", "--rules", "identity", "--output=order", file).err


@pytest.mark.parametrize("name", ["a.conllu", "a.jsonl"])
def test_parsed_files_stand_in_for_their_text(reorderlab, write, tmp_path, name):
    reorderlab("parse", text := write("a.txt", TEXT), "--out", tmp_path / name)
    from_trees = reorderlab("reorder", "--rules", "head-final", tmp_path / name)
    assert from_trees.out == reorderlab("reorder", "--rules", "head-final", text).out != ""


def test_search_marks_the_phrase(reorderlab, write):
    assert (
        reorderlab("search", "dobj with det", write("a.txt", TEXT)).out
        == "1\tLena sold [the boat] .\n"
    )


def test_a_mistake_gives_one_message_and_no_output(reorderlab, write):
    rows = "1\tGo\t_\t_\tVB\t_\t0\troot\t_\t_\n\n" * 300 + "1\tGo\n"
    for rules, file, message in [
        ("identity", write("a.conllu", rows), "a.conllu, line 601"),
        ("xu", write("a.txt", TEXT), "no rule set"),
        ("xu-2009", write("a.ptb", "(S (NP (PRP We)) (VP (VBP row)))"), "the input has penn trees"),
        (write("bad.rules", 'rule "R"\n  at VB*\n  mvoe x'), "a.txt", "line 3, column 3"),
    ]:
        result = reorderlab("reorder", "--rules", rules, file)
        assert (result.status, result.out) == (2, "")
        assert message in result.err


def test_a_slip_in_a_label_is_noted_while_reordering(reorderlab, write):
    rules = write("mine.rules", "trees dependency spacy\n" + VERB_LAST.replace("punct", "punkt"))
    assert (
        "Did you mean 'punct'" in reorderlab("reorder", "--rules", rules, write("a.txt", TEXT)).err
    )


def test_list_show_and_labels(reorderlab):
    assert "en-ja" in reorderlab("rules", "list").out
    assert "trees phrase penn" in reorderlab("rules", "show", "head-final", "--trees", "penn").out
    assert "direct object" in reorderlab("rules", "labels", "spacy").out


def test_check_and_test_fail_on_what_they_find(reorderlab, write):
    rules = write("mine.rules", VERB_LAST + 'expect "We row boats." -> "We boats row ."\n')
    assert (
        reorderlab("rules", "check", rules).status == reorderlab("rules", "test", rules).status == 0
    )
    idle = reorderlab("rules", "check", rules, write("a.txt", "Good morning.\n"))
    assert (idle.status, 'line 1: the rule "Verb last" never fires' in idle.out) == (1, True)
    failed = reorderlab("rules", "test", write("b.rules", 'expect "We row." -> "row We ."'))
    assert (failed.status, "actual:   We row ." in failed.out) == (1, True)


def test_score_against_links(reorderlab, write):
    files = write("mine.rules", VERB_LAST), write("a.txt", "We sell boats\n")
    links = "--links", write("a.links", "0-0 1-4 2-2\n")
    figures = json.loads(reorderlab("rules", "score", *files, *links, "--ablate", "--json").out)
    assert (figures["tau_before"], figures["tau"]) == pytest.approx((1 / 3, 1))
    assert figures["rules"][0]["helped"] == [1]
    assert figures["rules"][0]["lost_without"] == pytest.approx(2 / 3)
    assert "Verb last" in reorderlab("rules", "score", *files, *links).out
    assert "--links" in reorderlab("rules", "score", *files).err
    uneven = reorderlab("rules", "score", *files, "--target", write("a.tr", "a\nb\n"))
    assert "2 lines for 1 sentences" in uneven.err


def test_learn_from_translations_alone(reorderlab, write, tmp_path):
    rows = [
        (subject, verb, thing)
        for subject in ("We", "They", "You", "I")
        for verb in ("sold", "bought", "painted", "found", "wanted")
        for thing in ("boats", "chairs", "apples", "houses", "bags")
    ]
    english = write("a.en", "".join(f"{s} {v} {o}\n" for s, v, o in rows))
    other = write("a.xx", "".join(f"x{s} x{o} x{v}\n" for s, v, o in rows))
    reorderlab("rules", "learn", english, "--target", other, "--out", tmp_path / "learned.rules")
    result = reorderlab(
        "reorder", "--rules", tmp_path / "learned.rules", write("b.en", "She ate rice")
    )
    assert result.out == "She rice ate\n"
