"""The taxonomy, GO's taxon constraints and the GAF that is written."""

import tarfile

import numpy as np
import pytest
from made_up_reference import FUNCTIONS, NUCLEOID, NUCLEOLUS, NUCLEUS, ORGANELLE, write_tree_of_life

from genelore.errors import InputError
from genelore.formats.annotations import read_annotations
from genelore.genes.directory import GeneDirectory
from genelore.ledger import Ledger
from genelore.ontology.gaf import COMPLEX, predicted_rows, write_gaf
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.loading import load_ontology
from genelore.ontology.taxa import TaxonConstraints, Taxonomy


@pytest.fixture
def folder(tmp_path):
    return write_tree_of_life(tmp_path, species=[11])


def impossible(folder, lineage):
    ontology = load_ontology(folder / "go.obo", Ledger())
    tables = (folder / name for name in ("only.tsv", "never.tsv", "groupings.obo"))
    return set(ontology.hierarchy.terms[TaxonConstraints.read(*tables, ontology).impossible(lineage)])


@pytest.mark.parametrize("given", ["130", "taxon:130", "NCBITaxon:130", "bacillus_novus  K1", "99"])
def test_a_taxon_is_found_by_id_name_or_former_id_in_the_archive_too(folder, given):
    (folder / "merged.dmp").write_text("99\t|\t130\t|\n")
    with tarfile.open(folder / "taxdump.tar.gz", "w:gz") as archive:
        for file in folder.glob("*.dmp"):
            archive.add(file, file.name)
    for path in ("nodes.dmp", "taxdump.tar.gz"):
        taxon = Taxonomy(folder / path).find(given)
        assert taxon.lineage == [1, 2, 13, 130] and str(taxon.species) == "Bacillus novus (13)"


def test_an_unknown_or_ambiguous_taxon_and_a_wrong_file_are_refused(folder):
    with (folder / "names.dmp").open("a") as names:
        names.writelines(f"{taxon}\t|\tMorus\t|\t\t|\tsynonym\t|\n" for taxon in (11, 21))
    for given, cause in (
        ("404", "no taxon '404'"),
        ("Dodo", "no taxon"),
        ("Morus", r"11 \(in Bacteria\) or 21"),
    ):
        with pytest.raises(InputError, match=cause):
            Taxonomy(folder / "nodes.dmp").find(given)
    for wrong in ("names.dmp", "go.obo"):
        with pytest.raises(InputError, match="is not NCBI's"):
            Taxonomy(folder / wrong)


def test_constraints_reach_descendants_in_any_aspect_and_the_members_of_unions(folder):
    assert impossible(folder, [1, 2759, 21]) == set()
    assert (
        impossible(folder, [1, 2157, 31]) == impossible(folder, [1, 2]) == {NUCLEUS, NUCLEOLUS, FUNCTIONS[5]}
    )
    ontology = (folder / "go.obo").read_text()
    link = f"id: {FUNCTIONS[0]}\nrelationship: part_of {NUCLEOLUS}\n"
    (folder / "go.obo").write_text(ontology.replace(f"id: {FUNCTIONS[0]}\n", link))
    assert impossible(folder, [1]) == {NUCLEUS, NUCLEOLUS, FUNCTIONS[0]}


def test_a_gaf_has_the_most_specific_terms_and_reads_back(tmp_path):
    terms = [ORGANELLE, NUCLEUS, COMPLEX, NUCLEOID, FUNCTIONS[0]]
    flat = Hierarchy.from_edges(terms, [(NUCLEUS, ORGANELLE), (NUCLEOID, COMPLEX)])
    hierarchy = Hierarchy(
        flat.terms, flat.names, np.array(["component"] * 4 + ["function"], object), flat.parents
    )
    called = hierarchy.close([[0, 1, 0, 0, 1], [0, 0, 0, 1, 0]])
    genes = GeneDirectory(np.array(["a", "b"]), np.array(["A", "B"]), np.array(["", ""]), None)
    write_gaf(predicted_rows(hierarchy.most_specific(called)), genes, hierarchy, 13, "x", tmp_path / "my.gaf")
    lines = (tmp_path / "my.gaf").read_text().splitlines()
    rows = [line.split("\t") for line in lines if line[0] != "!"]
    assert lines[0] == "!gaf-version: 2.2" and {len(row) for row in rows} == {17}
    assert [(row[1], row[3], row[4], row[6], row[8], row[11], row[12]) for row in rows] == [
        ("a", "located_in", NUCLEUS, "IEA", "C", "protein", "taxon:13"),
        ("a", "enables", FUNCTIONS[0], "IEA", "F", "protein", "taxon:13"),
        ("b", "part_of", NUCLEOID, "IEA", "C", "protein", "taxon:13"),
    ]
    assert read_annotations(tmp_path / "my.gaf", Ledger()).taxon == "13"
