"""From a config and files to known genes, labels, candidates and the ranking."""

import numpy as np
import pandas as pd
import pytest
from made_up_evidence import mutated, protein
from made_up_project import DISEASE_STUDY, GENES, write_config, write_project

from genelore.config.model import load_config
from genelore.errors import InputError
from genelore.inputs.candidates import read_candidates
from genelore.inputs.disease import read_disease_inputs
from genelore.inputs.genome_files import read_genome
from genelore.inputs.ledgers import inputs_table
from genelore.studies.check import check_studies
from genelore.studies.direct import fetch_files
from genelore.studies.disease.data import CANDIDATES, HELD_OUT
from genelore.studies.disease.evaluation import Evaluation
from genelore.studies.disease.gene_lists import gene_lists
from genelore.studies.disease.known_genes import select_known_genes
from genelore.studies.disease.ranking import (
    owes_place_to_annotation,
    rank_genes,
    ranking_table,
    stability,
    with_candidates,
)
from genelore.studies.disease.training import train_disease_method

HEART, WEAK_HEART, EAR = "HP:0000002", "HP:0000003", "HP:0000004"
HPO = "".join(
    f"[Term]\nid: {term}\nname: {term}\n" + (f"is_a: {parent}\n\n" if parent else "\n")
    for term, parent in {"HP:0000001": "", HEART: "HP:0000001", WEAK_HEART: HEART, EAR: "HP:0000001"}.items()
)
HPO_HEADER = "gene_symbol\thpo_id\tfrequency\tdisease_id\n"
LINKS = [
    (1, HEART, "-", "OMIM:100001"),
    (2, WEAK_HEART, "9/10", "OMIM:100002"),
    (3, WEAK_HEART, "-", "OMIM:100002"),
    (4, HEART, "1/10", "OMIM:100004"),
    (5, HEART, "0/7", "OMIM:100005"),
    (6, HEART, "-", "ORPHA:6"),
    (7, EAR, "-", "OMIM:100007"),
]
LATER = [(number, HEART, "-", "OMIM:100099") for number in (6, 7, 20, 21, 22, 23, 24)]
MORBID = ["Deafness 1, 200001 (3)", "Deafness 2 (3)", "Late deafness (3)", "{Deafness 4} (3)", "Gout (3)"]
FILES = {
    "hp.obo": f"format-version: 1.2\n\n{HPO}",
    "old.txt": HPO_HEADER + "".join("GENE{}\t{}\t{}\t{}\n".format(*row) for row in LINKS),
    "new.txt": HPO_HEADER + "".join("GENE{}\t{}\t{}\t{}\n".format(*row) for row in LINKS + LATER),
    "morbidmap.txt": "# Phenotype\tGene Symbols\tMIM Number\tCyto Location\n"
    + "".join(f"{title}\tGENE{number}\t60000{number}\t1p1\n" for number, title in enumerate(MORBID, 1)),
    "sets.gmt": "a/b\t-\tGENE1\tGENE2\tGENE3\ntiny\t-\tGENE1\nc\t-\tGENE4\tGENE5\tGENE6\tGENE7\n",
    "few.txt": "GENE2\nGENE5\n",
    "genes.bed": "# GRCh38\n" + "".join(f"chr1\t{100 * n}\t{100 * n + 50}\tGENE{n}\n" for n in range(1, 9)),
    "regions.bed": "chr1\t0\t120\nchr1\t10\t20\nchr1\t450\t500\nchr2\t0\t900\n",
}
BY_HPO = {"associations": "old.txt", "phenotype": HEART}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write_project(tmp_path_factory.mktemp("project")).parent
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return folder


def config_of(folder, known, **keys):
    study = DISEASE_STUDY | {"known": known, "phenotypes": "hp.obo"} | keys
    return load_config(write_config(folder, disease={"s": study}))


def prepared(folder, known, **keys):
    """The genome, the data, the known genes and the ledgers."""
    study = config_of(folder, known, **keys).disease["s"]
    files = fetch_files(study)
    genome = read_genome(study, files)
    data, tables, ledgers = select_known_genes(
        study, "s", "s", genome, read_disease_inputs(study, files, genome), 0
    )
    return genome, data, tables["known_genes"], ledgers


