import pytest

from reorder.language.loader import parse_rules
from reorder.language.tables import PrecedenceRow, table_rows, tables_in, with_table, with_test

RULE = """\
rule "Verbs"
  at VB*
  order nsubj   # who
    # the rest
    > ... [prep  # places
           word="#"]
    > self  # last
  barrier cc  # stays
"""


def changed(rows):
    [(_, order)] = tables_in(parse_rules(RULE))
    return with_table(RULE, order, rows(table_rows(order)))


def test_comments_follow_their_labels():
    text = changed(lambda rows: [row._replace(weight=-row.weight) for row in rows])
    assert text.split("\n")[2:] == [
        "  order self  # last",
        '    > [prep word="#"] ...  # the rest',
        "    # places",
        "    > nsubj  # who",
        "  barrier cc  # stays",
        "",
    ]


@pytest.mark.parametrize(
    "rows",
    [
        lambda rows: rows[1:],
        lambda _: [PrecedenceRow("aux", 0)],
        lambda rows: [PrecedenceRow("cc", 5), *rows[1:]],
    ],
)
def test_no_change_of_the_rows_loses_a_comment(rows):
    text = changed(rows)
    assert all(text.count(f"# {each}") == 1 for each in ("who", "the rest", "places", "last"))
    assert parse_rules(text).rules[0].barriers


def test_a_test_pinned_again_keeps_its_comments():
    text = 'expect "a b"  # one\n  -> "a b"  # two\n# three\n'
    new = 'expect "a b" -> "b a"'
    assert with_test(text, 1, new) == f"# one\n{new}  # two\n# three\n"
