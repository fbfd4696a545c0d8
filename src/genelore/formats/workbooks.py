"""A workbook (.xlsx, .xls, .ods) becomes tab-separated text."""

import csv
import io
import warnings
import zipfile
from pathlib import Path

from python_calamine import load_workbook

from genelore.formats.limits import check_size, check_unpacked_size

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


def is_workbook(path: Path | str) -> bool:
    if not zipfile.is_zipfile(path):
        with Path(path).open("rb") as file:
            return file.read(len(OLD_EXCEL)) == OLD_EXCEL
    with zipfile.ZipFile(path) as archive:
        check_unpacked_size(archive, path)
        return bool(WORKBOOK_PARTS & set(archive.namelist()))


def read_sheets(path: Path | str) -> dict[str, str]:
    texts = {}
    with Path(path).open("rb") as file, warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(file)
        for name in workbook.sheet_names:
            sheet, text = workbook.get_sheet_by_name(name), io.StringIO()
            check_size(sheet.total_height * sheet.total_width, "cells", path)
            rows = sheet.to_python(skip_empty_area=False)
            writer = csv.writer(text, delimiter="\t", lineterminator="\n")
            writer.writerows(map(_as_typed, row) for row in rows)
            texts[name] = text.getvalue()
    return texts


def _as_typed(cell: object) -> str:
    """Workbooks store every number as a float, ids too."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return " ".join(str(cell).splitlines())
