"""The genes that a disease study ranks and the evidence on them, which all studies on the same files share."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.config.disease import DiseaseStudy
from genelore.disease.draws import well_annotated
from genelore.disease.study_bias import annotation_counts
from genelore.errors import InputError
from genelore.features.evidence import Block, Evidence
from genelore.features.paralogs import homolog_block
from genelore.formats.annotations import read_annotations
from genelore.formats.genes import read_genes
from genelore.formats.tables import find_column
from genelore.genes.mapper import GeneMapper
from genelore.inputs.features import Embedded, Files, read_features, with_id_maps
from genelore.inputs.ledgers import Ledgers, continued, load_ledgers, save_ledgers
from genelore.ontology.annotations import annotation_matrices
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.loading import load_ontology
from genelore.storage import load_arrays, save_arrays


@dataclass(frozen=True)
class Genome:
    genes: pd.DataFrame
    """`gene name entrez_id annotation_count well_annotated`, in the order of the evidence."""
    evidence: Evidence
    hierarchy: Hierarchy | None
    mapper: GeneMapper
    ledgers: Ledgers

    def save(self, folder: Path | str) -> None:
        self.evidence.save(Path(folder, "evidence.npz"))
        self.genes.to_parquet(Path(folder, "genes.parquet"))
        save_arrays(self.hierarchy.as_arrays() if self.hierarchy else None, Path(folder, "hierarchy.npz"))
        self.mapper.save(Path(folder, "mapper.npz"))
        save_ledgers(self.ledgers, Path(folder, "ledgers.json"))

    @classmethod
    def load(cls, folder: Path | str) -> "Genome":
        terms = load_arrays(Path(folder, "hierarchy.npz"))
        return cls(
            pd.read_parquet(Path(folder, "genes.parquet")),
            Evidence.load(Path(folder, "evidence.npz")),
            Hierarchy(**terms) if terms else None,
            GeneMapper.load(Path(folder, "mapper.npz")),
            load_ledgers(Path(folder, "ledgers.json")),
        )


def read_genome(study: DiseaseStudy, files: Files, embedded: Mapping[str, Embedded] | None = None) -> Genome:
    ledgers = continued()
    listed = read_genes(files[study.genes], ledgers["genes"])
    mapper = with_id_maps(GeneMapper.from_genes(listed), study.id_maps, files, ledgers)
    coding = listed[listed["coding"]].reset_index(drop=True)
    if coding.empty:
        raise InputError("has no protein-coding gene. Check its column of gene types.", files[study.genes])
    ledgers["genes"].count("genes that code for no protein, not ranked", len(listed) - len(coding))
    ledgers["genes"].count("genes ranked", len(coding))
    genes = coding["gene"].to_numpy(object)

    blocks, hierarchy = {}, None
    if study.annotations:
        ontology = load_ontology(files[str(study.ontology)], ledgers["ontology"])
        annotations = read_annotations(files[study.annotations], ledgers["annotations"])
        direct, _ = annotation_matrices(
            annotations, ontology, genes, mapper, study.evidence, ledgers["annotations"]
        )
        blocks, hierarchy = _term_blocks(direct, ontology.hierarchy), ontology.hierarchy
    features, _ = read_features(study.features, files, embedded, mapper, ledgers, genes)
    as_read = Evidence.of(genes, blocks | features.blocks)
    homologs = {name: homolog_block(words, genes) for name, words in as_read.of_kind("kmers").items()}
    evidence = Evidence.of(genes, as_read.blocks | homologs)

    entrez = find_column(coding, "entrez(gene)?id|ncbigeneid")
    table = coding[["gene", "name"]].assign(
        entrez_id=coding[entrez] if entrez else "",
        annotation_count=annotation_counts(evidence),
        well_annotated=well_annotated(as_read),
    )
    return Genome(table, evidence, hierarchy, mapper, ledgers)


def _term_blocks(direct: sparse.csr_array, hierarchy: Hierarchy) -> dict[str, Block]:
    blocks = {}
    for aspect, columns in hierarchy.aspect_columns().items():
        used = columns[direct[:, columns].sum(axis=0) > 0]
        if len(used):
            values = sparse.csr_array(direct[:, used], dtype=np.float32)
            blocks[f"GO {aspect}".strip()] = Block(
                "terms", values, hierarchy.terms[used], values.sum(axis=1) > 0
            )
    return blocks
