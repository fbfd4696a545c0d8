"""Our SVM and bagging beside libsvm's own kernel and pulearn."""

import numpy as np
from scipy.stats import spearmanr
from sklearn.svm import SVC

from benchmarks.speed.measure import Row, beside, measured
from genelore.disease.partition import LP
from genelore.disease.pudi import Pudi
from genelore.disease.pudi_features import PudiFeatures, Vectors, distances_between, joined
from genelore.disease.rivals import Prodige
from genelore.disease.svm import median_gamma
from genelore.features.evidence import Evidence
from genelore.studies.disease.data import HELD_OUT, DiseaseData

BAGS = 50


def beside_svc(data: DiseaseData, evidence: Evidence) -> Row:
    """One fold with fixed penalties, from selection to the scores of a balanced test sample."""
    training = next(data.trainings(HELD_OUT, balanced=True))
    drawn, known, penalties = evidence[training.rows], data.known[training.rows], Pudi.grid[0]
    tested = evidence[data.test_samples(data.well_annotated)[0] & (data.fold == training.fold)]
    pudi = Pudi(penalties=penalties)

    def with_libsvm_kernel() -> np.ndarray:
        features = PudiFeatures.select(drawn, known, pudi.features_per_group)
        vectors = features.vectors(drawn)
        distances = distances_between(vectors)
        groups, svm = pudi.groups(distances, known), SVC(gamma=median_gamma(distances), cache_size=1000)
        svm.fit(_dense(vectors), groups <= LP, sample_weight=np.array(penalties)[groups])
        return svm.decision_function(_dense(features.vectors(tested)))

    # Ours goes first, and so pays for the network's neighbourhoods, which both use.
    scores, ours = measured(lambda: pudi.fit(drawn, known).decision_function(tested))
    found, theirs = measured(with_libsvm_kernel)
    work = f"one PUDI fold, {len(drawn):,} genes by {_dense(pudi.features_.vectors(drawn[:1])).shape[1]:,} features"
    return beside(work, ours, "SVC with its own kernel", theirs, difference=np.abs(scores - found).max())


def beside_pulearn(data: DiseaseData, evidence: Evidence) -> Row:
    """One fold. The bags are drawn apart, so the scores agree closely but not exactly."""
    from pulearn import BaggingPuClassifier

    training = next(data.trainings(HELD_OUT, balanced=True))
    drawn, known, tested = evidence[training.rows], data.known[training.rows], evidence[training.scored[::4]]
    prodige, size = Prodige(bags=BAGS, penalties=Prodige.grid[0]), ((~known).sum() + 1) // 2
    prodige.fit(drawn, known)

    def with_pulearn() -> np.ndarray:
        svm = SVC(C=Prodige.grid[0][0], gamma=prodige.gamma_, class_weight={0: known.sum() / size, 1: 1})
        bagging = BaggingPuClassifier(svm, BAGS, int(size), bootstrap=False, oob_score=False, random_state=0)
        bagging.fit(_dense(prodige.features_.vectors(drawn)), known.astype(int))
        return bagging.decision_function(_dense(prodige.features_.vectors(tested)))

    scores, ours = measured(lambda: prodige.fit(drawn, known).decision_function(tested))
    found, theirs = measured(with_pulearn)
    work = f"ProDiGe, {BAGS} bags of {known.sum()} known genes"
    agreement = {"metric": "rank correlation", "value": spearmanr(scores, found)[0]}
    return beside(work, ours, "pulearn", theirs, difference=np.abs(scores - found).max(), **agreement)


def _dense(vectors: Vectors) -> np.ndarray:
    matrix = joined(vectors)
    return np.hstack([matrix.sparse.toarray(), matrix.dense])
