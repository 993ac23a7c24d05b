"""Reorderlab installed outside the checkout, and started among a user's own modules.

By default the wheel borrows this environment's dependencies, and runs a very small experiment.
With REORDERLAB_THOROUGH set it runs the demo, and so does an install from nothing by git URL.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app.pages.navigation import PAGES

ROOT = Path(__file__).parents[2]
PACKAGES = [path.parent.name for path in ROOT.glob("*/__init__.py")]
THOROUGH = os.environ.get("REORDERLAB_THOROUGH")
SMALL = """
data = "sample"
systems = ["sup", "reorder"]
pairs = 50
monolingual_lines = 100
model = { preset = "quick", epochs = 1, beam = 1 }
"""


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build")  # a build leaves files among its sources
    for name in PACKAGES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("LICENSE", "README.md", "pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, folder)
    pip("wheel", "--no-deps", "--no-build-isolation", "--no-index", "-w", folder, folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=["wheel", "git"] if THOROUGH else ["wheel"])
def python(request, wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    python = shutil.which("python", path=paths["scripts"])
    if request.param == "git":
        pip("--python", python, "install", "--no-compile", f"git+{ROOT.as_uri()}")
    else:
        pip("--python", python, "install", "--no-compile", "--no-deps", "--no-index", wheel)
        # A folder that is named like this has its own .pth files ignored, and with them the
        # editable install, which would hide a file that the wheel lacks.
        Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return python


@pytest.fixture
def folder(workbench, monkeypatch):
    """It has `app.py` and `eval.py` already."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    (workbench.folder / "corpus").mkdir(exist_ok=True)
    (workbench.folder / "corpus" / "__init__.py").write_text("raise SystemExit('the wrong one')")
    return workbench.folder


def test_the_wheel_holds_every_file_of_the_packages(wheel):
    files = (path for name in PACKAGES for path in (wheel.parent / name).rglob("*"))
    wanted = {path.relative_to(wheel.parent).as_posix() for path in files if path.is_file()}
    assert {name for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name} == wanted


def test_an_experiment_runs_in_worker_processes(python, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("REORDERLAB_CACHE", str(tmp_path / "cache"))
    script = "import sys; print(*sys.path, *sys.meta_path)"
    places = subprocess.check_output([python, "-P", "-c", script], text=True)
    assert str(ROOT) not in places.split()
    assert "editable" not in places

    (tmp_path / "small.toml").write_text(SMALL)
    command = [shutil.which("reorderlab", path=Path(python).parent)]
    command += ["demo"] if THOROUGH else ["run", tmp_path / "small.toml"]
    subprocess.run([*command, "--out", tmp_path / "out", "--cores", "2"], cwd=folder, check=True)
    systems = json.loads((tmp_path / "out" / "results.json").read_bytes())["systems"]
    assert (tmp_path / "out" / systems["reorder"]["hypotheses"]).stat().st_size > 0


@pytest.mark.browser
def test_the_workbench_draws_every_page(python, folder, workbench, page, monkeypatch):
    workbench.stop()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", python)
        workbench.start()
    assert Path(workbench.process.args[0]).parent == Path(python).parent
    for name, title in PAGES.items():
        page.goto("/" if name == "home" else f"/{name}?sentences=Dev+pairs")
        expect(page).to_have_title(f"{title} · Reorderlab")
        if name == "rules":
            expect(page.locator("[data-panel=after] svg")).to_be_visible()
        app = page.get_by_test_id("stApp")
        expect(app).to_have_attribute("data-test-script-state", "notRunning")
        expect(page.get_by_test_id("stException")).to_have_count(0)
