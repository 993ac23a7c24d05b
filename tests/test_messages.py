"""A message from below the commands may also show on a page, which has no options."""

import ast
import re
from pathlib import Path

import app
from corpus.errors import InputError

ROOT = Path(app.__file__).parents[1]
NOT_ON_PAGES = (
    "app/commands/",
    "app/server/",
    "app/cli.py",
    "app/guard.py",
    "benchmarks/",
    "tests/",
    ".",
)
OPTION_IN_A_SENTENCE = re.compile(r"(?!--).*[a-z] `?--[a-z]")


def test_only_commands_name_their_options_in_a_message():
    names = (path.relative_to(ROOT).as_posix() for path in ROOT.glob("[!.]*/**/*.py"))
    sources = [name for name in names if not name.startswith(NOT_ON_PAGES)]
    assert len(sources) > 100
    assert [
        f"{name}: {node.value}"
        for name in sources
        for node in ast.walk(ast.parse((ROOT / name).read_text("utf-8")))
        if isinstance(node, ast.Constant) and OPTION_IN_A_SENTENCE.match(str(node.value))
    ] == []


def test_the_terminal_adds_the_option():
    error = InputError("not valid utf-8. Name the encoding.", "a.txt", 3, option="--encoding")
    assert str(error) == "a.txt, line 3: not valid utf-8. Name the encoding."
    assert error.for_terminal == f"{error} See --encoding."
