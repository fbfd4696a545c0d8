"""Tables of numbers with a row per gene."""

import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from genelore.errors import InputError
from genelore.formats.identifiers import column_rank, numbers_the_rows, row_genes
from genelore.formats.limits import check_size
from genelore.formats.numbers import is_numeric, to_numbers
from genelore.formats.tables import distinct_names, find_column, has_header, read_table
from genelore.ledger import Ledger

HOW_TO_LAY_OUT = "Give one row per gene: its id first, then the numbers."


def read_matrix(path: Path | str, ledger: Ledger, columns: Sequence[str] | None = None) -> pd.DataFrame:
    """Floats, NaN where missing, indexed by the genes' spellings. Genes may repeat."""
    reader = {".npz": _from_npz, ".parquet": _from_parquet}.get(Path(path).suffix.lower())
    if reader is None:
        matrix = _from_text(path, ledger, columns)
    else:
        matrix = _from_binary(reader, path, ledger)
        matrix = matrix[_chosen(matrix, columns, path)] if columns else matrix
    nameless = matrix.index == ""
    ledger.count("rows without a gene dropped", nameless.sum())
    matrix = matrix[~nameless]
    empty = matrix.isna().all().to_numpy()
    ledger.count("empty columns dropped", empty.sum(), matrix.columns[empty])
    if empty.all():
        raise InputError(f"has no column of numbers. {HOW_TO_LAY_OUT}", path)
    return matrix.loc[:, ~empty]


def _from_text(path: Path | str, ledger: Ledger, columns: Sequence[str] | None) -> pd.DataFrame:
    table = read_table(path, ledger)
    if not has_header(table):
        table.columns = [f"column {place + 1}" for place in table]
    if canonical := find_column(table, "canonical"):  # gnomAD has a row per transcript
        kept = table.pop(canonical).str.lower().isin(["true", "1", "yes"])
        ledger.count("rows of non-canonical transcripts dropped", (~kept).sum())
        table = table[kept]
    if table.empty:
        raise InputError(f"has no rows to use. {HOW_TO_LAY_OUT}", path)
    genes, id_columns = row_genes(table)
    if table.columns[0] not in id_columns and numbers_the_rows(table.iloc[:, 0]):
        table = table.iloc[:, 1:]
    if columns:
        names = _chosen(table, columns, path)
    else:
        others = [name for name in table if name not in id_columns and column_rank(name) is None]
        names = [name for name in others if is_numeric(table[name])]
        left = pd.Index(others).difference(names, sort=False)
        ledger.count("columns without numbers dropped", len(left), left)
    return pd.DataFrame(to_numbers(table[names], path, ledger), index=genes.array, columns=names)


def _chosen(table: pd.DataFrame, columns: Sequence[str], path: Path | str) -> list[str]:
    if absent := [name for name in columns if name not in table]:
        raise InputError(f"has no column {absent[0]!r}. It has: {', '.join(table.columns[:30])}.", path)
    return list(dict.fromkeys(columns))


def _from_binary(
    reader: Callable[[Path | str], pd.DataFrame], path: Path | str, ledger: Ledger
) -> pd.DataFrame:
    try:
        matrix = reader(path)
    except InputError:
        raise
    except (OSError, ValueError, EOFError, zipfile.BadZipFile, pa.ArrowException) as error:
        raise InputError(f"cannot be read ({error}). {HOW_TO_LAY_OUT}", path) from None
    ledger.facts["format"] = Path(path).suffix[1:]
    ledger.count("rows read", len(matrix))
    ledger.count("infinite values taken as missing", np.isinf(matrix.to_numpy()).sum())
    names = distinct_names([str(name) for name in matrix.columns])
    return matrix.mask(np.isinf(matrix)).set_axis(names, axis=1).set_axis(matrix.index.astype(str).fillna(""))


def _from_npz(path: Path | str) -> pd.DataFrame:
    """One array of ids and one matrix, or one vector per gene, under any names."""
    with zipfile.ZipFile(path) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), "unpacked bytes", path)
    with np.load(path, allow_pickle=False) as saved:
        arrays = {name: saved[name] for name in saved.files}
    ids = [array for array in arrays.values() if array.ndim == 1 and array.dtype.kind in "USiu"]
    matrices = [array for array in arrays.values() if array.ndim == 2]
    if not ids:
        return pd.DataFrame(np.stack([array.ravel() for array in arrays.values()]), list(arrays), dtype="f4")
    if len(ids) > 1 or len(matrices) != 1:
        raise ValueError("it needs one array of ids and one matrix")
    return pd.DataFrame(matrices[0], index=ids[0].astype(str), dtype="f4")


def _from_parquet(path: Path | str) -> pd.DataFrame:
    """The ids are the index or the first column; the numbers are columns, or one column of vectors."""
    from pyarrow.parquet import read_metadata

    layout = read_metadata(path)
    check_size(layout.num_rows * layout.num_columns, "cells", path)
    table = pd.read_parquet(path)
    if isinstance(table.index, pd.RangeIndex):
        table = table.set_index(table.columns[0])
    vectors = [name for name in table if len(table) and isinstance(table[name].iloc[0], np.ndarray)]
    if vectors:
        return pd.DataFrame(np.stack(table[vectors[0]].tolist()), index=table.index, dtype="f4")
    return table.select_dtypes(["number", "bool"]).astype("f4")
