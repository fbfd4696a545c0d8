"""The record of what a run was made from."""

import json
import platform
import re
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from genelore.sources.cache import checksum
from genelore.sources.catalog import find_source, is_remote
from genelore.sources.diamond import search_version


def write_provenance(config: dict[str, Any], files: dict[str, str], path: Path | str) -> None:
    """`files` maps each file as the config names it to its local copy."""
    record = {
        "config": config,
        "sources": [_describe(reference, copy) for reference, copy in files.items()],
        "packages": _package_versions() | _programs(config),
    }
    Path(path).write_text(json.dumps(record, indent=2) + "\n")


def _describe(reference: str, copy: str) -> dict[str, str]:
    described = {"reference": reference, "file": Path(copy).name, "sha256": checksum(copy)}
    if is_remote(reference):
        source = find_source(reference)
        described |= {"location": source.location, "release": source.release, "credit": source.credit}
    return described


def _programs(config: dict[str, Any]) -> dict[str, str]:
    studies = config.get("function", {}).values()
    searches = [study["reference"]["search"] for study in studies if "reference" in study]
    return {"diamond": search_version(min(searches))} if searches else {}


def _package_versions() -> dict[str, str]:
    wanted = {"genelore"} | {re.split(r"[^\w-]", line)[0] for line in metadata.requires("genelore") or []}
    versions = {"python": platform.python_version()}
    for name in sorted(wanted):
        with suppress(metadata.PackageNotFoundError):  # an extra that is not installed
            versions[name] = metadata.version(name)
    return versions