@pytest.mark.parametrize(
    ("known", "expected"),
    [
        (BY_HPO, [1, 2, 3, 4]),
        (BY_HPO | {"min_frequency": 0.5}, [1, 2, 3]),
        (BY_HPO | {"include": "orphanet", "exclude": ["gene1", "OMIM:100004"]}, [2, 3, 6]),
        ({"associations": "old.txt", "diseases": [100002, "OMIM:100007"]}, [2, 3, 7]),
        ({"associations": "morbidmap.txt", "title": "DEAFNESS"}, [1, 2, 3]),
        ({"associations": "morbidmap.txt", "title": "deafness", "include": "susceptibility"}, [1, 2, 3, 4]),
        ({"associations": "sets.gmt", "class": "C"}, [4, 5, 6, 7]),
        (["GENE9", "gene8", "GENE7"], [7, 8, 9]),
    ],
)
def test_narrowing(folder, known, expected):
    _, data, table, _ = prepared(folder, known)
    assert list(np.flatnonzero(data.known) + 1) == expected
    assert list(table["gene"]) == [f"GENE{number}" for number in expected]


def test_what_is_left_out_is_counted_and_each_gene_has_its_disease(folder):
    _, _, table, ledgers = prepared(folder, BY_HPO)
    inputs = inputs_table(ledgers)
    assert list(table["disease"]) == ["OMIM:100001", "OMIM:100002", "OMIM:100002", "OMIM:100004"]
    assert list(inputs["detail"][inputs["what"].str.endswith("left out")]) == [
        "GENE5 OMIM:100005",
        "GENE6 ORPHA:6",
    ]


@pytest.mark.parametrize(
    ("known", "keys", "message"),
    [
        (BY_HPO | {"phenotype": "HP:0009999"}, {}, "HP:0009999 is not a term"),
        (BY_HPO | {"phenotype": EAR, "exclude": "GENE7"}, {}, "0 of the 150 genes are known"),
        (BY_HPO | {"title": "heart"}, {}, "no title to narrow by"),
        (BY_HPO | {"exclude": "NOSUCH"}, {}, "'NOSUCH' is no gene"),
        ({"associations": "morbidmap.txt", "phenotype": HEART}, {}, "no HPO terms"),
        ({"associations": "sets.gmt", "class": "tinyy"}, {}, "Did you mean 'tiny'"),
        (["TP53", "BRCA1", "MYH7"], {}, "only 0 ids"),
        ("GO:0006826", {}, "use a function study"),
        (BY_HPO, {"candidates": "GENE1 GENE2"}, r"in brackets: \[GENE1, GENE2\]"),
        (BY_HPO, {"domain_names": "few.txt"}, "has one column"),
        (BY_HPO, {"negatives": "few.txt"}, "GENE2 are under both"),
        (BY_HPO, {"candidates": "chr1:1-500"}, "needs both coordinates and genome_build"),
        (
            BY_HPO,
            {"candidates": "chr1:1-500", "coordinates": "genes.bed", "genome_build": "hg19"},
            "on GRCh38",
        ),
        (
            BY_HPO,
            {"candidates": "chr9:1-500", "coordinates": "genes.bed", "genome_build": "hg38"},
            "holds no",
        ),
        (
            BY_HPO,
            {"other_diseases": "new.txt", "evaluation": {"later_associations": "new.txt"}},
            "may borrow only",
        ),
    ],
)
def test_mistakes_are_named(folder, known, keys, message):
    with pytest.raises(InputError, match=message):
        list(check_studies(config_of(folder, known, **keys)))


def test_each_set_is_a_study(folder):
    studies = check_studies(config_of(folder, {"sets": "sets.gmt"}))
    known = {name: ledgers["study"].counts["known genes"] for name, ledgers in studies}
    assert known == {"disease/s-a_b": 3, "disease/s-c": 4}


