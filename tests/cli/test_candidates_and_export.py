import io

import numpy as np
import pandas as pd
import pytest
from Bio.UniProt import GOA
from cafaeval.evaluation import cafa_eval
from goatools.anno.gaf_reader import GafReader
from goatools.anno.idtogos_reader import IdToGosReader
from made_up_lookup import study_lookup
from made_up_project import (
    ANNOTATED,
    FUNCTION_STUDY,
    GENES,
    MODULE,
    PARENTS,
    gaf_line,
    write_config,
    write_project,
)
from made_up_results import function_data, function_lookup

from genelore import InputError, load_results
from genelore.cli.candidates import _show
from genelore.studies.function.predictions import function_predictions

STUDY = FUNCTION_STUDY | {"aspects": "process", "methods": "nearest_neighbours", "terms": "rare and chosen"}
CHOSEN, RARE, UNUSED, OLD, TERM = (f"GO:00000{number}" for number in ("11", "12", "13", "14", "03"))
NAMES = {CHOSEN: "rare and chosen", RARE: "rare", UNUSED: "unused"}

pytestmark = pytest.mark.xdist_group("lookup")


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """The study's folder, and its table of predictions."""
    folder = tmp_path_factory.mktemp("lookup")
    write_project(folder)
    ontology = (folder / "go.obo").read_text().replace(f"id: {TERM}\n", f"id: {TERM}\nalt_id: {OLD}\n")
    for term, name in NAMES.items():
        ontology += f"\n[Term]\nid: {term}\nname: {name}\nnamespace: biological_process\nis_a: {TERM}\n"
    (folder / "go.obo").write_text(ontology)
    with (folder / "go.gaf").open("a") as gaf:
        gaf.writelines(gaf_line(gene, term) for gene in GENES[:12:3] for term in (CHOSEN, RARE))
        gaf.write(gaf_line("ABSENT", TERM))
    (folder / "mine.fasta").write_text("".join(f">{gene} =kinase {gene[4:]}\nMKVLW\n" for gene in GENES[10:]))
    features = STUDY["features"] | {"proteins": {"sequences": "mine.fasta"}}
    settings = STUDY | {"features": features, "evaluation": {"groups": "none"}}
    data, folds, lookup = study_lookup(write_config(folder, function={"mine": settings}))
    lookup.save(folder / "lookup.npz")
    (folder / "metrics.tsv").touch()
    return folder, pd.concat(function_predictions(data, folds)).astype({"gene": str, "term": str})


def pairs_of(table):
    return set(zip(table["gene"], table["term"], strict=True))


@pytest.mark.parametrize(
    ("column", "key", "typed"),
    [
        *(("term", TERM, typed) for typed in (TERM, OLD, "go_0000003", " Term 0003")),
        *(("gene", "GENE1", typed) for typed in ("GENE1", "gene1", "ID_GENE1")),
        ("term", CHOSEN, CHOSEN),
    ],
)
def test_candidates_are_all_new_predictions_best_first(study, genelore, column, key, typed):
    folder, predictions = study
    status, printed = genelore("candidates", str(folder), f"--{column}", typed)
    table = pd.read_csv(io.StringIO(printed), sep="\t")
    expected = predictions[(predictions[column] == key) & ~predictions["known"]]
    assert not status and list(table)[:4] == ["gene", "term", "score", "supporting_genes"]
    assert pairs_of(table) == pairs_of(expected) and table["rank"].tolist() == list(range(1, len(table) + 1))
    np.testing.assert_allclose(table["score"], expected["score"].sort_values(ascending=False), atol=1e-6)


def test_a_candidate_has_its_description_supporters_and_gaps(study, genelore, tmp_path):
    assert not genelore("candidates", str(study[0]), "--term", TERM, "--top=5", "--output=top.tsv")[0]
    table = pd.read_csv(tmp_path / "top.tsv", sep="\t")
    assert (
        table["description"].tolist() == [f"'=kinase {gene[4:]}" for gene in table["gene"]]
        and len(table) == 5
    )
    assert set(table["supporting_genes"].str.split("; ").explode()) <= set(GENES[:ANNOTATED:3])
    pair = load_results(study[0]).candidates(TERM, "GENE1").iloc[0]
    assert pair["known"] and pair["lacks"] == "proteins" and pair["reasons"].startswith("expression +0.")


def test_a_benchmarks_training_gene_gets_no_score_of_zero(tmp_path):
    data = function_data()
    function_lookup(data, data.scored_rows(1)).save(tmp_path / "lookup.npz")
    (tmp_path / "metrics.tsv").touch()
    results = load_results(tmp_path)
    assert results.candidates("cellular process", "Y12")["score"].tolist() == [0.99]
    with pytest.raises(InputError, match="Y16 has no scores, as the benchmark only trains on it"):
        results.candidates("cellular process", "Y16")


def test_a_description_cannot_steer_the_terminal(study, capsys):
    table = load_results(study[0]).candidates(TERM, top=1).assign(description="kinase\x1b[2J")
    _show(table, lists_genes=True)
    assert "kinase[2J" in capsys.readouterr().out


def test_reasons_name_no_source_that_the_method_cannot_read(study):
    table = load_results(study[0]).candidates(gene=GENES[-2])
    assert set(table.filter(like="adds_")) == {"adds_expression", "adds_proteins"}


