# All that genelore changes inside Snakemake. pyproject.toml holds Snakemake to the versions that this fits.

import shlex
import sys
from pathlib import Path

import snakemake.workflow as snakemake_workflow
from snakemake.jobs import Job
from snakemake.logging import logger
from snakemake.persistence import ParamsChange
from snakemake.persistence.file import FilePersistence
from snakemake.script import PythonScript

from genelore.runs.job_server import job_server
from genelore.runs.memory import memory_mb

# Snakemake writes the interpreter into shell commands as it is, which fails in a path with a space.
if Path(sys.executable).exists():
    sys.executable = shlex.quote(sys.executable)


def remove_job_rate_limiter():
    """It leaves a timer ticking for each finished job, which slows long runs. Only a cluster needs it.

    The scheduler exists only once the run starts, so `onstart` calls this.
    """
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None


def cap_memory():
    """Snakemake cuts a job that asks for more down to the cap, so that it runs alone."""
    if workflow.local_exec and not any(name.startswith("mem") for name in workflow.global_resources):
        cap, scheduler = memory_mb(), workflow.scheduler
        logger.info(f"Provided resources: mem_mb={cap}")
        workflow.register_resource("mem_mb", cap)
        scheduler.global_resources["mem_mb"] = scheduler.resources["mem_mb"] = cap


def fork_scripts():
    """A job in a conda environment, or under a `benchmark:`, still gets a Python of its own from Snakemake."""
    execute_script = PythonScript.execute_script

    def fork_script(script, path, edit=False):
        if script.conda_env or script.container_img or script.env_modules or script.bench_record:
            execute_script(script, path, edit)
        else:
            server.run(path, script.threads, script.resources.tmpdir)

    server = job_server()
    PythonScript.execute_script = fork_script


async def no_outputs(job):
    return
    yield


# A script's date changes with each comment and each install. The `code` parameter follows what the script does.
Job.outputs_older_than_script_or_notebook = no_outputs


def call_before_jobs(callback):
    """`onstart` alone would miss the jobs that a checkpoint adds."""
    run = workflow.scheduler.run

    def run_after_callback(jobs, executor=None):
        callback([single for job in jobs for single in (job.jobs if job.is_group() else [job])])
        run(jobs, executor)

    workflow.scheduler.run = run_after_callback


class PersistenceWithoutBackups(FilePersistence):
    """Leaves an `update` output alone. A backup that a killed run left behind would fail the next run."""

    def backup_output(self, path):
        pass

    def restore_output(self, path):
        return True


def judge_jobs_by(is_current, finish):
    """Without its records in `.snakemake/`, Snakemake takes any file at an output's path for finished."""

    class Persistence(PersistenceWithoutBackups):
        def has_metadata(self, job):
            return True

        def params_changed(self, job, file=None):
            if is_current(job):
                return ParamsChange()
            unknown = ParamsChange(only_old={"not as recorded in results/"}, files=set(job.output))
            return super().params_changed(job, file) or unknown

        async def finished(self, job):
            await super().finished(job)
            finish(job)

    # A job on a cluster is a Snakemake of its own, which leaves the records to the one that sent it.
    snakemake_workflow.FilePersistence = (
        Persistence if workflow.is_main_process else PersistenceWithoutBackups
    )
