"""Getting a source's bytes: over HTTP, from pip's index, or out of a zip."""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import requests
from tenacity import retry, retry_if_exception, stop_after_attempt, wait_exponential
from tqdm import tqdm

from genelore.errors import InputError
from genelore.sources.catalog import OMIM_KEY, Source

ATTEMPTS = 4
STALL_SECONDS = 60.0
OFFLINE_CURE = "Without a network, put the file in the folder that GENELORE_MIRROR names, or give its path."


def download_url(source: Source, target: Path) -> None:
    key = os.environ.get("OMIM_KEY", "")
    if OMIM_KEY in source.location and not key:
        raise InputError("set the environment variable OMIM_KEY to your OMIM download key.", source.location)
    try:
        _stream(source.location.replace(OMIM_KEY, key), source, target)
    except requests.RequestException as error:
        # The error's own text quotes the URL, key included.
        cause = type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
        raise InputError(f"the download failed ({cause}). {OFFLINE_CURE}", source.location) from None


def _may_pass(error: BaseException) -> bool:
    if not isinstance(error, requests.RequestException):
        return False
    return error.response is None or error.response.status_code >= 500 or error.response.status_code == 429


@retry(
    retry=retry_if_exception(_may_pass),
    stop=stop_after_attempt(ATTEMPTS),
    wait=wait_exponential(),
    reraise=True,
)
def _stream(url: str, source: Source, target: Path) -> None:
    headers = {"Accept-Encoding": "identity"}
    with requests.get(url, stream=True, timeout=STALL_SECONDS, headers=headers) as response:
        response.raise_for_status()
        if response.headers.get("Content-Type", "").startswith("text/html") and not source.sha256:
            raise InputError(
                "the server sent a web page, not a data file. Check the address.", source.location
            )
        size = int(response.headers.get("Content-Length", 0)) or None
        with target.open("wb") as file, tqdm(desc=source.file, total=size, unit="B", unit_scale=True) as bar:
            for chunk in response.iter_content(1 << 16):
                bar.update(file.write(chunk))


def download_wheel(source: Source, target: Path) -> None:
    """Fetch a wheel as a plain file. It is never installed, and none of its code runs."""
    requirement = source.location.removeprefix("pip:")
    options = ["--no-deps", "--only-binary=:all:", "--ignore-requires-python", "--disable-pip-version-check"]
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        command = [sys.executable, "-m", "pip", "download", *options, "--dest", folder, requirement]
        # pip draws its progress bar on stdout. Its stderr can quote the index's credentials.
        subprocess.run(command, stderr=subprocess.DEVNULL, check=False)
        if not Path(folder, source.file).is_file():
            raise InputError(f"`pip download --no-deps {requirement}` failed. {OFFLINE_CURE}", source.file)
        Path(folder, source.file).replace(target)


def extract_member(archive: Path, member: str, target: Path) -> None:
    with zipfile.ZipFile(archive) as zipped, zipped.open(member) as packed, target.open("wb") as file:
        shutil.copyfileobj(packed, file)
