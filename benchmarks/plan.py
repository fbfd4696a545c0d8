"""Which results each benchmark table is made from. Kept free of heavy imports, for the Snakefile."""

import re
from collections.abc import Collection

DTAI_PAPER = "(?!spellman).*_paper"
# Table: task, a pattern for its studies' names, and their files.
TABLES = {
    "feng_data_sets": ("function", DTAI_PAPER, ["inputs.tsv"]),
    "feng_terms": ("function", "spellman_paper", ["plain/terms.tsv", "flat/terms.tsv"]),
    "feng_scores": ("function", ".*_paper", ["metrics.tsv"]),
    "feng_ablation": ("function", "cellcycle_ablation", ["metrics.tsv"]),
    "dtai_average_precision": ("function", ".*_(GO|FUN)", ["metrics.tsv"]),
    "mixed_evidence": ("function", "yeast_.*|human.*", ["metrics.tsv"]),
    "function_calibration": ("function", "calibration_.*", ["calibration.tsv"]),
    "function_lists": ("function", "yeast_time_split|lists_.*", ["best_predictions.tsv", "folds.tsv"]),
    "pudi_all_genes": ("disease", "omim", ["metrics.tsv"]),
    "pudi_variants": ("disease", "omim", ["variants.tsv"]),
    "pudi_xu": ("disease", "omim|goh_.*", ["xu.tsv"]),
    "pudi_novel_genes": ("disease", "omim|goh_cardiovascular|goh_endocrine", ["ranking.tsv"]),
    "pudi_paper_genes": ("disease", "omim", ["ranking.tsv"]),
    "disease_classes": ("disease", "goh_.*", ["metrics.tsv"]),
    "disease_classes_roc": ("disease", "goh_.*", ["curves.tsv"]),
    "disease_classes_mean": ("disease", "goh_.*", ["held_out.tsv.gz"]),
    "disease_omim": ("disease", "omim_5_folds", ["held_out.tsv.gz"]),
    "disease_time_split": ("disease", "later_.*", ["held_out.tsv.gz"]),
}


def table_inputs(function: Collection[str], disease: Collection[str]) -> dict[str, list[str]]:
    """Paths under `results/`, by table. A table covers those of its studies that the config has."""
    studies = {"function": function, "disease": disease}
    tables = {
        table: [
            f"{task}/{study}/{file}"
            for study in studies[task]
            if re.fullmatch(pattern, study)
            for file in files
        ]
        for table, (task, pattern, files) in TABLES.items()
    }
    return {table: files for table, files in tables.items() if files}
