"""Every step of both kinds of study on one size of genome, through the workflow and then the library."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed import disease_steps, function_steps
from benchmarks.speed.genomes import write_yeast
from benchmarks.speed.measure import Row
from benchmarks.speed.workflow import jobs, questions, run
from genelore.config.disease import DiseaseStudy
from genelore.config.function import FunctionStudy
from genelore.function import registry as function_registry

GENES_IN_LARGE_TERM = {"small": 200, "real": 1700}
WHEAT_MEMORY_MB = 12_000


def rows(scale: str, folder: Path) -> Iterator[Row]:
    yield from (row | {"scale": scale} for row in _rows(scale, folder))


def three_aspects(folder: Path) -> Iterator[Row]:
    """The large genome's function study on all its terms, as on a machine with 12 GB."""
    studies = write_yeast("large", folder)["function"]
    del studies["yeast"]["aspects"]
    usage = run(folder, {"function": studies}, f"--resources=mem_mb={WHEAT_MEMORY_MB}")
    yield {"work": "a function study of 100,000 genes in three aspects"} | usage
    yield from questions(folder)
    yield from jobs(folder)


def _rows(scale: str, folder: Path) -> Iterator[Row]:
    config = write_yeast(scale, folder)
    for task in config:
        yield {"work": f"a {task} study"} | run(folder, {task: config[task]})
    yield from questions(folder)
    if scale in GENES_IN_LARGE_TERM:
        function = config["function"]["yeast"] | {
            "min_genes": GENES_IN_LARGE_TERM[scale],
            "evaluation": {"holdout": 1 / 3},
            "methods": [method for method in function_registry.METHODS if method != "ensemble"],
        }
        disease = config["disease"]["yeast"] | {"methods": ["pudi", "prodige", "smalter", "xu"]}
        others = {"function": {"others": function}, "disease": {"others": disease}}
        run(folder, others, *(f"results/{task}/others/metrics.tsv" for task in others))
    yield from jobs(folder)
    yield from function_steps.rows(folder, FunctionStudy.model_validate(config["function"]["yeast"]))
    yield from disease_steps.rows(folder, DiseaseStudy.model_validate(config["disease"]["yeast"]))
