"""The results of a study without annotations of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.chunks import chunks
from genelore.config.function import FunctionStudy
from genelore.errors import InputError
from genelore.function.reference.homologs import Homologs
from genelore.function.reference.model import ReferenceModel
from genelore.function.reference.proteins import Reference
from genelore.inputs.ledgers import continued, inputs_table
from genelore.inputs.proteome import Proteome
from genelore.ontology.gaf import predicted_rows
from genelore.ontology.term_names import find_terms
from genelore.studies.function.predictions import prediction_table
from genelore.studies.reference.accuracy import CALLED_SCORE, held_out_accuracy
from genelore.studies.reference.scoring import ProteomeScores, search_ledger

GENES_AT_ONCE, HOMOLOGS_SHOWN = 2000, 3
SIMILARITY_COLUMN = {"diamond": "identity", "words": "shared_words"}
NO_HOMOLOG = "no homolog"
GAF_REMARK = f"The most specific terms that score {CALLED_SCORE} or more, of proteins that have a homolog."


@dataclass(frozen=True)
class Annotation:
    """A scored proteome. `study` needs only `aspects`, `min_genes`, `terms` and `reference.search`."""

    study: FunctionStudy
    reference: Reference
    proteome: Proteome
    scored: ProteomeScores

    @property
    def search(self) -> str:
        assert self.study.reference
        return str(self.study.reference.search)

    @cached_property
    def terms(self) -> np.ndarray:
        """A mask of the terms that the study asks for. The reference's hierarchy has no roots left to drop."""
        hierarchy = self.reference.hierarchy
        wanted = np.isin(hierarchy.aspects, self.study.aspects or pd.unique(hierarchy.aspects))
        chosen = find_terms(hierarchy, self.reference.old_terms, self.study.terms, wanted)
        terms = chosen | wanted & (self.reference.labels.sum(axis=0) >= (self.study.min_genes or 1))
        if not terms.any():
            raise InputError(
                "the reference has no term in these aspects with enough proteins. Lower min_genes."
            )
        return terms

    @cached_property
    def scores(self) -> sparse.csr_array:
        """Rounded here, so that every file puts a score on the same side of a threshold."""
        scores = _only(self.scored.scores, self.terms)
        return sparse.csr_array((scores.data.round(4), scores.indices, scores.indptr), scores.shape)

    @cached_property
    def known(self) -> sparse.csr_array:
        """The reference's annotations of the very same proteins."""
        rows = self.scored.itself
        possible = ~self.reference.constraints.impossible(self.proteome.taxon.lineage)
        own = sparse.csr_array(
            (rows >= 0, (np.arange(len(rows)), rows.clip(0))), (len(rows), len(self.reference))
        )
        return _only(own @ self.reference.labels, self.terms & possible)

    @cached_property
    def called(self) -> sparse.csr_array:
        """The terms that go into the GAF, with their ancestors. Without a homolog a term is only a guess."""
        has_homolog = sparse.diags_array(self.scored.homologs.is_sure[:, 0], dtype=bool, format="csr")
        return has_homolog @ (self.scores >= CALLED_SCORE) + self.known

    def predictions(self) -> Iterator[pd.DataFrame]:
        """As a study's usual table, in chunks of genes."""
        for rows in chunks(len(self.proteome.genes), GENES_AT_ONCE):
            used = np.unique(self.scores[rows].indices)
            terms, scores = self.reference.hierarchy.subset(used), self.scores[rows][:, used].toarray()
            table = prediction_table(self.proteome.genes[rows], terms, scores, self.known[rows][:, used])
            genes = table["gene"].cat.codes
            yield table.assign(
                symbol=pd.Categorical(self.proteome.symbols[rows])[genes],
                known_by_other_evidence=False,
                has_homolog=self.scored.homologs.is_sure[rows, 0][genes],
            )

    def homologs(self) -> pd.DataFrame:
        """Each gene's best homologs, or one row that says it has none."""
        hits = self.scored.homologs.first(HOMOLOGS_SHOWN)
        genes, places = np.nonzero(hits.is_sure | (np.arange(hits.rows.shape[1]) == 0))
        rows, is_sure = hits.rows[genes, places], hits.is_sure[genes, places]
        found = {
            "homolog": self.reference.ids[rows],
            "species": self.reference.species_names[self.reference.species[rows]],
            SIMILARITY_COLUMN[self.search]: hits.similarity[genes, places].astype(float).round(3),
        }
        if self.search == "diamond":
            found["coverage"] = hits.coverage[genes, places].astype(float).round(2)
        table = (
            pd.DataFrame(found)
            .where(pd.Series(is_sure), axis=0)
            .assign(note=np.where(is_sure, "", NO_HOMOLOG))
        )
        table.insert(0, "gene", self.proteome.genes[genes])
        return table

    def gaf_rows(self) -> pd.DataFrame:
        return predicted_rows(self.reference.hierarchy.most_specific(self.called))


def annotate_proteome(
    annotation: Annotation, model: ReferenceModel, sample_homologs: Homologs
) -> dict[str, pd.DataFrame]:
    """The study's tables by name, but for the predictions."""
    reference, proteome, scored = annotation.reference, annotation.proteome, annotation.scored
    ledgers = continued(proteome.ledgers | reference.ledgers)
    ledgers["search"] = search_ledger(scored, proteome.genes, annotation.search)
    impossible = reference.constraints.impossible(proteome.taxon.lineage) & annotation.terms
    ledgers["taxon"].count(
        "terms ruled out by taxon constraints", impossible.sum(), reference.hierarchy.names[impossible]
    )
    ledgers["study"].count("terms kept", (annotation.terms & ~impossible).sum())
    ledgers["study"].count("genes with a term in the GAF", np.count_nonzero(annotation.called.sum(axis=1)))
    accuracy = held_out_accuracy(
        reference,
        model,
        sample_homologs,
        proteome.taxon,
        scored.homologs,
        annotation.terms,
        annotation.search,
        ledgers["study"],
    )
    return accuracy | {"homologs": annotation.homologs(), "inputs": inputs_table(ledgers)}


def _only(matrix: sparse.csr_array, terms: np.ndarray) -> sparse.csr_array:
    return matrix if terms.all() else matrix @ sparse.diags_array(terms, dtype=matrix.dtype, format="csr")
