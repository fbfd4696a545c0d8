"""The function benchmark tables: our figures beside the published ones. Each function makes its namesake."""

from pathlib import Path

import numpy as np
import pandas as pd

from genelore.evaluation.calibration import FEWEST_IN_BAND, score_band
from genelore.pipeline_files import PIPELINE
from genelore.tsv import read_result

NOT_SUPPLIED = "not run: these files have no pinned address; see benchmarks/config.yaml"
DEVELOPMENT_SEED = 5  # draws the half of the genes on which the order of the lists was chosen
FIGURES = ["method", "metric", "value", "low", "high"]


def feng_data_sets(files: list[str]) -> pd.DataFrame:
    """The paper's Table 1."""
    counts = _by_study(files).set_index(["study", "input", "what"])
    genes = counts["count"].xs("genes with a kept term", level="what").unstack()
    ours = pd.DataFrame(
        {
            "attributes": counts["count"].xs(("study", "attributes"), level=["input", "what"]),
            "training_genes": genes.drop(columns="test").sum(axis=1),
            "test_genes": genes["test"],
            "terms": counts["count"].xs(("study", "terms kept"), level=["input", "what"]),
        }
    )
    ours = ours.rename(index=_data_set).rename_axis("data_set").reset_index()
    return _beside(ours, _published("feng2017_data_sets"), ["data_set"], NOT_SUPPLIED)


def feng_terms(files: list[str]) -> pd.DataFrame:
    """Table 2: single terms without (`plain`) and with (`flat`) the siblings policy and SMOTE."""
    published = _published("feng2017_terms")
    ours = pd.concat(read_result(file).assign(method=Path(file).parent.name) for file in files)
    ours = ours.loc[ours["term"].isin(published["term"])].sort_values("term", kind="stable")
    ours = ours[["term", "name", "method", "genes", "prior", "precision", "recall", "f1", "ap"]]
    return _beside(
        ours, published, ["term", "method"], "not a term with over 100 genes in this release of GO"
    )


def feng_scores(files: list[str]) -> pd.DataFrame:
    """Tables 3 and 4."""
    ours = _by_study(files).query("metric.str.startswith('h_')")
    ours = ours.assign(data_set=ours["study"].map(_data_set))[["data_set", *FIGURES]]
    published = _published("feng2017_scores")
    # The paper's first data set is Spellman's expression, so those figures stand beside both labellings.
    published = pd.concat([published, published.query("data_set == 'cellcycle'").assign(data_set="spellman")])
    return _beside(ours, published, ["data_set", "method", "metric"], NOT_SUPPLIED)


def feng_ablation(files: list[str]) -> pd.DataFrame:
    return _by_study(files).query("metric.str.endswith('_micro')")[FIGURES]


def dtai_average_precision(files: list[str]) -> pd.DataFrame:
    """Micro average precision over all terms: a column for each of our methods and each published one."""
    ours = _by_study(files).query("metric == 'ap_micro'")
    intervals = ours.query("method == 'ensemble'").set_index("study")[["low", "high"]].add_prefix("ensemble_")
    ours = ours.pivot(index="study", columns="method", values="value").join(intervals)
    published = _published("dtai_average_precision").pivot(
        index="study", columns="method", values="published"
    )
    table = _beside(
        ours.reset_index(), published.add_prefix("published_").reset_index(), ["study"], NOT_SUPPLIED
    )
    return table.sort_values("study", key=lambda study: study.str.endswith("_FUN"), kind="stable")


def mixed_evidence(files: list[str]) -> pd.DataFrame:
    return _by_study(files)[["study", *FIGURES]]


def function_calibration(files: list[str]) -> pd.DataFrame:
    """The well-filled bands of each kind of gene and term."""
    bands = _by_study(files).query(f"predictions >= {FEWEST_IN_BAND}")
    bands = bands.assign(
        genes_with=np.where(bands["has_paralog"], "a paralog", "no paralog"),
        band=score_band(bands["score"]).map(lambda band: f"{band / 10:.1f}-{(band + 1) / 10:.1f}"),
        gap=bands["observed"] - bands["score"],
    )
    return bands[
        ["study", "genes_with", "terms", "band", "score", "observed", "gap", "margin", "predictions", "genes"]
    ]


def function_lists(files: list[str]) -> pd.DataFrame:
    """What became of the lists of best predictions: of all rows, and of the genes that did not choose the order."""
    lists = _by_study([file for file in files if file.endswith("best_predictions.tsv")])
    genes = read_result(next(file for file in files if file.endswith("folds.tsv")))["gene"]
    developed_on = genes[np.random.default_rng(DEVELOPMENT_SEED).random(len(genes)) < 0.5]
    lists = lists.assign(
        method=lists["study"].str.removeprefix("lists_").replace("yeast_time_split", "ensemble"),
        bits=-np.log2(lists["prior"]) * lists["confirmed_later"],
        first_confirmed=lists["first_annotated_later"] & lists["confirmed_later"],
        promised=lists["like_genes_right"] / lists["like_genes"],
    )
    lists["with_rate"] = lists["first_annotated_later"] & lists["promised"].notna()
    lists["with_rate_expected"] = lists["promised"].where(lists["with_rate"], 0)
    lists["with_rate_confirmed"] = lists["with_rate"] & lists["confirmed_later"]
    parts = {
        "all": lists,
        "first 20": lists[lists["rank"] <= 20],
        "held back": lists[~lists["gene"].isin(developed_on)],
    }
    counts = [
        "confirmed_later",
        "bits",
        "first_annotated_later",
        "first_confirmed",
        *lists.filter(like="with_rate"),
    ]
    rows = pd.concat([part.assign(part=name, rows=1) for name, part in parts.items()])
    return rows.groupby(["list", "method", "part"], sort=False)[["rows", *counts]].sum().reset_index()


def _data_set(study: str) -> str:
    return study.removesuffix("_paper")


def _by_study(files: list[str]) -> pd.DataFrame:
    return pd.concat(
        [read_result(file).assign(study=Path(file).parent.name) for file in files], ignore_index=True
    )


def _published(name: str) -> pd.DataFrame:
    return read_result(PIPELINE / "benchmarks" / "published" / f"{name}.tsv")


def _beside(ours: pd.DataFrame, published: pd.DataFrame, keys: list[str], why_missing: str) -> pd.DataFrame:
    """Our rows with the published figures added, then the published rows that we have no figure for."""
    published = published.rename(columns={name: f"published_{name}" for name in ours if name not in keys})
    missing = published[~published.set_index(keys).index.isin(ours.set_index(keys).index)]
    return pd.concat(
        [ours.merge(published, how="left", on=keys).assign(note=""), missing.assign(note=why_missing)]
    )
