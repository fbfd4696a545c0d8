"""Join the studies' sections into one page, and sum them up for the terminal."""

import json
from pathlib import Path

from genelore.report.page import render_page, sets_left_out, summary_text
from genelore.report.section import Section
from genelore.runs.jobs import logged

with logged(snakemake.log[0]):
    sections = [Section.load(path) for path in [*snakemake.input.function, *snakemake.input.disease]]
    provenance = json.loads(Path(snakemake.input.provenance).read_text())
    notices = [notice for path in snakemake.input.sets for notice in sets_left_out(path)]
    page = Path(snakemake.output.page)
    page.write_text(render_page(sections, provenance, notices), encoding="utf-8")
    Path(snakemake.output.summary).write_text(summary_text(sections, page, notices), encoding="utf-8")
