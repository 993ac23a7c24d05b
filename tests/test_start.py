"""start.py says what cannot work before it installs anything."""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

USUAL = {"python": (3, 14, 1), "system": "Linux", "machine": "x86_64", "version": "14.2"}


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Run a copy of start.py on a pretended machine, and give the commands that it called."""
    for name in ("start.py", "pyproject.toml", "requirements.txt"):
        (tmp_path / name).write_bytes((Path(__file__).parents[1] / name).read_bytes())
    script = runpy.run_path(tmp_path / "start.py")["main"].__globals__

    def run(**facts):
        facts, calls = SimpleNamespace(**USUAL | facts), []
        script["call"] = lambda *command, folder=None: calls.append(command)
        script["venv"] = SimpleNamespace(create=lambda folder, **_: folder.mkdir())
        script["sys"] = SimpleNamespace(**vars(sys) | {"version_info": facts.python})
        script["platform"] = SimpleNamespace(
            system=lambda: facts.system,
            machine=lambda: facts.machine,
            python_version=lambda: ".".join(map(str, facts.python)),
            mac_ver=lambda: [facts.version],
            libc_ver=lambda: ["glibc", facts.version],
        )
        monkeypatch.setattr("sysconfig.get_platform", lambda: f"win-{facts.machine}")
        script["main"]([])
        return calls

    return run


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"python": (3, 15, 0)}, "Python 3.11 to 3.14, and this is 3.15.0"),
        ({"python": (3, 9, 6)}, "Python 3.11 to 3.14"),
        ({"system": "Darwin"}, "Intel Macs"),
        ({"system": "Darwin", "machine": "arm64", "version": "13.6"}, "macOS 14"),
        ({"machine": "aarch64"}, "sil-thot.*Linux on aarch64"),
        ({"version": "2.17"}, "glibc 2.28"),
        ({"system": "Windows", "machine": "arm64"}, "x86-64"),
    ],
)
def test_what_cannot_work_is_said_before_installing(start, tmp_path, facts, cause):
    with pytest.raises(SystemExit, match=cause):
        start(**facts)
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize(
    ("system", "machine"), [("Linux", "x86_64"), ("Darwin", "arm64"), ("Windows", "amd64")]
)
def test_it_installs_once_and_tells_windows_how_to_get_cuda(
    start, system, machine, capsys, monkeypatch
):
    monkeypatch.setattr("shutil.which", lambda name: name)
    assert [len(start(system=system, machine=machine)) for _ in range(2)] == [2, 1]
    assert ("--index-url" in capsys.readouterr().err) == (system == "Windows")
