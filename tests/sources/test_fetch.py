"""Downloads, against a server of our own on loopback."""

import errno
import hashlib
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from genelore.errors import InputError
from genelore.sources import catalog, transfer
from genelore.sources.cache import checksum
from genelore.sources.catalog import Source
from genelore.sources.fetch import fetch

BODY = b"gene\tvalue\n" * 20_000
PINNED = f"#sha256={hashlib.sha256(BODY).hexdigest()}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        fault = self.server.faults.pop(0) if self.server.faults else None
        self.send_response(fault if isinstance(fault, int) else 200)
        self.send_header("Content-Length", str(len(BODY)))
        self.send_header("Content-Type", "text/html" if fault == "page" else "text/plain")
        self.end_headers()
        self.wfile.write({"cut": BODY[:99], "stall": BODY[:99], "damaged": BODY[::-1]}.get(fault, BODY))
        time.sleep(0.5 if fault == "stall" else 0)

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GENELORE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("GENELORE_MIRROR", raising=False)
    monkeypatch.setattr(transfer, "STALL_SECONDS", 0.3)
    monkeypatch.setattr(transfer._stream.retry, "sleep", lambda _: None)
    return tmp_path / "cache"


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.faults, server.paths = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/data.tsv"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("fault", ["cut", "stall", 500])
def test_a_passing_fault_is_retried(server, fault):
    server.faults = [fault]
    assert fetch(server.url).read_bytes() == BODY


@pytest.mark.parametrize(
    ("faults", "pin", "cause"),
    [
        ([404], "", "HTTP 404"),
        ([500] * 4, "", "HTTP 500"),
        (["cut"] * 4, "", "download failed"),
        (["stall"] * 4, "", "download failed"),
        (["damaged"], PINNED, "checksum"),
        (["page"], "", "web page"),
    ],
)
def test_a_lasting_fault_is_one_error_and_leaves_nothing(server, cache, faults, pin, cause):
    server.faults = list(faults)
    with pytest.raises(InputError, match=cause):
        fetch(server.url + pin)
    assert len(server.paths) == len(faults) and not list(cache.rglob("*data.tsv"))
    assert fetch(server.url + pin).read_bytes() == BODY


@pytest.mark.parametrize("pin", ["", PINNED])
def test_runs_share_one_download_and_a_warm_cache_needs_no_network(server, pin):
    with ThreadPoolExecutor(4) as runs:
        (path,) = set(runs.map(fetch, [server.url + pin] * 4))
    assert fetch(server.url + pin) == path and len(server.paths) == 1


@pytest.mark.parametrize("pin", ["", PINNED])
def test_a_damaged_cache_entry_is_fetched_again(server, pin):
    fetch(server.url + pin).write_bytes(BODY[:50])
    assert fetch(server.url + pin).read_bytes() == BODY


@pytest.mark.parametrize(("call", "number"), [("open", errno.ENOSPC), ("mkdir", errno.EROFS)])
def test_a_full_or_read_only_cache_serves_what_it_has_and_says_so_otherwise(
    server, cache, monkeypatch, call, number
):
    warm, real = fetch(server.url + PINNED), getattr(Path, call)

    def refuse(path, mode="", *args, **options):
        if call == "mkdir" or "w" in mode:
            raise OSError(number, errno.errorcode[number])
        return real(path, mode or "r", *args, **options)

    monkeypatch.setattr(Path, call, refuse)
    assert fetch(server.url + PINNED) == warm
    with pytest.raises(InputError, match=f"{errno.errorcode[number]}.*GENELORE_CACHE"):
        fetch(server.url)
    assert list(cache.rglob("*data.tsv")) == [warm]


def test_the_mirror_serves_only_a_file_with_the_right_checksum(server, tmp_path, monkeypatch):
    for folder, content in (("a", b"another release"), ("b/deep", BODY)):
        (tmp_path / "mirror" / folder).mkdir(parents=True)
        (tmp_path / "mirror" / folder / "data.tsv").write_bytes(content)
    monkeypatch.setenv("GENELORE_MIRROR", str(tmp_path / "mirror"))
    assert fetch(server.url + PINNED) == tmp_path / "mirror/b/deep/data.tsv" and not server.paths


def test_the_omim_key_reaches_the_server_and_nothing_else(server, cache, monkeypatch, capfd):
    url = server.url.replace("/data", "/${OMIM_KEY}/data")
    monkeypatch.setenv("OMIM_KEY", "s3cret")
    server.faults = [403]
    with pytest.raises(InputError) as refusal:
        fetch(url)
    fetch(url)
    assert server.paths == ["/s3cret/data.tsv"] * 2
    assert "s3cret" not in f"{refusal.value} {capfd.readouterr()} {list(cache.rglob('*'))}"


def test_a_wheel_member_comes_through_pip(tmp_path, monkeypatch):
    wheel = tmp_path / "made_up-1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("made_up/data.tsv", BODY)
        archive.writestr(
            "made_up-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: made-up\nVersion: 1.0\n"
        )
        archive.writestr("made_up-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    rows = {
        "wheel": Source("wheel", wheel.name, checksum(wheel), "pip:made-up==1.0"),
        "data": Source("data", "data.tsv", PINNED[8:], "source:wheel", "made_up/data.tsv"),
    }
    monkeypatch.setattr(catalog, "catalog", lambda: rows)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    assert fetch("source:data").read_bytes() == BODY
