"""A disease study's ranking, as the page reads it (`assets/disease.js`)."""

import pandas as pd

from genelore.genes.mapper import GeneMapper
from genelore.inputs.candidates import OWN_COLUMN
from genelore.report.embedded_genes import embedded_genome, gene_positions
from genelore.report.packing import Tree, by_gene
from genelore.report.study import Study
from genelore.studies.disease.gene_lists import LIST_TITLES

OF_ALL_GENES = [
    *("gene", "score", "known", "negative", "list", "group", "well_studied"),
    *("known_for", "already_linked"),
]
DETAILS = [
    *("gene", "numbers", "terms", "domains", "partners", "sources", "nearest_known"),
    *("percentile", "percentile_in_stratum", "annotation_count", "balanced_probability"),
    *("stability", "novel_rank_low", "novel_rank_high", "list_rank_low", "list_rank_high"),
]
MOST_DETAILED, MOST_PARTNERS = 500, 12


def embedded_ranking(
    study: Study,
    ranking: pd.DataFrame,
    genes: pd.DataFrame,
    mapper: GeneMapper,
    is_brief: bool,
) -> Tree:
    """Every gene in the order of its rank. Details, which are bulky, only for the first of each list."""
    ranking = ranking.assign(gene=gene_positions(ranking["gene"], genes), well_studied=ranking["mostly_fame"])
    lists = [~ranking["known"], ranking["known"]]
    lists += [ranking["list"] == name for name in LIST_TITLES if "list" in ranking]
    lists += [ranking["candidate_rank"].notna()] if "candidate_rank" in ranking else []
    detailed = sorted({row for on_list in lists for row in ranking.index[on_list][:MOST_DETAILED]})
    data = embedded_genome(genes, mapper)
    # In the genome's order, other diseases are the same piece for most studies.
    data["genes"] |= dict(ranking.sort_values("gene").filter(["other_diseases"]))
    return data | {
        "ranking": ranking.round({"score": 2}).filter(
            OF_ALL_GENES if is_brief else [*OF_ALL_GENES, "reasons"]
        ),
        "details": ranking.loc[detailed].filter([*DETAILS, "reasons"] if is_brief else DETAILS),
        "candidates": _candidates(study, genes) if "candidate_rank" in ranking else {},
        "groups": study.text_table("groups.tsv")[["group", "known_genes"]],
        "leftOut": _left_out(study, genes),
        "partners": _known_partners(study, ranking, genes),
    }


def _left_out(study: Study, genes: pd.DataFrame) -> Tree:
    links = study.text_table("left_out_links.tsv")
    named = links[["reason"]].assign(
        gene=gene_positions(links["gene"], genes),
        disease=(links["title"] + " " + links["disease"]).str.strip(),
    )
    return by_gene(named, len(genes))


def _candidates(study: Study, genes: pd.DataFrame) -> pd.DataFrame:
    candidates = study.text_table("candidates.tsv").query("not_ranked == ''")
    return candidates.filter(regex=f"^{OWN_COLUMN}").assign(gene=gene_positions(candidates["gene"], genes))


def _known_partners(study: Study, ranking: pd.DataFrame, genes: pd.DataFrame) -> Tree:
    """Each gene's best ranked known partners, and how many it has."""
    named = study.text_table("partners.tsv")
    links = pd.DataFrame(
        {end: gene_positions(named[end], genes) for end in ("gene", "partner")}
    ).drop_duplicates()
    links = links.sort_values("partner", key=lambda partners: partners.map(ranking.set_index("gene")["rank"]))
    counts = links["gene"].value_counts().reindex(range(len(genes)), fill_value=0)
    return by_gene(links.groupby("gene").head(MOST_PARTNERS), len(genes)) | {"counts": counts}
