"""Protein sequences from FASTA and GenBank."""

import re
from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats import genbank
from genelore.formats.identifiers import OR, first_name, spell
from genelore.formats.limits import check_size
from genelore.formats.text import first_match, read_text
from genelore.ledger import Ledger

# How UniProt, Ensembl, NCBI and WormBase name a protein's gene in its header.
GENE_FIELD = re.compile(r"(?:\bGN=|\bgene[:=]|\bgene_symbol:|\blocus_tag=|\bGeneID[:=])([^\s\],;]+)")


def read_proteins(path: Path | str, ledger: Ledger) -> pd.DataFrame:
    """`gene spelling sequence`, one row per id: the longest. `spelling` adds the ids to fall back on."""
    text = read_text(path, genbank.ENDINGS)
    if genbank.is_genbank(text):
        ledger.facts["format"] = "GenBank"
        genes = genbank.parse_genbank(text, path)
        spellings = spell(genes["gene"], genes["ids"].str.replace("|", OR), genes["symbol"])
        proteins = pd.DataFrame({"spelling": spellings, "sequence": genes["sequence"]})
    else:
        ledger.facts["format"] = "FASTA"
        proteins = _from_fasta(text, path)
    ledger.count("rows read", len(proteins))
    proteins.insert(0, "gene", first_name(proteins["spelling"]))
    proteins["sequence"] = proteins["sequence"].str.upper().str.replace(r"[-.*\s]", "", regex=True)
    empty = (proteins["sequence"] == "") | (proteins["gene"] == "")
    ledger.count("records without a name or a sequence dropped", empty.sum(), proteins["gene"][empty])
    proteins = proteins[~empty]
    _check_amino_acids(proteins, path)
    longest = proteins["sequence"].str.len().groupby(proteins["gene"], sort=False).idxmax()
    shorter = proteins["gene"].drop(index=longest)
    ledger.count("shorter sequences of a repeated id dropped", len(shorter), shorter)
    return proteins.loc[longest].reset_index(drop=True)


def holds_sequences(path: Path | str) -> bool:
    if Path(path).suffix.lower() in (".npz", ".parquet"):
        return False
    text = read_text(path, genbank.ENDINGS)
    return genbank.is_genbank(text) or bool(first_match("^(>)", text))


def _from_fasta(text: str, path: Path | str) -> pd.DataFrame:
    check_size(text.count("\n>"), "genes", path)
    preamble, *records = f"\n{text.lstrip()}".split("\n>")
    if not records or re.search(r"^[^#;\s]", preamble, re.MULTILINE):
        raise InputError("is neither FASTA, which starts with >, nor GenBank. Give protein sequences.", path)
    rows = []
    for record in records:
        header, _, sequence = record.partition("\n")
        name = re.sub(r"^(?:sp|tr)\|([^|]+)\|.*", r"\1", "".join(header.split()[:1]))
        rows.append((OR.join([name, *GENE_FIELD.findall(header)]), sequence))
    return pd.DataFrame(rows, columns=["spelling", "sequence"], dtype="str")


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
