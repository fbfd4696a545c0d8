"""How well each known disease fits a patient's phenotypes."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from genelore.chunks import chunks
from genelore.errors import InputError
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.loading import Ontology

PHENOTYPIC_ABNORMALITY = "HP:0000118"
COUNTED_FLAGS = ("", "provisional", "susceptibility")
# From the least frequency of each of HPO's classes to the chance that a patient's record names such a term.
CHANCE_BY_FREQUENCY = {0.0: 0.1, 0.05: 0.25, 0.3: 0.5, 0.8: 0.8}
UNSTATED_FREQUENCY = 0.5
TERM_WEIGHT, ANCESTOR_DISCOUNT, EXCLUSION_WEIGHT = 0.4, 0.4, 0.8
NEIGHBOURS, NEIGHBOUR_WEIGHT = 10, 0.3


def is_abnormality(hierarchy: Hierarchy) -> np.ndarray:
    """HPO's other branches, such as onset and inheritance, are no findings and are not matched."""
    root = hierarchy.positions([PHENOTYPIC_ABNORMALITY])
    if root[0] < 0:
        raise InputError(f"`phenotypes` lacks {PHENOTYPIC_ABNORMALITY}, so it is not HPO. Give hp.obo.")
    return (hierarchy.ancestors[:, root].sum(axis=1) > 0) & (hierarchy.terms != PHENOTYPIC_ABNORMALITY)


@dataclass(frozen=True)
class DiseaseProfiles:
    """The phenotypes of each disease that has a known gene. Terms are in the order of the hierarchy."""

    chance: sparse.csr_array
    """Diseases by terms: the chance that a patient shows the term or one below it."""
    specific: sparse.csr_array
    """The same, for a disease's most specific terms only."""
    neighbours: sparse.csr_array
    """Diseases by diseases: the most similar ones, with weights that sum to 1."""
    link_gene: np.ndarray
    """With `link_disease` and `link_name`: each link of a gene to a disease, in the order of the genes."""
    link_disease: np.ndarray
    link_name: np.ndarray

    @classmethod
    def of(cls, links: pd.DataFrame, genes: pd.Series, phenotypes: Ontology) -> Self:
        hierarchy = phenotypes.hierarchy
        links = links[links["flag"].isin(COUNTED_FLAGS) & (links["frequency"] != 0)]
        codes, terms = pd.factorize(links["phenotype"], use_na_sentinel=False)
        positions = hierarchy.positions(phenotypes.replacements.get(term, term) for term in terms)[codes]
        if not (positions >= 0).any():
            raise InputError("`other_diseases` has no HPO terms to match. Use HPO's genes_to_phenotype.txt.")
        # A table without disease ids describes each gene's diseases as one.
        names = links["disease"].where(links["disease"] != "", links["gene"] + links["title"])
        links = links.assign(row=pd.factorize(names)[0], term=positions)
        chance = _chances(links[positions >= 0], links["row"].max() + 1, hierarchy)
        specific = chance - chance * (chance.sign() @ hierarchy.edges).sign()
        pairs = links.drop_duplicates(["gene", "row"])
        pairs = pairs.assign(place=pd.Index(genes).get_indexer(pairs["gene"])).sort_values(["place", "row"])
        flags = (" (" + pairs["flag"] + ")").where(pairs["flag"] != "", "")
        described = (pairs["title"] + flags + " " + pairs["disease"]).str.strip().to_numpy(object)
        return cls(
            chance,
            specific,
            _neighbours(chance),
            pairs["place"].to_numpy(),
            pairs["row"].to_numpy(),
            described,
        )

    @property
    def genes(self) -> np.ndarray:
        """The positions of the genes that have a disease."""
        return np.unique(self.link_gene)

    def fit_of_links(
        self,
        hierarchy: Hierarchy,
        observed: sparse.csr_array,
        excluded: sparse.csr_array,
        borrow: bool = True,
    ) -> np.ndarray:
        """Links by cases: log likelihood ratios against a patient with any disease, summed over the terms.

        `observed` and `excluded` are cases by terms. No description is complete, so with `borrow` a disease
        gets some credit for the terms of its neighbours.
        """
        terms = np.unique(observed.indices)
        ratios = self._likelihood_ratios(hierarchy, terms)
        if borrow:
            ratios += NEIGHBOUR_WEIGHT * (self.neighbours @ ratios)
        fit = np.log1p(TERM_WEIGHT * ratios) @ observed[:, terms].T
        fit += ((-EXCLUSION_WEIGHT * self.chance).log1p() @ excluded.T).toarray()
        # A disease with many genes says less about each.
        genes_of_disease = np.bincount(self.link_disease)[self.link_disease]
        return fit[self.link_disease] - np.log(genes_of_disease)[:, None] / 2

    def best_by_gene(self, of_links: np.ndarray) -> np.ndarray:
        """From a row for each link to one for each of `genes`."""
        return np.maximum.reduceat(of_links, np.unique(self.link_gene, return_index=True)[1])

    def genes_with_every_term(self, observed: sparse.csr_array) -> np.ndarray:
        """For each case, how many genes have a disease with all its terms, and so cannot be told apart by them."""
        has_all = (self.chance.sign() @ observed.T).toarray() == observed.sum(axis=1)
        return self.best_by_gene(has_all[self.link_disease]).sum(axis=0)

    def _likelihood_ratios(self, hierarchy: Hierarchy, terms: np.ndarray) -> np.ndarray:
        """Diseases by `terms`. A term counts through each ancestor that the disease has, the nearer the more."""
        share = share_of_diseases(self.chance)
        through = hierarchy.ancestors[terms] * share ** -(1 + ANCESTOR_DISCOUNT)
        through = through * share[terms, None] ** ANCESTOR_DISCOUNT
        # A long description matches more by chance.
        length = ((self.specific.sum(axis=1) + 2.5) / 12.5) ** 0.8
        return (self.chance @ through.T).toarray().astype(np.float32) / length[:, None]


