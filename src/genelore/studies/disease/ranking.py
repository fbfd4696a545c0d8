"""The ranking that users read, with each gene's reasons and warnings."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from genelore.disease.study_bias import annotation_strata, lead_on_equally_annotated
from genelore.evaluation.disease_recovery import TOP
from genelore.features.evidence import Evidence
from genelore.inputs.genome import Genome
from genelore.studies.disease.data import DiseaseData
from genelore.studies.disease.gene_lists import other_diseases, own_diseases
from genelore.studies.disease.groups import group_of_genes, group_table
from genelore.studies.disease.scores import Scores


def rank_genes(
    genome: Genome,
    other_links: pd.DataFrame | None,
    data: DiseaseData,
    known_genes: pd.DataFrame,
    held_out: Scores,
    unlabeled: Scores,
    candidates: pd.DataFrame | None,
) -> dict[str, pd.DataFrame]:
    """The `ranking`, its rows for the `candidates`, its `groups`, and each gene's known `partners`."""
    ranking = ranking_table(genome.genes, data, held_out, unlabeled)
    if other_links is not None:
        diseases = other_diseases(other_links, known_genes)
        ranking["other_diseases"] = diseases.reindex(ranking["gene"], fill_value="").to_numpy()
    ranking["known_for"] = own_diseases(known_genes).reindex(ranking["gene"], fill_value="").to_numpy()
    groups = group_table(ranking, unlabeled.tables.get("known_groups"))
    ranking, shortlist = with_candidates(ranking, candidates)
    partners = known_partners(genome.evidence, data.known)
    return {"ranking": ranking, "candidates": shortlist, "groups": groups, "partners": partners}


def ranking_table(
    genes: pd.DataFrame, data: DiseaseData, held_out: Scores, unlabeled: Scores
) -> pd.DataFrame:
    """Known genes have the score of the model that held them out. The index is the gene's position."""
    scores = np.where(data.known, held_out.scores, unlabeled.scores)
    table = pd.DataFrame({"gene": genes["gene"], "score": scores, "known": data.known})
    table["percentile"] = 100 * table["score"].rank(pct=True)
    table["novel_rank"] = table["score"][~data.known].rank(ascending=False, method="first").astype("Int64")
    if (data.labels < 0).any():
        table["negative"] = data.labels < 0
    settings = pd.concat([held_out.tables["settings"], unlabeled.tables["settings"]])
    if "calibrated" in settings and settings["calibrated"].all():
        table["balanced_probability"] = expit(scores)
    table = table.join(genes[["name", "entrez_id", "annotation_count"]])
    strata = annotation_strata(data.annotation_count)
    table["percentile_in_stratum"] = 100 * table["score"].groupby(strata).rank(pct=True)
    new_genes = table[~data.known]
    lists = pd.Series("all" if data.gene_list is None else data.gene_list[~data.known], new_genes.index)
    table["mostly_fame"] = owes_place_to_annotation(new_genes, lists).reindex(table.index, fill_value=False)
    if "resampled" in unlabeled.tables:
        table = table.join(stability(unlabeled.tables["resampled"].sort_index(), lists))
    if reasons := [stage.tables["reasons"] for stage in (held_out, unlabeled) if "reasons" in stage.tables]:
        table = table.join(pd.concat(reasons))
        table["group"] = group_of_genes(table, unlabeled.tables["known_groups"])
    if data.gene_list is not None:
        table["list"] = lists
        table["list_rank"] = (
            new_genes["score"].groupby(lists).rank(ascending=False, method="first").astype("Int64")
        )
    else:
        table = table.drop(columns=["list_rank_low", "list_rank_high"], errors="ignore")
    if data.already_linked is not None:
        table["already_linked"] = data.already_linked
    table = table.sort_values("score", ascending=False, kind="stable")
    table.insert(0, "rank", np.arange(1, len(table) + 1))
    return table


def with_candidates(
    ranking: pd.DataFrame, candidates: pd.DataFrame | None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ranking with each candidate's `candidate_rank`, and the candidates' rows alone, the unranked last."""
    if candidates is None:
        return ranking, ranking[:0]
    is_ranked = candidates["not_ranked"] == ""
    chosen = ranking["gene"].isin(candidates["gene"][is_ranked])
    ranking = ranking.copy()
    ranking.insert(4, "candidate_rank", chosen.cumsum().where(chosen).astype("Int64"))
    shortlist = ranking.merge(candidates[is_ranked], on="gene")
    shortlist = shortlist.astype(dict.fromkeys(shortlist.select_dtypes("integer"), "Int64"))
    return ranking, pd.concat([shortlist, candidates[~is_ranked]], ignore_index=True)


def stability(resampled: pd.DataFrame, lists: pd.Series) -> pd.DataFrame:
    """The share of resamples that put a gene in the top 100 of its list, and the ranges that hold 80% of its ranks."""
    ranks = {
        "novel_rank": resampled.rank(ascending=False, method="first"),
        "list_rank": resampled.groupby(lists).rank(ascending=False, method="first"),
    }
    table = pd.DataFrame({"stability": (ranks["list_rank"] <= TOP).mean(axis=1)})
    for name, of_resamples in ranks.items():
        low, high = np.quantile(of_resamples, [0.1, 0.9], axis=1).round()
        table[f"{name}_low"], table[f"{name}_high"] = pd.array(low, "Int64"), pd.array(high, "Int64")
    return table


def owes_place_to_annotation(new_genes: pd.DataFrame, lists: pd.Series) -> pd.Series:
    """Genes in the top 100 of their list that leave it once each is held against equally annotated genes."""
    marks = []
    for _, genes in new_genes.groupby(lists):
        lead = lead_on_equally_annotated(genes["score"].to_numpy(), genes["annotation_count"].to_numpy())
        place = genes["score"].rank(ascending=False, method="first")
        place_by_lead = pd.Series(lead, genes.index).rank(ascending=False, method="first")
        marks.append((place <= TOP) & (place_by_lead > TOP))
    return pd.concat(marks)


def known_partners(evidence: Evidence, known: np.ndarray) -> pd.DataFrame:
    """`gene partner source`: every edge that leads to a known gene."""
    tables = [pd.DataFrame(columns=["gene", "partner", "source"])]
    for source, block in evidence.of_kind("network").items():
        edges = sparse.coo_array(block.values[:, known])
        ends = {"gene": evidence.genes[edges.row], "partner": evidence.genes[known][edges.col]}
        tables.append(pd.DataFrame(ends).assign(source=source))
    return pd.concat(tables)
