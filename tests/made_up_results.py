"""Result folders of made-up studies, written by the studies' own code, for the report's tests."""

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.config.common import folder_name
from genelore.disease import registry as disease_registry
from genelore.function import registry as function_registry
from genelore.inputs.ledgers import inputs_table
from genelore.ledger import Ledger
from genelore.ontology.hierarchy import Hierarchy
from genelore.report.function_section import function_section
from genelore.report.study import Study
from genelore.storage import write_table
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.evaluation import Evaluation
from genelore.studies.disease.ranking import ranking_table, with_candidates
from genelore.studies.disease.scores import Scores
from genelore.studies.function.best_predictions import best_predictions
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.held_out import evaluate_function_method
from genelore.studies.function.predictions import study_predictions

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
FILES = ["/home/me/table.tsv", "source:gasch-2000"]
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
    other = hierarchy.close((row == 1)[:, None] & (hierarchy.terms == ids[1]))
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
        folds = FoldScores.of_fold(rows, scores, 0.5, {"$x^$": 0.7, MARKUP: 0.3} if method == METHOD else {})
        tables = evaluate_function_method(data, folds, 0)
        metrics.append(tables["metrics"].assign(method=method))
        for file, table in tables.items():
            write_table(table, folder / folder_name(method) / f"{file}.tsv")
    write_table(study_predictions(data, rows, scores), folder / "predictions.tsv.gz")
    for file, table in best_predictions(data, folds).items():
        write_table(table, folder / f"{file}.tsv")
    write_table(pd.concat(metrics), folder / "metrics.tsv")
    write_inputs(folder)
    settings = {
        "features": {MARKUP: {"network": "/home/me/table.tsv"}},
        "evidence": "experimental",
        "min_genes": 10,
        "evaluation": {"folds": 3},
        "methods": [{"name": METHOD, "method": "flat"}, {"name": "frequency", "method": "frequency"}],
    }
    return Study(name, folder, settings, function_registry.METHODS, FILES)


def made_up_function_section(folder, genes=200, name="yeast"):
    data = function_data(genes)
    return function_section(write_function_study(folder, data, name), data)


def write_disease_study(folder, known=30, candidates=None, name="myopathy"):
    """The odd genes are the best new ones. Gene 0 touches two known genes, and a third through gene 1."""
    row, rng = np.arange(400), np.random.default_rng(0)
    names = np.array(ODD_GENES + [f"G{each}" for each in row[4:]], dtype=object)
    is_known = (row >= 4) & (row < 4 + known)
    data = DiseaseData(
        is_known.astype(np.int8),
        row % 3,
        row >= 0,
        row % 2 * 10,
        1,
        0,
        gene_list=np.where(row % 5 == 4, "other_disease", "no_known_disease"),
        already_linked=np.where(row == 0, f"{MARKUP} (Orphanet)", ""),
    )
    values = {METHOD: rng.random(400) + 2 * is_known, "degree": rng.random(400)}
    values[METHOD][:4] = 9, 8, 7, 6
    scores = {method: Scores(each, each[None] > 1) for method, each in values.items()}
    evaluation = Evaluation(data, scores, ["degree"])
    tables = {
        "metrics": evaluation.metrics(),
        "curves": evaluation.curves(),
        "strata": evaluation.by_stratum(),
        "comparison": evaluation.comparison(),
        "ranking": disease_ranking(names, data, scores[METHOD], candidates),
        "partners": pd.DataFrame({"gene": names[[0, 0, 1]], "partner": names[4:7], "source": "ppi"}),
        f"{folder_name(METHOD)}/partition": pd.DataFrame(
            {"fold": 1, "draw": [1, 1, 2], "set": ["P", "RN", "P"]}
        ),
    }
    for file, table in tables.items():
        write_table(table, folder / f"{file}.tsv")
    (folder / "verdict.txt").write_text(evaluation.verdict())
    write_inputs(folder)
    settings = {
        "known": {"phenotype": []},
        "features": {"ppi": {"network": "/home/me/table.tsv"}},
        "evaluation": {"folds": 3},
        "methods": [{"name": METHOD, "method": "pudi"}, {"name": "degree", "method": "degree"}],
    }
    return Study(name, folder, settings, disease_registry.METHODS, FILES)


def disease_ranking(names, data, scores, candidates):
    reasons = {"terms": f"{MARKUP} +0.10", "domains": "", "partners": "=1+1 +0.30", "nearest_known": "G4; G5"}
    resampled = pd.DataFrame({"0": scores.scores, "1": -scores.scores})
    stages = []
    for rows in (data.known, ~data.known):
        tables = {
            "settings": pd.DataFrame({"fold": [1]}),
            "reasons": pd.DataFrame(reasons, np.flatnonzero(rows)),
            "resampled": resampled[rows],
        }
        stages.append(Scores(scores.scores, scores.called, tables))
    genes = pd.DataFrame(
        {"gene": names, "name": MARKUP, "entrez_id": "", "annotation_count": data.annotation_count}
    )
    ranking = ranking_table(genes, data, *stages)
    ranking["other_diseases"] = f"{MARKUP} OMIM:123456"
    return with_candidates(ranking, candidates and pd.DataFrame({"gene": candidates, "not_ranked": ""}))[0]


def write_inputs(folder):
    ledger = Ledger({"format": "GAF"})
    ledger.count("genes not matched", 1234, [MARKUP])
    write_table(inputs_table({"annotations": ledger}), folder / "inputs.tsv")
