from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from made_up_project import ANNOTATED, FUNCTION_STUDY, GENES, MODULE, gaf_line, write_config, write_project
from scipy import sparse
from sklearn.metrics import roc_auc_score

from genelore.config.model import load_config
from genelore.errors import InputError
from genelore.features.evidence import Block
from genelore.function.registry import METHODS
from genelore.studies.direct import function_study
from genelore.studies.function import predictions
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.per_term import train_terms
from genelore.studies.function.training import train_function_method

# A reference's own scores read no label of the study.
LEARNING = [name for name, traits in METHODS.items() if "reference" not in traits.needs]


@pytest.fixture
def prepare(tmp_path):
    write_project(tmp_path)

    def prepared(**settings):
        config = load_config(write_config(tmp_path, function={"study": FUNCTION_STUDY | settings}))
        return function_study(config.function["study"], config.seed)[:2]

    return prepared


def judged(data, rows):
    return data.judged_aspects[rows][:, data.hierarchy.aspect_of_term]


def scores_of(data, evidence, method, fold=1):
    if METHODS[method].needs in (("domains",), ("sequences",)):
        random_sets = sparse.csr_array(np.random.default_rng(0).random((len(GENES), 30)) < 0.2)
        sets = Block("domains", random_sets, np.arange(30).astype(str), np.ones(len(GENES), dtype=bool))
        evidence = replace(evidence, blocks={"sets": sets, "words": replace(sets, kind="kmers")})
    return train_function_method(data, evidence, method, {}, fold, seed=0)[0]


def test_terms_leave_out_roots_and_lone_protein_binding(prepare):
    data, _ = prepare()
    assert sorted(data.hierarchy.terms) == [f"GO:000000{number}" for number in range(1, 8)]
    function = judged(data, np.arange(len(GENES)))[:, data.hierarchy.positions(["GO:0000006"])[0]]
    assert (function == ((np.arange(len(GENES)) < 60) & (MODULE != 0))).all()
    assert ((data.fold == 0) == (np.arange(len(GENES)) >= ANNOTATED)).all()


def test_shuffled_labels_score_at_chance_and_a_planted_leak_does_not(prepare, monkeypatch):
    data, evidence = prepare()
    shuffled = np.random.default_rng(0).permuted(data.labels[:ANNOTATED].toarray(), axis=0)
    labels = sparse.vstack([data.hierarchy.close(shuffled), data.labels[ANNOTATED:]], format="csr")
    data = replace(data, labels=labels, annotated=data.hierarchy.annotated(labels))

    def held_out_auroc():
        fold = scores_of(data, evidence, "nearest_neighbours")
        return roc_auc_score(labels[fold.rows].toarray(), fold.scores)

    honest = held_out_auroc()
    monkeypatch.setattr(type(data), "training_rows", lambda self, fold: np.arange(ANNOTATED))
    assert honest < 0.6 < 0.8 < held_out_auroc()


@pytest.mark.parametrize("method", LEARNING)
def test_held_out_labels_do_not_move_their_scores(prepare, method):
    data, evidence = prepare()
    labels = data.labels.toarray()
    labels[data.fold == 1] = labels[data.fold == 1][0]
    changed = replace(data, labels=sparse.csr_array(labels), truth=sparse.csr_array(labels))
    before, after = scores_of(data, evidence, method), scores_of(changed, evidence, method)
    assert (before.scores == after.scores).all() and (before.thresholds == after.thresholds).all()
    assert (
        scores_of(data, evidence, method, 2).scores != scores_of(changed, evidence, method, 2).scores
    ).any()


def test_batches_of_terms_give_the_scores_of_the_whole_learner(prepare):
    data, evidence = prepare()
    singly = [train_terms(data, evidence, {}, 1, range(term, term + 1), 0) for term in range(7)]
    np.testing.assert_allclose(np.hstack(singly), scores_of(data, evidence, "flat").scores, atol=1e-6)


