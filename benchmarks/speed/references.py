"""Our versions of published methods beside the programs that they should agree with, on one core."""

from collections.abc import Iterator
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.speed.arff_studies import arff_files
from benchmarks.speed.clus_peer import beside_clus_tree
from benchmarks.speed.disease_peers import beside_pulearn, beside_svc
from benchmarks.speed.measure import Row
from benchmarks.speed.svm_peer import beside_plain_svm
from genelore.config.model import load_config
from genelore.inputs.disease import read_disease_inputs
from genelore.inputs.genome_files import read_genome
from genelore.pipeline_files import PIPELINE
from genelore.studies.direct import fetch_files
from genelore.studies.disease.known_genes import select_known_genes
from genelore.studies.disease.similarity import term_similarity

DTAI_SETS = ("cellcycle", "derisi", "eisen", "gasch1", "gasch2", "seq", "spo")


def rows(folder: Path) -> Iterator[Row]:
    config = load_config(PIPELINE / "benchmarks" / "config.yaml")
    with threadpool_limits(1):
        for name, compare in {"goh_cardiovascular": beside_pulearn, "omim": beside_svc}.items():
            study = config.disease[name]
            files = fetch_files(study)
            genome = read_genome(study, files)
            inputs = read_disease_inputs(study, files, genome)
            data, _, _ = select_known_genes(study, name, name, genome, inputs, config.seed)
            yield compare(data, term_similarity(genome.evidence, genome.hierarchy))
        for name in ("cellcycle_GO", "seq_GO"):
            yield beside_plain_svm(name, arff_files(name))
        for name in DTAI_SETS:
            yield beside_clus_tree(f"{name}_GO", folder)
