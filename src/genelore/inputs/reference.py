"""The files of a `reference` become annotated proteins of known species."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.config.reference_proteins import ReferenceFiles
from genelore.errors import InputError
from genelore.formats.annotations import Annotations, annotations_of_records, read_annotations
from genelore.formats.evidence_codes import ALL_CODES, EXPERIMENTAL
from genelore.formats.sequences import proteins_of_records, read_proteins
from genelore.formats.swissprot import is_swissprot_file, stream_swissprot
from genelore.genes.mapper import GeneMapper
from genelore.inputs.clues import Files
from genelore.inputs.ledgers import Ledgers
from genelore.ledger import Ledger
from genelore.ontology.annotations import annotation_matrices
from genelore.ontology.loading import Ontology
from genelore.ontology.taxa import Taxon, Taxonomy


def read_reference_proteins(
    reference: ReferenceFiles, files: Files, ontology: Ontology, taxonomy: Taxonomy, ledgers: Ledgers
) -> tuple[pd.DataFrame, sparse.csr_array, dict[int, Taxon]]:
    """`gene sequence species`, their direct annotations, and each species by its id."""
    ledger = ledgers["reference"]
    proteins, annotations = _read_files(reference, files, ledgers)
    mapper = GeneMapper.of(annotations.identifiers)
    proteins = _annotated_proteins(proteins, annotations, mapper, ledger)
    direct, _ = annotation_matrices(
        annotations,
        ontology,
        proteins["key"].to_numpy(),
        mapper,
        reference.evidence or "experimental",
        ledger,
    )
    found = {number: taxonomy.get(int(number)) for number in proteins["taxon"].dropna().unique()}
    species = {number: taxon.species for number, taxon in found.items() if taxon}
    ids = proteins["taxon"].map({number: taxon.id for number, taxon in species.items()})
    known = ids.notna().to_numpy()
    if known.mean() < 0.5:
        raise InputError(
            f"{(~known).sum():,} of the reference's {len(known):,} annotated proteins have no taxon that the "
            f"taxonomy knows ({', '.join(proteins['gene'][~known][:3])}). Put OX= and the NCBI id in their FASTA "
            "headers, or give annotations as a GAF."
        )
    ledger.count("proteins without a known taxon dropped", (~known).sum(), proteins["gene"][~known])
    proteins = proteins[known].assign(species=ids[known].astype(int))
    return proteins, direct[known], {taxon.id: taxon for taxon in species.values()}


def _read_files(
    reference: ReferenceFiles, files: Files, ledgers: Ledgers
) -> tuple[pd.DataFrame, Annotations]:
    proteins, parts = [], []
    for number, file in enumerate(reference.sequences, start=1):
        path, ledger = files[file], ledgers[f"reference.sequences.{number}"]
        if not reference.annotations:
            if not is_swissprot_file(path):
                raise InputError(
                    "is not a UniProt flat file, so the reference needs `annotations` too.", path
                )
            records = stream_swissprot(path, _codes(reference.evidence), ledger)
            proteins.append(proteins_of_records(records, path, ledger))
            parts.append(annotations_of_records(records, Ledger()))
        else:
            proteins.append(read_proteins(path, ledger, unique_ids=True))
    for number, file in enumerate(reference.annotations, start=1):
        parts.append(read_annotations(files[file], ledgers[f"reference.annotations.{number}"]))
    annotations = Annotations(
        pd.concat([part.rows for part in parts], ignore_index=True),
        pd.concat([part.identifiers for part in parts], ignore_index=True),
        gene_taxa={gene: taxon for part in parts for gene, taxon in part.gene_taxa.items()},
    )
    return pd.concat(proteins, ignore_index=True), annotations


def _codes(evidence: str | Sequence[str] | None) -> Sequence[str]:
    if isinstance(evidence, list):
        return evidence
    return ALL_CODES if evidence == "all" else EXPERIMENTAL


def _annotated_proteins(
    proteins: pd.DataFrame, annotations: Annotations, mapper: GeneMapper, ledger: Ledger
) -> pd.DataFrame:
    """One protein for each annotated gene (`key`): the best named, then the longest."""
    is_key = proteins["gene"].isin(mapper.genes)
    matches = mapper.match(proteins["spelling"][~is_key]) if not is_key.all() else pd.DataFrame()
    matches = matches.reindex(proteins.index, columns=["gene", "rank"])
    keys = proteins["gene"].where(is_key, matches["gene"])
    stated = keys.map(annotations.gene_taxa).astype("str").str.extract(r"(\d+)")[0]
    own = proteins["taxon"].mask(proteins["taxon"] == "")
    # Symbols recur between species, so only an id may join a protein to another taxon's annotation.
    is_namesake = (matches["rank"] > 0) & own.notna() & stated.notna() & (own != stated)
    proteins = proteins.assign(key=keys, taxon=own.fillna(stated))[keys.notna() & ~is_namesake]
    if proteins.empty:
        raise InputError(
            f"none of the reference's annotated genes ({', '.join(mapper.genes[:3])}) is among its sequences. "
            "Name them alike in both files."
        )
    order = np.lexsort((-proteins["sequence"].str.len(), matches["rank"].fillna(-1)[proteins.index]))
    best = proteins.iloc[order].drop_duplicates("key").sort_index()
    ledger.count("further proteins of one gene dropped", len(proteins) - len(best))
    return best.reset_index(drop=True)
