"""Join the studies' sections into one page, and sum them up for the terminal."""

import json
from pathlib import Path

from genelore.jobs import logged
from genelore.report.page import Section, render_page, summary

with logged(snakemake.log[0]):
    sections = [Section.load(path) for path in snakemake.input.sections]
    provenance = json.loads(Path(snakemake.input.provenance).read_text())
    Path(snakemake.output.page).write_text(render_page(sections, provenance), encoding="utf-8")
    Path(snakemake.output.summary).write_text(summary(sections, snakemake.output.page), encoding="utf-8")
