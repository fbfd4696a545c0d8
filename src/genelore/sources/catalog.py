"""What a `source:` name or a URL in a config stands for."""

import csv
import hashlib
import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from urllib.parse import urlsplit

from genelore.errors import InputError
from genelore.pipeline_files import PIPELINE

OMIM_KEY = "${OMIM_KEY}"


@dataclass(frozen=True)
class Source:
    """A row of `config/sources.tsv`. `location` is a URL, `pip:NAME==VERSION`, or the `source:` of a zip."""

    name: str
    file: str
    sha256: str
    location: str
    member: str = ""
    release: str = ""
    credit: str = ""

    @property
    def key(self) -> str:
        return (self.sha256 or hashlib.sha256(self.location.encode()).hexdigest())[:16]


def is_remote(reference: str) -> bool:
    return reference.startswith(("source:", "http://", "https://"))


@cache
def catalog() -> dict[str, Source]:
    with (PIPELINE / "config" / "sources.tsv").open(encoding="utf-8") as file:
        return {row["name"]: Source(**row) for row in csv.DictReader(file, delimiter="\t")}


def find_source(reference: str) -> Source:
    """Look up `source:NAME`, or describe a URL, which may end in `#sha256=...`."""
    if not reference.startswith("source:"):
        return _url_source(reference)
    name = reference.removeprefix("source:").strip()
    if name not in catalog():
        near = get_close_matches(name, catalog(), n=3)
        hint = f"Did you mean {' or '.join(near)}?" if near else "config/sources.tsv lists them."
        raise InputError(f"there is no source named '{name}'. {hint}")
    return catalog()[name]


def _url_source(reference: str) -> Source:
    url, _, sha256 = reference.partition("#sha256=")
    parts = urlsplit(url)
    # The config is copied into results that people share, so it must hold no secret.
    if parts.password:
        raise InputError(f"the URL for {parts.hostname} holds a password. Put it in ~/.netrc instead.")
    if parts.hostname == "data.omim.org" and OMIM_KEY not in url:
        raise InputError(f"write {OMIM_KEY} in place of the key in OMIM's URL, and set that variable.")
    file = re.sub(r"[^\w.-]|^\.", "_", parts.path.rpartition("/")[2]) or "download"
    return Source(url, file, sha256.lower(), url)
