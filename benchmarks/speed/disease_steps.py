"""The library's steps of a disease study, on the results of a finished run."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.speed.measure import Row, measured, step
from genelore.config.disease import DiseaseStudy
from genelore.disease.registry import METHODS
from genelore.features.evidence import Evidence
from genelore.inputs.genome import Genome
from genelore.report.disease_section import disease_section
from genelore.report.study import Study
from genelore.studies.disease.data import HELD_OUT, DiseaseData
from genelore.studies.disease.evaluation import Evaluation
from genelore.studies.disease.scores import Scores
from genelore.studies.disease.similarity import term_similarity
from genelore.studies.disease.training import train_disease_method


def rows(folder: Path, study: DiseaseStudy) -> Iterator[Row]:
    """A method's row is its three folds."""
    work = folder / "results/work"
    genome_folder = next(work.glob("genomes/*"))
    data, genome = DiseaseData.load(work / "disease/yeast/labels.npz"), Genome.load(genome_folder)
    size = f"{len(genome.evidence):,} genes, {data.known.sum():,} known"
    similarity, usage = measured(partial(term_similarity, genome.evidence, genome.hierarchy))
    yield {"work": "features: Wang similarity", "size": size} | usage
    for method, traits in METHODS.items():
        # New blocks, so that no method finds the work of another in a cache.
        blocks = Genome.load(genome_folder).evidence.blocks
        if traits.uses_similarity:
            blocks |= similarity.of_kind("similarity")
        evidence = Evidence.of(genome.evidence.genes, blocks)
        folds = partial(train_disease_method, method, {}, data, evidence, genome.hierarchy, HELD_OUT)
        yield step(f"disease method: {method}", size, folds)
    scores = {"ensemble": Scores.load(work / "disease/yeast/scores/ensemble/held_out")}
    yield step("metric: all for disease, with intervals", size, lambda: Evaluation(data, scores).metrics())
    report = Study(
        "yeast", folder / "results/disease/yeast", study.model_dump(exclude_none=True), METHODS, []
    )
    yield step("report: disease", size, partial(disease_section, report, genome.genes, genome.mapper))
