"""Started from one or two genes of a disease, how many of its others are in the top 100?"""

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.new_genes.hits import hits_table, scores_of
from benchmarks.new_genes.knowledge import WITHOUT_MOUSE, Releases, half_of
from genelore.disease.known import disease_traits

GENES_OF_DISEASE, DISEASES = (3, 10), 100


def few_known_genes(releases: Releases) -> pd.DataFrame:
    """On HPO of 2025. The genes to find lose all their diseases, so that they cannot vouch for each other."""
    genome, links = releases.genomes[WITHOUT_MOUSE], releases.inputs.links["later_associations"]
    genes = genome.genes["gene"]
    traits = disease_traits(links, genes.to_numpy(object), releases.inputs.ontologies["later_phenotypes"])
    sets = links[["disease", "gene"]].drop_duplicates().groupby("disease")["gene"].agg(sorted)
    is_test = sets.index.map(half_of) == "test"
    sets = sets[sets.map(len).between(*GENES_OF_DISEASE) & is_test].sample(DISEASES, random_state=0)
    known, sought = np.zeros((2, len(genes), len(sets)), dtype=bool)
    random = np.random.default_rng(0)
    for column, members in enumerate(sets):
        seeds = random.choice(members, 1 + column % 2, replace=False)
        known[:, column] = genes.isin(seeds)
        sought[:, column] = genes.isin(members) & ~genes.isin(seeds)
    hidden = [sparse.csr_array(traits * ~column[:, None]) for column in sought.T]
    scores = {method: scores_of(method, {}, known, hidden, genome) for method in ("ensemble", "random_walk")}
    tables = {}
    for name, chosen in {"1 or 2": [1, 2], "1": [1], "2": [2]}.items():
        own = np.isin(known.sum(axis=0), chosen)
        of_own = {method: values[:, own] for method, values in scores.items()}
        tables[name] = hits_table(of_own, ~known[:, own], sought[:, own], against="random_walk")
    return pd.concat(tables, names=["known_genes"]).reset_index("known_genes")
