"""Result folders of made-up studies, written by the studies' own code, for the report's tests."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.config.common import folder_name
from genelore.disease import registry as disease_registry
from genelore.features.evidence import as_evidence
from genelore.function import registry as function_registry
from genelore.genes.directory import name_table
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import ALIAS, ID, PREVIOUS, SYMBOL
from genelore.inputs.function import FunctionInputs
from genelore.inputs.ledgers import inputs_table
from genelore.ledger import Ledger
from genelore.ontology.annotations import table_of_labels
from genelore.ontology.hierarchy import Hierarchy
from genelore.report.disease_section import disease_section
from genelore.report.function_section import function_section
from genelore.report.study import Study
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.evaluation import Evaluation
from genelore.studies.disease.ranking import ranking_table, with_candidates
from genelore.studies.disease.scores import Scores
from genelore.studies.function.best_predictions import best_predictions
from genelore.studies.function.build_lookup import build_lookup
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.held_out import evaluate_function_method
from genelore.tsv import write_table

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
RARE_TERM = "GO:0000002"
TERMS = {
    "GO:0009987": "cellular process",
    "GO:0042254": "ribosome biogenesis",
    "GO:0006364": "rRNA processing",
    "GO:0000001": f"noise {MARKUP}",
    RARE_TERM: "rarity",
}
ODD_GENES = [MARKUP, "=1+1", "NA", "7157"]


def mapper_of(genes, symbols):
    """Gene 40 has other names. SHARED fits two genes, and OUTSIDE is the symbol of a gene that is not studied."""
    names = [(gene, symbol, SYMBOL) for gene, symbol in zip(genes, symbols, strict=True)]
    names += [("other", "OUTSIDE", SYMBOL), (genes[-1], "SHARED", ALIAS), (genes[-2], "SHARED", ALIAS)]
    others = {"ENSG00000000040": ID, "FORMER": PREVIOUS, "OUTSIDE": ALIAS}
    names += [(genes[40 % len(genes)], name, kind) for name, kind in others.items()]
    return GeneMapper.of(pd.DataFrame(names, columns=["gene", "identifier", "kind"]))


def ontology():
    ids = list(TERMS)
    edges = pd.DataFrame({"child": ids[1:], "parent": [ids[0], ids[1], ids[0], ids[0]]})
    return Hierarchy.from_tables(
        pd.DataFrame({"term": ids, "name": TERMS.values(), "aspect": "process"}), edges
    )


def function_data(genes=200):
    """The first four genes have odd names and no annotations. The study's last term cannot be predicted."""
    ids, hierarchy, row = list(TERMS), ontology().subset(np.arange(4)), np.arange(genes)
    direct = np.column_stack([row >= 0, row % 4 == 0, row % 8 == 0, row % 5 == 0]) & (row >= 4)[:, None]
    labels, none = hierarchy.close(direct), sparse.csr_array(direct.shape, dtype=bool)
    names = np.array(ODD_GENES + [f"Y{each}" for each in row[4:]], dtype=object)
    symbols = np.array(ODD_GENES + [f"SYM{each}" for each in row[4:]], dtype=object)
    other = hierarchy.close((row == 1)[:, None] & (hierarchy.terms == ids[1]))
    return FunctionData(
        hierarchy, names, symbols, labels, labels, direct[:, :1], (row >= 4) * (1 + row % 3), none, other
    )


def function_scores(data):
    """Gene 0 belongs to the most specific term, 1 only to its parent, and 2 to the noise. Gene 8 is missed."""
    rng = np.random.default_rng(0)
    scores = 0.7 * data.labels.toarray() + rng.uniform(0.02, 0.1, data.labels.shape)
    scores[:, 0], scores[:, 3] = 0.99, 0.15
    scores[0, 1:3], scores[1, 1:3], scores[2, 3] = (0.95, 0.9), (0.6, 0.05), 0.98
    scores[5, 1:3], scores[8, 1:3] = (0.61, 0.02), 0.001
    return data.hierarchy.cap(scores.astype(np.float32))


def function_lookup(data, scored_rows=slice(None)):
    """Gene 8 also has a term that is too rare for the study."""
    scores = function_scores(data)
    folds = FoldScores.of_fold(np.arange(len(data.genes))[scored_rows], scores[scored_rows], 0.5)
    annotations = table_of_labels(data.labels, data.hierarchy, "IDA")
    rare = annotations[:1].assign(gene=8, term=list(TERMS).index(RARE_TERM))
    names = name_table(mapper_of(data.genes, data.symbols), data.genes, data.genes)
    measured = scores + np.random.default_rng(0).normal(0, 0.1, scores.shape)
    evidence = as_evidence(pd.DataFrame(measured, data.genes))
    inputs = FunctionInputs(
        hierarchy=ontology(),
        evidence=replace(evidence, descriptions="about " + data.symbols),
        ledgers={},
        symbols=data.symbols,
        annotations=data.labels,
        negated=data.negated,
        annotation_table=pd.concat([annotations, rare], ignore_index=True),
        names=names,
    )
    return build_lookup(data, inputs, folds, {"features": "table"})


