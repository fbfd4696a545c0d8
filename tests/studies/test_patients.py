"""From a patient's terms, in each form that they may come in, to the two answers."""

import json

import numpy as np
import pytest
from made_up_patients import (
    DISEASE_GENES,
    INHERITANCE,
    NO_SUCH_TERM,
    OLD_ID,
    ORGANS,
    SIGNS,
    SIGNS_OF_GENE,
    made_up_patient_section,
    prepared,
    ranked,
    write_patient_project,
)
from made_up_project import GENES

from genelore.config.model import load_config
from genelore.errors import InputError
from genelore.studies.check import check_studies
from genelore.tsv import read_result

OF_GENE1 = list(SIGNS_OF_GENE["GENE1"])


def study_in(folder, without=(), **settings):
    return load_config(write_patient_project(folder, without, one=settings)).disease["one"]


@pytest.fixture(scope="module")
def knowledge(tmp_path_factory):
    return prepared(study_in(tmp_path_factory.mktemp("knowledge"), patient=OF_GENE1))


@pytest.fixture
def rank(knowledge, tmp_path):
    def tables_of(text="", knowledge=knowledge, **settings):
        (tmp_path / "file.txt").write_text(text)
        tables, ledgers = ranked(study_in(tmp_path, **settings), *knowledge)
        return tables | {"warnings": "\n".join(line for each in ledgers.values() for line in each.warnings)}

    return tables_of


def phenopacket(name, observed, excluded=()):
    features = [{"type": {"id": term}} for term in observed]
    return {
        "id": name,
        "phenotypicFeatures": features + [{"type": {"id": term}, "excluded": True} for term in excluded],
    }


def test_match_finds_the_disease_and_discovery_the_rest_of_its_module(rank):
    tables = rank(patient=OF_GENE1)
    assert list(tables["match"].index) == GENES[:DISEASE_GENES] and list(tables["discovery"].index) == GENES
    first = tables["match_list"].iloc[0]
    assert (first["gene"], first["disease"], first["unexplained"]) == ("GENE1", "OMIM:600000", "")
    assert first["matching"] == "sign 101; sign 102; sign 103"
    lists = tables["discovery_lists"]
    new = lists.query("list == 'no_known_disease'").head(15)
    assert new["gene"].isin(GENES[DISEASE_GENES::3]).mean() > 0.8 and "GENE1" not in set(lists["gene"])
    assert set(new["resembles"].str.split("; ").explode()) <= set(GENES[:DISEASE_GENES:3])
    assert (new["reasons"] != "").all()


def test_the_users_columns_are_on_both_lists(rank):
    tables = rank("gene\tvariant\nGENE1\tc.1A>G\nGENE70\t007\n", patient=OF_GENE1, candidates="file.txt")
    assert [list(tables[name]["input_variant"]) for name in ("match_list", "discovery_lists")] == [
        ["c.1A>G"],
        ["007"],
    ]


def test_discovery_is_blind_to_a_genes_own_disease(rank, tmp_path):
    linked = rank(patient=OF_GENE1)
    unlinked = rank(
        patient=OF_GENE1, knowledge=prepared(study_in(tmp_path / "other", ["GENE1"], patient=OF_GENE1))
    )
    assert "GENE1" not in unlinked["match"].index
    # What is left comes from the means over all diseases, of which there are only 60.
    assert unlinked["discovery"]["one"]["GENE1"] == pytest.approx(
        linked["discovery"]["one"]["GENE1"], abs=0.15
    )


def test_an_excluded_term_lowers_only_the_diseases_that_have_it(rank):
    plain = rank(patient=OF_GENE1[:2])
    excluding = rank(patient={"phenotypes": OF_GENE1[:2], "excluded": OF_GENE1[2]})
    has_it = [OF_GENE1[2] in signs for signs in SIGNS_OF_GENE.values()]
    assert list(excluding["match"]["one"] < plain["match"]["one"] - 1e-4) == has_it
    assert plain["match_list"].set_index("gene")["missing"]["GENE1"] == "sign 103"
    reasons = excluding["match_list"].set_index("gene").loc["GENE1"]
    assert (reasons["missing"], reasons["contradicted"]) == ("", "sign 103")


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("patient", json.dumps(phenopacket("p", SIGNS[0][:2], SIGNS[0][2:3]))),
        ("patient", json.dumps({"proband": phenopacket("p", SIGNS[0][:2], SIGNS[0][2:3])})),
        ("patient", "HP:0000101 first\nHP_0000102\nNOT HP:0000103\n"),
        ("patients", json.dumps({"members": [phenopacket("one", SIGNS[0][:2], SIGNS[0][2:3])]})),
        ("patients", "case\tphenotypes\texcluded\none\tHP:0000101;HP:0000102\tHP:0000103\n"),
        ("patients", 'case,phenotypes\none,"a (HP:0000101), b (HP:0000102), not c (HP:0000103)"\n'),
        ("patients", f"case\tphenotypes\none\t{OLD_ID} HP:0000102 {ORGANS[0]};!HP:0000103\n"),
    ],
)
def test_every_form_of_a_patient_gives_the_same_scores(rank, key, text):
    expected = rank(patient={"phenotypes": SIGNS[0][:2], "excluded": SIGNS[0][2]})
    tables = rank(text, **{key: "file.txt"})
    assert tables["match"].equals(expected["match"]) and tables["discovery"].equals(expected["discovery"])
    assert tables["warnings"] == ""


