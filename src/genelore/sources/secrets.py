"""Keeping the credentials in a URL out of every file: results are shared, and Snakemake records its parameters."""

import hashlib
import os
import re
from urllib.parse import unquote, urlsplit

from genelore.errors import InputError

OMIM_KEY = "${OMIM_KEY}"
# No name marks a credential for sure (`sig`, `rlkey`, `private_link`), so every other parameter is hidden.
PUBLIC_PARAMETERS = {
    *("compressed", "db", "dl", "download", "fields", "format", "includeisoform", "organism", "query", "raw"),
    *("release", "retmode", "rettype", "species", "taxid", "taxon", "version"),
}
_CREDENTIAL_NAME = re.compile("(key|token|secret|sig|signature|password|auth|credential)$", re.IGNORECASE)
_STAND_IN = re.compile(r"hidden-([0-9a-f]{12})")
_VARIABLE = "GENELORE_HIDDEN_{}"


def hide_secrets(url: str) -> str:
    """`url` with stand-ins for its user name and the values of its query.

    The values go to this process's environment, from which a download job inherits them. A stand-in is a hash of
    the whole URL, so URLs that differ only in what is hidden stay distinct.
    """

    def stand_in(value: str) -> str:
        if not value or value == OMIM_KEY or _STAND_IN.fullmatch(value):
            return value
        digest = hashlib.sha256(f"{value} in {url}".encode()).hexdigest()[:12]
        os.environ[_VARIABLE.format(digest)] = value
        return f"hidden-{digest}"

    def hide_parameter(parameter: str) -> str:
        name, equals, value = parameter.partition("=")
        if name.lower() in PUBLIC_PARAMETERS:
            return parameter
        return f"{name}={stand_in(value)}" if equals and value.strip("=") else stand_in(parameter)

    parts = urlsplit(url)
    user, at, host = parts.netloc.rpartition("@")
    return parts._replace(
        netloc=f"{stand_in(user)}{at}{host}",
        query="&".join(map(hide_parameter, parts.query.split("&"))),
        fragment=parts.fragment if parts.fragment.startswith("sha256=") else "",
    ).geturl()


def reveal_secrets(url: str) -> str:
    """The address to request. It must reach no message, log or file."""
    if OMIM_KEY in url and not os.environ.get("OMIM_KEY"):
        raise InputError("set the environment variable OMIM_KEY to your OMIM download key.", url)
    revealed = _STAND_IN.sub(lambda match: os.environ.get(_VARIABLE.format(match[1]), match[0]), url)
    if _STAND_IN.search(revealed):
        raise InputError("this address was copied from results, which hide its keys. Give it in full.", url)
    return revealed.replace(OMIM_KEY, os.environ.get("OMIM_KEY", ""))


def credentials_in(url: str) -> list[str]:
    """The parts of a revealed `url` that no data file would quote, though a server's complaint might."""
    parts = urlsplit(url)
    parameters = [parameter.partition("=") for parameter in parts.query.split("&")]
    found = [value for name, _, value in parameters if _CREDENTIAL_NAME.search(name)]
    found += [parts.username or "", os.environ.get("OMIM_KEY", "")]
    return [form for value in found if len(value) >= 6 and value in url for form in (value, unquote(value))]
