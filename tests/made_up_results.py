"""Result folders of made-up studies, written by the studies' own code, for the report's tests."""

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.config.common import folder_name
from genelore.function import registry as function_registry
from genelore.ledger import Ledger
from genelore.ontology.hierarchy import Hierarchy
from genelore.report.function_section import function_section
from genelore.report.study import Study
from genelore.storage import write_table
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.held_out import evaluation_tables
from genelore.studies.function.predictions import study_predictions
from genelore.studies.inputs import inputs_table

MARKUP = "</script><img src=x onerror=alert(1)>"
METHOD = "_my $\\notmath{$ <b>"
PROVENANCE = {
    "config": {"seed": 0},
    "sources": [
        {"reference": "/home/me/table.tsv", "file": "table.tsv", "sha256": "ab" * 32},
        {"reference": "source:go", "file": "go.obo", "sha256": "cd" * 32, "release": "2022", "credit": "GO"},
    ],
    "packages": {"genelore": "1.0"},
}
TERMS = {
    "GO:0009987": "cellular process",
    "GO:0042254": "ribosome biogenesis",
    "GO:0006364": "rRNA processing",
    "GO:0000001": f"noise {MARKUP}",
}
ODD_GENES = [MARKUP, "=1+1", "NA", "7157"]


def function_data(genes=200):
    """The first four genes have odd names and no annotations. The last term cannot be predicted."""
    ids = list(TERMS)
    edges = pd.DataFrame({"child": ids[1:], "parent": [ids[0], ids[1], ids[0]]})
    terms = pd.DataFrame({"term": ids, "name": TERMS.values(), "aspect": "process"})
    hierarchy, row = Hierarchy.from_tables(terms, edges), np.arange(genes)
    direct = np.column_stack([row >= 0, row % 4 == 0, row % 8 == 0, row % 5 == 0]) & (row >= 4)[:, None]
    labels, none = hierarchy.close(direct), sparse.csr_array(direct.shape, dtype=bool)
    names = np.array(ODD_GENES + [f"Y{each}" for each in row[4:]], dtype=object)
    symbols = np.array(ODD_GENES + [f"SYM{each}" for each in row[4:]], dtype=object)
    other = labels + hierarchy.close((row == 1)[:, None] & (hierarchy.terms == ids[1]))
    return FunctionData(hierarchy, names, symbols, labels, labels, direct[:, :1], (row >= 4) * 1, none, other)


def function_scores(data):
    """Gene 0 belongs to the most specific term, gene 1 only to its parent, and gene 2 to the noise."""
    rng = np.random.default_rng(0)
    scores = 0.7 * data.labels.toarray() + rng.uniform(0.02, 0.1, data.labels.shape)
    scores[:, 0], scores[:, 3] = 0.99, 0.15
    scores[0, 1:3], scores[1, 1:3], scores[2, 3] = (0.95, 0.9), (0.6, 0.05), 0.98
    scores[5, 1:3] = 0.61, 0.02
    return data.hierarchy.cap(scores.astype(np.float32))


def write_function_study(folder, data, name="yeast"):
    prior = np.tile(data.labels.mean(axis=0), (len(data.genes), 1)).astype(np.float32)
    metrics, rows = [], np.arange(len(data.genes))
    for method, scores in {"frequency": prior, METHOD: function_scores(data)}.items():
        folds = [FoldScores(rows, scores, 0.5, {"$x^$": 0.7, MARKUP: 0.3} if method == METHOD else {})]
        tables = evaluation_tables(data, folds, 0)
        metrics.append(tables["metrics"].assign(method=method))
        for file, table in tables.items():
            write_table(table, folder / folder_name(method) / f"{file}.tsv")
    write_table(study_predictions(data, folds), folder / "predictions.tsv.gz")
    write_table(pd.concat(metrics), folder / "metrics.tsv")
    write_inputs(folder)
    settings = {
        "ontology": "source:go",
        "features": {MARKUP: {"network": "/home/me/table.tsv"}},
        "evidence": "experimental",
        "min_genes": 10,
        "evaluation": {"folds": 3},
        "methods": [{"name": METHOD, "method": "flat"}, {"name": "frequency", "method": "frequency"}],
    }
    return Study(name, folder, settings, function_registry.BASELINES, PROVENANCE)


def made_up_function_section(folder, genes=200, name="yeast"):
    data = function_data(genes)
    return function_section(write_function_study(folder, data, name), data)


def write_inputs(folder):
    ledger = Ledger({"format": "GAF"})
    ledger.count("genes not matched", 1234, [MARKUP])
    write_table(inputs_table({"annotations": ledger}), folder / "inputs.tsv")
