"""Narrowing a table of gene-disease links (see `formats.associations`) to one study's, and what it lends."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.errors import InputError
from genelore.ledger import Ledger
from genelore.ontology.loading import Ontology

DISEASE_ID = r"(?i)(O?MIM|ORPHA|DECIPHER|MONDO):\d+"


@dataclass(frozen=True)
class Narrowing:
    """A link is kept if it passes every field that is set. Within a field, any one value will do."""

    phenotype: Sequence[str] = ()
    min_frequency: float = 0
    diseases: Sequence[str] = ()
    title: Sequence[str] = ()
    classes: Sequence[str] = ()
    exclude: Sequence[str] = ()
    include: Sequence[str] = ()


def narrow(links: pd.DataFrame, by: Narrowing, phenotypes: Ontology | None, ledger: Ledger) -> pd.DataFrame:
    """Of `exclude`, only the diseases are dealt with here."""
    diseases = [disease_id(text) for text in by.diseases]
    if by.phenotype and phenotypes:
        links = _with_phenotype(links, by, phenotypes, ledger)
    if diseases:
        links = _with_any(links, "disease", diseases)
    if by.classes:
        links = _with_any(links, "class", by.classes)
    if by.title:
        _require(links, "title", "Add HPO's phenotype.hpoa as `titles`.")
        links = links[links["title"].str.contains("|".join(map(re.escape, by.title)), case=False)]
    excluded = links["disease"].isin([disease_id(text) for text in by.exclude])
    links = _without(links, excluded, "links to excluded diseases", ledger)
    if "orphanet" not in by.include and not diseases:
        links = _without(links, is_orphanet(links), "Orphanet links", ledger)
    return firm_links(links, by.include, ledger)


def firm_links(links: pd.DataFrame, include: Sequence[str], ledger: Ledger) -> pd.DataFrame:
    for flag in sorted({*links["flag"].unique()} - {"", *include}):
        links = _without(links, links["flag"] == flag, f"links flagged as {flag}", ledger)
    return links


def is_orphanet(links: pd.DataFrame) -> pd.Series:
    return links["disease"].str.startswith("ORPHA")


def disease_id(text: str) -> str:
    return re.sub(r"^(?:MIM:|[#%])?(\d{6})$", r"OMIM:\1", text.strip().upper())


def disease_traits(links: pd.DataFrame, genes: np.ndarray, phenotypes: Ontology | None) -> sparse.csr_array:
    """Genes by what is said of their diseases: phenotypes with their ancestors, or else title, class and id."""
    links = firm_links(links[links["frequency"] != 0], (), Ledger())
    if links["phenotype"].isna().all():
        words = links["title"].str.lower().str.findall("[a-z]{4,}")
        traits = pd.concat([words.explode(), links["class"], links["disease"]]).replace("", None).dropna()
    else:
        traits = links["phenotype"].dropna()
    rows = pd.Index(genes).get_indexer(links["gene"][traits.index])
    columns, names = pd.factorize(traits)
    matrix = sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape=(len(genes), len(names)))
    if phenotypes is None or links["phenotype"].isna().all():
        return matrix
    positions = _positions(names, phenotypes)
    closed = matrix[:, positions >= 0] @ phenotypes.hierarchy.ancestors[positions[positions >= 0]]
    closed.indices, closed.indptr = sparse.safely_cast_index_arrays(closed)
    return closed.sorted_indices()


def recency(links: pd.DataFrame, genes: pd.Series) -> np.ndarray:
    """From 0 to 1, how lately each gene got its first disease: OMIM gives out its numbers in rising order."""
    pairs = links[["gene", "disease"]].drop_duplicates()
    numbers = pairs["disease"].str.extract(r"^OMIM:(\d+)$")[0].astype(float)
    return numbers.groupby(pairs["gene"]).min().rank(pct=True).reindex(genes).fillna(0).to_numpy()


def _with_phenotype(links: pd.DataFrame, by: Narrowing, phenotypes: Ontology, ledger: Ledger) -> pd.DataFrame:
    if links["phenotype"].isna().all():
        raise InputError("the associations have no HPO terms to narrow by. Use HPO's genes_to_phenotype.txt.")
    wanted, hierarchy = _positions(by.phenotype, phenotypes), phenotypes.hierarchy
    if (wanted < 0).any():
        raise InputError(
            f"{by.phenotype[int(wanted.argmin())]} is not a term of `phenotypes`. Check the id and release."
        )
    ledger.facts["phenotype"] = "; ".join(hierarchy.names[wanted])
    terms = links["phenotype"].dropna().unique()
    positions = _positions(terms, phenotypes)
    ledger.count("phenotypes that the HPO release lacks", (positions < 0).sum(), terms[positions < 0])
    below = hierarchy.ancestors[:, wanted].sum(axis=1) > 0
    links = links[links["phenotype"].isin(terms[(positions >= 0) & below[positions]])]
    links = _without(links, links["frequency"] == 0, "links in which no patient had the phenotype", ledger)
    return _without(links, links["frequency"] < by.min_frequency, "links under min_frequency", ledger)


def _positions(terms: Sequence[str], phenotypes: Ontology) -> np.ndarray:
    listed = np.asarray(terms, dtype=object).tolist()  # Arrow's strings are slow to go through one by one.
    return phenotypes.hierarchy.positions([phenotypes.replacements.get(term, term) for term in listed])


def _with_any(links: pd.DataFrame, column: str, wanted: Sequence[str]) -> pd.DataFrame:
    _require(links, column, "Use a file that has them.")
    values = links[column].str.casefold()
    present = list(values.unique())
    for value in wanted:
        if value.casefold() not in present:
            near = get_close_matches(value.casefold(), present, n=1) if column == "class" else []
            hint = (
                f"Did you mean '{near[0]}'?" if near else f"They have, for example, {', '.join(present[:4])}."
            )
            raise InputError(f"the associations link no gene of the study to the {column} '{value}'. {hint}")
    return links[values.isin([value.casefold() for value in wanted])]


def _require(links: pd.DataFrame, column: str, cure: str) -> None:
    if len(links) and (links[column] == "").all():
        raise InputError(f"the associations give no {column} to narrow by. {cure}")


def _without(links: pd.DataFrame, dropped: pd.Series, what: str, ledger: Ledger) -> pd.DataFrame:
    pairs = links[dropped].drop_duplicates(["gene", "disease", "title"])
    ledger.count(f"{what} left out", len(pairs), (pairs["gene"] + " " + pairs["disease"]).str.strip())
    return links[~dropped]
