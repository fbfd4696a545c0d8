"""Protein sequences from FASTA, GenBank and UniProt's flat file."""

import re
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.arrays import ARRAY_READERS
from genelore.formats.descriptions import header_description
from genelore.formats.genbank import ENDINGS
from genelore.formats.limits import check_size
from genelore.formats.records import holds_records, parse_records, record_names
from genelore.formats.text import first_match, read_text, read_texts
from genelore.genes.names import ID, MARKS, OR, PRODUCT, SYMBOL, first_name, spell
from genelore.ledger import Ledger

# How UniProt, Ensembl, NCBI, WormBase, FlyBase and Phytozome name a protein's gene and transcript in its header.
HEADER_FIELDS = {
    **dict.fromkeys(("gene", "gene_id", "geneid", "GeneID", "locus_tag", "locus", "parent"), ID),
    **dict.fromkeys(("GN", "gene_symbol", "[gene"), SYMBOL),
    **dict.fromkeys(("transcript", "protein_id"), PRODUCT),
}
HEADER_FIELD = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, HEADER_FIELDS))})[:=]([^\s\],;]+)")
HEADER_TAXON = re.compile(r"\s(?:OX|TaxID)=(\d+)")


def read_proteins(path: Path | str, ledger: Ledger, unique_ids: bool = False) -> pd.DataFrame:
    """`gene spelling sequence taxon description`, one row per id: the longest.

    `spelling` adds the other names of its gene.
    With `unique_ids`, a FASTA file must not give one id to different sequences.
    """
    text = read_text(path, ENDINGS)
    if holds_records(text):
        return proteins_of_records(parse_records(text, path, ledger), path, ledger)
    ledger.facts["format"] = "FASTA"
    return _tidy(_from_fasta(text, path), path, ledger, unique_ids)


def proteins_of_records(records: pd.DataFrame, path: Path | str, ledger: Ledger) -> pd.DataFrame:
    columns = {"spelling": spell(record_names(records)[:3]), "sequence": records["sequence"]}
    columns |= {"taxon": records.get("taxon", ""), "description": records["description"]}
    return _tidy(pd.DataFrame(columns), path, ledger, unique_ids=False)


def _tidy(proteins: pd.DataFrame, path: Path | str, ledger: Ledger, unique_ids: bool) -> pd.DataFrame:
    ledger.count("rows read", len(proteins))
    proteins.insert(0, "gene", first_name(proteins["spelling"]))
    proteins["sequence"] = proteins["sequence"].str.upper().str.replace(r"[-.*\s]", "", regex=True)
    empty = (proteins["sequence"] == "") | (proteins["gene"] == "")
    ledger.count("records without a name or a sequence dropped", empty.sum(), proteins["gene"][empty])
    proteins = proteins[~empty]
    _check_amino_acids(proteins, path)
    if unique_ids:
        _check_unique_ids(proteins, path)
    longest = proteins["sequence"].str.len().groupby(proteins["gene"], sort=False).idxmax()
    shorter = proteins["gene"].drop(index=longest)
    ledger.count("shorter sequences of a repeated id dropped", len(shorter), shorter)
    return proteins.loc[longest].reset_index(drop=True)


def holds_sequences(path: Path | str) -> bool:
    if Path(path).suffix.lower() in ARRAY_READERS:
        return False
    text, *_ = read_texts(path, ENDINGS).values()
    return holds_records(text) or bool(first_match("^(>)", text))


def _from_fasta(text: str, path: Path | str) -> pd.DataFrame:
    check_size(text.count("\n>"), "genes", path)
    preamble, *records = f"\n{text.lstrip()}".split("\n>")
    if not records or re.search(r"^[^#;\s]", preamble, re.MULTILINE):
        raise InputError("is neither FASTA, which starts with >, nor GenBank. Give protein sequences.", path)
    rows = []
    for record in records:
        header, _, sequence = record.partition("\n")
        taxon = HEADER_TAXON.search(header)
        rows.append((_spelling(header), sequence, taxon[1] if taxon else "", header_description(header)))
    return pd.DataFrame(rows, columns=["spelling", "sequence", "taxon", "description"], dtype="str")


def _spelling(header: str) -> str:
    name, *description = header.split(maxsplit=1) or [""]
    name = re.sub(r"^(?:sp|tr)\|([^|]+)\|.*", r"\1", name)
    fields = [MARKS[HEADER_FIELDS[key]] + value for key, value in HEADER_FIELD.findall("".join(description))]
    return OR.join([MARKS[PRODUCT] + name, *fields]) if fields else name


def _check_unique_ids(proteins: pd.DataFrame, path: Path | str) -> None:
    ids = proteins.drop_duplicates(["gene", "sequence"])["gene"]
    if len(repeated := ids[ids.duplicated()].unique()):
        raise InputError(
            f"has duplicate ids: {', '.join(repeated[:3])[:120]} ({len(repeated):,} in all) stand for different "
            "sequences. An id is the header's first word: give each protein its own.",
            path,
        )


def _check_amino_acids(proteins: pd.DataFrame, path: Path | str) -> None:
    sequences = proteins["sequence"]
    if proteins.empty:
        raise InputError("has no protein sequence. Fetch or export it again.", path)
    if (wrong := sequences.str.contains("[^A-Z]")).any():
        gene = proteins["gene"][wrong].iloc[0]
        raise InputError(
            f"the sequence of {gene[:40]} has characters that are no amino acids. Mend it.", path
        )
    if sequences.str.fullmatch("[ACGTUN]{20,}").mean() > 0.9:
        raise InputError("holds DNA or RNA. Give the translated protein sequences.", path)
