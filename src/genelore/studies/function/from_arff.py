"""A function study from a hierarchical ARFF benchmark, on its published split."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.errors import InputError
from genelore.features.evidence import Evidence, as_evidence
from genelore.formats.arff import read_arff
from genelore.ledger import Ledger
from genelore.ontology.hierarchy import Hierarchy
from genelore.studies.function.data import FunctionData
from genelore.studies.function.terms import select_terms

TEST_FOLD, TRAINING_FOLD = 1, 2


def prepare_arff(
    files: Mapping[str, str], aspects: list[str] | None, min_genes: int
) -> tuple[FunctionData, Evidence, dict[str, Ledger]]:
    """`files` holds train, test and perhaps valid."""
    ledgers = {part: Ledger() for part in ("train", "valid", "test") if part in files}
    parts = {part: read_arff(files[part], ledger) for part, ledger in ledgers.items()}
    train = parts["train"]
    for part, arff in parts.items():
        if not arff.features.columns.equals(train.features.columns) or not arff.terms.equals(train.terms):
            raise InputError(f"its attributes or classes differ from those of {files['train']}", files[part])
    sizes = {part: len(arff.features) for part, arff in parts.items()}
    part_of_row = np.repeat(list(sizes), list(sizes.values()))
    genes = np.array(
        [f"{part}_{row + 1}" for part, size in sizes.items() for row in range(size)], dtype=object
    )

    hierarchy = Hierarchy.from_tables(train.terms, train.edges)
    labels = hierarchy.close(sparse.vstack([arff.labels for arff in parts.values()]))
    ledgers["study"] = Ledger()
    ledgers["study"].count("attributes", train.attributes)
    kept = select_terms(hierarchy, labels[part_of_row != "test"], aspects, min_genes, ledgers["study"])
    hierarchy, labels = hierarchy.subset(kept), labels[:, kept]
    if not aspects:  # The published protocol judges every row on every term.
        hierarchy = replace(hierarchy, aspects=np.full(len(hierarchy), "", dtype=object))
    judged = hierarchy.has_aspects(labels)
    judged |= not aspects and not min_genes
    for part in parts:
        ledgers[part].count("genes with a kept term", judged[part_of_row == part].any(axis=1).sum())
    if not labels[part_of_row == "test"].nnz:
        raise InputError("no row has any of the kept terms. Lower min_genes.", files["test"])

    none = sparse.csr_array(labels.shape, dtype=bool)
    fold = np.where(part_of_row == "test", TEST_FOLD, TRAINING_FOLD)
    data = FunctionData(
        hierarchy, genes, genes, labels, labels, judged, fold, none, none, validation=part_of_row == "valid"
    )
    return data, as_evidence(pd.concat([arff.features for arff in parts.values()]).set_axis(genes)), ledgers
