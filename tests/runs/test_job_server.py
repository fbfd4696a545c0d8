import json
import signal
from concurrent.futures import ThreadPoolExecutor
from subprocess import CalledProcessError

import pytest

from genelore.runs.job_server import JobServer

DESCRIBE = """
import json, os, pathlib, tempfile, scipy.linalg, threadpoolctl
pools = {pool["num_threads"] for pool in threadpoolctl.threadpool_info()}
seen = [sorted(pools), os.environ["WORD"], tempfile.gettempdir(), hasattr(json, "mark")]
json.mark = pathlib.Path("seen.json").write_text(json.dumps(seen))
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    server = JobServer()
    monkeypatch.chdir(tmp_path)

    def run(code, threads=1):
        script = tmp_path / f"{hash(code)}.py"
        script.write_text(code)
        try:
            server.run(str(script), threads, str(tmp_path))
        except CalledProcessError as error:
            return error.returncode
        return 0

    yield run
    server.stop()


def test_a_job_has_its_own_threads_and_environment_and_nothing_of_an_earlier_job(run, tmp_path, monkeypatch):
    for threads in (2, 1, 2):
        monkeypatch.setenv("WORD", word := f"with {threads}")
        assert run(DESCRIBE, threads) == 0
        assert json.loads((tmp_path / "seen.json").read_text()) == [[threads], word, str(tmp_path), False]


def test_jobs_side_by_side_each_report_their_own_end(run):
    ends = {
        "import time; time.sleep(0.2)": 0,
        "raise SystemExit(2)": 2,
        "1 / 0": 1,
        "import os; os.kill(os.getpid(), 9)": -signal.SIGKILL,
    }
    with ThreadPoolExecutor(len(ends)) as pool:
        assert list(pool.map(run, ends)) == list(ends.values())


def test_jobs_fail_as_killed_once_the_server_is(run):
    assert run("import os; os.kill(os.getppid(), 9)") == run("pass") == -signal.SIGKILL
