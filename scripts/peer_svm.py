"""Time the per-term training and the plain scikit-learn loop on one benchmark set."""

from genelore.benchmarks.svm_peer import compare_with_plain_svm
from genelore.jobs import logged
from genelore.storage import write_table

with logged(snakemake.log[0]):
    write_table(
        compare_with_plain_svm(snakemake.wildcards.study, dict(snakemake.input.items())), snakemake.output[0]
    )
