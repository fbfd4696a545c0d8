"""A file, packed or not, becomes text."""

import csv
import io
import json
import re
import warnings
import zipfile
from pathlib import Path

from xopen import xopen

from genelore.errors import InputError
from genelore.formats.limits import check_size

CHUNK = 1 << 24
WEB_PAGE = re.compile(r"\s*<(!doctype|html|head|body|\?xml)", re.IGNORECASE)
LFS_POINTER = "version https://git-lfs"


def read_text(path: Path | str, members: tuple[str, ...] = ()) -> str:
    """The file's text, with plain line ends. A workbook gives its first sheet as tab-separated text.

    A zip must hold one file, unless some have one of the endings in `members`: those are joined.
    """
    try:
        data = _unzip(path, members) if zipfile.is_zipfile(path) else _decompress(path)
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError("does not exist. Check the path.", path) from None
    except Exception as error:  # every decompressor has errors of its own
        raise InputError(f"cannot be read ({error}). If it is cut off, fetch it again.", path) from None
    text = data.decode(json.detect_encoding(data[:4]), errors="replace")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise InputError("is empty. Fetch or export it again.", path)
    if text.startswith("PK\x03\x04"):
        raise InputError("is a zip archive or workbook that is cut off. Fetch it again.", path)
    if "\0" in text:
        raise InputError("is not text. Save it as tab-separated text or as .xlsx.", path)
    if WEB_PAGE.match(text):
        raise InputError("is a web page (HTML or XML), not data. Fetch the raw file again.", path)
    if text.startswith(LFS_POINTER):
        raise InputError("is a Git LFS pointer, not data. Run `git lfs pull`.", path)
    return text


def _decompress(path: Path | str) -> bytes:
    # Given bytes, xopen goes by the content: browsers unpack downloads and keep the name.
    check_size(Path(path).stat().st_size, "unpacked bytes", path)
    data = io.BytesIO()
    with xopen(io.BytesIO(Path(path).read_bytes()), "rb", threads=0) as file:
        while chunk := file.read(CHUNK):
            data.write(chunk)
            check_size(data.tell(), "unpacked bytes", path)
    return data.getvalue()


def _unzip(path: Path | str, endings: tuple[str, ...]) -> bytes:
    with zipfile.ZipFile(path) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), "unpacked bytes", path)
        names = [name for name in archive.namelist() if not re.search(r"/$|__MACOSX|\.DS_Store", name)]
        if "xl/workbook.xml" in names:
            return _first_sheet(path)
        chosen = [name for name in names if name.lower().endswith(endings)]
        if not chosen and len(names) != 1:
            listed = ", ".join(names[:3])
            raise InputError(f"holds {len(names)} files ({listed}). Unpack it and name one of them.", path)
        return b"\n".join(archive.read(name) for name in chosen or names)


def _first_sheet(path: Path | str) -> bytes:
    from openpyxl import load_workbook

    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t")
    with Path(path).open("rb") as file, warnings.catch_warnings(action="ignore"):
        sheet = load_workbook(file, read_only=True, data_only=True).worksheets[0]
        sheet.reset_dimensions()  # some programs record them wrongly
        for row in sheet.iter_rows(values_only=True):
            writer.writerow(row)
            check_size(text.tell(), "unpacked bytes", path)
    return text.getvalue().encode()


def first_match(pattern: str, text: str) -> str:
    """The first group of `pattern` in the head of a file, or ""."""
    found = re.search(pattern, text[:20_000], re.MULTILINE)
    return found[1].strip() if found else ""
