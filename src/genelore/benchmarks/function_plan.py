"""Which results each function table is made from. Kept free of heavy imports, for the Snakefile."""

from collections.abc import Mapping

from genelore.config.function import FunctionStudy

MIXED_EVIDENCE = (
    "yeast_networks",
    "yeast_esm",
    "yeast_without_interaction_codes",
    "yeast_time_split",
    "human",
)


def function_table_inputs(studies: Mapping[str, FunctionStudy]) -> dict[str, list[str]]:
    """For each table, its files under `results/function/`, from those of its studies that are configured."""
    paper = [name for name in studies if name.endswith("_paper")]
    all_terms = [name for name in studies if name.endswith(("_GO", "_FUN"))]

    def metrics_of(*names: str) -> list[str]:
        return [f"{name}/metrics.tsv" for name in names if name in studies]

    return {
        "feng_data_sets": [f"{name}/inputs.tsv" for name in paper if studies[name].arff],
        "feng_terms": [f"spellman_paper/{method}/terms.tsv" for method in ("plain", "flat")],
        "feng_scores": metrics_of(*paper),
        "feng_ablation": metrics_of("cellcycle_ablation"),
        "dtai_average_precision": metrics_of(*all_terms),
        "mixed_evidence": metrics_of(*MIXED_EVIDENCE),
    }
