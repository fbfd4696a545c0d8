"""What both kinds of study do to bring their files onto one list of genes."""

from collections.abc import Iterable

import numpy as np

from genelore.features.assembly import assemble_evidence
from genelore.features.evidence import Evidence
from genelore.formats.genes import read_id_map
from genelore.genes.mapper import GeneMapper
from genelore.ledger import Ledger
from genelore.studies.inputs import load_parsed


def with_id_maps(mapper: GeneMapper, paths: Iterable[str], ledgers: dict[str, Ledger]) -> GeneMapper:
    for number, path in enumerate(paths, start=1):
        mapper = mapper.extended(read_id_map(path, ledgers[f"id_maps.{number}"]))
    return mapper


def joined_features(
    names: Iterable[str],
    folders: Iterable[str],
    mapper: GeneMapper,
    ledgers: dict[str, Ledger],
    genes: np.ndarray | None = None,
) -> tuple[Evidence, np.ndarray]:
    """`assemble_evidence` for parsed features, whose ledgers are added to `ledgers`."""
    sources, own = {}, {}
    for name, folder in zip(names, folders, strict=True):
        sources[name], own[name] = load_parsed(Evidence, folder)
        ledgers[f"features.{name}"] = own[name]
    return assemble_evidence(sources, mapper, own, genes)
