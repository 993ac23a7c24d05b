"""The Share page, on the workspace that release 0.2.0 wrote."""

import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from experiment.translating.translator import open_translator

pytestmark = pytest.mark.browser

RELEASED = Path(__file__).parents[1] / "released" / "workspace"
KINDS = ("corpora", "files", "lexicons", "rules", "runs")


def downloaded(page, button, to):
    page.get_by_role("button", name=button, exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(to)
    return to


def test_a_project_is_packed_opened_and_exported(page, workbench, tmp_path):
    for kind in KINDS:
        shutil.copytree(RELEASED / kind, workbench.workspace / kind, dirs_exist_ok=True)
    page.goto("/share?corpus=tr-en")
    page.get_by_role("combobox", name="Runs").click()
    page.get_by_role("option", name="first run").click()
    page.keyboard.press("Escape")
    pack = downloaded(page, "Pack", tmp_path / "tr-en.reorderlab")

    for kind in KINDS:
        shutil.rmtree(workbench.workspace / kind)
    page.get_by_role("tab", name="Open a project").click()
    page.locator("input[type=file]").set_input_files(pack)
    page.get_by_role("button", name="Open it").click()
    expect(
        page.get_by_role("alert").filter(has_text="The run 'first run' was added")
    ).to_be_visible()
    lines = (RELEASED / "runs/first run/text/test.source").read_text("utf-8").splitlines()
    runs = (root / "runs/first run" for root in (RELEASED, workbench.workspace))
    before, after = (open_translator(run, "sup-smt").translate(lines) for run in runs)
    assert before == after

    page.get_by_role("tab", name="Export training pairs").click()
    with zipfile.ZipFile(downloaded(page, "Export", tmp_path / "pairs.zip")) as archive:
        assert archive.read("train.real.tr").count(b"\n") == 154
