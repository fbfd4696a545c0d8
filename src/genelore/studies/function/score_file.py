"""Tens of millions of scores in a Parquet file, from which one gene's or one term's are read in a moment.

Rows are `gene term steps`, all whole numbers. They come in chunks of genes, each sorted by term and cut into
small row groups. The groups' statistics then let a reader skip nearly all of the file.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from genelore.chunks import chunks
from genelore.storage import atomic_path

STEPS = 10_000  # Scores have four decimals, as in the table of predictions.
GENES_AT_ONCE, ROWS_PER_GROUP = 4000, 100_000
SCHEMA = pa.schema({"gene": pa.int32(), "term": pa.int32(), "steps": pa.uint16()})
ENCODINGS = {"gene": "DELTA_BINARY_PACKED", "term": "DELTA_BINARY_PACKED", "steps": "BYTE_STREAM_SPLIT"}


def write_scores(scores: sparse.csr_array, path: Path) -> None:
    options = {"compression": "zstd", "use_dictionary": False, "column_encoding": ENCODINGS}
    with atomic_path(path) as scratch, pq.ParquetWriter(scratch, SCHEMA, **options) as file:
        for genes in chunks(scores.shape[0], GENES_AT_ONCE):
            cells = scores[genes].tocsc().tocoo()
            columns = [cells.row + genes.start, cells.col, np.rint(cells.data * STEPS).astype(np.uint16)]
            file.write_table(pa.table(columns, schema=SCHEMA), ROWS_PER_GROUP)


def read_scores(
    path: Path, shape: tuple[int, int], gene: int | None = None, term: int | None = None
) -> sparse.csr_array:
    """All of them, or a matrix with only those of the gene and the term."""
    filters = [(name, "==", value) for name, value in (("gene", gene), ("term", term)) if value is not None]
    table = pq.read_table(path, filters=filters or None, use_threads=False)
    genes, terms, steps = (column.to_numpy() for column in table.columns)
    return sparse.csr_array((steps / np.float32(STEPS), (genes, terms)), shape=shape)
