"""The genes that a disease study ranks and the evidence on them, which all studies on the same files share."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genelore.features.evidence import Evidence
from genelore.genes.mapper import GeneMapper
from genelore.inputs.ledgers import Ledgers, load_ledgers, save_ledgers
from genelore.ontology.hierarchy import Hierarchy
from genelore.storage import load_arrays, save_arrays


@dataclass(frozen=True)
class Genome:
    genes: pd.DataFrame
    """`gene name entrez_id annotation_count well_annotated`, in the order of the evidence."""
    evidence: Evidence
    hierarchy: Hierarchy | None
    mapper: GeneMapper
    ledgers: Ledgers

    def save(self, folder: Path | str) -> None:
        self.evidence.save(Path(folder, "evidence.npz"))
        self.genes.to_parquet(Path(folder, "genes.parquet"))
        save_arrays(self.hierarchy.as_arrays() if self.hierarchy else None, Path(folder, "hierarchy.npz"))
        self.mapper.save(Path(folder, "mapper.parquet"))
        save_ledgers(self.ledgers, Path(folder, "ledgers.json"))

    @classmethod
    def load(cls, folder: Path | str) -> "Genome":
        return cls(
            load_genes(folder),
            *load_evidence(folder),
            load_mapper(folder),
            load_ledgers(Path(folder, "ledgers.json")),
        )


def load_genes(folder: Path | str) -> pd.DataFrame:
    return pd.read_parquet(Path(folder, "genes.parquet"))


def load_mapper(folder: Path | str) -> GeneMapper:
    return GeneMapper.load(Path(folder, "mapper.parquet"))


def load_evidence(folder: Path | str) -> tuple[Evidence, Hierarchy | None]:
    """All that learners need of a saved genome."""
    terms = load_arrays(Path(folder, "hierarchy.npz"))
    return Evidence.load(Path(folder, "evidence.npz")), Hierarchy(**terms) if terms else None
