"""The proteins that a study scores against its reference."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from genelore.config.function import FunctionStudy
from genelore.formats.sequences import read_proteins
from genelore.genes.directory import GeneDirectory, name_table
from genelore.genes.identity import identify
from genelore.genes.mapper import GeneMapper
from genelore.genes.names import looked_up
from genelore.genes.spelling import without_taxon
from genelore.inputs.clues import Files
from genelore.inputs.ledgers import Ledgers, continued
from genelore.inputs.taxa import read_taxon
from genelore.ledger import Ledger
from genelore.ontology.taxa import Taxon, Taxonomy
from genelore.storage import load_arrays, save_arrays


@dataclass(frozen=True)
class Proteome:
    """The longest protein of each gene."""

    genes: np.ndarray
    symbols: np.ndarray
    spellings: np.ndarray
    sequences: np.ndarray
    descriptions: np.ndarray
    names: pd.DataFrame
    """The `name_table` of the genes."""
    taxon: Taxon
    ledgers: Ledgers

    @property
    def directory(self) -> GeneDirectory:
        return GeneDirectory(self.genes, self.symbols, self.descriptions, self.names)

    def save(self, path: Path | str) -> None:
        ledgers = {name: vars(ledger) for name, ledger in self.ledgers.items()}
        save_arrays(vars(self) | {"taxon": vars(self.taxon), "ledgers": ledgers}, path)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        saved = load_arrays(path)
        ledgers = {name: Ledger(**fields) for name, fields in saved["ledgers"].items()}
        return cls(**saved | {"taxon": Taxon(**saved["taxon"]), "ledgers": ledgers})


def read_proteome(study: FunctionStudy, files: Files) -> Proteome:
    ledgers = continued()
    name, feature = study.proteins
    ledger = ledgers[f"features.{name}"]
    proteins = read_proteins(files[feature.file], ledger, unique_ids=not study.annotations)
    taxon = read_taxon(study, Taxonomy(files[str(study.taxonomy)]), ledgers["taxon"])
    rows, mapper = identify({name: proteins["spelling"]}, GeneMapper(), {name: ledger}, [name])
    proteins = proteins.assign(name=rows[name]["name"], key=rows[name]["key"].fillna(proteins["gene"]))
    longest = proteins["sequence"].str.len().groupby(proteins["key"], sort=False).idxmax()
    shorter = proteins["gene"].drop(index=longest)
    ledger.count("shorter isoforms dropped", len(shorter), shorter)
    proteins = proteins.loc[longest]
    ledger.count("genes", len(proteins))
    # An id that starts with a taxon's number stays whole, or the results would not join the user's own tables.
    keeps_id = proteins["name"].duplicated(keep=False) | (proteins["name"] == without_taxon(proteins["gene"]))
    genes = proteins["name"].mask(keeps_id, proteins["gene"])
    symbols = looked_up(proteins["key"], mapper.approved_symbols).fillna(genes)
    columns = (genes, symbols, proteins["spelling"], proteins["sequence"], proteins["description"])
    genes, symbols, spellings, sequences, descriptions = (column.to_numpy(object) for column in columns)
    names = name_table(mapper, proteins["key"].to_numpy(object), genes)
    return Proteome(genes, symbols, spellings, sequences, descriptions, names, taxon, dict(ledgers))
