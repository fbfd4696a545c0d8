"""Where the causal gene of published cases ranks, with the knowledge of 2020."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.new_genes.knowledge import WITHOUT_MOUSE, Releases, half_of
from genelore.config.disease import DiseaseStudy
from genelore.disease.matching import DiseaseProfiles, share_of_diseases
from genelore.evaluation.disease_recovery import share_interval
from genelore.inputs.genome import Genome
from genelore.inputs.patients import Cohort, read_cohort
from genelore.ontology.hierarchy import Hierarchy
from genelore.sources.cache import mirror_copies
from genelore.studies.disease.patients import prepare_for_patients, score_patients

CASES = "published_cases.tsv"
MATCH_TOPS = {"top 1": 1, "top 10": 10, "top 100": 100}


def patients(releases: Releases) -> pd.DataFrame | None:
    """A row for each half, kind of case, method and length of list. None without the cases, which have no address."""
    file = next(map(str, mirror_copies(CASES)), None)
    if not file:
        return None
    genome, links = releases.genomes[WITHOUT_MOUSE], releases.inputs.links["known"]
    phenotypes, genes = releases.inputs.ontologies["phenotypes"], genome.genes["gene"]
    study = DiseaseStudy.model_validate({"patients": file})
    cohort = read_cohort(study, "", {file: file}, genome, phenotypes)
    cases = cohort.cases.assign(disease=pd.read_csv(file, sep="\t")["disease"]).query("gene != ''")
    cases["half"] = cases["gene"].map(half_of)

    discovery = {"mis_z": _column(genome, "mis_z")[:, None].repeat(len(cohort.cases), axis=1)}
    for evidence, own_genome in releases.genomes.items():
        knowledge = prepare_for_patients(own_genome, releases.inputs)
        scores = score_patients(knowledge, cohort)
        discovery["genelore" if evidence == WITHOUT_MOUSE else f"genelore {evidence}"] = scores.discovery
    profiles = knowledge.profiles
    match = {"genelore": scores.match} | _plain_matches(profiles, phenotypes.hierarchy, cohort)

    pairs = pd.MultiIndex.from_frame(links[["gene", "disease"]].drop_duplicates())
    had_this = pd.MultiIndex.from_frame(cases[["gene", "disease"]]).isin(pairs)
    has_omim = genes.isin(links["gene"][links["disease"].str.startswith("OMIM")]).to_numpy()
    has_any = genes.index.isin(profiles.genes)
    rows = list(_recalls("this disease", cases[had_this], genes[has_any], match, MATCH_TOPS))
    others = cases[~had_this & cases["gene"].isin(genes[has_any])]
    rows += _recalls("another disease, by match", others, genes[has_any], match, MATCH_TOPS)
    lists = {
        "no OMIM disease": ~has_omim,
        "no known disease": ~has_any,
        "another disease, by discovery": has_any,
    }
    for kind, on_list in lists.items():
        tops = {"top 100": 100, "top 1%": on_list.sum() / 100, "top 10%": on_list.sum() / 10}
        of_list = {method: values[on_list] for method, values in discovery.items()}
        rows += _recalls(
            kind, cases[~had_this & cases["gene"].isin(genes[on_list])], genes[on_list], of_list, tops
        )
    columns = ["half", "gene_had", "genes", "cases", "method", "among", "share", "low", "high"]
    return pd.DataFrame(rows, columns=columns)


def _recalls(
    kind: str, cases: pd.DataFrame, genes: pd.Series, methods: dict[str, np.ndarray], tops: dict
) -> Iterator[tuple]:
    """Each method's scores are `genes` by all cases. Ties are broken at random, in expectation."""
    for half, part in cases.groupby("half"):
        for method, scores in methods.items():
            scores = np.nan_to_num(scores[:, part.index], nan=-np.inf)
            own = scores[pd.Index(genes).get_indexer(part["gene"]), np.arange(len(part))]
            above, tied = (scores > own).sum(axis=0), (scores == own).sum(axis=0)
            for among, top in tops.items():
                hits = np.clip((int(top) - above) / tied, 0, 1)
                yield (half, kind, len(genes), len(part), method, among, *share_interval(hits))


def _plain_matches(profiles: DiseaseProfiles, hierarchy: Hierarchy, cohort: Cohort) -> dict[str, np.ndarray]:
    """Resnik's best match for each of the patient's terms (Köhler et al. 2009), and Phrank (Jagadeesh et al. 2019)."""
    has, information = profiles.chance.sign(), -np.log(share_of_diseases(profiles.chance))
    by_term, terms = sparse.csc_array(has * information), np.unique(cohort.observed.indices)
    best = [
        by_term[:, ancestors].max(axis=1).toarray() for ancestors in hierarchy.ancestors[terms].tolil().rows
    ]
    resnik = np.column_stack(best) @ cohort.observed[:, terms].T
    # Phrank counts what each shared term adds to its parents, by the genes that have them.
    cells = (np.ones(len(profiles.link_gene)), (profiles.link_gene, profiles.link_disease))
    of_genes = (sparse.csr_array(cells) @ has).sign()
    with_parents = (of_genes @ hierarchy.edges.T).sign().sum(axis=0)
    with_term = of_genes.sum(axis=0)
    gain = np.log2(np.maximum(with_parents, with_term).clip(1) / with_term.clip(1))
    phrank = ((has * gain) @ hierarchy.close(cohort.observed).T).toarray()
    of_diseases = {"Resnik": resnik, "Phrank": phrank}
    return {
        name: profiles.best_by_gene(values[profiles.link_disease]) for name, values in of_diseases.items()
    }


def _column(genome: Genome, name: str) -> np.ndarray:
    block = genome.evidence.blocks["gnomad"]
    return block.values[:, list(block.columns).index(name)]
