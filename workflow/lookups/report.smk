# The paths and settings that rules/report.smk looks up in the config.

from importlib.resources import files as package_files


def page_files(folder):
    """A parameter that changes with the report's templates or assets."""
    return key_of(
        sorted(file.read_text("utf-8") for file in (package_files("genelore.report") / folder).iterdir())
    )


def figure_folder(task):
    """`update` keeps Snakemake from deleting the folder, in which users keep files of their own."""
    return report(
        update(directory(f"results/{task}/{{study}}/figures")),
        patterns=["{figure}.svg"],
        caption=f"../report/{task}.rst",
        category=task.capitalize(),
        subcategory="{study}",
        labels={"figure": "{figure}"},
    )


def study_name(studies, folder):
    """As the config spells it. A study made from a set has only its folder's name."""
    return next((name for name in studies if folder_name(name) == folder), folder)


def partitions(wildcards):
    methods = partitioning_methods(disease_study(wildcards))
    return expand(rules.partition_unlabeled.output, study=wildcards.study, method=methods)


# Two inputs, so that only the second waits for the sets: Snakemake overlooks a checkpoint that another one reveals.
def of_function_studies(pattern):
    return expand(pattern, study=list(FUNCTION_STUDIES))


def of_disease_studies(pattern):
    return lambda _: expand(pattern, study=list(disease_folders()))


def config_of_study(wildcards):
    """The config with only the study that fills a folder."""
    folder = wildcards.study if wildcards.task == "function" else study_of_folder(wildcards.study)
    studies = getattr(CONFIG, wildcards.task)
    name = study_name(studies, folder)
    return CONFIG.model_copy(update={"function": {}, "disease": {}, wildcards.task: {name: studies[name]}})


def as_json(config):
    return config.model_dump_json(by_alias=True, exclude_none=True)