def test_terms_that_are_not_used_are_named(rank):
    tables = rank(patient={"phenotypes": [*OF_GENE1, NO_SUCH_TERM, INHERITANCE], "excluded": ORGANS[0]})
    assert tables["match"].equals(rank(patient=OF_GENE1)["match"])
    assert tables["cases"]["unused_terms"][0] == f"{NO_SUCH_TERM}; {INHERITANCE}; {ORGANS[0]}"
    assert [line.split(": ")[1] for line in tables["warnings"].splitlines()] == [
        NO_SUCH_TERM,
        INHERITANCE,
        ORGANS[0],
    ]


def test_a_cohorts_cases_do_not_touch_each_other_and_the_poor_ones_are_named(rank, monkeypatch):
    monkeypatch.setattr("genelore.studies.disease.patients.MOST_ALIKE_GENES", 19)
    monkeypatch.setattr("genelore.studies.disease.patients.CASES_AT_ONCE", 2)
    rows = [
        f"vague\t{ORGANS[1]}\t",
        "007\tno sign (HP:0000101)\t",
        f"one\t{';'.join(OF_GENE1)}\tGENE5 GENE4,GENE100;GENE101",
    ]
    tables = rank("\n".join(["case\tphenotypes\tcandidates", *rows, ""]), patients="file.txt")
    np.testing.assert_allclose(
        tables["discovery"]["one"], rank(patient=OF_GENE1)["discovery"]["one"], atol=1e-4
    )
    assert tables["discovery"]["007"].isna().all() and "20 genes have a disease" in tables["cases"]["note"][0]
    assert [line.split(": ")[1] for line in tables["warnings"].splitlines()] == [
        "no sign (HP:0000101)",
        "007",
        "vague",
    ]
    assert list(tables["match_list"].query("case == 'one'")["gene"]) == ["GENE4", "GENE5"]
    assert list(tables["discovery_lists"].query("case == 'one'")["gene"]) == [
        "GENE100",
        "GENE101",
        "GENE4",
        "GENE5",
    ]


@pytest.mark.parametrize(("candidate", "rows"), [("GENE1", [1, 0]), ("GENE100", [0, 1])])
def test_a_list_may_be_empty(tmp_path, candidate, rows):
    section = made_up_patient_section(tmp_path, ["one"], candidates=[candidate])
    assert [len(read_result(tmp_path / f"{name}.tsv")) for name in ("match_list", "discovery_lists")] == rows
    assert [line.endswith(candidate) for line in section.summary.highlights] == rows


def test_solved_cases_are_measured_and_their_genes_change_no_score(rank):
    rows = [f"{gene}\t{';'.join(SIGNS_OF_GENE[gene])}\t{gene}\t" for gene in GENES[:5]]
    rows.append(f"missed\t{';'.join(OF_GENE1)}\tGENE1\tGENE2")
    text = "\n".join(["case\tphenotypes\tgene\tcandidates", *rows, ""])
    tables = rank(text, patients="file.txt")
    values = tables["metrics"].query("metric == 'top_10_match'").set_index("method")["value"]
    assert dict(values) == pytest.approx({"genelore": 5 / 6, "chance": 5 / 6 * 10 / DISEASE_GENES})
    assert tables["discovery"].equals(
        rank(text.replace("\tgene\t", "\tremark\t"), patients="file.txt")["discovery"]
    )


@pytest.mark.parametrize(
    ("settings", "text", "message"),
    [
        ({}, "", "give known, patient or patients"),
        ({"patient": ["Seizure"]}, "", "'Seizure' is no HPO id"),
        ({"patient": [NO_SUCH_TERM]}, "", f"no observed term .*{NO_SUCH_TERM}"),
        ({"patient": OF_GENE1, "known": ["GENE1"]}, "", "in place of known"),
        ({"patient": OF_GENE1, "methods": ["pudi"]}, "", "not with patients"),
        ({"patient": "file.txt"}, '{"id": "a"', "not valid JSON"),
        ({"patient": "file.txt"}, '{"phenotypicFeatures": [{"id": 1}]}', "no phenopacket"),
        ({"patient": "file.txt"}, '{"id": "a"}', "none is given"),
        (
            {"patient": "file.txt"},
            json.dumps([phenopacket(name, OF_GENE1) for name in "ab"]),
            "holds 2 patients",
        ),
        ({"patients": "file.txt"}, "case\tsigns\na\tHP:0000101\n", "`phenotypes`"),
        (
            {"patients": "file.txt"},
            "case\tphenotypes\na\tHP:0000101\na\tHP:0000102\n",
            "2 cases are called 'a'",
        ),
        ({"patients": "file.txt"}, "case\tphenotypes\tcandidates\na\tHP:0000101\texome.txt\n", "candidates"),
    ],
)
def test_bad_input_is_refused(rank, settings, text, message):
    with pytest.raises(InputError, match=message):
        rank(text, **settings)


def test_check_reads_patients_and_says_that_known_phenotypes_are_a_union(tmp_path):
    union = {"known": {"associations": "diseases.txt", "phenotype": OF_GENE1}}
    config = write_patient_project(tmp_path, one={"patient": [*OF_GENE1, NO_SUCH_TERM]}, union=union)
    ledgers = dict(check_studies(load_config(config)))
    assert NO_SUCH_TERM in ledgers["disease/one"]["patient"].warnings[0]
    (warning,) = ledgers["disease/union"]["known"].warnings
    assert "3 terms are a union" in warning and "`patient`" in warning
