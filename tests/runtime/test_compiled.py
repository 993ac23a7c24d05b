import os
import subprocess
import sys
from pathlib import Path

import pytest

FILES = {
    "part.py": "from runtime.compiled import compiled_part\nfrom sizes import STEP\n"
    "@compiled_part\ndef step():\n    return STEP\n",
    "loop.py": "from runtime.compiled import compiled\nfrom part import step\n"
    "@compiled\ndef loop():\n    return step()\n",
    "__pycache__": "a file, so that nothing can be kept beside the source",
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets the user's cache be moved")
def test_machine_code_is_kept_for_a_read_only_install_until_a_number_in_it_changes(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    places = {"XDG_CACHE_HOME": str(tmp_path), "PYTHONPATH": str(Path(__file__).parents[2])}

    def run(step):
        (tmp_path / "sizes.py").write_text(f"STEP = {step}")
        script = "from loop import loop; print(loop(), len(loop.stats.cache_hits))"
        command, environment = [sys.executable, "-c", script], os.environ | places
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert [run(1), run(1), run(2)] == [["1", "0"], ["1", "1"], ["2", "0"]]
