"""A proteome's scores from a reference's model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.errors import InputError
from genelore.features.evidence import Block, Evidence
from genelore.function.reference.homologs import Homologs
from genelore.function.reference.measurements import measurements
from genelore.function.reference.model import ReferenceModel
from genelore.function.reference.proteins import Reference
from genelore.function.reference.votes import Queries
from genelore.inputs.features import Embedded
from genelore.inputs.proteome import Proteome
from genelore.ledger import Ledger
from genelore.ontology.taxa import Taxon
from genelore.sources.diamond import search_version
from genelore.storage import load_arrays, save_arrays

CHECKED_RANKS = ("superkingdom", "domain", "kingdom", "phylum")
FEWEST_HITS, FEWEST_EXPECTED, LEAST_OF_EXPECTED = 50, 10, 0.5
HOMOLOGS_KEPT = 24


@dataclass(frozen=True)
class ProteomeScores:
    """A row per protein. `itself` is its own row in the reference, or -1."""

    scores: sparse.csr_array
    itself: np.ndarray
    homologs: Homologs

    def save(self, path: Path | str) -> None:
        save_arrays(vars(self) | {"homologs": vars(self.homologs)}, path)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        saved = load_arrays(path)
        return cls(**saved | {"homologs": Homologs(**saved["homologs"])})


def score_proteome(
    reference: Reference,
    model: ReferenceModel,
    sequences: np.ndarray,
    taxon: Taxon,
    homologs: Homologs,
    threads: int = 1,
) -> ProteomeScores:
    """A protein that is itself in the reference is scored without its own annotations."""
    lineage = taxon.species.lineage
    own = np.flatnonzero(np.array([each == lineage for each in reference.lineages])[reference.species])
    row_of = dict(zip(reference.sequences[own], own, strict=True))
    itself = np.array([row_of.get(sequence, -1) for sequence in sequences])
    if "species" not in taxon.ranks and not len(own):
        lineage = [*lineage, 0]  # Some species of the clade, which the reference lacks.
    known = measurements(sequences.tolist(), model.embeddings)
    queries = Queries.of(reference, known, homologs, [lineage], np.zeros(len(sequences), int), itself)
    return ProteomeScores(
        model.scores(reference, queries, threads), itself, queries.homologs.first(HOMOLOGS_KEPT)
    )


def check_taxon(reference: Reference, taxon: Taxon, homologs: Homologs) -> None:
    """An organism's best hits favour its own domain, kingdom and phylum. Far fewer than by chance is a mistake."""
    best = homologs.rows[homologs.is_sure[:, 0], 0]
    for clade, rank, name in zip(taxon.lineage, taxon.ranks, taxon.names, strict=True):
        is_inside = reference.is_in(clade)
        found, expected = is_inside[best].sum(), is_inside.mean() * len(best)
        is_tested = rank in CHECKED_RANKS and len(best) >= FEWEST_HITS and expected >= FEWEST_EXPECTED
        if is_tested and found < LEAST_OF_EXPECTED * expected:
            species = pd.Series(reference.species_names[reference.species[best]]).value_counts().head(3)
            raise InputError(
                f"the taxon {taxon} is at odds with the proteins: {found / len(best):.0%} of their best hits are in "
                f"{name}, which has {is_inside.mean():.0%} of the reference. Most are in {', '.join(species.index)}. "
                "Check the taxon, and the file for contamination. If both are right, give `--trust-taxon` to "
                "`genelore annotate`, or set `trust_taxon: true` in the config."
            )


def search_ledger(scored: ProteomeScores, genes: np.ndarray, search: str) -> Ledger:
    ledger, lonely = Ledger({"DIAMOND": search_version(search)}), ~scored.homologs.is_sure[:, 0]
    if search == "words":
        ledger.warnings.append(f"DIAMOND was {ledger.facts['DIAMOND']}")
    ledger.count("proteins with a homolog in the reference", (~lonely).sum())
    ledger.count("proteins without a homolog in the reference", lonely.sum(), genes[lonely])
    ledger.count("proteins that are in the reference themselves", (scored.itself >= 0).sum())
    return ledger


def reference_source(
    reference: Reference, proteome: Proteome, scored: ProteomeScores, search: str
) -> Embedded:
    """The scores as one more source, for a study that has annotations of its own."""
    ledger = search_ledger(scored, proteome.genes, search)
    ledger.counts |= reference.ledgers["reference"].counts
    ledger.examples |= reference.ledgers["reference"].examples
    block = Block("reference", scored.scores, reference.hierarchy.terms, np.ones(len(proteome.genes), bool))
    return Embedded(Evidence.of(proteome.spellings, {"": block}), ledger)
