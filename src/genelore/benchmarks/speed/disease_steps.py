"""The library's steps of a disease study, on the results of a finished run."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from genelore.benchmarks.speed.measure import Row, measured, step
from genelore.config.disease import DiseaseStudy
from genelore.disease.pudi_features import similarity_blocks
from genelore.disease.registry import BASELINES, METHODS, NEED_SIMILARITY
from genelore.features.evidence import Evidence
from genelore.report.disease_section import disease_section
from genelore.report.study import Study
from genelore.studies.disease.data import HELD_OUT, DiseaseData
from genelore.studies.disease.evaluation import Evaluation
from genelore.studies.disease.genome import Genome
from genelore.studies.disease.scores import Scores
from genelore.studies.disease.training import score_genes


def rows(folder: Path, study: DiseaseStudy) -> Iterator[Row]:
    """A method's row is its three folds."""
    work = folder / "results/work"
    data, genome = DiseaseData.load(work / "disease/yeast/labels.npz"), Genome(next(work.glob("genomes/*")))
    evidence, hierarchy = genome.evidence(), genome.hierarchy()
    assert hierarchy is not None
    size = f"{len(evidence):,} genes, {data.known.sum():,} known"
    blocks, usage = measured(partial(similarity_blocks, evidence, hierarchy))
    yield {"work": "features: Wang similarity", "size": size} | usage
    for method in METHODS:
        # New blocks, so that no method finds the work of another in a cache.
        given = genome.evidence().blocks | (blocks if method in NEED_SIMILARITY else {})
        folds = partial(
            score_genes, method, {}, data, Evidence.of(evidence.genes, given), hierarchy, HELD_OUT
        )
        yield step(f"disease method: {method}", size, folds)
    scores = {"ensemble": Scores.load(work / "disease/yeast/scores/ensemble/held_out")}
    yield step("metric: all for disease, with intervals", size, lambda: Evaluation(data, scores).metrics())
    report = Study(
        "yeast", folder / "results/disease/yeast", study.model_dump(exclude_none=True), BASELINES, []
    )
    yield step("report: disease", size, partial(disease_section, report))
