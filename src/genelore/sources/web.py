"""Downloading a URL whole, or saying why not."""

import gzip
import logging
import shutil
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote, urlsplit

import requests
import urllib3
from tenacity import RetryCallState, retry, retry_if_exception, stop_after_attempt
from tqdm import tqdm

from genelore.errors import InputError
from genelore.sources.cache import OFFLINE_CURE, checksum
from genelore.sources.catalog import Source
from genelore.sources.completeness import GZIP_MAGIC, PACKING_ERRORS, ends_mid_line, head, is_packed, unpacks
from genelore.sources.secrets import credentials_in, reveal_secrets

ATTEMPTS = 4
STALL_SECONDS = 60.0
LONGEST_WAIT_SECONDS = 600
BY_HAND = "If the file is meant to be so, download it yourself and give its path."

# urllib3 logs the URL of a malformed reply, keys included.
logging.getLogger("urllib3").setLevel(logging.CRITICAL)


class DownloadError(Exception):
    """Its text is ours alone: those of the HTTP libraries quote the URL and the reply."""

    def __init__(self, cause: str, transient: bool = False, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.transient, self.retry_after = transient, retry_after


def download_url(source: Source, target: Path) -> None:
    try:
        _download(reveal_secrets(source.location), source, target, earlier_sizes=[])
    except DownloadError as error:
        raise InputError(str(error), source.location) from None


def open_url(url: str) -> requests.Response:
    """The reply to a request for a whole file, with its body yet to be read."""
    headers = {"User-Agent": f"genelore/{metadata.version('genelore')}", "Accept-Encoding": "identity"}
    try:
        token = urlsplit(url).username
        auth = (unquote(token), "") if token else None
        response = requests.get(url, stream=True, timeout=STALL_SECONDS, headers=headers, auth=auth)
    except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError) as error:
        cause = f"the download failed ({type(error).__name__}). {OFFLINE_CURE}"
        raise DownloadError(cause, transient=True) from None
    if response.status_code != 200:
        response.close()
        raise _refusal(response)
    return response


def _refusal(response: requests.Response) -> DownloadError:
    status = response.status_code
    if status in (404, 410):
        cure = "Check the address: its makers may have moved the file, or replaced the release."
        return DownloadError(f"the server has no such file (HTTP {status}). {cure}")
    if status in (401, 403):
        cure = "Check the key or licence, or download the file in a browser and give its path."
        return DownloadError(f"the server refuses access (HTTP {status}). {cure}")
    if status < 500 and status not in (408, 429):
        return DownloadError(f"the server did not send the file (HTTP {status}). Check the address.")
    wait = 0.0
    with suppress(urllib3.exceptions.InvalidHeader):
        wait = urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    cure = f"It asks to be left alone for {wait:.0f} seconds." if wait else "Try again later."
    cause = f"the server is busy or out of order (HTTP {status}). {cure}"
    return DownloadError(cause, transient=wait <= LONGEST_WAIT_SECONDS, retry_after=wait)


def _pause(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return max(2 ** (state.attempt_number - 1), getattr(error, "retry_after", 0))


retried = retry(
    retry=retry_if_exception(lambda error: isinstance(error, DownloadError) and error.transient),
    stop=stop_after_attempt(ATTEMPTS),
    wait=_pause,
    reraise=True,
)


@retried
def _download(url: str, source: Source, target: Path, earlier_sizes: list[int]) -> None:
    with open_url(url) as response:
        if response.headers.get("Content-Type", "").startswith("text/html") and not source.sha256:
            raise DownloadError("the server sent a web page, not a data file. Check the address.")
        end_is_marked = response.raw.chunked or response.raw.length_remaining is not None
        _save_body(response, source, target)
    if "gzip" in response.headers.get("Content-Encoding", "").lower():
        _undo_content_encoding(source, target)
        end_is_marked = True
    if source.sha256:
        return
    _check_content(url, target)
    if not end_is_marked and not is_packed(target):
        _check_unmarked_end(target, earlier_sizes)


def _save_body(response: requests.Response, source: Source, target: Path) -> None:
    size = response.raw.length_remaining
    bar = tqdm(desc=source.file, total=size, unit="B", unit_scale=True, disable=None)
    try:
        with target.open("wb") as file, bar:
            for chunk in response.raw.stream(1 << 16, decode_content=False):
                bar.update(file.write(chunk))
    except urllib3.exceptions.HTTPError:
        raise DownloadError("the download failed: it stalled or was cut off.", transient=True) from None


def _undo_content_encoding(source: Source, target: Path) -> None:
    """Servers say `Content-Encoding: gzip` both of what they packed for the way and of a `.gz` file as it is."""
    if source.sha256 and checksum(target) == source.sha256:
        return
    unpacked = target.with_name(f"{target.name}.unpacked")
    try:
        with gzip.open(target) as packed, unpacked.open("wb") as file:
            shutil.copyfileobj(packed, file)
        if source.sha256 or not source.file.endswith(".gz") or head(unpacked).startswith(GZIP_MAGIC):
            unpacked.replace(target)
    except PACKING_ERRORS:
        raise DownloadError("the download failed: it was cut off or damaged.", transient=True) from None
    finally:
        unpacked.unlink(missing_ok=True)


def _check_content(url: str, target: Path) -> None:
    if not head(target).strip():
        raise DownloadError("the server sent an empty file. Check the address.", transient=True)
    if any(credential.encode() in head(target) for credential in credentials_in(url)):
        raise DownloadError("the server sent a message that quotes your key, not a data file. Check the key.")
    if is_packed(target) and not unpacks(target):
        raise DownloadError("the download failed: the archive is empty or cut off.", transient=True)


def _check_unmarked_end(target: Path, earlier_sizes: list[int]) -> None:
    """A reply without a length ends as a broken connection does. So it must come twice at the same size."""
    size = target.stat().st_size
    is_confirmed = size == max(earlier_sizes, default=None) and not ends_mid_line(target)
    earlier_sizes.append(size)
    if not is_confirmed:
        cause = "the download failed: the server gives no length, and the file seems cut off."
        raise DownloadError(f"{cause} {BY_HAND}", transient=True)
