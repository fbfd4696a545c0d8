"""A file, packed or not, becomes text."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import charset_normalizer
from xopen import xopen

from genelore.errors import InputError
from genelore.formats.limits import check_size, check_unpacked_size
from genelore.formats.workbooks import is_workbook, read_sheets

CHUNK = 1 << 24
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
WEB_PAGE = re.compile(r"\s*<(!doctype|html|head|body|\?xml)", re.IGNORECASE)
LFS_POINTER = "version https://git-lfs"


def read_text(path: Path | str, members: tuple[str, ...] = ()) -> str:
    """The text of a file that is no table, or of a workbook's only sheet."""
    sheets = read_texts(path, members)
    text, *others = sheets.values()
    if others:
        raise InputError(f"has several sheets ({', '.join(sheets)}). Save the one to read on its own.", path)
    return text


def read_texts(path: Path | str, members: tuple[str, ...] = (), rows: str = "lines") -> dict[str, str]:
    """A workbook's filled sheets by name, as tab-separated text; or any other file's text, under "".

    A zip must hold one file, unless some have one of the endings in `members`: those are joined. `rows` names
    the limit that the file's lines count against.
    """
    with unreadable_as_input_error(path):
        if is_workbook(path):
            texts = read_sheets(path)
        else:
            data = _unzip(path, members, rows) if zipfile.is_zipfile(path) else _decompress(path, rows)
            texts = {"": _checked(_decoded(data), path)}
    texts = {name: text for name, text in texts.items() if text and not text.isspace()}
    if not texts:
        raise InputError("is empty. Fetch or export it again.", path)
    return texts


@contextmanager
def unreadable_as_input_error(path: Path | str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except FileNotFoundError:
        raise InputError("does not exist. Check the path.", path) from None
    except Exception as error:  # every decompressor has errors of its own
        raise InputError(f"cannot be read ({error}). If it is cut off, fetch it again.", path) from None


def _decoded(data: bytes) -> str:
    """In the first encoding that fits. Tables have too little prose for the library to rank them by language."""
    fitting = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=100, steps=1)
    return str(min(fitting, key=lambda match: ENCODINGS.index(match.encoding), default=""))


def _checked(text: str, path: Path | str) -> str:
    if text.startswith("PK\x03\x04"):
        raise InputError("is a zip archive or workbook that is cut off. Fetch it again.", path)
    if "\0" in text:
        raise InputError(
            "is not text in UTF-8, Windows-1252 or UTF-16 with its mark. Save it as UTF-8.", path
        )
    if WEB_PAGE.match(text):
        raise InputError("is a web page (HTML or XML), not data. Fetch the raw file again.", path)
    if text.startswith(LFS_POINTER):
        raise InputError("is a Git LFS pointer, not data. Run `git lfs pull`.", path)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _decompress(path: Path | str, rows: str) -> bytes:
    # Given bytes, xopen goes by the content: browsers unpack downloads and keep the name.
    check_size(Path(path).stat().st_size, "unpacked bytes", path)
    with xopen(io.BytesIO(Path(path).read_bytes()), "rb", threads=0) as file:
        return _within_limits(file, path, rows)


def _unzip(path: Path | str, endings: tuple[str, ...], rows: str) -> bytes:
    with zipfile.ZipFile(path) as archive:
        check_unpacked_size(archive, path)
        names = [name for name in archive.namelist() if not re.search(r"/$|__MACOSX|\.DS_Store", name)]
        chosen = [name for name in names if name.lower().endswith(endings)]
        if not chosen and len(names) != 1:
            listed = ", ".join(names[:3])
            raise InputError(f"holds {len(names)} files ({listed}). Unpack it and name one of them.", path)
        return b"\n".join(_within_limits(archive.open(name), path, rows) for name in chosen or names)


def _within_limits(file: IO[bytes], path: Path | str, rows: str) -> bytes:
    data, lines = io.BytesIO(), 0
    while chunk := file.read(CHUNK):
        data.write(chunk)
        lines += chunk.count(b"\n")
        check_size(data.tell(), "unpacked bytes", path)
        check_size(lines - 1, rows, path)  # The header does not count.
    return data.getvalue()


def first_match(pattern: str, text: str) -> str:
    """The first group of `pattern` in the head of a file, or ""."""
    found = re.search(pattern, text[:20_000], re.MULTILINE)
    return found[1].strip() if found else ""
