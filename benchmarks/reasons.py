"""Write results/benchmarks/reasons.tsv: does a score fall when what its reasons name is taken away?"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.config.model import parse_config
from genelore.features.evidence import Evidence
from genelore.function.reasons.explanation import LIST_MARK
from genelore.function.reasons.neighbours import source_of
from genelore.inputs.function import FunctionInputs, read_function_inputs
from genelore.pipeline_files import PIPELINE
from genelore.studies.direct import fetch_files
from genelore.studies.function.best_predictions import information_gain
from genelore.studies.function.build_lookup import build_lookup
from genelore.studies.function.data import FunctionData
from genelore.studies.function.fold_scores import FoldScores
from genelore.studies.function.selection import select_terms
from genelore.studies.function.training import train_function_method
from genelore.tsv import write_table

STUDY = {
    "ontology": "source:go-2022-05-16",
    "annotations": "source:sgd-gaf-2022",
    "aspects": ["process"],
    "min_genes": 30,
    "features": {
        "network": {"network": "source:krogan-2006"},
        "expression": {"table": "source:gasch-2000"},
        "sequences": {"sequences": "source:string-yeast-sequences-v12"},
    },
}
FOLD, LEAST_SCORE, GENES_REMOVED = 1, 0.3, 3


@dataclass(frozen=True)
class Experiment:
    """One fold of a study. Each removal trains the ensemble again, with the same seed."""

    data: FunctionData
    inputs: FunctionInputs
    kinds: dict[str, str]
    fold: int

    def scores(self, data: FunctionData, evidence: Evidence) -> FoldScores:
        return train_function_method(data, evidence, "ensemble", {}, self.fold, seed=0)[0]

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """Each held-out gene's most informative prediction, as the lists choose it, with its reasons."""
        fold = self.scores(self.data, self.inputs.evidence)
        gain = information_gain(fold.scores.clip(min=1e-6), self.data.prior) * (fold.scores >= LEAST_SCORE)
        rows = np.flatnonzero(gain.max(axis=1) > 0)
        genes, terms = fold.rows[rows], gain[rows].argmax(axis=1)
        lookup = build_lookup(self.data, self.inputs, fold, self.kinds)
        return lookup.pairs(genes, terms).assign(row=rows).join(lookup.explain(genes, terms))

    def fall(self, pairs: pd.DataFrame, after: FoldScores) -> pd.Series:
        return pairs["score"] - after.scores[pairs["row"], pairs["term"]]

    def without_source(self, source: str) -> FoldScores:
        evidence = self.inputs.evidence
        blocks = {name: block for name, block in evidence.blocks.items() if source_of(name, block) != source}
        return self.scores(self.data, replace(evidence, blocks=blocks))

    def without_labels(self, genes_by_term: dict[int, np.ndarray]) -> FoldScores:
        """The genes lose the term and the terms below it."""
        labels, below = self.data.labels.toarray(), self.data.hierarchy.ancestors.T.toarray()
        for term, genes in genes_by_term.items():
            labels[genes] &= ~below[term]
        return self.scores(replace(self.data, labels=sparse.csr_array(labels)), self.inputs.evidence)


def removing_sources(experiment: Experiment) -> list[dict]:
    """The source that is named first, against the gene's other sources, and against always naming the same one."""
    pairs, sources = experiment.pairs, list(experiment.kinds)
    falls = pd.DataFrame(
        {source: experiment.fall(pairs, experiment.without_source(source)) for source in sources}
    )
    named = pairs[[f"adds_{source}" for source in sources]].set_axis(sources, axis=1).idxmax(axis=1)
    is_named = pd.DataFrame({source: named == source for source in sources})
    has_gene = pd.DataFrame({source: ~pairs["lacks"].str.contains(source) for source in sources})
    by_named, by_others = falls[is_named].mean(axis=1), falls[has_gene & ~is_named].mean(axis=1)
    compared = (pairs["reasons"] != "") & by_others.notna()
    groups = {"the first source": compared} | {
        f"where it is {name}": compared & is_named[name] for name in sources
    }
    rows = [
        _row(name, "the gene's other sources", pairs[of], by_named[of], by_others[of])
        for name, of in groups.items()
    ]
    strongest = falls[compared].mean().idxmax()
    of = compared & ~is_named[strongest]
    return [
        *rows,
        _row(
            "where it is not the strongest",
            "the strongest source",
            pairs[of],
            by_named[of],
            falls[strongest][of],
        ),
    ]


def removing_labels(experiment: Experiment) -> list[dict]:
    """The first supporting genes, against as many other training genes with the term, drawn at random.

    All pairs share one fit, so no two of them have the same term, or one below the other's.
    """
    data, rng = experiment.data, np.random.default_rng(0)
    training, related = data.training_rows(experiment.fold), data.hierarchy.ancestors.toarray()
    labels, related = data.labels[training].toarray(), related | related.T
    supported = experiment.pairs.query("supporting_genes != ''").sample(frac=1, random_state=0)
    named: dict[int, np.ndarray] = {}
    others, kept = {}, []
    for number, pair in supported.iloc[np.argsort(data.prior[supported["term"]], kind="stable")].iterrows():
        if not related[pair["term"], list(named)].any():
            genes = pd.Index(data.genes).get_indexer(
                pair["supporting_genes"].split(LIST_MARK)[:GENES_REMOVED]
            )
            with_term = np.setdiff1d(training[labels[:, pair["term"]]], genes)
            named[pair["term"]], others[pair["term"]] = (
                genes,
                rng.choice(with_term, len(genes), replace=False),
            )
            kept.append(number)
    pairs = supported.loc[kept]
    falls = (experiment.fall(pairs, experiment.without_labels(genes)) for genes in (named, others))
    return [_row("supporting genes' labels", "other genes' labels", pairs, *falls)]


def _row(removed: str, instead: str, pairs: pd.DataFrame, named: pd.Series, other: pd.Series) -> dict:
    return {
        "removed": removed,
        "instead": instead,
        "predictions": len(pairs),
        "score": pairs["score"].mean(),
        "fall_named": named.mean(),
        "fall_other": other.mean(),
        "difference_margin": 1.96 * (named - other).sem(),
        "named_falls_more": (named > other).mean(),
    }


def yeast_experiment(fold: int) -> Experiment:
    study = parse_config({"function": {"yeast": STUDY}}, PIPELINE / "config.yaml").function["yeast"]
    inputs = read_function_inputs(study, fetch_files(study))
    kinds = {name: feature.kind for name, feature in study.features.items()}
    return Experiment(select_terms(study, inputs, seed=0)[0], inputs, kinds, fold)


if __name__ == "__main__":
    experiment = yeast_experiment(FOLD)
    table = pd.DataFrame(removing_sources(experiment) + removing_labels(experiment))
    write_table(table, PIPELINE / "results/benchmarks/reasons.tsv", "%.4g")
