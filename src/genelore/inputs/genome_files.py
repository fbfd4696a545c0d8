"""A disease study's gene table, annotations and features become its genome."""

from collections.abc import Mapping
from dataclasses import replace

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
from genelore.formats.domain_names import read_domain_names
from genelore.formats.genes import read_genes
from genelore.inputs.clues import Files, StudyFiles
from genelore.inputs.features import Embedded, read_features, with_id_maps
from genelore.inputs.genome import Genome
from genelore.inputs.ledgers import continued
from genelore.ledger import Ledger
from genelore.ontology.annotations import annotation_matrices
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.loading import load_ontology


def read_genome(study: DiseaseStudy, files: Files, embedded: Mapping[str, Embedded] | None = None) -> Genome:
    ledgers = continued()
    own = StudyFiles(files, study.read_as).knowing_features(study.features)
    listed = read_genes(own.path(study.genes), ledgers["genes"], own.clues(study.genes))
    mapper = with_id_maps(listed.mapper, study.id_maps, own, ledgers)
    own = own.knowing(mapper)
    coding = listed.table[listed.table["coding"]].reset_index(drop=True)
    if coding.empty:
        raise InputError("has no protein-coding gene. Check its column of gene types.", files[study.genes])
    ledgers["genes"].count("genes that code for no protein, not ranked", len(listed.table) - len(coding))
    ledgers["genes"].count("genes ranked", len(coding))
    genes = coding["gene"].to_numpy(object)

    blocks, hierarchy = {}, None
    if study.annotations:
        ontology = load_ontology(files[str(study.ontology)], ledgers["ontology"])
        annotations = read_annotations(
            own.path(study.annotations), ledgers["annotations"], own.clues(study.annotations)
        )
        direct, _ = annotation_matrices(
            annotations, ontology, genes, mapper, study.evidence, ledgers["annotations"]
        )
        blocks, hierarchy = _term_blocks(direct, ontology.hierarchy), ontology.hierarchy
    features, *_ = read_features(study.features, own, embedded, mapper, ledgers, genes)
    blocks |= features.blocks
    if study.domain_names:
        names = read_domain_names(files[study.domain_names], ledgers["domain_names"])
        for name, block in features.of_kind("domains").items():
            blocks[name] = _with_titles(block, names, ledgers["domain_names"])
    as_read = Evidence.of(genes, blocks)
    homologs = {name: homolog_block(words, genes) for name, words in as_read.of_kind("kmers").items()}
    evidence = Evidence.of(genes, as_read.blocks | homologs)

    table = coding[["gene", "name", "entrez_id"]].assign(
        annotation_count=annotation_counts(evidence),
        well_annotated=well_annotated(as_read),
    )
    return Genome(table, evidence, hierarchy, mapper, ledgers)


def _with_titles(domains: Block, names: pd.Series, ledger: Ledger) -> Block:
    """A domain that `names` lacks keeps the name that its own file gave it."""
    titles = names.reindex(domains.columns).to_numpy(object, na_value="")
    ledger.count("domains named", (titles != "").sum())
    own = "" if domains.titles is None else domains.titles
    return replace(domains, titles=np.where(titles == "", own, titles))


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
