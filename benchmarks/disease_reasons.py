"""Write results/benchmarks/disease_reasons.tsv: does a gene's score fall when its first reason is taken away?"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

from genelore.config.model import EXAMPLE, load_config
from genelore.disease.ensemble import Ensemble
from genelore.disease.explanation import Explainer
from genelore.features.evidence import Block, Evidence
from genelore.inputs.disease import read_disease_inputs
from genelore.inputs.genome_files import read_genome
from genelore.pipeline_files import PIPELINE
from genelore.studies.direct import fetch_files
from genelore.studies.disease.data import CANDIDATES
from genelore.studies.disease.known_genes import select_known_genes
from genelore.tsv import write_table

TOP_GENES = 500


@dataclass(frozen=True)
class Removal:
    """Some columns of one block that a gene loses."""

    gene: int
    source: str
    columns: np.ndarray


def removal_table(model: Ensemble, genes: Evidence) -> pd.DataFrame:
    """By kind of reason: the fall without what a gene's first reason names, and without as much else of that source.

    The model stays as it is, and reads the changed evidence afresh.
    """
    explainer = Explainer(model.design_)
    by_heading, _ = explainer.pieces(genes, model.weights_)
    random, scores, rows = np.random.default_rng(0), model.decision_function(genes), []
    for heading, pieces in sorted(by_heading.items()):
        # A count or a median names no one thing to remove.
        firsts = pd.DataFrame(pieces[pieces["place"] >= 0]).drop_duplicates("row")
        pairs = {
            row: _named_and_other(model, genes, genes.rows[row], explainer.sources[source], place, random)
            for row, source, place in firsts[["row", "source", "place"]].to_numpy().tolist()
        }
        pairs = {row: pair for row, pair in pairs.items() if len(pair[0].columns) == len(pair[1].columns)}
        tried = list(pairs)
        fall, other_fall = (
            pd.Series(scores - model.decision_function(_without(genes, [*removals])))[tried]
            for removals in zip(*pairs.values(), strict=True)
        )
        rows.append(
            {
                "reason": heading,
                "genes": len(tried),
                "stated_gain": firsts.set_index("row")["gain"][tried].mean(),
                "fall_named": fall.mean(),
                "fall_other": other_fall.mean(),
                "difference_margin": 1.96 * (fall - other_fall).sem(),
                "named_falls_more": (fall > other_fall).mean(),
            }
        )
    return pd.DataFrame(rows)


def _named_and_other(
    model: Ensemble, genes: Evidence, gene: int, source: str, place: int, random: np.random.Generator
) -> tuple[Removal, Removal]:
    """A term goes with the annotations below it. The other removal is shorter if the gene has too little else."""
    block, hierarchy = genes.blocks[source], model.design_.hierarchy
    row = block.values[[gene]]
    held = row.indices if sparse.issparse(row) else np.flatnonzero(~np.isnan(row))
    is_named = held == place
    if block.kind == "terms" and hierarchy is not None:
        is_named = hierarchy.ancestors[hierarchy.positions(block.columns[held])][:, [place]].toarray()[:, 0]
    others = random.permutation(held[~is_named])[: is_named.sum()]
    return Removal(gene, source, held[is_named]), Removal(gene, source, others)


def _without(genes: Evidence, removals: list[Removal]) -> Evidence:
    blocks = {
        name: _block_without(block, [each for each in removals if each.source == name])
        for name, block in genes.blocks.items()
    }
    return replace(genes, blocks=blocks)


def _block_without(block: Block, removals: list[Removal]) -> Block:
    """A number becomes missing. A partner goes from the gene's own row alone, which leaves other genes as they are."""
    values = block.values.copy()
    for removal in removals:
        values[removal.gene, removal.columns] = 0 if sparse.issparse(values) else np.nan
    if sparse.issparse(values):
        values.eliminate_zeros()
    return replace(block, values=values)


def example_table() -> pd.DataFrame:
    """For the best new genes of one of the three models behind the example's ranking."""
    config = load_config(EXAMPLE)
    ((name, study),) = config.disease.items()
    files = fetch_files(study)
    genome = read_genome(study, files)
    data, _, _ = select_known_genes(
        study, name, name, genome, read_disease_inputs(study, files, genome), config.seed
    )
    training = next(data.trainings(CANDIDATES, balanced=False))
    traits = None if data.traits is None else data.traits[training.rows]
    model = Ensemble(genome.hierarchy, random_state=training.seed)
    model.fit(genome.evidence[training.rows], data.labels[training.rows], traits)
    scored = genome.evidence[training.scored]
    return removal_table(model, scored[np.argsort(-model.decision_function(scored))[:TOP_GENES]])


if __name__ == "__main__":
    write_table(example_table(), PIPELINE / "results/benchmarks/disease_reasons.tsv", "%.4g")