def share_of_diseases(chance: sparse.csr_array) -> np.ndarray:
    """For each term, the share of diseases that have it or one below it. It is never 0."""
    return (chance.sign().sum(axis=0) + 1) / (chance.shape[0] + 1)


def _chances(links: pd.DataFrame, diseases: int, hierarchy: Hierarchy) -> sparse.csr_array:
    shape = (diseases, len(hierarchy))
    chance = sparse.csr_array(shape, dtype=np.float32)
    for least, value in CHANCE_BY_FREQUENCY.items():
        rows = links[links["frequency"].fillna(UNSTATED_FREQUENCY) >= least]
        stated = sparse.csr_array((np.ones(len(rows), bool), (rows["row"], rows["term"])), shape=shape)
        chance = chance.maximum(hierarchy.close(stated) * np.float32(value))
    chance = sparse.csr_array(chance * is_abnormality(hierarchy))
    chance.eliminate_zeros()
    return chance


def _neighbours(chance: sparse.csr_array) -> sparse.csr_array:
    """By the cosine of their terms, weighted by rarity. Terms of over a tenth of the diseases say too little."""
    share = share_of_diseases(chance)
    profiles = sparse.csr_array(normalize(chance.sign() * -np.log(share)))[:, share < 0.1]
    kept, parts = min(NEIGHBOURS, chance.shape[0]), []
    for rows in chunks(chance.shape[0], 1024):
        closeness = (profiles[rows] @ profiles.T).toarray()
        np.fill_diagonal(closeness[:, rows], 0)
        least = np.partition(closeness, -kept, axis=1)[:, [-kept]]
        parts.append(sparse.csr_array(np.where(closeness >= least, closeness**2, 0), dtype=np.float32))
    return sparse.csr_array(normalize(sparse.vstack(parts), "l1"))
