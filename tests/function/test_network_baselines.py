import numpy as np
import pytest
from made_up_evidence import HIERARCHY, family_study
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from genelore.errors import InputError
from genelore.features.evidence import Evidence
from genelore.features.networks import network_block
from genelore.function.network_baselines import NeighbourVote, NetworkLogistic


def test_neighbour_vote_worked_by_hand():
    # Gene 4 has three training neighbours, of which gene 2 is unannotated. Gene 5 has none.
    edges = sparse.csr_array(([3.0, 1.0, 9.0, 5.0], ([4, 4, 4, 4], [0, 1, 2, 5])), shape=(6, 6))
    evidence = Evidence.of(list("abcdef"), {"network": network_block(edges + edges.T)})
    learner = NeighbourVote().fit(
        evidence[:4], [[1, 0], [0, 1], [0, 0], [0, 1]], annotated=[[1], [1], [0], [1]]
    )
    np.testing.assert_allclose(
        learner.predict_proba(evidence[4:]), [[3 / 4, 1 / 4], [1 / 3, 2 / 3]], rtol=1e-6
    )


def test_annotated_genes_must_come_for_the_aspects_of_the_terms():
    evidence, labels = family_study()
    with pytest.raises(InputError, match="annotated needs a column for each"):
        NeighbourVote().fit(evidence, labels, annotated=np.ones((len(labels), 3)))


def test_network_logistic_is_a_logistic_regression_on_adjacency_rows():
    evidence, labels = family_study()
    edges = evidence.blocks["network"].values
    expected = (
        LogisticRegression(tol=1e-8).fit(edges[:150], labels[:150, -1]).predict_proba(edges[150:])[:, 1]
    )
    scores = (
        NetworkLogistic(HIERARCHY, n_jobs=2).fit(evidence[:150], labels[:150]).predict_proba(evidence[150:])
    )
    np.testing.assert_allclose(scores[:, -1], expected, atol=0.01)


@pytest.mark.parametrize("method", [NeighbourVote, NetworkLogistic])
def test_a_network_is_required(method):
    with pytest.raises(InputError, match="needs a network"):
        method().fit(np.eye(4), np.eye(4))
