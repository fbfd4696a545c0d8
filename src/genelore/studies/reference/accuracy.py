"""Accuracy without labels: on species of the reference that were held out whole, and are closest to the study's."""

from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.evaluation.cafa import cafa_metrics
from genelore.evaluation.function_scores import FEWEST_HELD_OUT, HeldOutScores
from genelore.function.reference.homologs import Homologs
from genelore.function.reference.model import LOWEST_SCORE, ReferenceModel, sample_queries
from genelore.function.reference.proteins import Reference
from genelore.function.reference.registry import METHODS
from genelore.function.reference.votes import Queries, Voters
from genelore.ledger import Ledger
from genelore.ontology.taxa import Taxon

CALLED_SCORE = 0.3
ENOUGH_PROTEINS, MOST_PROTEINS, ENOUGH_SPECIES = 400, 1500, 3
SIMILARITY_BANDS = {"diamond": (0.3, 0.5, 0.7), "words": (0.03, 0.1, 0.3)}
NO_SPECIES = "the reference has only one species, so none can be held out"


def baseline_scores(reference: Reference, queries: Queries) -> dict[str, np.ndarray]:
    votes, frequencies = np.zeros((2, len(queries), len(reference.hierarchy)), np.float32)
    for aspect, terms in enumerate(reference.hierarchy.aspect_columns().values()):
        voters = Voters(reference, aspect, terms)
        votes[:, terms], frequencies[:, terms] = voters.plain_vote(queries), voters.frequencies(queries)
    return {"homolog_vote": votes, "clade_frequency": frequencies}


def held_out_accuracy(
    reference: Reference,
    model: ReferenceModel,
    sample_homologs: Homologs,
    taxon: Taxon,
    own_homologs: Homologs,
    terms: np.ndarray,
    search: str,
    ledger: Ledger,
) -> dict[str, pd.DataFrame]:
    """The tables `metrics`, `calibration` and `accuracy`, over a mask of terms."""
    sample = sample_queries(reference, np.empty((len(reference.sample), 0)), sample_homologs)
    chosen = _nearest(reference, sample.itself[model.held_out_rows], terms, taxon, ledger)
    if not len(chosen):
        ledger.warnings.append(f"accuracy is unknown and scores may promise too much: {NO_SPECIES}")
        return _unmeasured()
    queries = sample[model.held_out_rows[chosen]]
    scores = {"ensemble": model.held_out_scores[chosen].toarray(), **baseline_scores(reference, queries)}
    truth = reference.labels[queries.itself]
    highest = np.max([each.max(axis=0) for each in scores.values()], axis=0)
    is_used = (truth.sum(axis=0) > 0) | (highest >= LOWEST_SCORE)
    terms = np.flatnonzero(terms & is_used)
    hierarchy, truth = reference.hierarchy.subset(terms), truth[:, terms]
    judged, thresholds = hierarchy.has_aspects(truth), np.full(len(chosen), CALLED_SCORE)
    held_out = {
        name: HeldOutScores(hierarchy, truth, judged, each[:, terms], thresholds)
        for name, each in scores.items()
    }
    bands = [_bands(each, search) for each in (queries.homologs, own_homologs)]
    return {
        "metrics": _by_method({name: each.metrics() for name, each in held_out.items()}),
        "calibration": _by_method({name: each.calibration for name, each in held_out.items()}),
        "accuracy": _by_similarity(held_out, truth, *bands),
    }


def _nearest(
    reference: Reference, rows: np.ndarray, terms: np.ndarray, taxon: Taxon, ledger: Ledger
) -> np.ndarray:
    """Positions among the held-out `rows`: those of the narrowest clade around the taxon that has enough."""
    is_judged = reference.labels[rows] @ terms
    for clade, name in zip(taxon.lineage[::-1], taxon.names[::-1], strict=True):
        chosen = np.flatnonzero(reference.is_in(clade)[rows] & is_judged)
        if len(chosen) >= ENOUGH_PROTEINS and len(set(reference.species[rows[chosen]])) >= ENOUGH_SPECIES:
            ledger.facts["held-out clade"] = name
            break
    chosen = np.sort(np.random.default_rng(0).permutation(chosen)[:MOST_PROTEINS])
    species = pd.Series(reference.species_names[reference.species[rows[chosen]]]).value_counts()
    ledger.count("held-out proteins", len(chosen))
    ledger.count("held-out species", len(species), species.index)
    return chosen


def _bands(homologs: Homologs, search: str) -> pd.Categorical:
    limits = SIMILARITY_BANDS[search]
    between = [f"{low:.0%} to {high:.0%}" for low, high in pairwise(limits)]
    names = ["no homolog", f"under {limits[0]:.0%}", *between, f"{limits[-1]:.0%} or more"]
    return pd.Categorical.from_codes(np.digitize(homologs.best_similarity, [1e-9, *limits]), pd.Index(names))


def _by_similarity(
    held_out: dict[str, HeldOutScores],
    truth: sparse.csr_array,
    bands: pd.Categorical,
    own_bands: pd.Categorical,
) -> pd.DataFrame:
    """Fmax by the similarity of the best hit, and how many of the study's proteins are in that band."""
    rows, first = [], held_out["ensemble"]
    for band in bands.categories:
        for (aspect, terms), judged in zip(
            first.hierarchy.aspect_columns().items(), first.judged.T, strict=True
        ):
            proteins = np.flatnonzero((bands == band) & judged)
            row = {"best_hit": band, "study_proteins": (own_bands == band).sum(), "aspect": aspect}
            labels, is_enough = truth[proteins][:, terms].toarray(), len(proteins) >= FEWEST_HELD_OUT
            fmax = {
                name: float(cafa_metrics(labels, each.scores[proteins][:, terms])["fmax"])
                if is_enough
                else np.nan
                for name, each in held_out.items()
            }
            rows.append(row | {"held_out_proteins": len(proteins)} | fmax)
    return pd.DataFrame(rows)


def _by_method(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["method", None]).reset_index("method")


def _unmeasured() -> dict[str, pd.DataFrame]:
    methods = list(METHODS)
    metrics = pd.MultiIndex.from_product(
        [methods, ["fmax", "ap_micro", "h_f1_micro"]], names=["method", "metric"]
    )
    return {
        "metrics": metrics.to_frame().assign(value=np.nan, low=np.nan, high=np.nan, note=NO_SPECIES),
        "calibration": pd.DataFrame(columns=["method", "score", "observed", "predictions"]),
        "accuracy": pd.DataFrame(
            columns=["best_hit", "study_proteins", "aspect", "held_out_proteins", *methods]
        ),
    }
