"""Every step of both kinds of study on one size of genome, through the workflow and then the library."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed import disease_steps, function_steps
from benchmarks.speed.genomes import write_yeast
from benchmarks.speed.measure import Row
from benchmarks.speed.workflow import jobs, questions, run
from genelore.config.disease import DiseaseStudy
from genelore.config.function import FunctionStudy

GENES_IN_LARGE_TERM = {"small": 200, "real": 1700}
MEMORY_CAP = "--resources=mem_mb=12000"


def rows(scale: str, folder: Path) -> Iterator[Row]:
    yield from (row | {"scale": scale} for row in _rows(scale, folder))


def _rows(scale: str, folder: Path) -> Iterator[Row]:
    config = write_yeast(scale, folder)
    for task in config:
        yield {"work": f"a {task} study"} | run(folder, {task: config[task]}, MEMORY_CAP)
    yield from questions(folder)
    if scale in GENES_IN_LARGE_TERM:
        function = config["function"]["yeast"] | {
            "aspects": ["process"],
            "min_genes": GENES_IN_LARGE_TERM[scale],
            "evaluation": {"holdout": 1 / 3},
            "methods": ["node_interaction", "tpr_dag", "top_down", "flat", "clus_hmc", "network_logistic"],
        }
        disease = config["disease"]["yeast"] | {"methods": ["pudi", "prodige", "smalter", "xu"]}
        others = {"function": {"others": function}, "disease": {"others": disease}}
        run(folder, others, *(f"results/{task}/others/metrics.tsv" for task in others))
    yield from jobs(folder)
    yield from function_steps.rows(folder, FunctionStudy.model_validate(config["function"]["yeast"]))
    yield from disease_steps.rows(folder, DiseaseStudy.model_validate(config["disease"]["yeast"]))
