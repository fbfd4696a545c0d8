"""Inputs to time. Other sizes than the real one are real files, cut down or copied under new gene names."""

import re
from pathlib import Path
from typing import Any

import pandas as pd

from genelore.formats.annotations import read_annotations
from genelore.formats.text import read_text
from genelore.ledger import Ledger
from genelore.sources.fetch import fetch

# Fifteen yeast genomes have as many genes as wheat.
COPIES = {"small": 1, "real": 1, "large": 15}
YEAST_ID = re.compile(r"\b(?:Y[A-P][LR]\d{3}[WC](?:-[A-Z])?|Q0\d{3}|S\d{9})\b")
OUTSIDE_SMALL = re.compile(r"\b(?:Y[D-P][LR]\d{3}|Q0\d{3})")  # leaves three chromosomes
YEAST_FILES = {
    "annotations.gaf": "sgd-gaf-2022",
    "expression.tsv": "spellman-1998",
    "physical.txt": "string-yeast-physical-v12",
    "genetic.tsv": "costanzo-2016",
    "proteins.fasta": "string-yeast-sequences-v12",
}
YEAST_ORF, GO_ID = re.compile(r"\b(?:Y[A-P][LR]\d{3}[WC](?:-[A-Z])?|Q0\d{3})\b"), r"GO:\d{7}"
TINY_GENES = 90
NUCLEOLUS = "GO:0005730"


def copied(text: str, ids: re.Pattern[str], copies: int, header: str = "") -> str:
    """`header` stays single. Each further copy of the rest has a suffix on its `ids`."""
    body = text.removeprefix(header).rstrip("\n") + "\n"
    marked = ids.sub("\\g<0>\0", body)
    return header + body + "".join(marked.replace("\0", f"x{copy}") for copy in range(1, copies))


def write_yeast(scale: str, folder: Path) -> dict[str, Any]:
    """Write the files, and return a config of studies on them, each with the default methods."""
    texts = {name: read_text(fetch(f"source:{source}")) for name, source in YEAST_FILES.items()}
    texts["genes.txt"] = "gene\n" + "\n".join(YEAST_ID.findall(texts["proteins.fasta"]))
    texts["classes.tsv"] = _classes(fetch(f"source:{YEAST_FILES['annotations.gaf']}"))
    for name, text in texts.items():
        first_id = next(YEAST_ID.finditer(text)).start()
        header = text[: text.rfind("\n", 0, first_id) + 1]
        if scale == "small":
            records = re.split(r"(?m)^(?=>)" if name.endswith("fasta") else r"(?m)^", text)
            text = "".join(record for record in records if not OUTSIDE_SMALL.search(record))
        (folder / name).write_text(copied(text, YEAST_ID, COPIES[scale], header))
    features = {
        "expression": {"table": "expression.tsv"},
        "physical": {"network": "physical.txt"},
        "genetic": {"network": "genetic.tsv"},
    }
    shared = {"ontology": "source:go-2022-05-16", "annotations": "annotations.gaf", "features": features}
    function = {
        "features": features | {"proteins": {"sequences": "proteins.fasta"}},
        "evidence": "all",
        "min_genes": 1,
    }
    disease = {
        "genes": "genes.txt",
        "known": {"associations": "classes.tsv", "class": NUCLEOLUS},
        "evaluation": {"draws": 1},
    }
    return {"function": {"yeast": shared | function}, "disease": {"yeast": shared | disease}}


def write_tiny_study(folder: Path) -> dict[str, Any]:
    """A function study of the first genes in yeast's network, with only the part of GO that they need."""
    names = ("physical.txt", "expression.tsv", "annotations.gaf")
    texts = {name: read_text(fetch(f"source:{YEAST_FILES[name]}")) for name in names}
    genes = set(list(dict.fromkeys(YEAST_ORF.findall(texts["physical.txt"])))[:TINY_GENES])
    for name, text in texts.items():
        header, *lines = text.splitlines(keepends=True)
        kept = [line for line in lines if (found := YEAST_ORF.findall(line)) and genes.issuperset(found)]
        (folder / name).write_text("".join([header, *kept]))
    terms = re.findall(GO_ID, (folder / "annotations.gaf").read_text())
    (folder / "go.obo").write_text(_with_ancestors(terms, read_text(fetch("source:go-2022-05-16"))))
    return {
        "ontology": str(folder / "go.obo"),
        "annotations": str(folder / "annotations.gaf"),
        "features": {
            "expression": {"table": str(folder / "expression.tsv")},
            "physical": {"network": str(folder / "physical.txt")},
        },
        "aspects": ["process"],
    }


def _with_ancestors(terms: list[str], obo: str) -> str:
    """The header of an OBO file, and the stanzas of `terms` and of all that those lead to."""
    header, *stanzas = obo.partition("[Typedef]")[0].split("[Term]")
    by_term = {re.findall(GO_ID, stanza)[0]: stanza for stanza in stanzas}
    kept, waiting = {}, list(terms)
    while waiting:
        if (term := waiting.pop()) not in kept and term in by_term:
            kept[term] = by_term[term]
            waiting += re.findall(rf"(?m)^(?:is_a|relationship): .*?({GO_ID})", by_term[term])
    return "[Term]".join([header, *kept.values()])


def _classes(gaf: Path) -> str:
    """Yeast has no diseases, so terms stand in for them."""
    annotations = read_annotations(gaf, Ledger())
    names = annotations.identifiers[
        annotations.identifiers["identifier"].str.fullmatch(r"Y[A-P][LR]\d{3}[WC]")
    ]
    rows = annotations.rows.query("evidence == 'IDA'").merge(names, on="gene")[["identifier", "term"]]
    return rows.drop_duplicates().to_csv(sep="\t", index=False, header=["gene", "class"])


def write_organism(organism: str, folder: Path) -> dict[str, Any]:
    """A function study from a GAF alone: its `with` column names InterPro domains and physical partners."""
    source = f"source:goa-{organism}-2019-01-29"
    gaf = pd.read_csv(
        fetch(source), sep="\t", comment="!", header=None, usecols=[1, 6, 7, 8], dtype=str, quoting=3
    )
    gaf = gaf.set_axis(["gene", "evidence", "other", "aspect"], axis=1)
    tables = {
        "domains": (gaf.query("evidence == 'IEA'"), r"InterPro:(IPR\d+)"),
        # A process row would give a gene an edge to the very partner that its label rests on.
        "network": (gaf.query("evidence == 'IPI' and aspect == 'F'"), r"UniProtKB:(\w+)"),
    }
    for kind, (rows, pattern) in tables.items():
        pairs = rows[["gene"]].assign(other=rows["other"].str.findall(pattern)).explode("other").dropna()
        pairs.to_csv(folder / f"{organism}_{kind}.tsv", sep="\t", index=False, header=False)
    return {
        "ontology": "source:go-2019-01-29",
        "annotations": source,
        "aspects": ["process"],
        "features": {kind: {kind: f"{organism}_{kind}.tsv"} for kind in tables},
        "evaluation": {"holdout": 1 / 3},
    }