def write_function_study(folder, data, name="yeast", **evaluation):
    prior = np.tile(data.labels.mean(axis=0), (len(data.genes), 1)).astype(np.float32)
    metrics, rows = [], np.arange(len(data.genes))
    for method, scores in {"frequency": prior, METHOD: function_scores(data)}.items():
        folds = FoldScores.of_fold(rows, scores, 0.5, {"$x^$": 0.7, MARKUP: 0.3} if method == METHOD else {})
        tables = evaluate_function_method(data, folds, 0)
        metrics.append(tables["metrics"].assign(method=method))
        for file, table in tables.items():
            write_table(table, folder / folder_name(method) / f"{file}.tsv")
    for file, table in best_predictions(data, folds).items():
        write_table(table, folder / f"{file}.tsv")
    write_table(pd.concat(metrics), folder / "metrics.tsv")
    write_inputs(folder)
    settings = {
        "features": {MARKUP: {"network": "/home/me/table.tsv"}},
        "annotations": "source:sgd-gaf-2022",
        "evidence": "experimental",
        "min_genes": 10,
        "evaluation": {"folds": 3} | evaluation,
        "methods": [{"name": METHOD, "method": "flat"}, {"name": "frequency", "method": "frequency"}],
    }
    return Study(name, folder, settings, function_registry.METHODS, FILES)


def made_up_function_section(folder, genes=200, name="yeast"):
    data = function_data(genes)
    return function_section(write_function_study(folder, data, name), data, function_lookup(data))


def made_up_benchmark(folder):
    data = function_data()
    study = write_function_study(folder, data, "benchmark")
    study.settings["arff"] = {"train": "train.arff"}
    return function_section(study, data, function_lookup(data, data.scored_rows(1)))


def made_up_time_split(folder, name):
    """A later release gives the first 4 genes the most specific term."""
    data, row = function_data(), np.arange(200)
    gained = data.hierarchy.close((row < 4)[:, None] & (data.hierarchy.terms == "GO:0006364"))
    data = replace(
        data, truth=data.labels + gained, annotated=data.judged_aspects, judged_aspects=(row < 4)[:, None]
    )
    study = write_function_study(folder, data, name, later_annotations="later.gaf")
    return function_section(study, data, function_lookup(data))


def made_up_disease_section(folder, *arguments, **options):
    genes = disease_genes()
    study = write_disease_study(folder, *arguments, **options)
    return disease_section(study, genes, mapper_of(genes["gene"].to_numpy(), genes["gene"]))


def disease_genes():
    names = ODD_GENES + [f"G{each}" for each in range(4, 400)]
    genes = pd.DataFrame({"gene": names, "entrez_id": "", "annotation_count": np.arange(400) % 2 * 10})
    return genes.assign(name="about " + genes["gene"])


def write_disease_study(folder, known=30, candidates=None, name="myopathy"):
    """The odd genes are the best new ones. Gene 0 touches two known genes, and a third through gene 1."""
    row, rng = np.arange(400), np.random.default_rng(0)
    names = disease_genes()["gene"].to_numpy(object)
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
        **disease_ranking(data, scores[METHOD], candidates),
        "groups": pd.DataFrame({"group": ["even", "odd"], "known_genes": ["G4; G6", "G5"]}),
        "left_out_links": pd.DataFrame(
            {"gene": names[[0, 4]], "disease": "ORPHA:1", "title": MARKUP, "reason": "Orphanet"}
        ),
        "partners": pd.DataFrame({"gene": names[[0, 0, 1]], "partner": names[4:7], "source": "ppi"}),
        f"{folder_name(METHOD)}/partition": pd.DataFrame(
            {"fold": 1, "draw": [1, 1, 2], "set": ["P", "RN", "P"]}
        ),
    }
    for file, table in tables.items():
        write_table(table, folder / f"{file}.tsv")
    write_inputs(folder)
    settings = {
        "known": {"phenotype": []},
        "features": {"ppi": {"network": "/home/me/table.tsv"}},
        "evaluation": {"folds": 3},
        "methods": [{"name": METHOD, "method": "pudi"}, {"name": "degree", "method": "degree"}],
    }
    return Study(name, folder, settings, disease_registry.METHODS, FILES)


def disease_ranking(data, scores, candidates):
    """The tables `ranking` and `candidates`."""
    stages = [
        Scores(scores.scores, scores.called, {"settings": pd.DataFrame({"fold": [1]})}) for _ in range(2)
    ]
    stages[1].tables["resampled"] = pd.DataFrame({"0": scores.scores, "1": -scores.scores})[~data.known]
    ranking = ranking_table(disease_genes(), data, *stages)
    ranking = ranking.assign(
        reasons="LOEUF 0.12 (lowest 3% of genes); partner of =1+1",
        terms=f"{MARKUP} +0.10",
        partners="=1+1 +0.30",
        nearest_known="G4; G5",
        group=np.where(ranking.index % 2, "odd", "even"),
        other_diseases=f"{MARKUP} OMIM:123456",
        known_for=np.where(ranking["known"], "Myopathy 1 OMIM:654321", ""),
    )
    if candidates:
        candidates = pd.DataFrame(candidates, columns=["gene", "not_ranked", "input_effect", "input_note"])
    return dict(zip(("ranking", "candidates"), with_candidates(ranking, candidates), strict=True))


def write_inputs(folder):
    ledger, links = Ledger({"format": "GAF", "release": "2022-05-17"}), Ledger()
    links.count("Orphanet links left out", 2)
    ledger.count("genes not matched", 1234, [MARKUP])
    write_table(inputs_table({"annotations": ledger, "known": links}), folder / "inputs.tsv")
