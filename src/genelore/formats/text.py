"""A file, packed or not, becomes text."""

import io
import json
import re
import zipfile
from pathlib import Path
from typing import BinaryIO

import pandas as pd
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
    # Given an open file, xopen goes by the content: browsers unpack downloads and keep the name.
    with Path(path).open("rb") as raw:
        compression = xopen(io.BytesIO(_read_limited(raw, path)), "rb", threads=0)
    with compression as file:
        return _read_limited(file, path)


def _read_limited(file: BinaryIO, path: Path | str) -> bytes:
    data = io.BytesIO()
    while chunk := file.read(CHUNK):
        data.write(chunk)
        check_size(data.tell(), "unpacked bytes", path)
    return data.getvalue()


def _unzip(path: Path | str, endings: tuple[str, ...]) -> bytes:
    with zipfile.ZipFile(path) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), "unpacked bytes", path)
        names = [name for name in archive.namelist() if not re.search(r"/$|__MACOSX|\.DS_Store", name)]
        if "xl/workbook.xml" in names:
            sheet = pd.read_excel(path, header=None, dtype=str, na_filter=False, engine="openpyxl")
            return sheet.to_csv(sep="\t", header=False, index=False).encode()
        chosen = [name for name in names if name.lower().endswith(endings)]
        if not chosen and len(names) != 1:
            listed = ", ".join(names[:3])
            raise InputError(f"holds {len(names)} files ({listed}). Unpack it and name one of them.", path)
        return b"\n".join(archive.read(name) for name in chosen or names)


def first_match(pattern: str, text: str) -> str:
    """The first group of `pattern` in the head of a file, or ""."""
    found = re.search(pattern, text[:20_000], re.MULTILINE)
    return found[1].strip() if found else ""