def test_predictions_cover_every_gene_and_respect_not(prepare, tmp_path, monkeypatch):
    data, evidence = prepare()
    for fold in range(4):
        scores_of(data, evidence, "frequency", fold).save(tmp_path / str(fold))
    monkeypatch.setattr(predictions, "GENES_AT_ONCE", 40)
    folds = FoldScores.load(*(tmp_path / str(fold) for fold in range(4)))
    table = pd.concat(predictions.function_predictions(data, folds)).astype({"gene": str, "term": str})
    assert table.groupby("gene")["score"].is_monotonic_decreasing.all()
    terms = table.groupby("gene")["term"].apply(set)
    assert set(terms.index) == set(GENES)
    assert terms[GENES[-2]] - terms[GENES[-3]] == {"GO:0000001", "GO:0000003", "GO:0000004"}
    assert set(table.query("known and gene == 'GENE1'")["term"]) == {"GO:0000001", "GO:0000003"}
    assert set(table.query("known_by_other_evidence")["term"]) == {"GO:0000002", "GO:0000005"}


def test_a_time_split_judges_only_aspects_that_are_new_to_a_gene(prepare, tmp_path):
    gains = [("GENE2", "GO:0000003"), ("GENE70", "GO:0000006"), ("GENE130", "GO:0000003")]
    (tmp_path / "later.gaf").write_text(
        (tmp_path / "go.gaf").read_text() + "".join(gaf_line(*g) for g in gains)
    )
    data, _ = prepare(evaluation={"later_annotations": "later.gaf"})
    rows = data.scored_rows(1)
    assert data.genes[rows].tolist() == ["GENE70", "GENE130"]
    assert [set(data.hierarchy.aspects[cells]) for cells in judged(data, rows)] == [{"function"}, {"process"}]
    assert not (data.labels[rows].toarray() & judged(data, rows)).any()


def test_the_users_groups_stay_in_one_fold(prepare, tmp_path):
    (tmp_path / "groups.tsv").write_text(
        "gene\tgroup\n" + "".join(f"{g}\tg{n // 4}\n" for n, g in enumerate(GENES))
    )
    data, _ = prepare(evaluation={"groups": "groups.tsv"})
    assert not np.ptp(data.fold[:ANNOTATED].reshape(-1, 4), axis=1).any()


def test_a_holdout_takes_its_share(prepare):
    assert len(prepare(evaluation={"holdout": 0.25})[0].scored_rows(1)) == ANNOTATED / 4


def test_no_term_large_enough_is_a_clear_error(prepare):
    with pytest.raises(InputError, match=r"no term has 500 annotated genes.*largest has 80"):
        prepare(min_genes=500)


@pytest.mark.parametrize("method", LEARNING)
def test_genes_with_only_rare_terms_are_still_negatives(prepare, tmp_path, method):
    lines = (tmp_path / "go.gaf").read_text().splitlines(keepends=True)
    rare = [line for line in lines if "GO:0000007" in line][15:]
    (tmp_path / "go.gaf").write_text("".join(line for line in lines if line not in rare))
    data, evidence = prepare(aspects=["function"], min_genes=20)
    assert data.hierarchy.terms.tolist() == ["GO:0000006"] and data.judged_aspects.sum() == 35
    fold = scores_of(data, evidence, method, fold=0)
    assert fold.scores[MODULE[fold.rows] == 2].mean() < 0.6


def test_an_aspect_with_a_handful_of_genes_is_left_out(prepare, tmp_path):
    with (tmp_path / "go.gaf").open() as gaf:
        lines = [line for line in gaf if "\tF\t" not in line]
    (tmp_path / "go.gaf").write_text("".join(lines) + gaf_line("GENE1", "GO:0000006"))
    assert set(prepare(min_genes=1)[0].hierarchy.aspects) == {"process"}


def test_evidence_codes_are_found_under_any_heading(prepare, tmp_path):
    rows = [f"{gene},GO:000000{3 + n % 3},{'IDA' if n < 60 else 'IEA'}\n" for n, gene in enumerate(GENES)]
    (tmp_path / "go.csv").write_text("gene,go_id,go_linkage_type\n" + "".join(rows))
    assert prepare(annotations="go.csv")[0].annotated.sum() == 60