def test_a_time_split_learns_from_the_past_and_finds_only_genes_that_were_not_linked(folder):
    genome, data, _, _ = prepared(folder, BY_HPO, evaluation={"later_associations": "new.txt"})
    assert list(np.flatnonzero(data.found_later) + 1) == [7, 20, 21, 22, 23, 24]
    assert list(np.flatnonzero(data.gene_list == "other_disease") + 1) == [5, 6, 7]
    assert list(np.flatnonzero(data.traits.sum(axis=1)) + 1) == [1, 2, 3, 4, 6, 7]
    scores = train_disease_method("ensemble", {}, data, genome.evidence, genome.hierarchy, CANDIDATES)
    evaluation = Evaluation(data, {"ensemble": scores})
    of_all, of_no_disease, _ = evaluation.verdict().splitlines()
    assert "6 genes found later" in of_all and "5 genes found later" in of_no_disease
    # What is judged is what the ranking shows.
    held_out = train_disease_method("ensemble", {}, data, genome.evidence, genome.hierarchy, HELD_OUT)
    ranking = ranking_table(genome.genes, data, held_out, scores)
    shown = ranking.index[(ranking["list"] == "no_known_disease") & (ranking["list_rank"] <= 100)]
    hits = evaluation.metrics().set_index("metric")["value"]["hits_per_100_no_known_disease"]
    assert hits == pytest.approx(data.found_later[shown].sum())


@pytest.mark.parametrize(
    ("known", "expected"),
    [
        (BY_HPO, {6: "ORPHA:6 (Orphanet)"}),
        (BY_HPO | {"min_frequency": 0.5}, {4: "OMIM:100004 (under min_frequency)", 6: "ORPHA:6 (Orphanet)"}),
        (BY_HPO | {"include": "orphanet", "exclude": "GENE1"}, {1: "OMIM:100001 (excluded)"}),
        (
            {"associations": "morbidmap.txt", "title": "deafness"},
            {4: "Deafness 4 OMIM:600004 (susceptibility)"},
        ),
        (["GENE9", "GENE8", "GENE7"], {}),
    ],
)
def test_links_that_were_left_out_mark_their_genes(folder, known, expected):
    _, data, _, _ = prepared(folder, known)
    assert {place + 1: text for place, text in enumerate(data.already_linked) if text} == expected


def test_a_known_gene_has_its_own_diseases_and_the_links_that_were_left_out(folder):
    (folder / "both.txt").write_text(FILES["old.txt"] + f"GENE1\t{HEART}\t-\tORPHA:1\n")
    study = config_of(folder, BY_HPO | {"associations": "both.txt"}).disease["s"]
    genome = read_genome(study, fetch_files(study))
    inputs = read_disease_inputs(study, fetch_files(study), genome)
    data, tables, _ = select_known_genes(study, "s", "s", genome, inputs, 0)
    assert tables["left_out_links"][["gene", "disease", "reason", "known"]].to_numpy().tolist() == [
        ["GENE1", "ORPHA:1", "Orphanet", True],
        ["GENE5", "OMIM:100005", "no patient had the phenotype", False],
        ["GENE6", "ORPHA:6", "Orphanet", False],
    ]
    stages = [
        train_disease_method("logistic", {}, data, genome.evidence, genome.hierarchy, stage)
        for stage in (HELD_OUT, CANDIDATES)
    ]
    ranked = rank_genes(genome, inputs.links["other_diseases"], data, tables["known_genes"], *stages, None)
    ranking = ranked["ranking"].set_index("gene")
    assert list(ranking["known_for"][["GENE1", "GENE7"]]) == ["OMIM:100001", ""]
    for group in ranked["groups"].itertuples():
        top, known = group.top_genes.split("; "), group.known_genes.split("; ")
        assert (ranking["group"][top + known] == group.group).all()
        assert ranking["nearest_known"][top].str.split("; ").str[0].isin(known).all()
    assert ranked["groups"]["top_count"].sum() == (ranking["list_rank"] <= 100).sum()


