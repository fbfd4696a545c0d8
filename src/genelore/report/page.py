"""Sections as one page that needs no other file, and as a few lines for the terminal."""

import base64
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from genelore.printable import printable
from genelore.report.packing import numbered
from genelore.report.rendering import TEMPLATES
from genelore.report.section import EVIDENCE, LEARNT_FROM, Section
from genelore.tsv import read_result, unguarded

ASSETS = Path(__file__).parent / "assets"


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
    pieces: dict[str, int] = {}
    articles = [
        {
            "section": section,
            "study": f"{section.task}/{section.name}",
            "address": f"#study={section.task}/{quote(section.name, safe='')}",
            "contents": json.dumps(numbered(section.data, pieces)),
        }
        for section in sections
    ]
    return TEMPLATES.get_template("page.html").render(
        provenance,
        articles=articles,
        pieces=pieces,
        notices=notices,
        style=(ASSETS / "style.css").read_text(encoding="utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def summary_text(sections: list[Section], report: Path | str, notices: Sequence[str] = ()) -> str:
    """The evidence is left to the page: those who ran the studies chose it."""
    lines = []
    for section in sections:
        summary = section.summary
        findings = [
            f"{heading}: {line}"
            for heading, line in summary.lines.items()
            if heading not in (EVIDENCE, LEARNT_FROM)
        ]
        lines.append(f"{section.task}/{section.name}")
        lines += [f"  {line}" for line in (summary.conclusion, *findings, *summary.highlights)]
    lines += [*notices, f"Report: {report}"]
    return "".join(printable(line) + "\n" for line in lines)
