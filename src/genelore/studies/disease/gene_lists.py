"""The two lists in which new genes are shown and judged, and what is already known of a gene on them.

A gene with no disease would be a discovery, and one of another disease a wider phenotype. Genes of other
diseases are better studied, and would crowd the first kind out of a single list.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd

from genelore.disease.known import Narrowing, firm_links, is_orphanet, narrow
from genelore.ledger import Ledger
from genelore.ontology.loading import Ontology

NO_KNOWN_DISEASE, OTHER_DISEASE = "no_known_disease", "other_disease"
LIST_TITLES = {NO_KNOWN_DISEASE: "Genes with no known disease", OTHER_DISEASE: "Genes of other diseases"}
IN_NO_PATIENT = "no patient had the phenotype"


def gene_lists(genes: pd.Series, links: pd.DataFrame, own_links: pd.DataFrame) -> np.ndarray:
    """Each gene's list. A known gene gets the list that it would be on without the disease that it is known for.

    `own_links` are those that made the known genes. Where `links` hold none of a gene's own, as when the known
    genes are a plain list, one of its diseases is taken to be that disease. Its Orphanet links do not count,
    since most of them name that disease again.
    """
    diseases = _diseases(links, own_links)
    is_known = diseases["gene"].isin(own_links["gene"])
    counted = ~diseases["is_own"] & ~(is_known & is_orphanet(diseases))
    others = genes.map(diseases["gene"][counted].value_counts()).fillna(0)
    own_is_unnamed = genes.isin(own_links["gene"]) & ~genes.isin(diseases["gene"][diseases["is_own"]])
    return np.where(others - own_is_unnamed > 0, OTHER_DISEASE, NO_KNOWN_DISEASE).astype(object)


def other_diseases(links: pd.DataFrame, own_links: pd.DataFrame) -> pd.Series:
    """By gene, its diseases other than those for which it is known in this study."""
    diseases = _diseases(links, own_links)
    others = diseases[~diseases["is_own"]]
    return _listed_by_gene(_disease_names(others), others["gene"])


def own_diseases(own_links: pd.DataFrame) -> pd.Series:
    """By known gene, the diseases that made it known."""
    return _listed_by_gene(_disease_names(own_links), own_links["gene"])


def left_out_links(
    links: pd.DataFrame, by: Narrowing, phenotypes: Ontology | None, own_links: pd.DataFrame
) -> pd.DataFrame:
    """`gene disease title class reason known`: the links to the study's phenotype that are not among `own_links`."""
    every_kind = ["orphanet", *links["flag"].unique()]
    loosened = replace(by, min_frequency=0, exclude=(), include=every_kind)
    # `narrow` always drops the links that no patient bears out, but they are to be listed too.
    is_absent = links["frequency"] == 0
    links = links.assign(is_absent=is_absent, frequency=links["frequency"].mask(is_absent))
    dropped = narrow(links, loosened, phenotypes, Ledger()).sort_values("is_absent", kind="stable")
    dropped = dropped[~_gene_disease_pairs(dropped).isin(_gene_disease_pairs(own_links))]
    reasons = np.select(
        [
            dropped["is_absent"],
            dropped["flag"] != "",
            is_orphanet(dropped),
            dropped["frequency"] < by.min_frequency,
        ],
        [IN_NO_PATIENT, dropped["flag"], "Orphanet", "under min_frequency"],
        "excluded",
    )
    table = dropped[["gene", "disease", "title", "class"]].assign(reason=reasons.astype(str))
    table = table.drop_duplicates(["gene", "disease", "title"]).sort_values(["gene", "disease"])
    return table.assign(known=table["gene"].isin(own_links["gene"]))


def already_linked(left_out: pd.DataFrame) -> pd.Series:
    """By gene that is not known, its `left_out_links` as text."""
    links = left_out[~left_out["known"] & (left_out["reason"] != IN_NO_PATIENT)]
    return _listed_by_gene((_disease_names(links) + " (" + links["reason"] + ")").str.strip(), links["gene"])


def _diseases(links: pd.DataFrame, own_links: pd.DataFrame) -> pd.DataFrame:
    """A row for each firm link of a gene to a disease, which `is_own` if it made the gene known."""
    diseases = firm_links(links, (), Ledger())[["gene", "disease", "title", "class"]].drop_duplicates()
    pairs = _gene_disease_pairs(diseases)
    return diseases.assign(is_own=pairs.isin(_gene_disease_pairs(own_links)))[~pairs.duplicated()]


def _gene_disease_pairs(links: pd.DataFrame) -> pd.MultiIndex:
    """Files word a disease's title differently, so its id goes first."""
    disease = links["disease"].where(links["disease"] != "", links["title"] + " " + links["class"])
    return pd.MultiIndex.from_arrays([links["gene"], disease])


def _disease_names(links: pd.DataFrame) -> pd.Series:
    names = (links["title"] + " " + links["disease"]).str.strip()
    return names.where(names != "", links["class"])


def _listed_by_gene(texts: pd.Series, genes: pd.Series) -> pd.Series:
    listed = defaultdict(list)
    for gene, text in sorted({*zip(genes.tolist(), texts.tolist(), strict=True)}):
        listed[gene].append(text)
    return pd.Series({gene: "; ".join(own) for gene, own in listed.items()}, dtype="str")
