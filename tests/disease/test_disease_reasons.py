"""What a linear model's reasons say, that they are faithful, and the groups of known genes."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from made_up_disease import EVIDENCE, GENES, HIERARCHY, KNOWN, MODULE, SIZE, TRAITS, block

from benchmarks.disease_reasons import removal_table
from genelore.disease.design import design_of
from genelore.disease.ensemble import Ensemble
from genelore.disease.explanation import Explainer
from genelore.disease.neighbours import known_groups
from genelore.disease.number_gains import values_and_slopes
from genelore.disease.number_reasons import standing
from genelore.features.evidence import Block, Evidence
from genelore.ontology.hierarchy import Hierarchy

TRAIN, NEW = np.arange(SIZE) < 180, (np.arange(SIZE) >= 180) & (MODULE == 0)


@pytest.fixture(scope="module")
def fitted():
    return Ensemble(HIERARCHY).fit(EVIDENCE[TRAIN], KNOWN[TRAIN], TRAITS[TRAIN])


def table(**columns):
    values = np.column_stack(list(columns.values())).astype(np.float32)
    return Block("table", values, np.array(list(columns), object), ~np.isnan(values).all(axis=1))


def explained(blocks, weights, hierarchy=None):
    """With a weight for each column whose name starts so, and none on the others."""
    evidence = Evidence.of(GENES[: len(next(iter(blocks.values())).present)], blocks)
    design = design_of(evidence, hierarchy)
    by_column = sum(design.columns["name"].str.startswith(name) * weight for name, weight in weights.items())
    return Explainer(design).table(evidence, by_column.to_numpy(np.float32))


def test_removing_what_a_reason_names_costs_more_than_removing_something_else(fitted):
    falls = removal_table(fitted, EVIDENCE[NEW]).set_index("reason")
    assert set(falls.index) == {"terms", "domains", "partners", "numbers"}
    assert (falls["fall_named"] - falls["fall_other"] > falls["difference_margin"]).all()


def test_a_reason_is_the_models_own_weight_times_the_value(fitted):
    reasons, rows = fitted.explain(EVIDENCE[NEW][:1]).iloc[0], fitted.design_.matrix(EVIDENCE[NEW][:1])
    gains = np.hstack([rows.sparse.toarray(), rows.dense])[0] * fitted.weights_
    columns = fitted.design_.columns.assign(gain=gains).sort_values("gain")
    for heading, kind in {"domains": "domains", "partners": "network"}.items():
        largest = columns[columns["kind"] == kind].iloc[-1]
        assert reasons[heading].startswith(f"{largest['name']} +{largest['gain']:.2f}")
    assert reasons["terms"].split()[0] in ("branch0", "leaf0", "leaf6", "leaf12")
    assert {part.split()[0] for part in reasons["sources"].split("; ")} <= set(EVIDENCE.blocks)


def test_the_sources_account_for_the_whole_score(fitted):
    _, by_source = Explainer(fitted.design_).pieces(EVIDENCE, fitted.weights_)
    assert np.std(fitted.decision_function(EVIDENCE) - by_source.sum(axis=1)) < 0.01


def test_the_numbers_parts_sum_to_what_they_add_together(fitted):
    design = fitted.design_
    dense, weights = design.all_genes.dense, fitted.weights_[len(design.sparse_columns) :]
    values, slopes = values_and_slopes(design, dense, weights)
    assert np.ptp(dense @ weights - (values * slopes).sum(axis=1)) < 0.05 * np.std(dense @ weights)


def test_nearest_known_genes_are_those_of_the_highest_cosine(fitted):
    matrix = fitted.design_.all_genes
    rows = np.hstack([matrix.sparse.toarray(), matrix.dense])
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    nearest = GENES[KNOWN & TRAIN][np.argsort(-rows[NEW] @ rows[KNOWN & TRAIN].T)[:, :3]]
    assert list(fitted.explain(EVIDENCE[NEW])["nearest_known"]) == ["; ".join(genes) for genes in nearest]


def test_gnomads_columns_go_by_their_usual_names_and_alike_ones_are_one_reason():
    loeuf = np.append(np.arange(1, 101) / 50, np.nan)
    constraint = table(oe_lof=loeuf / 2, oe_lof_upper=loeuf, my_score=np.arange(101) % 10)
    numbers = explained({"gnomad": constraint}, {"oe_lof": -1, "my_score": 0.1})["numbers"]
    assert re.fullmatch(r"LOEUF 0\.06 \(lowest 3% of genes\) \+\d\.\d\d", numbers[2])
    assert "; my_score = 9 (gnomad, highest 10% of genes) +" in numbers[9]
    assert numbers[100] == ""


def test_a_tissue_is_cited_on_the_files_own_scale():
    levels = np.random.default_rng(0).uniform(1, 900, (60, 5))
    levels[0] = [10, 500, 30, 20, 0]
    names = [f"log2({tissue} + 1)" for tissue in ("liver", "heart", "lung", "skin", "blood")]
    gtex = table(**dict(zip(names, np.log2(levels + 1).T, strict=True)))
    reasons = explained({"gtex": gtex}, {"log2(heart + 1),": 1, "log2(blood + 1),": -0.1})["reasons"]
    assert reasons[0] == "highest in heart (gtex 500, median 20); low in blood (gtex 0, median 20)"


def test_counts_and_domains_are_named():
    domains = block("domains", np.arange(20)[:, None] < [2, 8], ["PF00069", "PF07679"])
    domains = replace(domains, titles=np.array(["Pkinase; kinase", ""], object))
    first = explained({"pfam": domains}, {"Pkinase": 1, "pfam": 1}).iloc[0]
    assert first["reasons"] == "Pkinase, kinase (PF00069); 2 pfam hits"


def test_a_term_speaks_for_its_near_synonyms_but_not_for_broad_ancestors():
    hierarchy = Hierarchy.from_edges(["broad", "near", "leaf"], [("leaf", "near"), ("near", "broad")])
    terms = block("terms", np.arange(100)[:, None] < [30, 5, 4], hierarchy.terms)
    weights = {"leaf": 1, "near": 1, "broad": 1}
    gains = design_of(Evidence.of(GENES[:100], {"go": terms}), hierarchy).all_genes.sparse[[0]].toarray()[0]
    expected = f"leaf (leaf) +{gains[1] + gains[2]:.2f}; broad (broad) +{gains[0]:.2f}"
    assert explained({"go": terms}, weights, hierarchy)["terms"][0] == expected


def test_equal_values_share_their_standing():
    of_all = np.array([0, 0, 0, 0, 1, 2, 3, 4, 5, 6, np.nan])
    assert standing(np.array([0, 6]), of_all) == ["lowest 40% of genes", "highest 10% of genes"]


def test_known_genes_group_by_their_modules_and_are_named_by_what_they_share(monkeypatch):
    monkeypatch.setattr("genelore.disease.neighbours.MOST_GROUPS", 3)
    monkeypatch.setattr("genelore.disease.neighbours.COMMONEST_NAME", 0.5)
    without_noisy_table = Evidence.of(GENES, EVIDENCE.of_kind("terms", "domains", "network"))
    groups = known_groups(design_of(without_noisy_table, HIERARCHY), MODULE < 3)["group"]
    counts = pd.crosstab(groups, MODULE[groups.index])
    assert counts.max(axis=1).sum() > 0.9 * len(groups)
    for name, module in counts.idxmax(axis=1).items():
        assert int(re.search(r"\d+", name)[0]) % 6 == module
