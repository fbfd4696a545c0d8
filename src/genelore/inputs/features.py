"""What both kinds of study do to bring their feature files onto one list of genes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from genelore.config.features import Feature
from genelore.features.assembly import assemble_evidence
from genelore.features.evidence import Evidence
from genelore.features.reading import read_evidence
from genelore.formats.id_maps import read_id_map
from genelore.formats.sequences import holds_sequences
from genelore.genes.linking import linked
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import among
from genelore.genes.spelling import undecorated
from genelore.inputs.clues import Files, StudyFiles
from genelore.inputs.ledgers import Ledgers, load_ledgers, save_ledgers
from genelore.ledger import Ledger


@dataclass(frozen=True)
class Embedded:
    """The proteins of an `embeddings` feature as vectors. `evidence` is None if the file holds vectors already."""

    evidence: Evidence | None = None
    ledger: Ledger = field(default_factory=Ledger)

    def save(self, folder: Path | str) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        save_ledgers({"proteins": self.ledger}, Path(folder, "ledgers.json"))
        if self.evidence is not None:
            self.evidence.save(Path(folder, "evidence.npz"))

    @classmethod
    def load(cls, folder: Path | str) -> "Embedded":
        vectors = Path(folder, "evidence.npz")
        ledger = load_ledgers(Path(folder, "ledgers.json"))["proteins"]
        return cls(Evidence.load(vectors) if vectors.exists() else None, ledger)


def embed_sequences(feature: Feature, files: Files) -> Embedded:
    """Embedding takes minutes, so the workflow does it ahead of the other reading, once for all studies."""
    path, ledger = files[feature.file], Ledger()
    if not holds_sequences(path):
        return Embedded()
    return Embedded(read_evidence(feature.kind, path, ledger, **feature.options), ledger)


def with_id_maps(
    mapper: GeneMapper, id_maps: Iterable[str], files: StudyFiles, ledgers: Ledgers
) -> GeneMapper:
    for number, file in enumerate(id_maps, start=1):
        ledger = ledgers[f"id_maps.{number}"]
        names = read_id_map(files.path(file), ledger, files.knowing_also(mapper).clues(file))
        mapper = linked(mapper, names, ledger)
        ids = names.drop_duplicates("gene")["identifier"]
        ledger.count("ids read", len(ids))
        ledger.count(
            "ids matched", among(mapper.look_up(undecorated(ids))["gene"], mapper.listed_genes).sum()
        )
    return mapper


def read_features(
    features: Mapping[str, Feature],
    files: StudyFiles,
    embedded: Mapping[str, Embedded] | None,
    mapper: GeneMapper,
    ledgers: Ledgers,
    genes: np.ndarray | None = None,
) -> tuple[Evidence, np.ndarray, GeneMapper]:
    """All features, as from `assemble_evidence`. Those that are `embedded` are not read again."""
    sources, own_ledgers = {}, {}
    for name, feature in features.items():
        ready = (embedded or {}).get(name, Embedded())
        own_ledgers[name] = ledgers[f"features.{name}"] = ready.ledger
        if ready.evidence is None:
            path, clues = files.path(feature.file), files.knowing(mapper).clues(feature.file)
            sources[name] = read_evidence(feature.kind, path, ready.ledger, clues, **feature.options)
        else:
            sources[name] = ready.evidence
    for name, ready in (embedded or {}).items():
        # A reference's scores, whose ids are a feature's.
        if name not in features and ready.evidence is not None:
            sources[name], own_ledgers[name], ledgers[name] = ready.evidence, Ledger(), ready.ledger
    return assemble_evidence(sources, mapper, own_ledgers, genes)
