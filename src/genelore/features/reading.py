"""One file becomes evidence about the genes that it names."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.errors import InputError
from genelore.features.evidence import Block, Evidence, Kind
from genelore.features.families import family_block
from genelore.features.networks import network_evidence
from genelore.formats.clues import NO_CLUES, Clues
from genelore.formats.domains import read_domains
from genelore.formats.knockouts import read_knockouts
from genelore.formats.limits import check_size
from genelore.formats.matrices import read_matrix
from genelore.formats.networks import read_edges, read_hits
from genelore.formats.sequences import holds_sequences, read_proteins
from genelore.ledger import Ledger

COUNTS_REACH = 1000


def read_evidence(
    kind: str, path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES, **options: Any
) -> Evidence:
    """Blocks are named "" or by a suffix. Genes are spellings (see `genes.names`), and may repeat.

    `assemble_evidence` turns them into one plain name per gene.
    """
    evidence = READERS[kind](path, ledger, clues, **options)
    check_size(len(evidence), "genes", path)
    return evidence


def read_gene_names(kind: str, path: Path | str, clues: Clues) -> np.ndarray:
    """The spellings in a file, or none if it cannot be read without knowing the study's genes."""
    try:
        if kind in ("sequences", "embeddings") and holds_sequences(path):
            return read_proteins(path, Ledger())["spelling"].to_numpy(object)
        return read_evidence(kind, path, Ledger(), clues).genes
    except InputError:
        return np.array([], dtype=object)


def _table(
    path: Path | str,
    ledger: Ledger,
    clues: Clues,
    columns: Sequence[str] | None = None,
    log: bool | None = None,
) -> Evidence:
    """Unless `log` says otherwise, a table that looks like raw counts becomes log2(x + 1)."""
    matrix = read_matrix(path, ledger, clues, columns)
    lowest, highest = matrix.min(), matrix.max()
    constant = lowest == highest
    ledger.count("constant columns, which tell nothing", constant.sum(), matrix.columns[constant])
    if log and lowest.min() < 0:
        raise InputError("has negative values, which have no logarithm. Remove `log: true`.", path)
    if log or (log is None and lowest.min() >= 0 and highest.median() >= COUNTS_REACH):
        ledger.facts["scale"] = "log2(x + 1)"
        # The new names keep a saved model from taking the same columns on another scale.
        matrix = np.log2(matrix + 1).rename(columns="log2({} + 1)".format)
    return _dense("table", matrix, ledger)


def _embeddings(path: Path | str, ledger: Ledger, clues: Clues, **options: Any) -> Evidence:
    if not holds_sequences(path):
        return _dense("embeddings", read_matrix(path, ledger, clues), ledger)
    from genelore.features.embeddings import embed_proteins

    proteins = read_proteins(path, ledger)
    vectors = embed_proteins(proteins["sequence"].tolist(), **options)
    evidence = _dense("embeddings", pd.DataFrame(vectors, index=proteins["spelling"]), ledger)
    return replace(evidence, descriptions=proteins["description"].to_numpy(object))


def _dense(kind: Kind, matrix: pd.DataFrame, ledger: Ledger) -> Evidence:
    values = np.ascontiguousarray(matrix.to_numpy(np.float32))
    missing = np.isnan(values)
    ledger.count("missing cells", missing.sum())
    block = Block(kind, values, matrix.columns.astype(str).to_numpy(object), ~missing.all(axis=1))
    return Evidence.of(matrix.index, {"": block})


def _sequences(path: Path | str, ledger: Ledger, clues: Clues) -> Evidence:
    from genelore.features.sequences import sequence_blocks

    proteins = read_proteins(path, ledger)
    blocks = sequence_blocks(proteins["sequence"].tolist())
    return Evidence.of(proteins["spelling"], blocks, proteins["description"].to_numpy(object))


def _domains(path: Path | str, ledger: Ledger, clues: Clues) -> Evidence:
    return _memberships(read_domains(path, ledger, clues))


def _knockouts(path: Path | str, ledger: Ledger, clues: Clues) -> Evidence:
    """To a learner, a knockout's phenotypes are like domains: a gene has some of them."""
    return _memberships(read_knockouts(path, ledger, clues).rename(columns={"phenotype": "domain"}))


def _memberships(table: pd.DataFrame) -> Evidence:
    rows, genes = pd.factorize(table["gene"])
    columns, domains = pd.factorize(table["domain"], sort=True)
    named = columns >= 0
    values = sparse.csr_array(
        (np.ones(named.sum(), np.float32), (rows[named], columns[named])), shape=(len(genes), len(domains))
    )
    titles = (
        table["name"].groupby(table["domain"]).first()[domains].to_numpy(object) if "name" in table else None
    )
    blocks = {"": Block("domains", values, domains.to_numpy(object), np.ones(len(genes), bool), titles)}
    if "clan" in table:
        blocks["families"] = family_block(blocks[""], table)
    return Evidence.of(genes, blocks)


READERS: dict[str, Callable[..., Evidence]] = {
    "table": _table,
    "embeddings": _embeddings,
    "sequences": _sequences,
    "domains": _domains,
    "knockouts": _knockouts,
    "network": lambda path, ledger, clues: network_evidence(read_edges(path, ledger, clues), path, ledger),
    "hits": lambda path, ledger, clues: network_evidence(read_hits(path, ledger, clues), path, ledger),
}
