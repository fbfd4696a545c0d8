"""Our Wang similarity, SVM and bagging beside goatools, libsvm's own kernel and pulearn."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.svm import SVC

from genelore.benchmarks.timing import cpu_timed, speed_row
from genelore.disease.partition import LP
from genelore.disease.pudi import Pudi
from genelore.disease.pudi_features import PudiFeatures, distances_between, joined
from genelore.disease.rivals import Prodige
from genelore.disease.svm import median_gamma
from genelore.features.evidence import Evidence
from genelore.ledger import Ledger
from genelore.ontology.loading import load_ontology
from genelore.ontology.wang import wang_similarity
from genelore.studies.disease.data import HELD_OUT, DiseaseData

WANG_TERMS = 1500
BAGS = 50


def wang_table(obo: Path | str) -> pd.DataFrame:
    """All pairs of random process terms. Reading the ontology is not timed; everything after it is."""
    from goatools.obo_parser import GODag
    from goatools.semsim.termwise.wang import SsWang

    hierarchy = load_ontology(obo, Ledger()).hierarchy
    dag = GODag(str(obo), optional_attrs={"relationship"}, prt=None)
    below_root = np.flatnonzero((hierarchy.aspects == "process") & ~hierarchy.is_top)
    chosen = np.random.default_rng(0).choice(below_root, WANG_TERMS, replace=False)
    terms = hierarchy.terms[chosen].tolist()

    def with_goatools() -> np.ndarray:
        wang = SsWang(terms, dag, {"part_of"})
        return np.array([[wang.get_sim(first, second) for second in terms] for first in terms])

    theirs, their_seconds = cpu_timed(with_goatools)
    ours, our_seconds = cpu_timed(lambda: wang_similarity(hierarchy, chosen, chosen))
    row = speed_row(f"Wang similarity of {ours.size:,} pairs", "goatools", their_seconds, our_seconds)
    return pd.DataFrame([row | {"largest_difference": np.abs(ours - theirs).max()}])


def svc_table(data: DiseaseData, evidence: Evidence) -> pd.DataFrame:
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
        svm.fit(joined(vectors), groups <= LP, sample_weight=np.array(penalties)[groups])
        return svm.decision_function(joined(features.vectors(tested)))

    # Ours goes first, and so pays for the network's neighbourhoods, which both use.
    ours, our_seconds = cpu_timed(lambda: pudi.fit(drawn, known).decision_function(tested))
    theirs, their_seconds = cpu_timed(with_libsvm_kernel)
    work = f"one PUDI fold, {len(drawn):,} genes by {pudi.support_vectors_.shape[1]:,} features"
    row = speed_row(work, 'SVC(kernel="rbf")', their_seconds, our_seconds)
    return pd.DataFrame([row | {"largest_difference": np.abs(ours - theirs).max()}])


def bagging_table(data: DiseaseData, evidence: Evidence) -> pd.DataFrame:
    """One fold. The bags are drawn apart, so the scores agree closely but not exactly."""
    from pulearn import BaggingPuClassifier

    training = next(data.trainings(HELD_OUT, balanced=True))
    drawn, known, tested = evidence[training.rows], data.known[training.rows], evidence[training.scored[::4]]
    prodige, size = Prodige(bags=BAGS, penalties=Prodige.grid[0]), ((~known).sum() + 1) // 2
    prodige.fit(drawn, known)

    def with_pulearn() -> np.ndarray:
        svm = SVC(C=Prodige.grid[0][0], gamma=prodige.gamma_, class_weight={0: known.sum() / size, 1: 1})
        bagging = BaggingPuClassifier(svm, BAGS, int(size), bootstrap=False, oob_score=False, random_state=0)
        bagging.fit(joined(prodige.features_.vectors(drawn)), known.astype(int))
        return bagging.decision_function(joined(prodige.features_.vectors(tested)))

    ours, our_seconds = cpu_timed(lambda: prodige.fit(drawn, known).decision_function(tested))
    theirs, their_seconds = cpu_timed(with_pulearn)
    agreement = {
        "largest_difference": np.abs(ours - theirs).max(),
        "rank_correlation": spearmanr(ours, theirs)[0],
    }
    work = f"ProDiGe, {BAGS} bags of {known.sum()} known genes"
    return pd.DataFrame([speed_row(work, "pulearn", their_seconds, our_seconds) | agreement])
