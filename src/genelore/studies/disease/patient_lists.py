"""The lists that a patient's scores become, with each gene's reasons, and where solved cases' genes stand."""

import numpy as np
import pandas as pd

from genelore.disease.explanation import SHOWN, Explainer
from genelore.disease.linear import standardised
from genelore.disease.resemblance import column_scale
from genelore.evaluation.disease_recovery import TOP, share_interval
from genelore.inputs.ledgers import Ledgers
from genelore.inputs.patients import Cohort
from genelore.studies.disease.gene_lists import LIST_TITLES, NO_KNOWN_DISEASE, OTHER_DISEASE
from genelore.studies.disease.list_test import LEAST_HELD_OUT
from genelore.studies.disease.patient_reasons import TermReasons
from genelore.studies.disease.patients import Knowledge, PatientScores, describe_cases, score_patients

MATCH = "match"
FITTING_SHARE = 0.02  # of the disease genes, about 100: they are matches, and so no discoveries
EXAMPLES_TRIED, CLOSE_FIT = 200, 2.0


def rank_for_patients(
    genes: pd.DataFrame, knowledge: Knowledge, cohort: Cohort
) -> tuple[dict[str, pd.DataFrame], Ledgers]:
    """The result tables by name. `genes` is the genome's table."""
    scores = score_patients(knowledge, cohort)
    cases, ledgers = describe_cases(cohort, knowledge.profiles, knowledge.phenotypes)
    lists = PatientLists(genes, knowledge, cohort, scores)
    ranked = np.flatnonzero(cases["phenotypes"] != "").tolist()
    symbols, names = pd.Index(genes["gene"]), cases["case"].to_numpy(object)
    places = pd.concat(lists.places_of_causal_gene(case) for case in ranked)
    return {
        "match": pd.DataFrame(scores.match, symbols[knowledge.profiles.genes], names),
        "discovery": pd.DataFrame(scores.discovery, symbols, names),
        "match_list": pd.concat(map(lists.matches, ranked)),
        "discovery_lists": pd.concat(map(lists.discoveries, ranked)),
        "cases": cases,
        "solved": places,
        "metrics": solved_metrics(places),
    }, ledgers


