"""A disease study's links become its known genes, labels and folds."""

import re
from dataclasses import fields, replace

import numpy as np
import pandas as pd

from genelore.config.common import folder_name
from genelore.config.disease import DiseaseStudy
from genelore.disease.draws import LEAST_KNOWN
from genelore.disease.known import DISEASE_ID, Narrowing, narrow
from genelore.errors import InputError
from genelore.evaluation.folds import stratified_folds
from genelore.inputs.disease import DiseaseInputs
from genelore.inputs.genome import Genome
from genelore.inputs.ledgers import Ledgers, continued
from genelore.ledger import Ledger
from genelore.ontology.loading import Ontology
from genelore.seeds import derive_seed
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.gene_lists import already_linked, gene_lists, left_out_links

MOST_KNOWN_IN_ANY_GENOME = 2000


def list_sets(study: DiseaseStudy, study_folder: str, inputs: DiseaseInputs) -> pd.DataFrame:
    """`folder name genes` for each set that the study asks for. A set with too few genes gets no folder."""
    links = narrow(inputs.links["known"], Narrowing(classes=study.known.classes), None, Ledger())
    sets = links[links["class"] != ""].groupby("class")["gene"].nunique().rename_axis("name")
    sets = sets.reset_index(name="genes")
    folders = (f"{study_folder}-" + sets["name"]).str[:200].map(folder_name)
    folders = folders.where(sets["genes"] >= LEAST_KNOWN)
    if folders.isna().all():
        raise InputError(
            f"{study_folder}: no set has {LEAST_KNOWN} genes of the study. Give a GMT file or class table."
        )
    if (shared := folders.notna() & folders.str.casefold().duplicated()).any():
        raise InputError(f"two sets would share the folder '{folders[shared].iloc[0]}'. Rename one.")
    return sets.assign(folder=folders)[["folder", "name", "genes"]]


def select_known_genes(
    study: DiseaseStudy, study_folder: str, folder: str, genome: Genome, inputs: DiseaseInputs, seed: int
) -> tuple[DiseaseData, dict[str, pd.DataFrame], Ledgers]:
    """The labels and folds, the tables `known_genes` and `left_out_links`, and the ledgers of all inputs.

    `folder` differs from `study_folder` where it is that of one of the study's sets.
    """
    ledgers, seed = continued(genome.ledgers | inputs.ledgers), derive_seed(seed, folder)
    links, genes = inputs.links["known"], genome.genes["gene"]
    phenotypes = inputs.ontologies.get("phenotypes")
    narrowing = _narrowing(study, study_folder, folder, inputs)
    chosen = _chosen(links, narrowing, phenotypes, genome, ledgers["known"])
    if len(narrowing.phenotype) > 1:
        ledgers["known"].warnings.append(
            f"the {len(narrowing.phenotype)} terms are a union: the {chosen['gene'].nunique():,} genes with any one of "
            "them are known genes. For one patient's findings, put the terms under `patient` in place of `known`."
        )
    labels = _labels(folder, genes, chosen, inputs.links.get("negatives"), ledgers)
    data = DiseaseData(
        labels,
        stratified_folds(labels, study.evaluation.folds, seed),
        genome.genes["well_annotated"].to_numpy(),
        genome.genes["annotation_count"].to_numpy(),
        study.evaluation.draws,
        seed,
    )
    left_out = left_out_links(links, narrowing, phenotypes, chosen)
    dropped = already_linked(left_out)
    data = replace(data, already_linked=dropped.reindex(genes, fill_value="").to_numpy(object))
    if "other_diseases" in inputs.links:
        lists = gene_lists(genes, inputs.links["other_diseases"], chosen)
        data = replace(data, traits=inputs.traits, gene_list=lists)
    if "later_associations" in inputs.links:
        later = _chosen(
            inputs.links["later_associations"],
            narrowing,
            inputs.ontologies.get("later_phenotypes", phenotypes),
            genome,
            ledgers["later_associations"],
        )
        is_added = genes.isin(later["gene"]).to_numpy() & ~data.known
        is_foretold = is_added & genes.isin(dropped.index).to_numpy()
        ledgers["later_associations"].count(
            "added genes that the earlier release already linked, not counted as found",
            is_foretold.sum(),
            genes[is_foretold],
        )
        data = replace(data, gene_list=gene_lists(genes, links, chosen), found_later=is_added & ~is_foretold)
    table = chosen[["gene", "disease", "title", "class"]].drop_duplicates().sort_values(["gene", "disease"])
    return data, {"known_genes": table, "left_out_links": left_out}, dict(ledgers)


def _narrowing(study: DiseaseStudy, study_folder: str, folder: str, inputs: DiseaseInputs) -> Narrowing:
    narrowing = Narrowing(**{field.name: getattr(study.known, field.name) for field in fields(Narrowing)})
    if not study.known.is_many:
        return narrowing
    sets = list_sets(study, study_folder, inputs)
    own_set = list(sets["name"][sets["folder"] == folder])
    if not own_set:
        raise InputError(f"{study_folder} has no set for the folder '{folder}'. See its sets.tsv.")
    return replace(narrowing, classes=own_set)


def _chosen(
    links: pd.DataFrame, by: Narrowing, phenotypes: Ontology | None, genome: Genome, ledger: Ledger
) -> pd.DataFrame:
    links = narrow(links, by, phenotypes, ledger)
    names = [name for name in by.exclude if not re.fullmatch(rf"{DISEASE_ID}|\d{{6}}", name)]
    excluded = list(genome.mapper.resolve(names, Ledger())) if names else []
    for name, gene in zip(names, excluded, strict=True):
        if gene is None:
            raise InputError(f"known.exclude: '{name}' is no gene of `genes`, nor a disease as OMIM:123456.")
    dropped = links["gene"][links["gene"].isin(excluded)].unique()
    ledger.count("excluded genes left out", len(dropped), dropped)
    return links[~links["gene"].isin(excluded)]


def _labels(
    study: str, genes: pd.Series, chosen: pd.DataFrame, negatives: pd.DataFrame | None, ledgers: Ledgers
) -> np.ndarray:
    known = genes.isin(chosen["gene"]).to_numpy()
    negative = genes.isin([] if negatives is None else negatives["gene"]).to_numpy()
    if (both := known & negative).any():
        listed = ", ".join(genes[both][:5])
        raise InputError(f"{study}: {listed} are under both `known` and `negatives`. Remove them from one.")
    if not known.any() or (~known).sum() < LEAST_KNOWN:
        counts = "; ".join(f"{what}: {number}" for what, number in ledgers["known"].counts.items())
        raise InputError(
            f"{study}: {known.sum()} of the {len(genes)} genes are known, and it takes 1 known and "
            f"{LEAST_KNOWN} other genes to rank. Check `known` ({counts})."
        )
    if known.sum() > max(len(genes) / 2, MOST_KNOWN_IN_ANY_GENOME):
        raise InputError(
            f"{study}: `known` names {known.sum():,} of the {len(genes):,} genes, which is no set of disease genes: "
            "all of OMIM's are about a quarter. If it is the whole result of a search, keep its best rows."
        )
    ledgers["study"].count("known genes", known.sum())
    ledgers["study"].count("known negatives", negative.sum())
    return known.astype(np.int8) - negative
