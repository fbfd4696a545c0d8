"""Reasons describe the model that gave the score."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from made_up_evidence import HIERARCHY, family_study
from made_up_lookup import all_folds
from scipy import sparse

from genelore.features.evidence import Evidence
from genelore.features.paralogs import shared_words
from genelore.function.reasons.explanation import Reasons
from genelore.studies.function.build_lookup import study_reasons
from genelore.studies.function.data import FunctionData
from genelore.studies.function.predictions import listed_scores
from genelore.studies.function.training import train_function_method

KINDS = {"network": "network", "table": "table", "domains": "domains", "proteins": "sequences"}


def data_of(evidence, labels):
    """A sixth of the genes are not annotated."""
    fold = np.arange(len(labels)) % 6
    fold = np.where(fold == 0, 0, fold % 2 + 1)
    labels, none = sparse.csr_array(labels & (fold > 0)[:, None]), sparse.csr_array(labels.shape, dtype=bool)
    annotated = (fold > 0)[:, None]
    return FunctionData(
        HIERARCHY,
        evidence.genes,
        evidence.genes,
        labels,
        labels,
        annotated,
        fold,
        none,
        none,
        annotated=annotated,
    )


def explained(data, evidence, folds):
    """The pairs that score 0.3 or more, with their reasons."""
    scores = listed_scores(data, folds)
    genes, terms = np.nonzero(scores.toarray() >= 0.3)
    pairs = pd.DataFrame(
        {"gene": genes, "term": terms, "aspect": 0, "score": scores[genes, terms], "prior": data.prior[terms]}
    )
    return pairs.join(study_reasons(data, evidence, shared_words(evidence), scores, KINDS).explain(pairs))


def rows(names):
    return [int(name[1:]) for name in names.split("; ") if name]


@pytest.mark.parametrize(
    ("method", "source", "how"),
    [("neighbour_vote", "network", "partner"), ("nearest_neighbours", "table", "similar measurements")],
)
def test_the_credit_goes_to_the_source_that_the_method_reads(method, source, how):
    evidence, labels = family_study()
    evidence = Evidence.of(
        evidence.genes, {name: evidence.blocks[name] for name in ("network", "table", "domains")}
    )
    data = data_of(evidence, labels)
    pairs = explained(data, evidence, all_folds(data, evidence, method))
    adds = pairs.filter(like="adds_")
    assert (
        adds[f"adds_{source}"].sum() > 0.85 * adds.sum().sum() > 0.6 * (pairs["score"] - pairs["prior"]).sum()
    )
    assert (adds.sum(axis=1) <= (pairs["score"] - pairs["prior"]).clip(lower=0) + 0.001).all()
    assert pairs.query("score > 0.6")["reasons"].str.match(rf"{source} \+0\.\d\d \(.*{how}").all()
    for pair in pairs.itertuples():
        supporting = rows(pair.supporting_genes)
        assert data.labels[supporting].toarray()[:, pair.term].all()
        assert set(supporting) <= set(data.training_rows(data.fold[pair.gene]))


def test_a_genes_own_labels_play_no_part_in_its_reasons():
    evidence, labels = family_study()
    data = data_of(evidence, labels)
    fold, _ = train_function_method(data, evidence, "neighbour_vote", {}, 1, seed=0)
    labels[fold.rows] = labels[fold.rows][::-1]
    before, after = (explained(each, evidence, fold) for each in (data, data_of(evidence, labels)))
    pd.testing.assert_frame_equal(before, after)


def test_removing_what_the_reasons_name_lowers_the_ensembles_score_most():
    evidence, labels = family_study(genes=180)
    data = data_of(evidence, labels)

    def scores(data, evidence):
        return train_function_method(data, evidence, "ensemble", {}, 1, seed=0)[0]

    fold = scores(data, evidence)
    pairs = explained(data, evidence, fold).query("term > 2 and score > 0.5")
    pairs["row"] = np.searchsorted(fold.rows, pairs["gene"])

    def fall(after, pairs):
        return (pairs["score"] - after.scores[pairs["row"], pairs["term"]]).mean()

    others = {name: block for name, block in evidence.blocks.items() if name != "network"}
    without_network = scores(data, replace(evidence, blocks=others))
    credits_network = pairs["adds_network"] > pairs["adds_network"].median()
    assert (
        fall(without_network, pairs[credits_network]) > fall(without_network, pairs[~credits_network]) + 0.03
    )

    def without_labels(choose):
        changed = data.labels.toarray()
        for pair in best.itertuples():
            changed[choose(pair), pair.term] = False
        return scores(replace(data, labels=sparse.csr_array(changed)), evidence)

    def named(pair):
        return rows(pair.supporting_genes)[:3]

    def as_many_others(pair):
        with_term = np.flatnonzero(data.labels.toarray()[:, pair.term] & (data.fold != 1))
        return np.setdiff1d(with_term, named(pair))[:3]

    best = pairs.sort_values("score").drop_duplicates("term")
    assert fall(without_labels(named), best) > fall(without_labels(as_many_others), best)


def test_reasons_as_worked_by_hand():
    links = pd.DataFrame(
        {
            "gene": 0,
            "aspect": 0,
            "linked": [1, 2, 3, 1],
            "kind": [0, 0, 2, 1],
            "weight": [0.5, 0.3, 0.2, 0.1],
            "shared": pd.Categorical(["", "", "", "Kinase (PF00069)"]),
        }
    )
    reasons = Reasons(
        links,
        pd.DataFrame(
            {"source": ["ppi", "pfam", "reference"], "how": ["partner", "shared domain", "homolog"]}
        ),
        *(np.array(list(names), dtype=object) for names in ("abcd", "ABCD", ["", "", "", "Mus musculus"])),
        sparse.csr_array(np.array([[0], [1], [0], [1]], dtype=bool)),
        np.array(["expression"], dtype=object),
    )
    pairs = pd.DataFrame({"gene": 0, "term": 0, "aspect": 0, "score": [0.9, 0.445, 0.05], "prior": 0.1})
    table = reasons.explain(pairs)
    np.testing.assert_allclose(
        table.filter(like="adds_"), [[0.42, 0.09, 0.18], [0.21, 0.045, 0.09], [0, 0, 0]]
    )
    assert table.iloc[0, :3].tolist() == [
        "b; d",
        "ppi +0.42 (partner: B); reference +0.18 (homolog: D of Mus musculus); "
        "pfam +0.09 (shared domain Kinase (PF00069): B)",
        "expression",
    ]
    assert reasons.explain(pairs[:0]).columns.equals(table.columns)
