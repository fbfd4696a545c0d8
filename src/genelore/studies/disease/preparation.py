"""A disease study's files become its known genes, labels and folds."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np
import pandas as pd

from genelore.config.disease import DiseaseEvaluation
from genelore.config.known_genes import KnownGenes
from genelore.disease.draws import LEAST_KNOWN
from genelore.disease.known import DISEASE_ID, Narrowing, disease_traits, is_orphanet, narrow
from genelore.errors import InputError
from genelore.evaluation.folds import stratified_folds
from genelore.ledger import Ledger
from genelore.ontology.loading import Ontology
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.genome import Genome
from genelore.studies.disease.links import Links, listed_links, set_table
from genelore.studies.inputs import inputs_table, load_parsed

Ledgers = dict[str, Ledger]


def prepare(
    folder: str,
    study: str,
    known: KnownGenes,
    evaluation: DiseaseEvaluation,
    files: Mapping[str, Any],
    seed: int,
) -> tuple[DiseaseData, pd.DataFrame, pd.DataFrame]:
    """The data, the known genes with their diseases, and the inputs table. `files` holds parsed inputs by key.

    `folder` differs from `study` where that is one of its sets.
    """
    genome, ledgers = Genome(files["genome"]), defaultdict[str, Ledger](Ledger)
    parsed: dict[str, Any] = {"phenotypes": None, "later_phenotypes": None}
    for name in sorted(files.keys() - {"genome"}):
        parsed[name], ledgers[name] = load_parsed(Ontology if "phenotypes" in name else Links, files[name])
    links = (
        parsed["known"].table if "known" in parsed else listed_links(known.genes, genome, ledgers["known"])
    )
    if files.get("other_diseases", "") == files.get("known"):
        del ledgers["other_diseases"]
    by = narrowing_of(known)
    if known.is_many:
        sets = set_table(study, links, known.classes)
        by = replace(by, classes=list(sets["name"][sets["folder"] == folder]))
        if not by.classes:
            raise InputError(f"{study} has no set for the folder '{folder}'. See its sets.tsv.")
    chosen = _chosen(links, by, parsed["phenotypes"], genome, ledgers["known"])
    genes = genome.genes()
    labels = _labels(folder, genes["gene"], chosen, parsed.get("negatives"), ledgers)
    data = DiseaseData(
        labels,
        stratified_folds(labels, evaluation.folds, seed),
        genes["well_annotated"].to_numpy(),
        genes["annotation_count"].to_numpy(),
        evaluation.draws,
        seed,
    )
    if "other_diseases" in parsed:
        others = parsed["other_diseases"].table
        data = replace(
            data, traits=disease_traits(others, genes["gene"].to_numpy(object), parsed["phenotypes"])
        )
    if "later_associations" in parsed:
        phenotypes = parsed["later_phenotypes"] or parsed["phenotypes"]
        later = _chosen(
            parsed["later_associations"].table, by, phenotypes, genome, ledgers["later_associations"]
        )
        linked = links["gene"] if "orphanet" in by.include else links["gene"][~is_orphanet(links)]
        open_genes = ~genes["gene"].isin(linked).to_numpy() & ~data.known
        found = genes["gene"].isin(later["gene"]).to_numpy() & open_genes
        data = replace(data, open_genes=open_genes, found_later=found)
    table = chosen[["gene", "disease", "title", "class"]].drop_duplicates().sort_values(["gene", "disease"])
    return data, table, pd.concat([genome.inputs(), inputs_table(ledgers)])


def narrowing_of(known: KnownGenes) -> Narrowing:
    return Narrowing(**{field.name: getattr(known, field.name) for field in fields(Narrowing)})


def _chosen(
    links: pd.DataFrame, by: Narrowing, phenotypes: Ontology | None, genome: Genome, ledger: Ledger
) -> pd.DataFrame:
    links = narrow(links, by, phenotypes, ledger)
    names = [name for name in by.exclude if not re.fullmatch(rf"{DISEASE_ID}|\d{{6}}", name)]
    excluded = list(genome.mapper().resolve(names, Ledger())) if names else []
    for name, gene in zip(names, excluded, strict=True):
        if gene is None:
            raise InputError(f"known.exclude: '{name}' is no gene of `genes`, nor a disease as OMIM:123456.")
    dropped = links["gene"][links["gene"].isin(excluded)].unique()
    ledger.count("excluded genes left out", len(dropped), dropped)
    return links[~links["gene"].isin(excluded)]


def _labels(
    study: str, genes: pd.Series, chosen: pd.DataFrame, negatives: Links | None, ledgers: Ledgers
) -> np.ndarray:
    known = genes.isin(chosen["gene"]).to_numpy()
    negative = genes.isin(negatives.table["gene"] if negatives else []).to_numpy()
    if (both := known & negative).any():
        listed = ", ".join(genes[both][:5])
        raise InputError(f"{study}: {listed} are under both `known` and `negatives`. Remove them from one.")
    if min(known.sum(), (~known).sum()) < LEAST_KNOWN:
        counts = "; ".join(f"{what}: {number}" for what, number in ledgers["known"].counts.items())
        raise InputError(
            f"{study}: {known.sum()} of the {len(genes)} genes are known, and it takes {LEAST_KNOWN} known and "
            f"{LEAST_KNOWN} other genes to rank. Check `known` ({counts})."
        )
    ledgers["study"].count("known genes", known.sum())
    ledgers["study"].count("known negatives", negative.sum())
    return known.astype(np.int8) - negative
