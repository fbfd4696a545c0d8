"""The folders where downloads are kept and looked for."""

import hashlib
import os
from pathlib import Path

from platformdirs import user_cache_path

OFFLINE_CURE = "Without a network, put the file in the folder that GENELORE_MIRROR names, or give its path."


def cache_folder() -> Path:
    return Path(os.environ.get("GENELORE_CACHE") or user_cache_path("genelore")).expanduser().resolve()


def mirror_copies(file_name: str) -> list[Path]:
    """Files of that name anywhere under `GENELORE_MIRROR`."""
    mirror = os.environ.get("GENELORE_MIRROR")
    if not mirror:
        return []
    tree = os.walk(Path(mirror).expanduser().resolve())
    return sorted(Path(folder, file_name) for folder, _, names in tree if file_name in names)


def checksum(path: Path | str) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
