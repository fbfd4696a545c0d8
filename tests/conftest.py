import os
import subprocess
import sys

import pytest

from genelore.runs.start import collect_garbage_seldom

# Tests run side by side, and threads only slow matrices this small.
os.environ.setdefault("OMP_NUM_THREADS", "1")
collect_garbage_seldom()


@pytest.fixture(scope="session")
def reference_run(tmp_path_factory):
    """A finished run on a proteome, without DIAMOND. Its tests share the xdist group "reference run"."""
    from made_up_project import write_config  # NumPy must come after the setting above.
    from made_up_reference import STUDY, write_tree_of_life

    folder = write_tree_of_life(tmp_path_factory.mktemp("proteome"))
    write_config(folder, function={"my+own": STUDY})
    command = [sys.executable, "-c", "from genelore.cli.main import main; main()", "run", "--cores=1"]
    environment = os.environ | {"GENELORE_CACHE": str(folder / "cache")}
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return folder, run
