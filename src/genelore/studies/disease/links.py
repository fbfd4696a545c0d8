"""A file of gene-disease links, or a plain list, matched to the genome's genes once for all studies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genelore.config.common import folder_name
from genelore.disease.draws import LEAST_KNOWN
from genelore.disease.known import Narrowing, narrow
from genelore.errors import InputError
from genelore.formats.associations import DEFAULTS, read_associations, read_disease_titles
from genelore.formats.identifiers import spell
from genelore.genes.overlap import hardly_overlap, overlap_error
from genelore.ledger import Ledger
from genelore.studies.disease.genome import Genome


@dataclass(frozen=True)
class Links:
    """`gene disease title phenotype frequency class flag`, for the genes that are ranked."""

    table: pd.DataFrame

    def save(self, path: Path | str) -> None:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        self.table.to_parquet(path)

    @classmethod
    def load(cls, path: Path | str) -> "Links":
        return cls(pd.read_parquet(path))


def read_links(
    path: Path | str, titles: Path | str | None, sets: bool, genome: Genome, ledger: Ledger
) -> Links:
    table = read_associations(path, ledger, sets)
    if titles:
        table["title"] = table["disease"].map(read_disease_titles(titles, Ledger())).fillna(table["title"])
    return Links(on_genome(table, Path(path).name, genome, ledger))


def listed_links(names: Iterable[str], genome: Genome, ledger: Ledger) -> pd.DataFrame:
    """Genes named in the config itself."""
    table = pd.DataFrame({"gene": list(names), "other_ids": "", **DEFAULTS}).astype({"phenotype": "str"})
    return on_genome(table, "the genes in the config", genome, ledger)


def on_genome(table: pd.DataFrame, what: str, genome: Genome, ledger: Ledger) -> pd.DataFrame:
    """The rows of genes that are ranked, under their approved symbols."""
    keys = genome.mapper().resolve(spell(table["gene"], table["other_ids"]), ledger)
    genes = pd.Series(keys, table.index, dtype="str")
    ranked = genome.genes()["gene"]
    if hardly_overlap(genes.nunique(), table["gene"].nunique(), len(ranked)):
        raise overlap_error(what, genes.nunique(), table["gene"].unique(), ranked)
    unranked = genes[genes.notna() & ~genes.isin(ranked)].unique()
    ledger.count("genes that code for no protein, left out", len(unranked), unranked)
    return table.assign(gene=genes).drop(columns="other_ids")[genes.isin(ranked)].reset_index(drop=True)


def set_table(study: str, links: pd.DataFrame, wanted: Sequence[str]) -> pd.DataFrame:
    """`folder name genes` for each set, or each `wanted` one. A set with too few genes gets no folder."""
    links = narrow(links, Narrowing(classes=wanted), None, Ledger())
    sets = links[links["class"] != ""].groupby("class")["gene"].nunique().rename_axis("name")
    sets = sets.reset_index(name="genes")
    folders = (f"{study}-" + sets["name"]).str[:200].map(folder_name).where(sets["genes"] >= LEAST_KNOWN)
    if folders.isna().all():
        raise InputError(
            f"{study}: no set has {LEAST_KNOWN} genes of the study. Give a GMT file or class table."
        )
    if (shared := folders.notna() & folders.str.casefold().duplicated()).any():
        raise InputError(f"two sets would share the folder '{folders[shared].iloc[0]}'. Rename one.")
    return sets.assign(folder=folders)[["folder", "name", "genes"]]
