"""A reference and its model take minutes to build, so all runs share them through the cache."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from filelock import FileLock

from genelore.sources.cache import cache_folder, checksum


def link_cached(
    output: str, files: Iterable[Path | str], settings: Any, write: Callable[[Path], None]
) -> None:
    """`write` runs only if no run has had files of these contents and these settings. It must be atomic."""
    key = hashlib.sha256(json.dumps([list(map(checksum, files)), settings]).encode()).hexdigest()[:16]
    cached = cache_folder() / "references" / key / Path(output).name
    if cached.is_file():
        logging.info("Taken from %s.", cached)
    else:
        cached.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(cached.parent / ".lock"):
            # Another run may have finished it while this one waited.
            if not cached.is_file():
                write(cached)
    Path(output).symlink_to(cached)
