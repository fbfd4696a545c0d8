"""CAFA3's no-knowledge targets, and species that are taken out of the reference."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.proteome.files import CAFA3_FILES, ONTOLOGY, Built, mirrored, taxonomy
from genelore.evaluation.cafa import cafa_metrics
from genelore.evaluation.calibration import calibration_error, calibration_table
from genelore.evaluation.intervals import bootstrap_weights, interval
from genelore.features.alignment import column_mover
from genelore.formats.sequences import read_proteins
from genelore.function.reference.homologs import Homologs, search_homologs
from genelore.function.reference.measurements import measurements
from genelore.function.reference.model import ReferenceModel, fit_reference
from genelore.function.reference.proteins import Reference
from genelore.function.reference.votes import Queries
from genelore.ledger import Ledger
from genelore.ontology.hierarchy import Hierarchy
from genelore.ontology.loading import load_ontology
from genelore.ontology.taxa import Taxonomy
from genelore.sources.fetch import fetch
from genelore.studies.reference.accuracy import baseline_scores

# Each is among the best-studied of its kingdom, and a more studied one stays in the reference.
SPECIES = {4896: "fungi", 7227: "animals", 4530: "plants", 1773: "bacteria"}


def cafa3_accuracy(built: Built) -> pd.DataFrame:
    """Over all targets of an aspect and all terms but the roots, whether the reference has them or not."""
    reference, model = Reference.load(built.file("reference")), ReferenceModel.load(built.file("model"))
    targets = read_proteins(mirrored(CAFA3_FILES[2]), Ledger())
    sequences, (places, taxa) = targets["sequence"].tolist(), pd.factorize(targets["taxon"])
    tree = Taxonomy(fetch(taxonomy()))
    homologs = search_homologs(sequences, reference.sequences.tolist(), built.search, built.cores)
    lineages = [tree.find(taxon).species.lineage for taxon in taxa]
    scores = _all_scores(reference, model, sequences, homologs, lineages, places, built.cores)

    ontology = load_ontology(fetch(ONTOLOGY), Ledger())
    labels = pd.read_csv(mirrored(CAFA3_FILES[3]), sep="\t")
    columns = ontology.hierarchy.positions(ontology.replacements.get(term, term) for term in labels["term"])
    cells = pd.Index(targets["gene"]).get_indexer(labels["gene"])[columns >= 0], columns[columns >= 0]
    shape = len(targets), len(ontology.hierarchy)
    truth = ontology.hierarchy.close(sparse.csr_array((np.ones(len(cells[0]), bool), cells), shape))
    terms = np.flatnonzero(~ontology.hierarchy.is_root)
    hierarchy = ontology.hierarchy.subset(terms)
    mover = column_mover(reference.hierarchy.terms, hierarchy.terms)
    return pd.DataFrame(
        _measured(hierarchy, truth[:, terms], {name: each @ mover for name, each in scores.items()})
    )


def species_accuracy(built: Built) -> pd.DataFrame:
    """One model is fitted without all four. The search of the sample is reused, less its hits in those species."""
    whole, homologs = Reference.load(built.file("reference")), Homologs.load(built.file("sample_homologs"))
    is_kept = ~np.any([whole.is_in(species) for species in SPECIES], axis=0)
    reference, new_rows = whole[is_kept], np.maximum(is_kept.cumsum() - 1, 0)
    homologs = homologs.keeping(is_kept[homologs.rows])
    homologs = replace(homologs, rows=new_rows[homologs.rows])
    vars(reference)["sample"] = new_rows[whole.sample[is_kept[whole.sample]]]
    model = fit_reference(reference, homologs[is_kept[whole.sample]], threads=built.cores)
    rows = []
    for species, kingdom in SPECIES.items():
        is_own = whole.is_in(species)[whole.sample]
        own = whole[whole.sample[is_own]]
        lineage, places = whole.lineages[own.species[0]], np.zeros(len(own), int)
        scores = _all_scores(
            reference, model, list(own.sequences), homologs[is_own], [lineage], places, built.cores
        )
        names = {"kingdom": kingdom, "species": whole.species_names[own.species[0]]}
        rows += [names | row for row in _measured(whole.hierarchy, own.labels, scores)]
    return pd.DataFrame(rows)


def _all_scores(
    reference: Reference,
    model: ReferenceModel,
    sequences: list[str],
    homologs: Homologs,
    lineages: list[list[int]],
    taxa: np.ndarray,
    threads: int,
) -> dict[str, sparse.csr_array]:
    queries = Queries.of(
        reference, measurements(sequences, None), homologs, lineages, taxa, np.full(len(taxa), -1)
    )
    baselines = {
        name: sparse.csr_array(each * (each >= 0.01))
        for name, each in baseline_scores(reference, queries).items()
    }
    return {"ensemble": model.scores(reference, queries, threads), **baselines}


def _measured(
    hierarchy: Hierarchy, truth: sparse.csr_array, scores: dict[str, sparse.csr_array]
) -> Iterator[dict[str, Any]]:
    for aspect, terms in hierarchy.aspect_columns().items():
        proteins = np.flatnonzero(truth[:, terms].sum(axis=1))
        for method, matrix in scores.items():
            used = terms[(truth[proteins].sum(axis=0) + matrix[proteins].sum(axis=0))[terms] > 0]
            labels, given = (each[proteins][:, used].toarray() for each in (truth, matrix))
            fmax, low, high = interval(
                cafa_metrics(labels, given, weights=bootstrap_weights(len(proteins), 0))["fmax"]
            )
            error = calibration_error(calibration_table(labels, given))
            row = {"aspect": aspect, "proteins": len(proteins), "method": method}
            yield row | {"fmax": fmax, "low": low, "high": high, "calibration_error": error}