@pytest.mark.parametrize(
    "text",
    [
        "{0}\tCL0016\tPKinase\tPkinase\tProtein kinase domain\nPF99999\t\t\tOther\tAnother domain\n",
        '[{{"accession": "IPR000719", "name": "Protein kinase domain", "members": ["{0}"]}}]',
    ],
)
def test_domains_get_their_names_from_another_file(folder, text):
    rows = [f"{gene}\tPF0000{place % 2}\n" for place, gene in enumerate(GENES)]
    (folder / "pfam.txt").write_text("".join(rows))
    (folder / "names.txt").write_text(text.format("PF00000"))
    genome, *_ = prepared(
        folder, BY_HPO, features={"pfam": {"domains": "pfam.txt"}}, domain_names="names.txt"
    )
    assert list(genome.evidence.blocks["pfam"].column_labels) == [
        "Protein kinase domain (PF00000)",
        "PF00001",
    ]


def test_the_users_columns_stay_text_beside_their_genes(folder):
    rows = ["variant,gene,score", "c.1A>G,gene9,007", "=1+1,GENE8,NA", "c.2del,GENE9,007", "n.1,NOSUCH,1e3"]
    (folder / "exome.csv").write_text("\n".join(rows))
    study = config_of(folder, BY_HPO, candidates="exome.csv").disease["s"]
    genes, _ = read_candidates(study, fetch_files(study), read_genome(study, fetch_files(study)))
    assert genes[["gene", "input_variant", "input_score"]].to_numpy().tolist() == [
        ["GENE9", "c.1A>G; c.2del", "007"],
        ["GENE8", "=1+1", "NA"],
        ["NOSUCH", "n.1", "1e3"],
    ]


def test_a_known_gene_is_on_the_list_that_it_would_be_on_without_its_own_disease():
    diseases = {
        "own only": ["OMIM:1", "ORPHA:1"],
        "own and another": ["OMIM:1", "OMIM:2"],
        "listed with one": ["OMIM:3", "ORPHA:3"],
        "listed with two": ["OMIM:3", "OMIM:4"],
        "new with one": ["ORPHA:5"],
        "new with a risk": ["OMIM:6"],
    }
    links = pd.Series(diseases).explode().rename_axis("gene").reset_index(name="disease")
    links = links.assign(
        title="", **{"class": ""}, flag=np.where(links["disease"] == "OMIM:6", "susceptibility", "")
    )
    own = pd.DataFrame(
        {"gene": list(diseases)[:4], "disease": ["OMIM:1", "OMIM:1", "", ""], "title": "x", "class": ""}
    )
    genes = pd.Series([*diseases, "new"])
    assert list(genes[gene_lists(genes, links, own) == "other_disease"]) == [
        "own and another",
        "listed with two",
        "new with one",
    ]


@pytest.mark.parametrize(
    ("given", "expected"),
    [("chr1:250-401", [2, 3, 4]), ("1:251-400", [3]), ("regions.bed", [1])],
)
def test_a_locus_holds_the_genes_that_overlap_it(folder, given, expected):
    study = config_of(
        folder, BY_HPO, candidates=given, coordinates="genes.bed", genome_build="GRCh38"
    ).disease["s"]
    files = fetch_files(study)
    genes, _ = read_candidates(study, files, read_genome(study, files))
    assert list(genes["gene"]) == [f"GENE{number}" for number in expected]


def test_genes_on_patch_contigs_are_named(folder):
    (folder / "patched.bed").write_text(FILES["genes.bed"] + "NW_015148969.2\t1\t9\tGENE9\n")
    config = config_of(
        folder, BY_HPO, candidates="1:251-400", coordinates="patched.bed", genome_build="GRCh38"
    )
    study = config.disease["s"]
    files = fetch_files(study)
    _, ledgers = read_candidates(study, files, read_genome(study, files))
    assert (
        ledgers["coordinates"].warnings[0].endswith("patch contigs here, so that no region finds them: GENE9")
    )


def test_most_of_a_genome_is_no_set_of_disease_genes(folder, monkeypatch):
    monkeypatch.setattr("genelore.studies.disease.known_genes.MOST_KNOWN_IN_ANY_GENOME", 10)
    with pytest.raises(InputError, match="100 of the 150 genes, which is no set of disease genes"):
        prepared(folder, list(GENES[:100]))


