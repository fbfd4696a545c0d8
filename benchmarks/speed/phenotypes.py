"""Gene sets and patients to time, drawn from HPO's table of genes, diseases and phenotypes."""

from pathlib import Path

import pandas as pd

from genelore.sources.fetch import fetch

GENES_IN_SET, TERMS_OF_PATIENT = (40, 500), 8


def write_sets(count: int, folder: Path) -> Path:
    genes = _links().groupby("hpo_id")["gene_symbol"].unique()
    drawn = genes[genes.map(len).between(*GENES_IN_SET)].sample(count, random_state=0)
    lines = ["\t".join([term.replace(":", ""), "", *members]) + "\n" for term, members in drawn.items()]
    (file := folder / "sets.gmt").write_text("".join(lines))
    return file


def write_patients(count: int, folder: Path) -> Path:
    """Each has some of one disease's terms, so they serve for timing only."""
    terms = _links().groupby("disease_id")["hpo_id"].unique()
    drawn = terms[terms.map(len) >= TERMS_OF_PATIENT].sample(count, random_state=0)
    cases = pd.DataFrame({"phenotypes": [";".join(own[:TERMS_OF_PATIENT]) for own in drawn]})
    cases.rename("case{}".format).to_csv(
        file := folder / f"patients_{count}.tsv", sep="\t", index_label="case"
    )
    return file


def _links() -> pd.DataFrame:
    return pd.read_csv(fetch("source:hpo-genes-2025-01"), sep="\t", dtype=str)
