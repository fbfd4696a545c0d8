"""The phenotypes in OMIM's morbidmap and genemap2."""

import pandas as pd

# Name, 123456 (3), Autosomal dominant
PHENOTYPE = r"^(?P<title>.*?)(?:,\s*(?P<number>\d{6}))?\s*\((?P<key>[1-4])\)(?:\s*,[^()]*)?$"


def omim_links(genes: pd.Series, phenotypes: pd.Series, entries: pd.Series) -> pd.DataFrame:
    """`gene disease title flag`. A phenotype without a number of its own is described in its gene's entry."""
    phenotypes = phenotypes.str.replace(r"(\([1-4]\)[^;]*);", "\\1\n", regex=True)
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
    disease = "OMIM:" + found["number"].fillna(entries[lines].reset_index(drop=True))
    return pd.DataFrame(
        {"gene": genes[lines].array, "disease": disease, "title": title.str.strip("?[]{} "), "flag": flag}
    )
