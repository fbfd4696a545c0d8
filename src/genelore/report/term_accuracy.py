"""How often predicted terms were right, in plain words."""

from genelore.report.comparison import Metric, estimates
from genelore.report.section import AGAINST, HOW_OFTEN, compared
from genelore.report.study import Study


def term_accuracy(study: Study, test: str) -> dict[str, str]:
    """Precision and recall of the first method, after the words for the `test`, and of the baseline best at both."""
    comparison = compared(study, Metric("h_f1_micro", "", ""))
    if comparison.outcome == "unmeasured":
        return {}
    precision, recall = (estimates(study.metrics, key) for key in ("h_precision_micro", "h_recall_micro"))
    right, found = precision[study.first_method].value, recall[study.first_method].value
    lines = {
        HOW_OFTEN: f"{test}, {right:.0%} of predicted terms were right, and {found:.0%} of true terms were found."
    }
    if comparison.baseline:
        name = comparison.baseline.method
        right, found = precision[name].value, recall[name].value
        lines[AGAINST] = f"The best was {study.phrase(name)}: {right:.0%} right, {found:.0%} found."
    return lines
