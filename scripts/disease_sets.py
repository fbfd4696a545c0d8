"""List the result folder of each set in a GMT file or class table."""

from genelore.runs.jobs import logged
from genelore.storage import write_table
from genelore.studies.disease.links import Links, set_table
from genelore.studies.inputs import load_parsed

with logged(snakemake.log[0]):
    links, _ = load_parsed(Links, snakemake.input.known)
    write_table(
        set_table(snakemake.wildcards.study, links.table, snakemake.params.classes), snakemake.output[0]
    )
