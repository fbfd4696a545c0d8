"""Our versions of published methods beside the programs that they should agree with, on one core."""

from collections.abc import Iterator
from pathlib import Path

from threadpoolctl import threadpool_limits

from genelore.benchmarks.speed.clus_peer import arff_files, beside_clus_tree
from genelore.benchmarks.speed.disease_peers import beside_pulearn, beside_svc
from genelore.benchmarks.speed.measure import Row
from genelore.benchmarks.speed.svm_peer import beside_plain_svm
from genelore.config.model import load_config
from genelore.disease.pudi_features import similarity_blocks
from genelore.features.evidence import Evidence
from genelore.pipeline_files import PIPELINE
from genelore.studies.direct import scratch_parsers
from genelore.studies.disease.direct import prepare_directly

DTAI_SETS = ("cellcycle", "derisi", "eisen", "gasch1", "gasch2", "seq", "spo")


def rows(folder: Path) -> Iterator[Row]:
    config, parsers = load_config(PIPELINE / "config" / "benchmarks.yaml"), scratch_parsers(str(folder))
    with threadpool_limits(1):
        for name, compare in {"goh_cardiovascular": beside_pulearn, "omim": beside_svc}.items():
            genome, prepared = prepare_directly(name, config.disease[name], config.seed, folder, *parsers)
            evidence, hierarchy = genome.evidence(), genome.hierarchy()
            assert hierarchy is not None
            blocks = evidence.blocks | similarity_blocks(evidence, hierarchy)
            yield compare(prepared[name][0], Evidence.of(evidence.genes, blocks))
        for name in ("cellcycle_GO", "seq_GO"):
            yield beside_plain_svm(name, arff_files(name))
        for name in DTAI_SETS:
            yield beside_clus_tree(f"{name}_GO", folder)
