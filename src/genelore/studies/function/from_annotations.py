"""A function study from an ontology, annotations and evidence files."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.config.function import FunctionStudy
from genelore.errors import InputError
from genelore.features.evidence import Evidence
from genelore.features.paralogs import paralog_groups
from genelore.formats.annotations import Annotations, read_annotations
from genelore.genes.groups import read_gene_groups
from genelore.genes.mapper import GeneMapper
from genelore.ledger import Ledger
from genelore.ontology.annotations import annotation_matrices
from genelore.ontology.loading import Ontology
from genelore.studies.function.data import FunctionData
from genelore.studies.function.splits import assign_folds
from genelore.studies.function.terms import informative_labels, learnable_aspects, select_terms
from genelore.studies.inputs import load_parsed
from genelore.studies.joining import joined_features, with_id_maps


def prepare_study(
    study: FunctionStudy, files: Mapping[str, Any], seed: int
) -> tuple[FunctionData, Evidence, dict[str, Ledger]]:
    """`files` holds the study's local files, with the ontology and the features already parsed."""
    ledgers: dict[str, Ledger] = defaultdict(Ledger)
    ontology, ledgers["ontology"] = load_parsed(Ontology, files["ontology"])
    releases = {
        name: read_annotations(files[name], ledgers[name])
        for name in ("annotations", "later_annotations")
        if name in files
    }
    # The newest release names the most genes, and names are no labels.
    mapper = with_id_maps(GeneMapper.from_annotations(list(releases.values())[-1]), files["id_maps"], ledgers)
    evidence, genes = joined_features(study.features, files["features"], mapper, ledgers)

    full, closed, negated = ontology.hierarchy, {}, {}
    for name, annotations in releases.items():
        direct, negated[name] = annotation_matrices(
            annotations, ontology, genes, mapper, study.evidence, ledgers[name]
        )
        closed[name] = informative_labels(full, direct, ledgers[name])
    any_evidence, _ = annotation_matrices(releases["annotations"], ontology, genes, mapper, "all", Ledger())
    wanted = learnable_aspects(full, closed["annotations"], study.aspects, ledgers["study"])
    kept = select_terms(full, closed["annotations"], wanted, study.min_genes or 1, ledgers["study"])
    hierarchy, labels = full.subset(kept), closed["annotations"][:, kept]

    aspects = pd.unique(hierarchy.aspects)
    annotated = judged = full.has_aspects(closed["annotations"], aspects)
    if "later_annotations" in closed:
        judged = full.has_aspects(closed["later_annotations"], aspects) & ~annotated
        judged &= _covered(releases["annotations"], genes, mapper, ledgers["annotations"])[:, None]
        if not judged.any():
            cure = "`annotations` must be the older release."
            raise InputError(
                f"no gene gains its first term of an aspect here. {cure}", files["later_annotations"]
            )

    groups = _groups(study, files, evidence, genes, mapper, ledgers)
    ledgers["study"].count("genes with a feature", len(genes))
    ledgers["study"].count("genes annotated in these aspects", annotated.any(axis=1).sum())
    data = FunctionData(
        hierarchy,
        evidence.genes,
        np.asarray(mapper.symbols(genes), dtype=object),
        labels,
        closed.get("later_annotations", closed["annotations"])[:, kept],
        judged,
        assign_folds(annotated.sum(axis=1) > 0, judged.sum(axis=1) > 0, groups, study.evaluation, seed),
        negated=sparse.csr_array(negated["annotations"] @ full.ancestors[kept].T),
        by_other_evidence=full.close(any_evidence)[:, kept],
        groups=groups,
        annotated=annotated,
    )
    return data, evidence, ledgers


def _covered(earlier: Annotations, genes: np.ndarray, mapper: GeneMapper, ledger: Ledger) -> np.ndarray:
    """GenBank files list their genes. One outside them, such as a mitochondrial one, is not newly annotated."""
    if ledger.facts["format"] != "GenBank":
        return np.ones(len(genes), dtype=bool)
    covered = pd.Index(genes).isin(mapper.resolve(earlier.identifiers["gene"].unique(), Ledger()))
    ledger.count("genes outside this file, not judged", (~covered).sum(), mapper.symbols(genes[~covered]))
    return covered


def _groups(
    study: FunctionStudy,
    files: Mapping[str, Any],
    evidence: Evidence,
    genes: np.ndarray,
    mapper: GeneMapper,
    ledgers: dict[str, Ledger],
) -> np.ndarray | None:
    groups: np.ndarray | None
    if study.evaluation.group_file:
        groups = read_gene_groups(files["groups"], genes, mapper, ledgers["groups"])
    else:
        groups = paralog_groups(evidence) if study.evaluation.groups == "paralogs" else None
    if groups is not None:
        ledgers["study"].count(
            "genes kept in one fold with others of their group",
            pd.Series(groups).duplicated(keep=False).sum(),
        )
    return groups
