"""PUDI with fewer features or other settings, and Xu's method with every k, on a study's own folds."""

from collections.abc import Iterable, Iterator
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
    for partitions, among, across in _distances(evidence, training, known):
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
    scores = {
        f"xu_{k + 1}": Scores.gather(
            len(evidence), ((each, shares[:, k], cut) for each, shares, cut in votes)
        )
        for k in range(min(shares.shape[1] for _, shares, _ in votes))
    }
    return Evaluation(data, scores).metrics()


def _distances(
    evidence: Evidence, training: Training, known: np.ndarray
) -> Iterator[tuple[dict[str, dict[str, Any]], np.ndarray, np.ndarray]]:
    """Variants, with their squared distances among the training genes and to them from the scored genes."""
    drawn, scored = evidence[training.rows], evidence[training.scored]

    def measured(per_group: int, apart: bool) -> Iterable[tuple[str, np.ndarray]]:
        features = PudiFeatures.select(drawn, known, per_group)
        own, others = features.vectors(drawn), features.vectors(scored)
        for names in [[name] for name in own] if apart else [list(own)]:
            first, second = ({name: vectors[name] for name in names} for vectors in (own, others))
            yield names[0], np.vstack([distances_between(first), distances_between(second, first)])

    for count in FEATURE_COUNTS:
        for _, distances in measured(count, apart=False):
            yield {f"N={count}": {}}, distances[: len(known)], distances[len(known) :]
    # Squared distances add up over groups, so one product a group serves every ablation.
    by_group = {PAPER_NAMES.get(name, name): part for name, part in measured(Pudi().features_per_group, True)}
    total = np.add.reduce(list(by_group.values()))
    yield {"all": {}, **PARTITIONS}, total[: len(known)], total[len(known) :]
    for group, part in by_group.items():
        for name, distances in {
            f"only_{group}": part,
            f"without_{group}": np.maximum(total - part, 0),
        }.items():
            yield {name: {}}, distances[: len(known)], distances[len(known) :]
