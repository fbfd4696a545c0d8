# What happens around the jobs: the results folder is guarded and kept true, and `genelore run` is told the plan.

from snakemake.logging import logger

from genelore.runs.layout import RESULTS, Studies
from genelore.runs.outdated import outdated_folder, set_aside_lost_sets, set_aside_outdated
from genelore.runs.ownership import refuse_inputs_among_outputs
from genelore.runs.results_folder import ResultsFolder, Step


def some_rule_writes(path):
    return any(rule.is_producer(path) for rule in workflow.rules)


def paths(files):
    return [str(file) for file in files]


def step_of(job):
    return Step(paths(job.output), paths(job.input), list(job.non_derived_params))


def make_way():
    jobs = list(workflow.dag.needrun_jobs())
    FOLDER.make_way(
        outputs=paths(file for job in jobs for file in job.output),
        logs=paths(file for job in jobs for file in job.log),
    )
    PLANNED.update(jobs)
    plan = [(job.jobid, str(job.log[0])) for job in jobs if job.log]
    logger.info(None, extra={"genelore": {"kind": "plan", "jobs": plan}})


def before_jobs(jobs):
    with reporting_input_errors():
        if not PLANNED.issuperset(jobs):
            make_way()
        FOLDER.start(
            outputs=paths(file for job in jobs for file in job.output),
            logs=paths(file for job in jobs for file in job.log),
        )


def set_aside_unwanted():
    """Methods, models and sets that the config no longer asks for."""
    results = Path(RESULTS)
    for folder, study in FUNCTION_STUDIES.items():
        wanted = [folder_name(method.name) for method in study.methods if not study.is_proteome]
        wanted += ["model.npz"] if study.saves_model else []
        set_aside_outdated(results, f"function/{folder}", wanted, FOLDER.wrote)
    for name, study in DISEASE_STUDIES.items():
        for folder in [name, *set_aside_lost_sets(results, name, study.known.is_many, DISEASE_STUDIES)]:
            set_aside_outdated(results, f"disease/{folder}", methods_of(study), FOLDER.wrote)


def name_outdated_folder():
    if (folder := outdated_folder(Path(RESULTS))).exists():
        text = f"Results of earlier settings or inputs were moved to {folder}."
        logger.warning(text, extra={"genelore": {"kind": "notice", "text": text}})


FOLDER = ResultsFolder(Studies.of(CONFIG), some_rule_writes)
PLANNED = set()

with reporting_input_errors():
    OWN_FILES = [file for file in files_in(CONFIG) if not is_remote(file)]
    refuse_inputs_among_outputs(OWN_FILES, FOLDER.studies, some_rule_writes)
judge_jobs_by(lambda job: FOLDER.is_current(step_of(job)), lambda job: FOLDER.finish(step_of(job)))


onstart:
    remove_job_rate_limiter()
    cap_memory()
    # `--touch` declares the files that are there to be current.
    if workflow.is_main_process and not workflow.touch:
        fork_scripts()
        with reporting_input_errors():
            make_way()
            set_aside_unwanted()
        call_before_jobs(before_jobs)


onsuccess:
    if workflow.is_main_process:
        set_aside_unwanted()
        FOLDER.drop_superseded()
        name_outdated_folder()


onerror:
    name_outdated_folder()
