"""PUDI with fewer features or other settings, and Xu's method with every k, on a study's own folds."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from genelore.disease.partition import GROUPS
from genelore.disease.pudi import Pudi
from genelore.disease.pudi_features import PudiFeatures, distances_between
from genelore.disease.rivals import Xu
from genelore.disease.svm import median_gamma, rbf, weighted_svm
from genelore.features.evidence import Evidence
from genelore.studies.disease.data import HELD_OUT, DiseaseData, Training
from genelore.studies.disease.evaluation import Evaluation
from genelore.studies.disease.scores import Scores

PAPER_NAMES = {"GO process": "BP", "GO function": "MF", "GO component": "CC", "pfam": "domains"}
FEATURE_COUNTS = (500, 2000)
PARTITIONS: dict[str, dict[str, Any]] = {
    "Q=50": {"neighbours": 50},
    "Q=200": {"neighbours": 200},
    "alpha=0.6": {"alpha": 0.6},
    "alpha=0.7": {"alpha": 0.7},
    "alpha=0.9": {"alpha": 0.9},
    "quantile=0.1": {"quantile": 0.1},
}
LARGEST_K = 21


def pudi_variant_fold(
    data: DiseaseData, evidence: Evidence, settings: pd.DataFrame, fold: int
) -> dict[str, Any]:
    """By variant, the margins of the fold's genes and the sizes of the partition, in the first draw.

    Every variant keeps the penalties that PUDI chose for this fold, which `settings` holds.
    """
    training = next(each for each in data.trainings(HELD_OUT, balanced=True) if each.fold == fold)
    chosen = settings.set_index(["fold", "draw"]).loc[(fold + 1, 1)]
    penalties, known = [chosen[f"penalty of {group}"] for group in GROUPS], data.known[training.rows]
    results = {}
    for partitions, distances in _variants(evidence, training, known):
        among, across = distances[: len(known)], distances[len(known) :]
        gamma = median_gamma(among)
        kernel, scored = rbf(among, gamma), rbf(across, gamma)
        for name, options in partitions.items():
            groups = Pudi(**options).groups(among, known)
            weights, intercept = weighted_svm(kernel, groups, penalties)
            sizes = np.bincount(groups, minlength=len(GROUPS))
            results[name] = {"margins": scored @ weights + intercept, "sizes": sizes}
    return results


def variant_metrics(data: DiseaseData, folds: list[dict[str, Any]]) -> pd.DataFrame:
    """`method metric value low high` over all folds, with the mean size of each set as further metrics."""
    trainings = [each for each in data.trainings(HELD_OUT, balanced=True) if each.draw == 0]
    scores, sizes = {}, []
    for name in folds[0]:
        parts = ((training, folds[training.fold][name]["margins"], 0.0) for training in trainings)
        scores[name] = Scores.gather(len(data.labels), parts)
        mean = np.mean([fold[name]["sizes"] for fold in folds], axis=0)
        sizes.append(pd.DataFrame({"method": name, "metric": GROUPS, "value": mean}))
    return pd.concat([Evaluation(data, scores).metrics(), *sizes])


def xu_metrics(data: DiseaseData, evidence: Evidence) -> pd.DataFrame:
    """The metrics of `xu_1` to `xu_21`, from one neighbour search a model."""
    votes = []
    for training in data.trainings(HELD_OUT, balanced=True):
        xu = Xu(LARGEST_K).fit(evidence[training.rows], data.labels[training.rows])
        votes.append((training, xu.votes(evidence[training.scored]), xu.threshold_))
    scores = {}
    for k in range(1, min(shares.shape[1] for _, shares, _ in votes) + 1):
        parts = [(training, shares[:, k - 1], threshold) for training, shares, threshold in votes]
        scores[f"xu_{k}"] = Scores.gather(len(evidence), parts)
    return Evaluation(data, scores).metrics()


def _variants(
    evidence: Evidence, training: Training, known: np.ndarray
) -> Iterator[tuple[dict[str, dict[str, Any]], np.ndarray]]:
    """The variants that share a set of features, with their options of `Pudi`, and the squared distances."""
    drawn, scored = evidence[training.rows], evidence[training.scored]
    for count in FEATURE_COUNTS:
        features = PudiFeatures.select(drawn, known, count)
        yield {f"N={count}": {}}, _distances(features.vectors(drawn), features.vectors(scored))

    # Squared distances add up over groups, so one product a group serves every ablation.
    features = PudiFeatures.select(drawn, known, Pudi().features_per_group)
    of_drawn, of_scored = features.vectors(drawn), features.vectors(scored)
    by_group = {
        PAPER_NAMES.get(name, name): _distances({name: of_drawn[name]}, {name: of_scored[name]})
        for name in of_drawn
    }
    total = np.add.reduce(list(by_group.values()))
    yield {"all": {}, **PARTITIONS}, total
    for group, distances in by_group.items():
        yield {f"only_{group}": {}}, distances
        yield {f"without_{group}": {}}, np.maximum(total - distances, 0)


def _distances(of_drawn: dict[str, Any], of_scored: dict[str, Any]) -> np.ndarray:
    """To each training gene (a column): from the training genes, and below them from the scored genes."""
    return np.vstack([distances_between(of_drawn), distances_between(of_scored, of_drawn)])
