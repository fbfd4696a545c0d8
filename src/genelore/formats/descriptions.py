"""What a file of sequences says that a protein is, in a few words."""

import re

LONGEST = 200
# UniProt's and NCBI's key=value fields, FlyBase's and Ensembl's locations, and a species in brackets at the end.
UNIPROT_FIELDS = re.compile(r"\sOS=.*")
FIELDS = re.compile(r"\[\w+=[^\]]*\]|\[[^\]]*\]\s*$|(?<!\S)\w+[=:]\S+|^pep\b")
NAMED_FIELD = re.compile(
    r'\[protein=([^\]]+)|(?<!\S)description:([^\[]+)|(?<!\S)(?:product|description)="([^"]+)'
)


def header_description(header: str) -> str:
    """The free text of a FASTA header, after its id."""
    _, *rest = header.split(maxsplit=1) or [""]
    text = " " + "".join(rest)
    if named := NAMED_FIELD.search(text):
        return tidy_description("".join(filter(None, named.groups())))
    return tidy_description(FIELDS.sub("", UNIPROT_FIELDS.sub("", text).strip()))


def feature_description(product: str, note: str, symbol: str) -> str:
    """A GenBank CDS's product. Where that only repeats the symbol or says nothing, the first clause of its note."""
    says_nothing = product.lower() in ("", "hypothetical protein", f"{symbol.lower()}p")
    return tidy_description(note.partition(";")[0] if says_nothing and note else product)


def tidy_description(text: str) -> str:
    return " ".join(text.split())[:LONGEST]
