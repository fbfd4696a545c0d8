"""The report's part for a study without annotations."""

from typing import Any

import numpy as np
import pandas as pd

from genelore.evaluation.calibration import FEWEST_IN_BAND
from genelore.report import figures
from genelore.report.comparison import Comparison, Metric
from genelore.report.embedded_lookup import embedded_lookup
from genelore.report.packing import Tree, by_gene
from genelore.report.section import EVIDENCE, LEARNT_FROM, Section, Summary, accuracy_facts, study_section
from genelore.report.study import Study
from genelore.report.term_accuracy import term_accuracy
from genelore.sources.diamond import INSTALL_DIAMOND
from genelore.studies.function.lookup import Lookup
from genelore.studies.reference.annotation import SIMILARITY_COLUMN

METRICS = (
    Metric("fmax", "Fmax", "The best balance of precision and recall per protein, as in the CAFA challenge."),
    Metric("ap_micro", "Average precision", "How well all protein-term pairs are ordered. 1 is perfect."),
    Metric("h_f1_micro", "Hierarchical F1", "Precision and recall at the GAF's cut-off."),
)
LOWEST_ON_PAGE = 0.1


def proteome_section(study: Study, lookup: Lookup) -> Section:
    search, homologs = study.settings["reference"]["search"], study.table("homologs.tsv").query("note == ''")
    calibration = study.table("calibration.tsv")
    calibration = calibration[calibration["predictions"] >= FEWEST_IN_BAND]
    bands = {name: calibration[calibration["method"] == name] for name in study.methods}
    page_data = _page_data(lookup, homologs, SIMILARITY_COLUMN[search])
    said = study.inputs.drop_duplicates("what", keep="last").set_index("what")
    facts: dict[str, Any] = accuracy_facts(study, METRICS) | {
        "genes": len(lookup.genes),
        "with_homolog": homologs["gene"].nunique(),
        "in_reference": np.count_nonzero(lookup.known.sum(axis=1)),
        "counts": said["count"].dropna().to_dict(),
        "details": said["detail"].to_dict(),
        "accuracy": study.table("accuracy.tsv").to_dict("records"),
        "by_words": search == "words",
        "called_score": lookup.called_score,
        "bands": bands[study.first_method].to_dict("records"),
        "limits": page_data["limits"],
    }
    summary = _summary(study, facts["comparisons"][0], search)
    looks = figures.method_looks(study.methods, study.baselines)
    drawn = {"calibration": figures.calibration(bands, looks)} if len(calibration) else {}
    return study_section("function", "proteome", study, summary, facts, drawn, page_data)


def _summary(study: Study, comparison: Comparison, search: str) -> Summary:
    lines = {EVIDENCE: f"{study.evidence}.", LEARNT_FROM: _reference(study)}
    lines |= term_accuracy(study, "For the most related species that were left out of training")
    lines["Your proteins"] = "None of them was tested. Expect less where homologs are distant."
    if search == "words":
        lines["DIAMOND was not used"] = f"Sequence words miss distant homologs. {INSTALL_DIAMOND}"
    return Summary(comparison.outcome, comparison.conclusion, lines)


def _reference(study: Study) -> str:
    counts = study.inputs.query("input == 'reference'").set_index("what")["count"]
    kind = "annotations" if study.settings["reference"]["annotations"] else "sequences"
    files = enumerate(study.settings["reference"][kind], 1)
    origins = "; ".join(study.origin(f"reference.{kind}.{place}", file) for place, file in files)
    return f"{counts['annotated proteins']:,.0f} annotated proteins of {counts['species']:,.0f} species ({origins})."


def _page_data(lookup: Lookup, homologs: pd.DataFrame, similarity: str) -> Tree:
    """However large the proteome, each protein keeps the most specific terms that reach the GAF's cut-off."""
    called = lookup.hierarchy.most_specific(lookup.scores >= np.float32(lookup.called_score))
    homologs = homologs[["homolog", "species"]].assign(
        similarity=homologs[similarity], gene=pd.Index(lookup.genes.ids).get_indexer(homologs["gene"])
    )
    return embedded_lookup(lookup, LOWEST_ON_PAGE, called) | {
        "homologs": by_gene(homologs, len(lookup.genes)),
        "similarity": similarity.replace("_", " ").capitalize(),
        "calledScore": round(100 * lookup.called_score),
    }
