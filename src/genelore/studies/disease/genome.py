"""The genes to rank and the evidence on them, in a folder that all studies on the same files share."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genelore.features.evidence import Evidence
from genelore.genes.mapper import GeneMapper
from genelore.ontology.hierarchy import Hierarchy
from genelore.storage import load_arrays, save_arrays


@dataclass(frozen=True)
class Genome:
    """Each part is read when asked for, since most steps need only one or two."""

    folder: Path | str

    def save(
        self,
        genes: pd.DataFrame,
        evidence: Evidence,
        hierarchy: Hierarchy | None,
        mapper: GeneMapper,
        inputs: pd.DataFrame,
    ) -> None:
        evidence.save(self._file("evidence.npz"))
        mapper.save(self._file("mapper.npz"))
        save_arrays(hierarchy.as_arrays() if hierarchy else None, self._file("hierarchy.npz"))
        genes.to_parquet(self._file("genes.parquet"))
        inputs.to_parquet(self._file("inputs.parquet"))

    def genes(self) -> pd.DataFrame:
        """`gene name entrez_id annotation_count well_annotated`, in the order of the evidence."""
        return pd.read_parquet(self._file("genes.parquet"))

    def evidence(self, similarity: Path | str | None = None) -> Evidence:
        """With `similarity`, its blocks of Wang similarities stand in for the GO terms."""
        evidence = Evidence.load(self._file("evidence.npz"))
        replaced = Evidence.load(similarity).blocks if similarity else {}
        return Evidence.of(evidence.genes, evidence.blocks | replaced)

    def hierarchy(self) -> Hierarchy | None:
        arrays = load_arrays(self._file("hierarchy.npz"))
        return Hierarchy(**arrays) if arrays else None

    def mapper(self) -> GeneMapper:
        return GeneMapper.load(self._file("mapper.npz"))

    def inputs(self) -> pd.DataFrame:
        return pd.read_parquet(self._file("inputs.parquet"))

    def _file(self, name: str) -> Path:
        return Path(self.folder, name)
