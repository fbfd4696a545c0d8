"""The baselines for tables, sequences and domains, against scikit-learn and sums worked by hand."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from made_up_evidence import HIERARCHY, family_study
from scipy import sparse
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import StandardScaler

from genelore.errors import InputError
from genelore.features.evidence import Block, Evidence
from genelore.features.families import family_block
from genelore.function.plain_votes import DomainVote, HomologVote, NearestNeighbours
from genelore.function.similar_genes import VoteSettings


@pytest.mark.parametrize(("measure", "metric"), [("distance", "euclidean"), ("cosine", "cosine")])
def test_nearest_neighbours_agree_with_scikit_learn(measure, metric):
    rng = np.random.default_rng(0)
    features, labels = rng.normal(size=(120, 4)) * [1, 10, 100, 1], rng.random((120, 3)) < 0.4
    learner = NearestNeighbours().fit(features[:100], labels[:100])
    learner.settings_ = [VoteSettings(measure, power=0, voters=5, prior_weight=1e-9)]
    z_scores = StandardScaler().fit(features[:100]).transform(features)
    oracle = KNeighborsRegressor(5, metric=metric).fit(z_scores[:100], labels[:100])
    np.testing.assert_allclose(
        learner.predict_proba(features[100:]), oracle.predict(z_scores[100:]), atol=1e-6
    )


def test_a_duplicate_decides_a_steep_vote_where_all_other_genes_are_far_apart():
    features = np.random.default_rng(0).normal(size=(30, 3))
    labels = np.arange(30)[:, None] % 2 == [0, 1]
    learner = NearestNeighbours().fit(features, labels)
    learner.settings_, learner.typical_ = [VoteSettings("distance", power=16)], {"distance": 0.1}
    np.testing.assert_allclose(learner.predict_proba(features), labels, atol=1e-3)


def test_domain_vote_worked_by_hand():
    # Gene 3 has a cosine of 1 with gene 0 and of 1/2 with gene 1. Gene 4 shares nothing.
    domains = sparse.csr_array([[1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 1, 0], [1, 1, 0, 0], [0, 0, 0, 1]])
    learner = DomainVote().fit(domains[:3], [[1, 0], [0, 1], [0, 1]])
    learner.settings_ = [VoteSettings("all domains alike", power=2, voters=10, prior_weight=1e-9)]
    np.testing.assert_allclose(learner.predict_proba(domains[3:]), [[0.8, 0.2], [1 / 3, 2 / 3]], rtol=1e-5)


def test_families_link_genes_that_share_no_domain():
    names = np.array(["PF1", "PF2", "PF3", "PF4"], dtype=object)
    domains = Block("domains", sparse.eye_array(4, format="csr"), names, np.ones(4, dtype=bool))
    described = pd.DataFrame(
        {
            "domain": names,
            "name": ["Peptidase_C1", "zf-C2H2", "Calpain", "DUF1"],
            "type": ["Domain", "Repeat", "Domain", "Family"],
            "clan": ["CL1", "No_clan", "CL1", "No_clan"],
        }
    )
    families = family_block(domains, described[::-1])
    assert set(families.columns[families.values[[0]].indices]) == {"CL1", "type Domain", "peptidase"}
    evidence = Evidence.of(list("abcd"), {"pfam": domains, "pfam.families": families})
    linked, plain = (
        DomainVote(families=used).fit(evidence[:2], [[1], [0]]).predict_proba(evidence[2:])[:, 0]
        for used in (True, False)
    )
    assert linked[0] > 0.5 and [linked[1], *plain] == pytest.approx([0.5] * 3)


def test_homologs_vote_for_their_family():
    evidence, labels = family_study()
    assert HomologVote(HIERARCHY).fit(evidence[:160], labels[:160]).score(evidence[160:], labels[160:]) > 0.65
    with pytest.raises(InputError, match="needs sequences"):
        HomologVote(HIERARCHY).fit(replace(evidence, blocks=evidence.of_kind("table")), labels)


def test_tuning_does_not_trust_twins_of_one_group():
    rng = np.random.default_rng(0)
    twins = np.repeat(np.arange(100), 3)
    features, labels = rng.normal(size=(100, 5))[twins], (rng.random((100, 20)) < 0.3)[twins]
    grouped, ungrouped = (NearestNeighbours().fit(features, labels, groups=each) for each in (twins, None))
    strangers = rng.normal(size=(200, 5))
    assert grouped.threshold_ < 0.4 < ungrouped.threshold_
    assert grouped.predict(strangers).mean() > ungrouped.predict(strangers).mean()
