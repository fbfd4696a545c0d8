"""What a file's own bytes tell about whether it is whole."""

import bz2
import gzip
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

GZIP_MAGIC = b"\x1f\x8b"
ZIP_MAGIC = b"PK\x03\x04"
PACKING_ERRORS = (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error)
_OPENERS: dict[bytes, Callable[[Path], Any]] = {
    GZIP_MAGIC: gzip.open,
    b"BZh9": bz2.open,
    b"\xfd7zXZ": lzma.open,
}


def head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1 << 16)


def is_packed(path: Path) -> bool:
    return head(path).startswith((ZIP_MAGIC, *_OPENERS))


def unpacks(path: Path) -> bool:
    """Whether a packed file reaches the end that its format marks, and holds something."""
    start = head(path)
    if start.startswith(ZIP_MAGIC):
        return zipfile.is_zipfile(path)
    opener = next(opener for magic, opener in _OPENERS.items() if start.startswith(magic))
    try:
        with opener(path) as file:
            return file.seek(0, os.SEEK_END) > 0
    except (*PACKING_ERRORS, OSError):
        return False


def ends_mid_line(path: Path) -> bool:
    is_text = b"\0" not in head(path)
    with path.open("rb") as file:
        file.seek(-1, os.SEEK_END)
        return is_text and file.read() not in b"\r\n"
