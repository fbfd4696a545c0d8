"""The report's part for a study without annotations."""

from typing import Any

import numpy as np
import pandas as pd

from genelore.evaluation.calibration import FEWEST_IN_BAND
from genelore.report import figures
from genelore.report.page import Section, columns_of, study_section
from genelore.report.study import Study
from genelore.report.verdict import Metric
from genelore.sources.diamond import INSTALL_DIAMOND
from genelore.studies.reference.accuracy import CALLED_SCORE
from genelore.studies.reference.annotation import SIMILARITY_COLUMN, Annotation

METRICS = (
    Metric("fmax", "Fmax", "The best balance of precision and recall per protein, as in the CAFA challenge."),
    Metric("ap_micro", "Average precision", "How well all protein-term pairs are ordered. 1 is perfect."),
    Metric("h_f1_micro", "Hierarchical F1", f"Precision and recall at the GAF's cut-off of {CALLED_SCORE}."),
)
MOST_EMBEDDED = 800_000


def proteome_section(study: Study, annotation: Annotation) -> Section:
    proteome, reference = annotation.proteome, annotation.reference
    calibration = study.table("calibration.tsv")
    calibration = calibration[calibration["predictions"] >= FEWEST_IN_BAND]
    filled = {name: calibration[calibration["method"] == name] for name in study.methods}
    counts = study.table("inputs.tsv").drop_duplicates("what", keep="last").set_index("what")
    facts = {
        "taxon": str(proteome.taxon),
        "genes": len(proteome.genes),
        "with_homolog": annotation.scored.homologs.is_sure[:, 0].sum(),
        "in_gaf": np.count_nonzero(annotation.called.sum(axis=1)),
        "in_reference": np.count_nonzero(annotation.scored.itself >= 0),
        "reference_proteins": len(reference),
        "reference_species": len(reference.lineages),
        "counts": counts["count"].dropna().to_dict(),
        "details": counts["detail"].to_dict(),
        "accuracy": study.table("accuracy.tsv").to_dict("records"),
        "install_diamond": INSTALL_DIAMOND if annotation.search == "words" else "",
        "called_score": CALLED_SCORE,
        "bands": filled[study.first_method].to_dict("records"),
    }
    drawn = {}
    if len(calibration):
        looks = figures.method_looks(study.methods, study.baselines)
        drawn["calibration"] = figures.calibration(
            filled, looks, xlabel="Score", ylabel="Share that is annotated"
        )
    return study_section(
        "function", study, METRICS, [], drawn, _explorer_data(annotation), facts, {}, "proteome"
    )


def _explorer_data(annotation: Annotation) -> dict[str, Any]:
    """Each gene's homologs, and the most specific of its terms that are known or reach the cut-off."""
    hierarchy, proteome = annotation.reference.hierarchy, annotation.proteome
    shown = (annotation.scores >= CALLED_SCORE) + annotation.known
    genes, terms = (shown > shown @ hierarchy.edges).sorted_indices().nonzero()
    pairs = pd.DataFrame({"gene": genes, "term": terms})
    if len(pairs):
        pairs = pairs.assign(score=annotation.scores[genes, terms], known=annotation.known[genes, terms])
    pairs = pairs.reindex(columns=["gene", "term", "score", "known"]).sort_values(
        "score", ascending=False, kind="stable"
    )
    pairs = pairs.groupby("gene").head(
        max(1, MOST_EMBEDDED // len(proteome.genes)) if len(pairs) > MOST_EMBEDDED else len(pairs)
    )
    places, used = pd.factorize(pairs["term"])
    homologs = (
        annotation.homologs()
        .query("note == ''")
        .rename(columns={SIMILARITY_COLUMN[annotation.search]: "similarity"})
    )
    homologs["gene"] = pd.Index(proteome.genes).get_indexer(homologs["gene"])
    return {
        "genes": {"id": proteome.genes.tolist(), "name": proteome.symbols.tolist()},
        "terms": {key: getattr(hierarchy, f"{key}s")[used].tolist() for key in ("term", "name", "aspect")},
        "predictions": columns_of(
            pairs.assign(term=places, score=(pairs["score"] * 1000).round().astype(int))
        ),
        "homologs": columns_of(homologs[["gene", "homolog", "species", "similarity"]]),
        "similarity": SIMILARITY_COLUMN[annotation.search].replace("_", " ").capitalize(),
    }
