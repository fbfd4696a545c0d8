"""Our per-term training beside the plain loop of SMOTE and scikit-learn's `SVC(kernel="rbf")`."""

import numpy as np
from scipy.special import expit
from sklearn.metrics import roc_auc_score
from sklearn.svm import SVC

from benchmarks.speed.arff_studies import arff_study
from benchmarks.speed.measure import Row, beside, measured
from genelore.evaluation.calibration import fit_platt
from genelore.features.dense import DenseTable
from genelore.features.evidence import Evidence
from genelore.function.siblings import sibling_genes
from genelore.function.term_classifier import SVM_PENALTIES, oversample
from genelore.seeds import derive_seed
from genelore.studies.function.data import FunctionData
from genelore.studies.function.per_term import train_terms
from genelore.studies.function.selection import TEST_FOLD

SEED = 0


def beside_plain_svm(name: str, files: dict[str, str]) -> Row:
    data, evidence = arff_study(files, aspects=["process"], min_genes=101)
    terms = range(len(data.hierarchy))
    scores, ours = measured(lambda: train_terms(data, evidence, {}, TEST_FOLD, terms, SEED))
    plain, theirs = measured(lambda: plain_loop(data, evidence))
    difference = np.nanmax(np.abs(scores - plain))
    return beside(f"per-term SVMs on {name}", ours, "SMOTE and SVC", theirs, difference=difference)


def plain_loop(data: FunctionData, evidence: Evidence) -> np.ndarray:
    """Test genes by terms; NaN for a term with too few genes to train on."""
    training = data.training_rows(TEST_FOLD)
    table = DenseTable().fit(evidence[training])
    features, test = table.z_scores(evidence[training]), table.z_scores(evidence[data.scored_rows(TEST_FOLD)])
    labels, valid = data.labels[training].toarray(), data.fit_arguments(training)["validation"]
    scores = np.full((len(test), len(data.hierarchy)), np.nan)
    for term, has_term in enumerate(labels.T):
        used = has_term | sibling_genes(data.hierarchy, labels, term, labels.any(axis=1))
        fit, tune = used & ~valid, used & valid
        if np.bincount(has_term[fit], minlength=2).min() >= 2:
            balanced = oversample(features[fit], has_term[fit], derive_seed(SEED, data.hierarchy.terms[term]))
            models = [SVC(C=penalty, kernel="rbf", gamma="auto").fit(*balanced) for penalty in SVM_PENALTIES]
            margins = [model.decision_function(features[tune]) for model in models]
            best = int(np.argmax([roc_auc_score(has_term[tune], each) for each in margins]))
            slope, offset = fit_platt(margins[best], has_term[tune])
            scores[:, term] = expit(slope * models[best].decision_function(test) + offset)
    return scores
