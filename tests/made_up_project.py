"""A tiny made-up organism on disk: ontology, annotations, evidence and known disease genes."""

import numpy as np
import pandas as pd
import yaml

GENES = [f"GENE{number}" for number in range(1, 151)]
ROOTS = {"P": "GO:0008150", "F": "GO:0003674"}
PARENTS = {
    "GO:0000001": ["GO:0008150"],
    "GO:0000002": ["GO:0008150"],
    "GO:0000003": ["GO:0000001"],
    "GO:0000004": ["GO:0000001", "GO:0000002"],
    "GO:0000005": ["GO:0000002"],
    "GO:0005515": ["GO:0003674"],
    "GO:0000006": ["GO:0003674"],
    "GO:0000007": ["GO:0003674"],
}
FUNCTIONS = ("GO:0003674", "GO:0005515", "GO:0000006", "GO:0000007")
MODULE = np.arange(len(GENES)) % 3
ANNOTATED = 120
FUNCTION_STUDY = {
    "ontology": "go.obo",
    "annotations": "go.gaf",
    "features": {"expression": {"table": "expression.tsv"}, "links": {"network": "links.tsv"}},
}
DISEASE_STUDY = FUNCTION_STUDY | {"genes": "genes.tsv", "known": {"list": "known.txt"}}


def gaf_line(gene, term, evidence="IDA", qualifier=""):
    aspect = "F" if term in FUNCTIONS else "P"
    cells = [
        "DB",
        f"ID_{gene}",
        gene,
        qualifier,
        term,
        "REF:1",
        evidence,
        "",
        aspect,
        "",
        "",
        "protein",
        "taxon:1",
    ]
    return "\t".join([*cells, "20200101", "DB", "", ""]) + "\n"


def write_project(folder, **config):
    """Genes fall in three modules that shape everything. The last 30 have no accepted annotation."""
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(0)
    stanzas = [
        f"[Term]\nid: {term}\nname: term {term[-4:]}\n"
        f"namespace: {'molecular_function' if term in FUNCTIONS else 'biological_process'}\n"
        + "".join(f"is_a: {parent}\n" for parent in PARENTS.get(term, []))
        for term in [*ROOTS.values(), *PARENTS]
    ]
    (folder / "go.obo").write_text("format-version: 1.2\n\n" + "\n".join(stanzas))
    lines = [gaf_line(gene, f"GO:000000{3 + MODULE[n]}") for n, gene in enumerate(GENES[:ANNOTATED])]
    lines += [gaf_line(gene, FUNCTIONS[1 + MODULE[n]]) for n, gene in enumerate(GENES[:60])]
    lines += [gaf_line(GENES[-3], "GO:0000001", qualifier="NOT"), gaf_line(GENES[-1], "GO:0000005", "IEA")]
    (folder / "go.gaf").write_text("!gaf-version: 2.1\n" + "".join(lines))
    expression = pd.DataFrame(
        np.eye(3, 6)[MODULE] * 2.5 + rng.normal(size=(len(GENES), 6)), GENES
    ).add_prefix("time")
    expression.round(3).to_csv(folder / "expression.tsv", sep="\t", index_label="gene")
    linked = np.triu(rng.random((len(GENES),) * 2) < np.where(MODULE[:, None] == MODULE, 0.08, 0.01), 1)
    (folder / "links.tsv").write_text("".join(f"{GENES[a]}\t{GENES[b]}\n" for a, b in np.argwhere(linked)))
    (folder / "genes.tsv").write_text("symbol\n" + "\n".join(GENES) + "\n")
    (folder / "known.txt").write_text("\n".join(GENES[:72:3]) + "\n")
    return write_config(folder, **config)


def write_config(folder, **config):
    (folder / "config.yaml").write_text(yaml.dump(config, sort_keys=False))
    return folder / "config.yaml"
