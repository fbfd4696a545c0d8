"""The files that each disease table is made from. Kept free of heavy imports, for the Snakefile."""

from collections.abc import Mapping

from genelore.config.disease import DiseaseStudy

ALL_GENES = "omim"
NOVEL = (ALL_GENES, "goh_cardiovascular", "goh_endocrine")


def disease_table_inputs(studies: Mapping[str, DiseaseStudy]) -> dict[str, list[str]]:
    """Paths under `results/`, by table. A table covers those of its studies that the config has."""
    everything, classes, later, five_folds, novel = (
        [study for study in studies if study == ALL_GENES],
        [study for study in studies if study.startswith("goh_")],
        [study for study in studies if study.startswith("later_")],
        [study for study in studies if study == "omim_5_folds"],
        [study for study in studies if study in NOVEL],
    )

    def results(chosen: list[str], file: str) -> list[str]:
        return [f"disease/{study}/{file}" for study in chosen]

    tables = {
        "pudi_all_genes": results(everything, "metrics.tsv"),
        "pudi_variants": results(everything, "variants.tsv"),
        "pudi_xu": results(everything + classes, "xu.tsv"),
        "pudi_novel_genes": results(novel, "ranking.tsv"),
        "pudi_paper_genes": results(everything, "ranking.tsv"),
        "disease_classes": results(classes, "metrics.tsv"),
        "disease_classes_roc": results(classes, "curves.tsv"),
        "disease_classes_mean": results(classes, "held_out.tsv.gz") if len(classes) > 1 else [],
        "disease_omim": results(five_folds, "held_out.tsv.gz"),
        "disease_time_split": results(later, "held_out.tsv.gz"),
    }
    return {table: files for table, files in tables.items() if files}
