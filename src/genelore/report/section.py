"""A study's part of the report: its first screen, its HTML, its figures and its data."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any

from genelore.report.comparison import Comparison, Metric, compare, estimates
from genelore.report.packing import Tree, packed
from genelore.report.rendering import TEMPLATES
from genelore.report.study import Study

EVIDENCE, LEARNT_FROM, HOW_OFTEN, AGAINST = "Evidence", "Learnt from", "How often right", "Simple methods"


@dataclass(frozen=True)
class Summary:
    """What the study's first screen, the overview and the terminal say."""

    outcome: str
    conclusion: str
    lines: dict[str, str]
    """Sentences by their headings."""
    highlights: list[str] = field(default_factory=list)
    """Its first results."""


@dataclass(frozen=True)
class Section:
    task: str
    kind: str
    """The name of its template, and of its script's study."""
    name: str
    summary: Summary
    html: str
    figures: dict[str, str]
    data: Tree | str

    def save(self, path: Path | str, figure_folder: Path | str) -> None:
        Path(figure_folder).mkdir(parents=True, exist_ok=True)
        for name, svg in self.figures.items():
            Path(figure_folder, f"{name}.svg").write_text(svg, encoding="utf-8")
        Path(path).write_text(json.dumps(asdict(self)))

    @classmethod
    def load(cls, path: Path | str) -> "Section":
        saved = json.loads(Path(path).read_text())
        return cls(**saved | {"summary": Summary(**saved["summary"])})


def study_section(
    task: str,
    kind: str,
    study: Study,
    summary: Summary,
    facts: dict[str, Any],
    figures: dict[str, str],
    data: Tree,
) -> Section:
    """`facts` are for the template, and `data` is for the script."""
    html = TEMPLATES.get_template(f"{kind}.html").render(
        facts,
        study=study,
        summary=summary,
        version=metadata.version("genelore"),
        inputs=study.inputs.astype(object).fillna("").to_dict("records"),
        figures=figures,
    )
    return Section(task, kind, study.name, summary, html, figures, packed(data))


def accuracy_facts(
    study: Study, metrics: Sequence[Metric], paired_wins: Mapping[str, bool] | None = None
) -> dict[str, Any]:
    """For the table of all methods. The first of the `comparisons` decides the study's conclusion."""
    return {
        "comparisons": [compared(study, metric, (paired_wins or {}).get(metric.key)) for metric in metrics],
        "estimates": {metric.label: estimates(study.metrics, metric.key) for metric in metrics},
    }


def compared(study: Study, metric: Metric, paired_win: bool | None = None) -> Comparison:
    return compare(study.metrics, metric, study.first_method, study.baselines, paired_win)
