import re
import subprocess
import sys

import numpy as np
import pytest

from benchmarks.speed.genomes import YEAST_ID, copied
from benchmarks.speed.measure import measured, step
from benchmarks.speed.workflow import jobs
from genelore.function.per_term import Flat

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="memory is read from /proc")


def test_copies_rename_every_id_and_keep_one_header():
    text = copied("a\tb\n4932.YAL001C\tYAL002W-A", YEAST_ID, 2, "a\tb\n")
    assert text == "a\tb\n4932.YAL001C\tYAL002W-A\n4932.YAL001Cx1\tYAL002W-Ax1\n"
    assert copied("x\n", re.compile("y"), 1) == "x\n"


def test_memory_that_is_freed_again_counts_and_that_of_older_processes_does_not():
    script = "import sys; held = b'x' * 10**8; print(flush=True); sys.stdin.read()"
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as bystander:
        bystander.stdout.readline()
        total, usage = measured(lambda: np.ones(25_000_000).sum())
    assert total == 25_000_000 and usage["gigabytes"] == pytest.approx(0.2, abs=0.05)


def test_a_refusal_is_noted():
    assert step("flat", "", lambda: Flat().check_size(100_000))["note"] == "refused"


def test_jobs_are_summed_over_folds_from_their_logs(tmp_path):
    logs = tmp_path / "results/logs/ensemble"
    logs.mkdir(parents=True)
    for fold, size in enumerate([1, 50_000_000]):
        job = f"from genelore.runs.jobs import logged\nwith logged('train.{fold}.log'): b'x' * {size}"
        subprocess.run([sys.executable, "-c", job], cwd=logs, check=True)
    (row,) = jobs(tmp_path)
    assert row["work"] == "ensemble/train" and row["gigabytes"] >= 0.05
