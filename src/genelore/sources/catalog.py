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
from genelore.sources.secrets import OMIM_KEY, hide_secrets

_SCHEME = re.compile(r"\s*([a-z][a-z0-9+]+)://", re.IGNORECASE)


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
    return reference.startswith("source:") or bool(_SCHEME.match(reference))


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


def public_reference(reference: str) -> str:
    """Check a `source:` name or a URL, and give the form of it that results may show."""
    source = find_source(reference)
    if reference.startswith("source:"):
        return reference
    return f"{source.location}#sha256={source.sha256}" if source.sha256 else source.location


def _url_source(reference: str) -> Source:
    url, _, sha256 = reference.strip().partition("#sha256=")
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port
    except ValueError:
        raise InputError("the URL's host or port is malformed. Put a password in ~/.netrc.") from None
    if parts.scheme == "ftp":
        cure = "Most FTP sites (EBI, NCBI, UniProt, Ensembl) serve the same path under https://."
        raise InputError(f"genelore does not download over ftp://. {cure} Or download the file yourself.")
    if parts.scheme not in ("http", "https"):
        raise InputError(f"genelore does not read {parts.scheme}:// addresses. Give https:// or a path.")
    # Unlike a token, a password could be guessed from the hash that stands in for it.
    if parts.password:
        raise InputError(f"the URL for {host} holds a password. Put it in ~/.netrc instead.")
    if host == "data.omim.org" and OMIM_KEY not in url:
        raise InputError(f"write {OMIM_KEY} in place of the key in OMIM's URL, and set that variable.")
    file = re.sub(r"[^\w.-]|^\.", "_", parts.path.rpartition("/")[2]) or "download"
    location = hide_secrets(url)
    return Source(location, file, sha256.lower(), location)
