"""OMIM's morbidmap and genemap2, and NCBI's mim2gene_medgen."""

import pandas as pd

from genelore.formats.identifiers import OR, spell
from genelore.formats.tables import find_column

# Name, 123456 (3), Autosomal dominant
PHENOTYPE = r"^(?P<title>.*?)(?:,\s*(?P<number>\d{6}))?\s*\((?P<key>[1-4])\)(?:\s*,[^()]*)?$"
NCBI_FLAGS = {
    "nondisease": "non-disease",
    "susceptibility": "susceptibility",
    "question": "provisional",
    "modifier": "modifier",
    "QTL": "non-disease",
}


def is_omim(table: pd.DataFrame) -> bool:
    return bool(find_column(table, "mimnumber") and find_column(table, "phenotypes?") and _symbols(table))


def from_omim(table: pd.DataFrame) -> pd.DataFrame:
    """A phenotype without a number of its own is described in its gene's entry."""
    entry = table[find_column(table, "mimnumber")]
    trusted = [
        find_column(table, name) for name in ("approved(gene)?symbol", "entrezgeneid", "ensemblgeneid")
    ]
    genes = spell(*(table[name] for name in trusted if name), listed_symbols(table[_symbols(table)], entry))
    phenotypes = table[find_column(table, "phenotypes?")].str.replace(
        r"(\([1-4]\)[^;]*);", "\\1\n", regex=True
    )
    phenotypes = phenotypes.str.split("\n").explode().astype("str").str.strip()
    phenotypes = phenotypes[phenotypes != ""]
    lines, phenotypes = phenotypes.index, phenotypes.reset_index(drop=True)
    found = phenotypes.str.extract(PHENOTYPE)
    title = found["title"].fillna(phenotypes)
    flag = pd.Series("", index=title.index, dtype="str")
    for name, flagged in {
        "molecular basis unknown": found["key"] != "3",
        "provisional": title.str.match(r"[\[{]?\?"),
        "susceptibility": title.str.match(r"\??\{"),
        "non-disease": title.str.match(r"\??\["),
    }.items():
        flag = flag.mask(flagged, name)
    disease = "OMIM:" + found["number"].fillna(entry[lines].reset_index(drop=True))
    return pd.DataFrame(
        {"gene": genes[lines].array, "disease": disease, "title": title.str.strip("?[]{} "), "flag": flag}
    )


def listed_symbols(symbols: pd.Series, entry: pd.Series) -> pd.Series:
    """OMIM lists a gene's symbol, then its aliases. The entry's number is surer than the aliases."""
    first = symbols.str.replace(r"\s*,.*", "", regex=True)
    aliases = symbols.str.replace(r"^[^,]*", "", regex=True).str.replace(r"\s*,\s*", OR, regex=True)
    return spell(first, "MIM:" + entry, aliases)


def _symbols(table: pd.DataFrame) -> str | None:
    return find_column(table, "genesymbols|genelocusandotherrelatedsymbols")


def is_mim2gene(table: pd.DataFrame) -> bool:
    return all(find_column(table, name) for name in ("mimnumber", "geneid", "type", "comment"))


def from_mim2gene(table: pd.DataFrame) -> pd.DataFrame:
    number, gene, kind, comment = (
        table[find_column(table, name)] for name in ("mimnumber", "geneid", "type", "comment")
    )
    rows = pd.DataFrame({"gene": gene, "disease": "OMIM:" + number, "flag": ncbi_flags(comment)})
    return rows[kind == "phenotype"]


def ncbi_flags(comments: pd.Series) -> pd.Series:
    flags = pd.Series("", index=comments.index, dtype="str")
    for word, flag in reversed(NCBI_FLAGS.items()):
        flags = flags.mask(comments.str.contains(word, regex=False), flag)
    return flags