def test_specific_terms_can_come_first(study):
    plain, specific = (
        load_results(study[0]).candidates(gene=GENES[-2], specific_first=each) for each in (False, True)
    )
    assert (plain["term"][0], specific["term"][0]) in {
        ("GO:0000001", "GO:0000004"),
        ("GO:0000002", "GO:0000004"),
    }


def test_a_chosen_term_lists_even_low_scores(study):
    lowest = study[1].groupby("term")["score"].min()
    assert lowest[CHOSEN] < 0.01 <= lowest["GO:0000005"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--term", RARE], "has 4 annotated genes, fewer than `min_genes`"),
        (["--term", "rare"], f'add `terms: ["{RARE}"]`'),
        (["--term", UNUSED], "no gene of the study has"),
        (["--term", "GO:0000006"], "Add function to its `aspects`"),
        (["--term", "GO:0008150"], "root"),
        (["--term", "chosen"], f"such as {CHOSEN}"),
        (["--term", "GO:7777777"], "has no term"),
        (["--gene", "GENE"], "has no gene 'GENE'. Names that start so: GENE1"),
        (["--gene", "ABSENT"], "none of the study's features"),
        ([], "give --term"),
    ],
)
def test_a_question_without_an_answer_says_why(study, genelore, arguments, cause):
    status, printed = genelore("candidates", str(study[0]), *arguments)
    assert status == 2 and cause in printed


@pytest.mark.parametrize(("term", "cause"), [(UNUSED, "nothing to learn from"), ("GO:0000006", "outside")])
def test_a_term_that_cannot_be_kept_is_refused(study, term, cause):
    with pytest.raises(InputError, match=cause):
        study_lookup(write_config(study[0], function={"mine": STUDY | {"terms": [term]}}))


def most_specific(pairs):
    parents = PARENTS | {CHOSEN: [TERM], RARE: [TERM]}
    return pairs - {(gene, parent) for gene, term in pairs for parent in parents[term]}


def exported(genelore, folder, format, *options):
    assert not genelore(
        "export", str(folder), f"--format={format}", f"--output={format}", "--force", *options
    )[0]
    return format


def test_goatools_reads_the_most_specific_terms(study, genelore):
    folder, predictions = study
    expected = most_specific(pairs_of(predictions.query("score >= 0.7")))
    for format, reader in (("gaf", GafReader), ("gene2go", IdToGosReader)):
        rows = reader(exported(genelore, folder, format, "--threshold=0.7")).associations
        assert {(row.DB_ID, row.GO_ID) for row in rows} == expected and len(rows) == len(expected) > 100


def test_a_merged_gaf_keeps_codes_and_marks_predictions(study, genelore):
    with open(exported(genelore, study[0], "gaf", "--merge-annotations")) as file:  # noqa: PTH123
        rows = pd.DataFrame(GOA.gafiterator(file)).rename(columns={"DB_Object_ID": "gene", "GO_ID": "term"})
    predicted, given = (rows[rows["Assigned_By"] == maker] for maker in ("genelore", "input"))
    assert set(predicted["Evidence"]) == {"IEA"} and not pairs_of(predicted) & pairs_of(given)
    assert given["Evidence"].value_counts().to_dict() == {"IDA": ANNOTATED + 60 + 8 + 1, "IEA": 1}
    assert given["Qualifier"].tolist().count(["NOT", "involved_in"]) == 1
    assert {(GENES[ANNOTATED], TERM)} <= pairs_of(predicted) and set(rows["Taxon_ID"].explode()) == {
        "taxon:1"
    }


def test_gene_sets_have_ancestors_and_say_what_is_predicted(study, genelore, tmp_path):
    folder, predictions = study
    table = pd.read_csv(exported(genelore, folder, "term2gene"), sep="\t")
    assert list(table) == ["term", "gene"] and pairs_of(table) == pairs_of(predictions.query("score >= 0.5"))
    merged = pd.read_csv(exported(genelore, folder, "term2gene", "--merge-annotations"), sep="\t")
    annotated = merged.query("origin == 'annotated' and term == 'GO:0000001'")
    assert set(annotated["gene"]) == set(np.array(GENES)[:ANNOTATED][MODULE[:ANNOTATED] < 2])
    assert RARE in set(merged["term"]) and "GO:0008150" not in set(merged["term"])
    lines = (tmp_path / exported(genelore, folder, "gmt", "--merge-annotations")).read_text().splitlines()
    sets = {term: (description, genes) for term, description, *genes in (line.split("\t") for line in lines)}
    assert {(gene, term) for term in sets for gene in sets[term][1]} == pairs_of(merged)
    assert sets[RARE][0] == "rare (0 of 4 genes predicted by genelore)"


def test_cafaeval_opens_the_cafa_file(study, genelore, tmp_path):
    folder, predictions = study
    assert not genelore("export", str(folder), "--format=cafa", "--output=cafa/mine.tsv")[0]
    rows = pd.read_csv("cafa/mine.tsv", sep="\t", names=["gene", "term", "score"])
    assert pairs_of(rows) == pairs_of(predictions.query("score >= 0.01"))
    truth = "".join(f"{gene}\tGO:000000{3 + MODULE[n]}\n" for n, gene in enumerate(GENES))
    (tmp_path / "truth.tsv").write_text(truth)
    _, best = cafa_eval(folder / "go.obo", "cafa", "truth.tsv", th_step=0.1, n_cpu=1)
    assert best["f"]["f"].iloc[0] > 0.9
    status, printed = genelore("export", str(folder), "--format=cafa", "--output=x", "--merge-annotations")
    assert status == 2 and "cannot tell" in printed and not (tmp_path / "x").exists()
