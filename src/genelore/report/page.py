"""Studies as sections, and sections as one page that needs no other file."""

import base64
import gzip
import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from genelore.report.study import Study, unguarded
from genelore.report.verdict import Metric, compare, estimates
from genelore.storage import read_result

ASSETS = Path(__file__).parent / "assets"
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("genelore.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["thousands"] = "{:,.0f}".format
TEMPLATES.filters["percent"] = "{:.0%}".format


@dataclass(frozen=True)
class Section:
    task: str
    name: str
    outcome: str
    verdict: str
    headlines: list[str]
    highlights: list[str]
    html: str
    figures: dict[str, str]

    def save(self, path: Path | str, figure_folder: Path | str) -> None:
        Path(figure_folder).mkdir(parents=True, exist_ok=True)
        for name, svg in self.figures.items():
            Path(figure_folder, f"{name}.svg").write_text(svg, encoding="utf-8")
        Path(path).write_text(json.dumps(asdict(self)))

    @classmethod
    def load(cls, path: Path | str) -> "Section":
        return cls(**json.loads(Path(path).read_text()))


def study_section(
    task: str,
    study: Study,
    metrics: Sequence[Metric],
    highlights: list[str],
    figures: dict[str, str],
    data: dict[str, Any],
    facts: dict[str, Any],
    paired_wins: Mapping[str, bool],
    template: str = "",
) -> Section:
    """The first metric gives the verdict. `facts` are for the task's template, `data` for its script."""
    table = study.table("metrics.tsv")
    comparisons = [
        compare(table, metric, study.first_method, study.baselines, paired_wins.get(metric.key))
        for metric in metrics
    ]
    html = TEMPLATES.get_template(f"{template or task}.html").render(
        facts,
        study=study,
        version=metadata.version("genelore"),
        comparisons=comparisons,
        estimates={metric.label: estimates(table, metric.key) for metric in metrics},
        inputs=study.table("inputs.tsv").astype(object).fillna("").to_dict("records"),
        figures={name: _base64(svg.encode()) for name, svg in figures.items()},
        data=packed(data),
    )
    first, headlines = comparisons[0], [str(each) for each in comparisons[:2]]
    return Section(task, study.name, first.outcome, first.verdict, headlines, highlights, html, figures)


def packed(data: dict[str, Any]) -> str:
    """What a section's script unpacks."""
    return _base64(gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 5, mtime=0))


def columns_of(table: pd.DataFrame) -> dict[str, list[Any]]:
    """A table for JSON, which has null where pandas has NaN."""
    return {
        str(name): (column.astype(object).where(column.notna(), None) if column.hasnans else column).tolist()
        for name, column in table.items()
    }


def sets_left_out(sets_file: Path | str) -> list[str]:
    """A sentence for each set of a `sets.tsv` that was too small to become a study."""
    sets, study = read_result(sets_file), Path(sets_file).parent.name
    small = sets[sets["folder"].isna()]
    return [
        f"{study}: the set {name} has too few genes ({genes}) to be studied."
        for name, genes in zip(unguarded(small["name"].astype("str")), small["genes"], strict=True)
    ]


def render_page(sections: list[Section], provenance: dict[str, Any], notices: Sequence[str] = ()) -> str:
    script = "\n".join(path.read_text(encoding="utf-8") for path in sorted(ASSETS.glob("*.js")))
    return TEMPLATES.get_template("page.html").render(
        provenance,
        sections=sections,
        notices=notices,
        style=(ASSETS / "style.css").read_text(encoding="utf-8"),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )


def summary(sections: list[Section], report: Path | str, notices: Sequence[str] = ()) -> str:
    """A few lines per study, for the terminal."""
    lines = []
    for section in sections:
        lines += [
            f"{section.task}/{section.name}",
            *(f"  {line}" for line in (section.verdict, *section.headlines)),
        ]
    lines += [*notices, "Ranges are 95% intervals.", f"Report: {report}"]
    return "".join("".join(filter(str.isprintable, line)) + "\n" for line in lines)


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
