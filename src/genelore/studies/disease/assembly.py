"""A genome folder from the gene table, GO annotations and feature files."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from genelore.disease.draws import well_annotated
from genelore.disease.study_bias import annotation_counts
from genelore.errors import InputError
from genelore.features.evidence import Block, Evidence
from genelore.features.paralogs import homolog_block
from genelore.formats.annotations import read_annotations
from genelore.formats.genes import read_genes
from genelore.formats.tables import find_column
from genelore.genes.mapper import GeneMapper
from genelore.ledger import Ledger
from genelore.ontology.annotations import annotation_matrices
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.loading import Ontology
from genelore.studies.disease.genome import Genome
from genelore.studies.inputs import inputs_table, load_parsed
from genelore.studies.joining import joined_features, with_id_maps


def build_genome(files: Mapping[str, Any], features: list[str], codes: Any, folder: Path | str) -> None:
    """`files` holds local files, with the ontology and the features (named by `features`) already parsed."""
    ledgers: dict[str, Ledger] = defaultdict(Ledger)
    listed = read_genes(files["genes"], ledgers["genes"])
    mapper = with_id_maps(GeneMapper.from_genes(listed), files["id_maps"], ledgers)
    coding = listed[listed["coding"]].reset_index(drop=True)
    if coding.empty:
        raise InputError("has no protein-coding gene. Check its column of gene types.", files["genes"])
    ledgers["genes"].count("genes that code for no protein, not ranked", len(listed) - len(coding))
    ledgers["genes"].count("genes ranked", len(coding))
    genes = coding["gene"].to_numpy(object)

    blocks, hierarchy = {}, None
    if "annotations" in files:
        ontology, ledgers["ontology"] = load_parsed(Ontology, files["ontology"])
        annotations = read_annotations(files["annotations"], ledgers["annotations"])
        direct, _ = annotation_matrices(annotations, ontology, genes, mapper, codes, ledgers["annotations"])
        blocks, hierarchy = _term_blocks(direct, ontology.hierarchy), ontology.hierarchy
    blocks |= joined_features(features, files["features"], mapper, ledgers, genes)[0].blocks
    as_read = Evidence.of(genes, blocks)
    homologs = {name: homolog_block(words, genes) for name, words in as_read.of_kind("kmers").items()}
    evidence = Evidence.of(genes, blocks | homologs)

    entrez = find_column(coding, "entrez(gene)?id|ncbigeneid")
    table = coding[["gene", "name"]].assign(
        entrez_id=coding[entrez] if entrez else "",
        annotation_count=annotation_counts(evidence),
        well_annotated=well_annotated(as_read),
    )
    Genome(Path(folder)).save(table, evidence, hierarchy, mapper, inputs_table(ledgers))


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
