"""A disease study's gene lists, gene-disease links and phenotype ontologies, matched to the genome's genes."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.config.disease import DiseaseStudy
from genelore.disease.known import disease_traits
from genelore.formats.associations import DEFAULTS, read_associations, read_disease_titles
from genelore.genes.accounting import account_for_matches
from genelore.genes.names import among, first_name
from genelore.genes.overlap import hardly_overlap, overlap_error
from genelore.inputs.clues import Files, StudyFiles
from genelore.inputs.genome import Genome
from genelore.inputs.ledgers import Ledgers, continued, load_ledgers, save_ledgers
from genelore.ledger import Ledger
from genelore.ontology.loading import Ontology, load_ontology
from genelore.storage import load_arrays, save_arrays

OWN_LIST = 1000


@dataclass(frozen=True)
class DiseaseInputs:
    """Everything is held under its key in the config, if the study has that key."""

    links: dict[str, pd.DataFrame]
    """`known`, `other_diseases`, `later_associations`, `negatives`: `gene disease title phenotype frequency class
    flag`, for the genes that are ranked."""
    ontologies: dict[str, Ontology]
    """`phenotypes`, `later_phenotypes`."""
    ledgers: Ledgers
    traits: sparse.csr_array | None = None
    """Genes by what `other_diseases` says of their diseases."""

    def save(self, folder: Path | str) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for key, table in self.links.items():
            table.to_parquet(Path(folder, f"{key}.parquet"))
        for key, ontology in self.ontologies.items():
            ontology.save(Path(folder, f"{key}.npz"))
        save_arrays(self.traits, Path(folder, "traits.npz"))
        save_ledgers(self.ledgers, Path(folder, "ledgers.json"))

    @staticmethod
    def load_links(folder: Path | str, key: str) -> pd.DataFrame | None:
        path = Path(folder, f"{key}.parquet")
        return pd.read_parquet(path) if path.exists() else None

    @classmethod
    def load(cls, folder: Path | str) -> "DiseaseInputs":
        return cls(
            {path.stem: pd.read_parquet(path) for path in Path(folder).glob("*.parquet")},
            {path.stem: Ontology.load(path) for path in Path(folder).glob("*phenotypes.npz")},
            load_ledgers(Path(folder, "ledgers.json")),
            load_arrays(Path(folder, "traits.npz")),
        )


def read_disease_inputs(study: DiseaseStudy, files: Files, genome: Genome) -> DiseaseInputs:
    known, evaluation, ledgers = study.known, study.evaluation, continued()
    own, links = StudyFiles(files, study.read_as).knowing(genome.mapper), {}
    if known.file:
        links["known"] = read_links(known.file, own, genome, ledgers["known"], sets=bool(known.sets))
    else:
        links["known"] = listed_links(known.genes, genome, ledgers["known"])
    _warn_of_lost_genes(ledgers["known"])
    further = {
        "other_diseases": study.other_diseases,
        "later_associations": evaluation.later_associations,
        "negatives": study.negatives,
    }
    for key, file in further.items():
        if file:
            is_read = file == known.file
            links[key] = links["known"] if is_read else read_links(file, own, genome, ledgers[key])
    if study.titles:
        titles = read_disease_titles(files[study.titles], Ledger())
        for table in links.values():
            table["title"] = table["disease"].map(titles).fillna(table["title"])
    releases = {"phenotypes": study.phenotypes, "later_phenotypes": evaluation.later_phenotypes}
    ontologies = {key: load_ontology(files[file], ledgers[key]) for key, file in releases.items() if file}
    traits = None
    if "other_diseases" in links:
        traits = disease_traits(links["other_diseases"], genome.evidence.genes, ontologies.get("phenotypes"))
    return DiseaseInputs(links, ontologies, ledgers, traits)


def _warn_of_lost_genes(ledger: Ledger) -> None:
    """A large database always names a few that are not ranked, but in a list of one's own each gene counts."""
    if ledger.counts.get("genes left out") and ledger.counts["ids read"] <= OWN_LIST:
        ledger.warn_of("genes left out")


def read_links(
    file: str, files: StudyFiles, genome: Genome, ledger: Ledger, sets: bool = False
) -> pd.DataFrame:
    table = read_associations(files.path(file), ledger, files.clues(file), sets)
    return _of_ranked_genes(table, Path(files.path(file)).name, genome, ledger)


def listed_links(names: Iterable[str], genome: Genome, ledger: Ledger) -> pd.DataFrame:
    """Genes named in the config itself."""
    table = pd.DataFrame({"gene": list(names), **DEFAULTS}).astype({"phenotype": "str"})
    return _of_ranked_genes(table, "the genes in the config", genome, ledger)


def _of_ranked_genes(table: pd.DataFrame, what: str, genome: Genome, ledger: Ledger) -> pd.DataFrame:
    genes = on_genome(table["gene"], what, genome, ledger)
    return table.assign(gene=genes["gene"])[genes["not_ranked"] == ""].reset_index(drop=True)


def on_genome(spellings: pd.Series, what: str, genome: Genome, ledger: Ledger) -> pd.DataFrame:
    """For each spelling, its `gene` by approved symbol or else as written, and why it is `not_ranked`, or ""."""
    codes, distinct = pd.factorize(spellings)
    matches, ranked = genome.mapper.match(pd.Series(distinct, dtype="str")), genome.genes["gene"]
    account_for_matches(matches, genome.mapper.approved_symbols, ledger)
    keys = matches["gene"]
    if hardly_overlap(keys.nunique(), len(distinct), len(ranked)):
        raise overlap_error(what, keys.nunique(), distinct, ranked)
    reasons = {
        "": among(keys, ranked),
        "codes for no protein": among(keys, genome.mapper.listed_genes),
        "names several genes": keys.isna() & matches["rank"].notna(),
    }
    reason = np.select(list(reasons.values()), list(reasons), default="is not in the gene table")
    genes = pd.DataFrame({"gene": keys.fillna(first_name(matches["spelling"])), "not_ranked": reason})
    left_out = genes[genes["not_ranked"] != ""].drop_duplicates()
    ledger.count("genes left out", len(left_out), left_out["gene"] + " " + left_out["not_ranked"])
    return genes.take(codes).set_axis(spellings.index)
