"""Our defaults beside the tools that people would use instead, each with both cores."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from joblib.externals.loky import get_reusable_executor
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from benchmarks.speed.cafa_peer import beside_cafaeval
from benchmarks.speed.clus_peer import beside_clus_forest
from benchmarks.speed.function_steps import FOLD, one_fold, precisions
from benchmarks.speed.measure import CORES, Row, beside, measured
from benchmarks.speed.ontology_peers import beside_goatools_gaf, beside_wang_peers
from genelore.config.model import parse_config
from genelore.features.evidence import Evidence
from genelore.sources.fetch import fetch
from genelore.studies.direct import function_study
from genelore.studies.function.data import FunctionData

YEAST_NETWORK = {
    "ontology": "source:go-2022-05-16",
    "annotations": "source:sgd-gaf-2022",
    "aspects": ["process"],
    "features": {"physical": {"network": "source:string-yeast-physical-v12"}},
}


def rows(folder: Path) -> Iterator[Row]:
    obo = fetch("source:go-2022-05-16")
    yield from beside_wang_peers(obo)
    yield beside_goatools_gaf(obo, fetch("source:goa-human-2019-01-29"), folder)
    config = parse_config({"function": {"yeast": YEAST_NETWORK}}, folder / "config.yaml")
    data, evidence, _ = function_study(config.function["yeast"])
    fold, ours = measured(lambda: one_fold(data, evidence, "ensemble"))
    for peer, processes in {"a scikit-learn loop": 1, f"that loop on {CORES} processes": CORES}.items():
        scores, theirs = measured(partial(logistic_loop, data, evidence, processes))
        del theirs["cpu_seconds"]  # the processes outlive the loop, so theirs are not counted
        yield beside("`ensemble` on the yeast network", ours, peer, theirs, **precisions(data, fold, scores))
    get_reusable_executor().shutdown()  # or their time would be charged to later work
    yield beside_cafaeval(data.hierarchy, data.truth[fold.rows].toarray(), fold.scores)
    yield beside_clus_forest("cellcycle_GO", folder)


def logistic_loop(data: FunctionData, evidence: Evidence, processes: int) -> np.ndarray:
    """`network_logistic` as one would first write it."""
    (network,) = evidence.blocks.values()
    training = data.training_rows(FOLD)
    features, new = network.values[training], network.values[data.scored_rows(FOLD)]
    terms = (delayed(_regress)(features, has_term, new) for has_term in data.labels[training].toarray().T)
    return data.hierarchy.cap(np.column_stack(Parallel(processes)(terms)))


def _regress(features: sparse.csr_array, has_term: np.ndarray, new: sparse.csr_array) -> np.ndarray:
    if not has_term.any():
        return np.zeros(new.shape[0])
    return LogisticRegression().fit(features, has_term).predict_proba(new)[:, 1]