class PatientLists:
    """A list holds all of a case's candidates that belong on it, or else the first 100 of the genome."""

    def __init__(
        self, genes: pd.DataFrame, knowledge: Knowledge, cohort: Cohort, scores: PatientScores
    ) -> None:
        self.genes, self.cohort, self.scores = genes, cohort, scores
        self.symbols = genes["gene"].to_numpy(object)
        self.profiles, self.resemblance = knowledge.profiles, knowledge.resemblance
        self.term_reasons = TermReasons(self.profiles, knowledge.phenotypes.hierarchy)
        self.diseases = pd.Series(self.profiles.link_name).groupby(self.profiles.link_gene).agg("; ".join)
        # By case, the score above which a disease is said to fit.
        self.bar = np.quantile(scores.match, 1 - FITTING_SHARE, axis=0)
        design, weights = self.resemblance.design, self.resemblance.column_weights(scores.gene_weights)
        self.column_weights, _ = standardised(
            design.all_genes, weights * column_scale(design.columns)[:, None]
        )
        self.explainer = Explainer(design)

    def ranks(self, case: int) -> pd.DataFrame:
        """`list rank genome_rank score` of the case's genes by their positions, best first within a list."""
        match = pd.Series(self.scores.match[:, case], self.profiles.genes)
        discovery = pd.Series(self.scores.discovery[:, case])
        lists = {
            MATCH: match,
            NO_KNOWN_DISEASE: discovery.drop(match.index),
            OTHER_DISEASE: discovery[match.index[match <= self.bar[case]]],
        }
        tables = []
        for name, scores in lists.items():
            table = scores.sort_values(ascending=False, kind="stable").to_frame("score")
            # Genes that tie share the last of their places, so that the order of the genome flatters none.
            table["genome_rank"] = table["score"].rank(ascending=False, method="max").astype(int)
            if (candidates := self.cohort.candidates[case]) is not None:
                table = table[table.index.isin(candidates)]
            tables.append(
                table.assign(list=name, rank=table["score"].rank(ascending=False, method="max").astype(int))
            )
        return pd.concat(tables)[["list", "rank", "genome_rank", "score"]]

    def matches(self, case: int) -> pd.DataFrame:
        table = self._shown(case, [MATCH]).drop(columns="list")
        fit = pd.Series(self.scores.of_links[:, case])
        by_gene = fit.groupby(self.profiles.link_gene)
        links = by_gene.idxmax()[table.index].to_numpy()
        table["disease"] = self.profiles.link_name[links]
        table["fits"] = table["score"] > self.bar[case]
        also = fit[(fit > self.bar[case]) & (fit > by_gene.transform("max") - CLOSE_FIT)]
        also = also.drop(links, errors="ignore").sort_values(ascending=False).index
        names = pd.Series(self.profiles.link_name[also]).groupby(self.profiles.link_gene[also])
        also_fits = names.agg(lambda each: "; ".join(each[:SHOWN]))
        table["also_fits"] = also_fits.reindex(table.index, fill_value="")
        observed, excluded = self.cohort.observed[[case]].indices, self.cohort.excluded[[case]].indices
        reasons = self.term_reasons.of(self.profiles.link_disease[links], observed, excluded)
        return table.assign(**reasons).join(self.cohort.own_columns)

    def discoveries(self, case: int) -> pd.DataFrame:
        table = self._shown(case, list(LIST_TITLES))
        rows, weights = table.index.to_numpy(), self.scores.gene_weights[:, case]
        examples = np.argsort(-weights)[:EXAMPLES_TRIED]
        gains = self.resemblance.between(rows, examples) * weights[examples] * (rows[:, None] != examples)
        best = np.argsort(-gains, axis=1)[:, :SHOWN]
        table["resembles"] = [
            "; ".join(self.symbols[examples[own[gain[own] > 0]]])
            for own, gain in zip(best, gains, strict=True)
        ]
        reasons = self.explainer.table(self.resemblance.design.evidence[rows], self.column_weights[:, case])
        table = table.assign(
            **reasons.set_axis(rows), other_diseases=self.diseases.reindex(rows, fill_value="")
        )
        return table.join(self.cohort.own_columns)

    def places_of_causal_gene(self, case: int) -> pd.DataFrame:
        """`case gene list rank listed`. The rank is missing where the gene is not among the case's candidates."""
        name, gene = self.cohort.cases.loc[case, ["case", "gene"]]
        ranks, position = self.ranks(case), np.flatnonzero(self.symbols == gene)
        own = ranks[ranks.index.isin(position)]
        if len(position) and own.empty:
            own = pd.DataFrame({"list": [MATCH if position[0] in self.diseases else NO_KNOWN_DISEASE]})
        listed = ranks["list"].value_counts().reindex(own["list"], fill_value=0).to_numpy()
        table = own.reindex(columns=["list", "rank"]).astype({"rank": "Int64"})
        return table.assign(case=name, gene=gene, listed=listed)[["case", "gene", "list", "rank", "listed"]]

    def _shown(self, case: int, lists: list[str]) -> pd.DataFrame:
        table = self.ranks(case)
        table = table[table["list"].isin(lists)]
        if self.cohort.candidates[case] is None:
            table = table.groupby("list").head(TOP)
        table = table.join(self.genes[["gene", "name"]]).assign(case=self.cohort.cases["case"][case])
        return table[["case", "list", "rank", "gene", "score", "genome_rank", "name"]]


def solved_metrics(places: pd.DataFrame) -> pd.DataFrame:
    """`method metric value low high note`: how often a list has the causal gene among its first, and by chance."""
    rows = []
    for name, solved in places.groupby("list"):
        if len(solved) < LEAST_HELD_OUT:
            continue
        for top in (1, 10, TOP):
            hits, note = (solved["rank"] <= top).fillna(False).to_numpy(float), f"{len(solved)} cases"
            by_chance = (np.minimum(top / solved["listed"].clip(lower=1), 1) * solved["rank"].notna()).mean()
            rows.append(("genelore", f"top_{top}_{name}", *share_interval(hits), note))
            rows.append(("chance", f"top_{top}_{name}", by_chance, np.nan, np.nan, note))
    return pd.DataFrame(rows, columns=["method", "metric", "value", "low", "high", "note"])
