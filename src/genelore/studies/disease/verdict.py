"""What a study's tests found, in a few sentences for each list of genes."""

import pandas as pd

from genelore.studies.disease.list_test import ListTest

COMPARED = {"recall_at_100": "hits", "auroc": "AUROC"}
# From results/benchmarks/few_known_genes.tsv, to which a test holds it.
FEW_GENES_BENCHMARK = (
    "In a benchmark on human diseases with the default evidence, a ranking from one or two genes had 40% of a "
    "disease's other genes in its top 100, and a random walk on the network 17%. "
    "Genes still to be found are harder."
)


def list_verdict(test: ListTest, method: str, comparison: pd.DataFrame, is_time_split: bool) -> str:
    if test.untested:
        return f"{test.title}: untested, as {test.untested}."
    baselines = list(comparison["baseline"].unique())
    sentences = [
        _hits_per_100(test, method, baselines, is_time_split),
        _share_found(test, method, is_time_split),
    ]
    for metric, word in COMPARED.items() if baselines else ():
        rows = comparison[comparison["metric"] == metric + test.suffix]
        unbeaten = list(rows["baseline"][~rows["beats"]])
        if not unbeaten:
            outcome = "beats every baseline"
        elif len(unbeaten) == len(baselines) > 1:
            outcome = "does not clearly beat any baseline"
        else:
            outcome = f"does not clearly beat {', '.join(unbeaten)}"
        sentences.append(f"On {word} it {outcome}.")
    return f"{test.title}: {' '.join(sentences)}"


def _hits_per_100(test: ListTest, method: str, baselines: list[str], is_time_split: bool) -> str:
    rivals = f"chance {test.hits_by_chance() / test.rankings:.1f}"
    if baselines:
        best = max(baselines, key=test.hits)
        rivals = f"the best baseline, {best}, {test.hits(best) / test.rankings:.1f}; {rivals}"
    sought = "were found later" if is_time_split else "were held-out known genes"
    return f"{test.hits(method) / test.rankings:.1f} of {method}'s top 100 {sought} ({rivals})."


def _share_found(test: ListTest, method: str, is_time_split: bool) -> str:
    share = test.hits(method) / test.held_out
    if is_time_split:
        return f"That is {share:.0%} of the {test.held_out} genes found later."
    return f"That is {share:.0%} of the {test.held_out} genes held out over {test.rankings} folds."
