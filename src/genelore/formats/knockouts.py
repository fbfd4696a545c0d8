"""MGI's HMD_HumanPhenotype.rpt: for each human gene, the systems affected in mutants of its mouse orthologs."""

from pathlib import Path

import pandas as pd

from genelore.errors import InputError
from genelore.formats.clues import NO_CLUES, Clues
from genelore.formats.gene_columns import gene_columns
from genelore.formats.tables import read_table
from genelore.ledger import Ledger

MP_TERM = "MP:[0-9]{7}"
# The file names only the top of the Mammalian Phenotype ontology, and by id.
SYSTEMS = {
    **{1186: "pigmentation", 2006: "neoplasm", 3631: "nervous system", 5367: "kidney", 5369: "muscle"},
    **{5370: "liver", 5371: "limbs", 5375: "fat", 5376: "metabolism", 5377: "hearing", 5378: "growth"},
    **{5379: "glands", 5380: "embryo", 5381: "digestion", 5382: "craniofacial", 5384: "cellular"},
    **{
        5385: "cardiovascular",
        5386: "behaviour",
        5387: "immunity",
        5388: "respiration",
        5389: "reproduction",
    },
    **{5390: "skeleton", 5391: "vision", 5394: "taste", 5397: "blood", 10768: "mortality", 10771: "skin"},
}


def read_knockouts(path: Path | str, ledger: Ledger, clues: Clues = NO_CLUES) -> pd.DataFrame:
    """`gene phenotype`, for the genes that have one. Any table of genes with MP terms will do."""
    table = read_table(path, "knockouts", ledger, clues)
    column = next((name for name, cells in table.cells.items() if cells.str.contains(MP_TERM).any()), None)
    if column is None:
        raise InputError(
            "names no mouse phenotype such as MP:0005385. Use MGI's HMD_HumanPhenotype.rpt.", path
        )
    genes = table.spellings(gene_columns(table, [column]))
    table.note("phenotype", [column])
    rows = pd.DataFrame({"gene": genes, "phenotype": table.cells[column].str.findall(MP_TERM)})
    rows = rows[genes != ""].explode("phenotype").dropna().drop_duplicates()
    names = {
        term: f"mouse {SYSTEMS.get(int(term[3:]), 'phenotype')} ({term})" for term in set(rows["phenotype"])
    }
    return rows.assign(phenotype=rows["phenotype"].map(names))
