"""A disease study's gene lists, gene-disease links and phenotype ontologies, matched to the genome's genes."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genelore.config.disease import DiseaseStudy
from genelore.formats.associations import DEFAULTS, read_associations, read_disease_titles
from genelore.formats.identifiers import spell
from genelore.genes.overlap import hardly_overlap, overlap_error
from genelore.inputs.features import Files
from genelore.inputs.genome import Genome
from genelore.inputs.ledgers import Ledgers, continued, load_ledgers, save_ledgers
from genelore.ledger import Ledger
from genelore.ontology.loading import Ontology, load_ontology


@dataclass(frozen=True)
class DiseaseInputs:
    """Everything is held under its key in the config, if the study has that key."""

    links: dict[str, pd.DataFrame]
    """`known`, `other_diseases`, `later_associations`, `negatives`: `gene disease title phenotype frequency class
    flag`, for the genes that are ranked."""
    ontologies: dict[str, Ontology]
    """`phenotypes`, `later_phenotypes`."""
    ledgers: Ledgers

    def save(self, folder: Path | str) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for key, table in self.links.items():
            table.to_parquet(Path(folder, f"{key}.parquet"))
        for key, ontology in self.ontologies.items():
            ontology.save(Path(folder, f"{key}.npz"))
        save_ledgers(self.ledgers, Path(folder, "ledgers.json"))

    @classmethod
    def load(cls, folder: Path | str) -> "DiseaseInputs":
        return cls(
            {path.stem: pd.read_parquet(path) for path in Path(folder).glob("*.parquet")},
            {path.stem: Ontology.load(path) for path in Path(folder).glob("*.npz")},
            load_ledgers(Path(folder, "ledgers.json")),
        )


def read_disease_inputs(study: DiseaseStudy, files: Files, genome: Genome) -> DiseaseInputs:
    known, evaluation, ledgers = study.known, study.evaluation, continued()
    links = {}
    if known.file:
        links["known"] = read_links(files[known.file], genome, ledgers["known"], sets=bool(known.sets))
    else:
        links["known"] = listed_links(known.genes, genome, ledgers["known"])
    further = {
        "other_diseases": study.other_diseases,
        "later_associations": evaluation.later_associations,
        "negatives": study.negatives,
    }
    for key, file in further.items():
        if file:
            is_read = file == known.file
            links[key] = links["known"] if is_read else read_links(files[file], genome, ledgers[key])
    if study.titles:
        titles = read_disease_titles(files[study.titles], Ledger())
        for table in links.values():
            table["title"] = table["disease"].map(titles).fillna(table["title"])
    releases = {"phenotypes": study.phenotypes, "later_phenotypes": evaluation.later_phenotypes}
    ontologies = {key: load_ontology(files[file], ledgers[key]) for key, file in releases.items() if file}
    return DiseaseInputs(links, ontologies, ledgers)


def read_links(path: Path | str, genome: Genome, ledger: Ledger, sets: bool = False) -> pd.DataFrame:
    return on_genome(read_associations(path, ledger, sets), Path(path).name, genome, ledger)


def listed_links(names: Iterable[str], genome: Genome, ledger: Ledger) -> pd.DataFrame:
    """Genes named in the config itself."""
    table = pd.DataFrame({"gene": list(names), "other_ids": "", **DEFAULTS}).astype({"phenotype": "str"})
    return on_genome(table, "the genes in the config", genome, ledger)


def on_genome(table: pd.DataFrame, what: str, genome: Genome, ledger: Ledger) -> pd.DataFrame:
    """The rows of genes that are ranked, under their approved symbols."""
    keys = genome.mapper.resolve(spell(table["gene"], table["other_ids"]), ledger)
    genes = pd.Series(keys, table.index, dtype="str")
    ranked = genome.genes["gene"]
    if hardly_overlap(genes.nunique(), table["gene"].nunique(), len(ranked)):
        raise overlap_error(what, genes.nunique(), table["gene"].unique(), ranked)
    unranked = genes[genes.notna() & ~genes.isin(ranked)].unique()
    ledger.count("genes that code for no protein, left out", len(unranked), unranked)
    return table.assign(gene=genes).drop(columns="other_ids")[genes.isin(ranked)].reset_index(drop=True)
