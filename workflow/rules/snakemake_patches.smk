# All that genelore changes inside Snakemake. pyproject.toml holds Snakemake to the versions that this fits.

import shlex
import sys
from pathlib import Path

# Snakemake writes the interpreter into shell commands as it is, which fails in a path with a space.
if Path(sys.executable).exists():
    sys.executable = shlex.quote(sys.executable)


def remove_job_rate_limiter():
    """It leaves a timer ticking for each finished job, which slows long runs. Only a cluster needs it.

    The scheduler exists only once the run starts, so `onstart` calls this.
    """
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None
