"""Binary files with a vector of numbers per gene: NumPy's, Parquet, and UniProt's HDF5 embeddings."""

import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow.parquet import read_metadata

from genelore.errors import InputError
from genelore.formats.clues import Clues
from genelore.formats.column_samples import is_row_index
from genelore.formats.gene_columns import gene_columns
from genelore.formats.grids import distinct_names
from genelore.formats.layouts import Layout
from genelore.formats.limits import check_size, check_unpacked_size
from genelore.formats.namespaces import namespace_of
from genelore.formats.tables import Table
from genelore.ledger import Ledger


def read_arrays(path: Path | str, ledger: Ledger, clues: Clues) -> pd.DataFrame:
    """Floats, indexed by the genes' spellings."""
    ending = Path(path).suffix.lower()
    ledger.facts["format"] = ending[1:]
    try:
        matrix = ARRAY_READERS[ending](path, ledger, clues)
    except InputError:
        raise
    except (OSError, ValueError, TypeError, EOFError, zipfile.BadZipFile, pa.ArrowException) as error:
        raise InputError(f"cannot be read ({error}). Give an id and a vector for each gene.", path) from None
    ledger.count("rows read", len(matrix))
    ledger.count("infinite values taken as missing", np.isinf(matrix.to_numpy()).sum())
    names = distinct_names([str(name) for name in matrix.columns])
    return matrix.mask(np.isinf(matrix)).set_axis(names, axis=1).set_axis(matrix.index.astype(str).fillna(""))


def _from_npz(path: Path | str, ledger: Ledger, clues: Clues) -> pd.DataFrame:
    """One array of ids and one matrix, or one vector per gene, under any names."""
    with zipfile.ZipFile(path) as archive:
        check_unpacked_size(archive, path)
    with np.load(path, allow_pickle=False) as saved:
        return _from_named_arrays({name: saved[name] for name in saved.files})


def _from_hdf5(path: Path | str, ledger: Ledger, clues: Clues) -> pd.DataFrame:
    import h5py

    with h5py.File(path) as file:
        if not all(isinstance(member, h5py.Dataset) for member in file.values()):
            raise ValueError("it has groups, not one array per protein")
        check_size(sum(member.nbytes for member in file.values()), "unpacked bytes", path)
        arrays = {name: member[()] for name, member in file.items()}
    return _from_named_arrays(
        {name: each.astype(bytes) if each.dtype == object else each for name, each in arrays.items()}
    )


def _from_named_arrays(arrays: dict[str, np.ndarray]) -> pd.DataFrame:
    ids = [array for array in arrays.values() if array.ndim == 1 and array.dtype.kind in "USiu"]
    matrices = [array for array in arrays.values() if array.ndim == 2]
    if not ids:
        # An embedding with a row per residue stands for its protein by its mean.
        vectors = [np.atleast_2d(array).mean(axis=0, dtype="f4") for array in arrays.values()]
        return pd.DataFrame(np.stack(vectors), list(arrays), dtype="f4")
    if len(ids) > 1 or len(matrices) != 1:
        raise ValueError("it needs one array of ids and one matrix")
    return pd.DataFrame(matrices[0], index=ids[0].astype(str), dtype="f4")


def _from_parquet(path: Path | str, ledger: Ledger, clues: Clues) -> pd.DataFrame:
    """The numbers are columns, or one column of vectors. The genes are found as in any table."""
    shape = read_metadata(path)
    check_size(shape.num_rows * shape.num_columns, "cells", path)
    frame = pd.read_parquet(path)
    if frame.empty:
        raise ValueError("it has no rows")
    frame = frame.reset_index(drop=isinstance(frame.index, pd.RangeIndex)).rename(columns=str)
    vectors = [name for name in frame if isinstance(frame[name].iloc[0], np.ndarray)]
    names = frame.drop(columns=vectors).select_dtypes(exclude=["floating", "bool"]).astype("str").fillna("")
    if names.empty:
        raise ValueError("it has no column of ids")
    table = Table(names, Layout("", "table"), path, ledger, clues)
    with_genes = gene_columns(table)
    genes = pd.Index(table.spellings(with_genes))
    if vectors:
        return pd.DataFrame(np.stack(frame[vectors[0]].tolist()), index=genes, dtype="f4")
    labels = [
        name for name in names if name in with_genes or namespace_of(name) or is_row_index(names[name], False)
    ]
    return frame.drop(columns=labels).select_dtypes(["number", "bool"]).astype("f4").set_axis(genes)


ARRAY_READERS = {".npz": _from_npz, ".parquet": _from_parquet, ".h5": _from_hdf5, ".hdf5": _from_hdf5}
