import re

import numpy as np
import pytest
from goatools.obo_parser import GODag
from input_files import OBO, read, write

from genelore.errors import InputError
from genelore.formats import limits
from genelore.ledger import Ledger
from genelore.ontology.hierarchy import IS_A, PART_OF
from genelore.ontology.loading import Ontology, load_ontology


def edges(hierarchy):
    found = hierarchy.parents.tocoo()
    return set(zip(hierarchy.terms[found.row], hierarchy.terms[found.col], found.data, strict=True))


def test_only_is_a_and_part_of_within_an_aspect(tmp_path):
    ontology, ledger = read(load_ontology, tmp_path, OBO)
    assert edges(ontology.hierarchy) == {
        ("GO:0000001", "GO:0008150", IS_A),
        ("GO:0000002", "GO:0000001", IS_A),
        ("GO:0000003", "GO:0008150", IS_A),
        ("GO:0000003", "GO:0000002", PART_OF),
        ("GO:0000004", "GO:0003674", IS_A),
    }
    assert ontology.hierarchy.names[2] == "β-oxidation, 5' end"
    assert ontology.hierarchy.aspects[:2].tolist() == ["process", "function"]
    assert (ledger.facts["release"], ledger.counts["obsolete terms dropped"]) == ("2024-01-01", 4)


def test_chains_are_followed_and_loops_lead_nowhere(tmp_path):
    read(load_ontology, tmp_path, OBO)[0].save(tmp_path / "go.npz")
    replacements = Ontology.load(tmp_path / "go.npz").replacements
    assert replacements == dict.fromkeys(["GO:0000011", "GO:0000005", "GO:0000006"], "GO:0000001")


@pytest.mark.parametrize(
    "text",
    [
        OBO.replace("\n\n", "\n"),
        OBO.replace("\n", "\n\n"),
        OBO.replace(": ", ":"),
        re.sub(r"(?m)^(id|alt_id|is_obsolete|replaced_by|namespace):.*", r"\g<0> ! a comment", OBO),
    ],
    ids=["no blank lines", "double spaced", "no spaces", "comments"],
)
def test_layout_changes_nothing_and_nothing_is_printed(tmp_path, capfd, text):
    plain, other = (read(load_ontology, tmp_path, each)[0] for each in (OBO, text))
    assert edges(other.hierarchy) == edges(plain.hierarchy) and other.replacements == plain.replacements
    assert list(other.hierarchy.aspects) == list(plain.hierarchy.aspects)
    assert capfd.readouterr() == ("", "")


def test_a_term_that_was_split_in_two_has_no_replacement(tmp_path):
    split = OBO.replace("replaced_by: GO:0000006", "replaced_by: GO:0000002\nreplaced_by: GO:0000003")
    assert "GO:0000005" not in read(load_ontology, tmp_path, split)[0].replacements


def test_ancestors_equal_those_of_goatools(tmp_path):
    random, stanzas = np.random.default_rng(0), ["format-version: 1.2\n"]
    for term in range(80):
        tags = random.choice(["is_a:", "relationship: part_of", "relationship: regulates"], 3)
        links = [f"{tag} GO:{random.integers(term):07} ! x\n" for tag in tags if term]
        stanzas.append(f"[Term]\nid: GO:{term:07}\nname: t\nnamespace: biological_process\n{''.join(links)}")
    path = write(tmp_path, "\n".join(stanzas), "go.obo")
    hierarchy, oracle = load_ontology(path, Ledger()).hierarchy, GODag(str(path), {"relationship"}, prt=None)

    def above(term):
        parents = term.parents | term.relationship.get("part_of", set())
        return {term.id}.union(*map(above, parents))

    for term, row in zip(hierarchy.terms, hierarchy.ancestors.toarray(), strict=True):
        assert set(hierarchy.terms[row]) == above(oracle[term])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OBO.replace("regulates", "part_of"), "cycle through GO:0000002, GO:0000003"),
        (OBO.replace("is_a: GO:0003674", "is_a: GO:0009999"), r"GO:0009999.*cut off"),
        (OBO[: OBO.index("id: GO:0000004")], "cut off"),
        (OBO[: OBO.index(" GO:0000002 ! child")], "cut off"),
        (OBO.replace("name: child", "id: GO:0000099"), "exactly one id"),
        ("gene\tterm\n", "not an OBO"),
    ],
)
def test_bad_ontologies(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"input\.txt.*{message}"):
        read(load_ontology, tmp_path, text)


def test_too_many_terms(tmp_path, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "terms", 5)
    with pytest.raises(InputError, match="more than 5 terms"):
        read(load_ontology, tmp_path, OBO)
