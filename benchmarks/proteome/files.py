"""The benchmark's data, and what its first part leaves for the others."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from genelore.config.reference_proteins import TAXONOMY
from genelore.sources.cache import mirror_copies

CAFA3_FILES = (
    "cafa3_train.fasta.gz",
    "cafa3_train_labels.tsv.gz",
    "cafa3_test.fasta.gz",
    "cafa3_test_labels.tsv",
)
ONTOLOGY = "source:go-2019-01-29"


def mirrored(name: str) -> str:
    return str(mirror_copies(name)[0])


def taxonomy() -> str:
    return mirrored("nodes.dmp") if mirror_copies("nodes.dmp") else TAXONOMY


@dataclass(frozen=True)
class Built:
    """The folder in which the reference is built and E. coli is annotated."""

    folder: Path
    search: str
    cores: int

    def study(self) -> dict[str, Any]:
        sequences, annotations = map(mirrored, CAFA3_FILES[:2])
        return {
            "taxon": 83333,
            "taxonomy": taxonomy(),
            "ontology": ONTOLOGY,
            "reference": {"sequences": sequences, "annotations": annotations, "search": self.search},
            "features": {"proteins": {"sequences": "source:uniprot-ecoli"}},
        }

    def file(self, name: str) -> Path:
        (path,) = self.folder.glob(f"ecoli/results/work/proteomes/*/{name}.npz")
        return path