@pytest.mark.parametrize("method", ["ensemble", "pudi"])
def test_the_ranking(folder, method):
    genome, data, _, _ = prepared(folder, "known.txt", negatives="few.txt", evaluation={"draws": 2})
    stages = [
        train_disease_method(method, {}, data, genome.evidence, genome.hierarchy, stage)
        for stage in (HELD_OUT, CANDIDATES)
    ]
    ranking = ranking_table(genome.genes, data, *stages)
    assert list(ranking.columns[:4]) == ["rank", "gene", "score", "known"]
    assert sorted(ranking["gene"]) == sorted(GENES) and ranking["score"].is_monotonic_decreasing
    assert set(ranking["gene"][ranking["novel_rank"] <= 10]) <= set(GENES[72::3])
    assert set(ranking["gene"][ranking["negative"]]) == {"GENE2", "GENE5"}
    assert ("balanced_probability" in ranking) == (method == "pudi")
    assert method == "pudi" or (ranking["nearest_known"].str.len() > 0).all()
    candidates = pd.DataFrame(
        {"gene": ["GENE80", "XIST", "GENE79"], "not_ranked": ["", "codes for no protein", ""]}
    )
    _, shortlist = with_candidates(ranking, candidates)
    assert shortlist[["gene", "candidate_rank", "not_ranked"]].fillna(
        {"candidate_rank": 0}
    ).to_numpy().tolist() == [
        ["GENE79", 1, ""],
        ["GENE80", 2, ""],
        ["XIST", 0, "codes for no protein"],
    ]


def test_a_lone_known_gene_gives_a_ranking_whose_accuracy_is_quoted(folder):
    genome, data, _, _ = prepared(folder, ["GENE1"])
    held_out, others = (
        train_disease_method("ensemble", {}, data, genome.evidence, genome.hierarchy, stage)
        for stage in (HELD_OUT, CANDIDATES)
    )
    ranking = ranking_table(genome.genes, data, held_out, others)
    assert ranking["gene"].head(10).isin(GENES[::3]).mean() >= 0.7 and "stability" not in ranking
    assert (
        "untested" in (verdict := Evaluation(data, {"ensemble": held_out}).verdict())
        and "benchmark" in verdict
    )


def test_sequences_make_a_homolog_of_known_genes_rank_high(folder):
    rng = np.random.default_rng(0)
    ancestor, family = protein(rng), GENES[::10]
    proteins = {gene: mutated(rng, ancestor, 0.2) if gene in family else protein(rng) for gene in GENES}
    (folder / "proteins.fasta").write_text("".join(f">{gene}\n{text}\n" for gene, text in proteins.items()))
    genome, data, _, _ = prepared(folder, family[:10], features={"proteins": {"sequences": "proteins.fasta"}})
    scores = train_disease_method("ensemble", {}, data, genome.evidence, genome.hierarchy, CANDIDATES)
    best = np.argsort(-scores.scores)[:5]
    assert {GENES[gene] for gene in best} == set(family[10:])
    assert scores.tables["reasons"]["domains"][best].str.startswith("like GENE").all()


def test_stability_is_the_share_of_resamples_that_put_a_gene_in_the_top_100_of_its_list():
    resampled = pd.DataFrame(np.tile(-np.arange(300.0)[:, None], 4))
    resampled.iloc[0, 0] = -1000
    table = stability(resampled, pd.Series(np.arange(300) >= 280))
    assert list(table["stability"][[0, 1, 100, 200, 299]]) == [0.75, 1, 0.25, 0, 1]
    assert table["novel_rank_high"][0] > 100


def test_genes_that_lead_only_by_their_annotations_are_marked():
    counts = np.arange(3000) // 100
    genes = pd.DataFrame({"annotation_count": counts, "score": counts + np.arange(3000) % 100 / 100})
    marked = owes_place_to_annotation(genes, pd.Series("all", genes.index))
    # The top 100 are the best annotated genes. Only the first few of them lead their equals by much.
    assert marked[genes.index[2900:2990]].all() and not marked[2999] and not marked[genes.index[:2900]].any()
