"""The manual says what the product does."""

import dataclasses
import doctest
import pkgutil
import re
from pathlib import Path

import pytest
from typer.main import get_command

from app.cli import cli
from experiment.config import Experiment, shipped_experiments
from experiment.settings import read_settings
from experiment.stages.lexicons import LexiconSettings
from experiment.systems import SYSTEMS
from experiment.text.data import Data
from nmt.settings import Settings
from runtime.cluster.slurm_settings import GpuJobs, Slurm

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)
PACKAGES = "app|corpus|eval|experiment|lexicon|nmt|reorder|runtime|workbench"


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def commands(command, name="reorderlab"):
    yield name, command
    for part, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name} {part}")


def test_the_python_examples_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = str(ROOT / "docs" / "python.md")
    outcome = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert outcome.attempted > 30
    assert outcome.failed == 0


def test_the_command_line_page_lists_exactly_the_commands():
    everything = commands(get_command(cli))
    real = {name for name, command in everything if not hasattr(command, "commands")}
    listed = re.findall(r"^\| `([a-z]+(?: [a-z]+)?)\b", text_of("command-line.md"), re.MULTILINE)
    assert {f"reorderlab {name}" for name in listed} == real


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_example_commands_have_the_options_that_they_use(page):
    known = dict(commands(get_command(cli)))
    for line in re.findall(r"^ *(reorderlab [^#\n]*)", text_of(page), re.MULTILINE):
        name = max((name for name in known if f"{line} ".startswith(f"{name} ")), key=len)
        options = {option for each in known[name].params for option in each.opts}
        assert set(re.findall(r" (--[\w-]+)", line)) <= options | {"--help"}, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [p.name for p in PAGES[1:] if f"(docs/{p.name})" not in text_of(PAGES[0])] == []


def test_the_slurm_example_loads_and_every_key_is_explained(tmp_path):
    page = text_of("cluster.md")
    (tmp_path / "slurm.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert read_settings(tmp_path / "slurm.toml", Slurm).gpu.jobs == 2
    assert [key for key in GpuJobs.model_fields if f"`{key}`" not in page] == []


def test_every_option_is_in_the_manual():
    parameters = [each for _, command in commands(get_command(cli)) for each in command.params]
    options = {option for each in parameters for option in each.opts if option.startswith("--")}
    assert options - set(re.findall(r"--[\w-]+", MANUAL)) == set()


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("data.md", Data.model_fields),
        ("lexicon.md", LexiconSettings.model_fields),
        ("training.md", [field.name for field in dataclasses.fields(Settings)]),
        ("experiments.md", [*Experiment.model_fields, *SYSTEMS, *shipped_experiments()]),
    ],
)
def test_every_setting_and_system_is_on_its_page(page, names):
    assert set(names) - set(re.findall(r"`\[?([\w-]+)\]?`", text_of(page))) == set()


def test_the_source_files_and_python_names_exist():
    folders = f"{PACKAGES}|benchmarks|tests"
    paths = re.findall(rf"\b((?:{folders})/[\w/]*(?:\.py|\.toml|\.tsv|/))[`\s]", MANUAL)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []
    names = re.findall(rf"`((?:{PACKAGES})(?:\.\w+){{2,}})", MANUAL)
    assert names
    for name in names:
        pkgutil.resolve_name(name)
