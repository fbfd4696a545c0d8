"""Wang similarity, against a worked example and goatools."""

import numpy as np
import pytest
from goatools.obo_parser import GODag
from goatools.semsim.termwise.wang import SsWang
from scipy import sparse

from genelore.ledger import Ledger
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.loading import load_ontology
from genelore.ontology.wang import STEPS, gene_similarity, wang_similarity

SIBLINGS = Hierarchy.from_edges(["root", "a", "b", "c"], [("a", "root"), ("b", "root"), ("c", "a")])


def test_worked_example():
    # S_c = (root .64, a .8, c 1) and S_b = (root .8, b 1), which share the root alone.
    similarity = wang_similarity(SIBLINGS, np.array([3]), np.arange(4))[0]
    np.testing.assert_allclose(similarity, [1.64 / 3.44, 3.24 / 4.24, 1.44 / 4.24, 1], rtol=1e-6)


def test_a_gene_gets_its_best_term_and_zero_without_any():
    annotations = sparse.csr_array(np.array([[0, 0, 1, 1], [0, 0, 0, 0]]))
    by_gene = gene_similarity(SIBLINGS, annotations, np.arange(4)) / STEPS
    np.testing.assert_allclose(by_gene, [[1.8 / 2.8, 3.24 / 4.24, 1, 1], [0] * 4], atol=0.5 / STEPS)


@pytest.mark.parametrize("seed", range(3))
def test_equals_goatools_on_a_random_ontology(seed, tmp_path):
    rng, terms = np.random.default_rng(seed), [f"GO:{number:07}" for number in range(1, 141)]
    stanzas = []
    for number, term in enumerate(terms):
        parents = rng.choice(number, min(number, rng.integers(1, 4)), replace=False)
        relations = ["is_a:", *rng.choice(["is_a:", "relationship: part_of"], 2)]
        edges = "".join(f"{kind} {terms[parent]}\n" for kind, parent in zip(relations, parents, strict=False))
        stanzas.append(f"[Term]\nid: {term}\nname: {term}\nnamespace: biological_process\n{edges}")
    (path := tmp_path / "go.obo").write_text("format-version: 1.2\n\n" + "\n".join(stanzas) + "\n")
    oracle = SsWang(terms, GODag(str(path), optional_attrs={"relationship"}, prt=None), {"part_of"})
    hierarchy = load_ontology(path, Ledger()).hierarchy
    ours = wang_similarity(hierarchy, hierarchy.positions(terms[1::5]), hierarchy.positions(terms[1:]))
    np.testing.assert_allclose(
        ours, [[oracle.get_sim(a, b) for b in terms[1:]] for a in terms[1::5]], atol=1e-6
    )
