"""Downloads, against a server of our own on loopback."""

import errno
import gzip
import hashlib
import os
import runpy
import zipfile
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from loopback_server import BODY, reply, serving

from genelore.errors import InputError
from genelore.pipeline_files import PIPELINE
from genelore.sources import catalog, web
from genelore.sources.cache import checksum
from genelore.sources.catalog import Source, public_reference
from genelore.sources.fetch import fetch

PACKED = gzip.compress(BODY)
CUT = reply(BODY[:99], length=len(BODY))
STALLED = reply(BODY[:99], length=len(BODY), stall=0.5)


def pin_of(content):
    return f"#sha256={hashlib.sha256(content).hexdigest()}"


PINNED = pin_of(BODY)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GENELORE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("GENELORE_MIRROR", raising=False)
    monkeypatch.setattr(web, "STALL_SECONDS", 0.3)
    return tmp_path / "cache"


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr(web._download.retry, "sleep", pauses.append)
    return pauses


@pytest.fixture
def server():
    with serving() as server:
        yield server


@pytest.mark.parametrize(
    "replies",
    [
        [CUT],
        [STALLED],
        [reply(status=500)],
        [reply(b"")],
        [reply(BODY[:110], length=False), reply(length=False), reply(length=False)],
    ],
)
def test_a_passing_fault_is_retried(server, replies):
    server.replies = list(replies)
    assert fetch(server.url).read_bytes() == BODY
    assert server.headers[0]["User-Agent"].startswith("genelore/")


@pytest.mark.parametrize(
    ("replies", "pin", "cause"),
    [
        ([reply(status=404)], "", "no such file .HTTP 404.. Check the address"),
        ([reply(status=206)], "", "HTTP 206"),
        ([reply(status=500)] * 4, "", "HTTP 500"),
        ([reply(status=429, Retry_After=7200)], "", "7200 seconds"),
        ([CUT] * 4, "", "cut off"),
        ([reply(BODY[:100], length=False)] * 4, "", "cut off"),
        ([reply(PACKED[:-9])] * 4, "", "cut off"),
        ([reply(PACKED[:-9], Content_Encoding="gzip")] * 4, "", "cut off"),
        ([reply(b"")] * 4, "", "empty"),
        ([reply(gzip.compress(b""))] * 4, "", "empty"),
        ([reply(BODY[::-1])], PINNED, "checksum"),
        ([reply(Content_Type="text/html")], "", "web page"),
    ],
)
def test_a_lasting_fault_is_one_error_and_leaves_nothing(server, cache, replies, pin, cause):
    server.replies = list(replies)
    with pytest.raises(InputError, match=cause):
        fetch(server.url + pin)
    assert len(server.paths) == len(replies) and not list(cache.rglob("*data.tsv*"))
    assert fetch(server.url + pin).read_bytes() == BODY


def test_the_server_sets_the_pause(server, pauses):
    server.replies = [reply(status=429, Retry_After=30), reply(status=503, Retry_After="soon")]
    fetch(server.url)
    assert pauses == [30, 2]


@pytest.mark.parametrize("is_pinned", [True, False])
@pytest.mark.parametrize(
    ("ending", "sent", "file"),
    [(".gz", PACKED, PACKED), (".gz", gzip.compress(PACKED), PACKED), ("", PACKED, BODY)],
    ids=["a .gz as it is", "a .gz packed again", "text packed for the way"],
)
def test_content_encoding_gives_the_published_file(server, is_pinned, ending, sent, file):
    server.replies = [reply(sent, Content_Encoding="gzip")]
    assert fetch(server.url + ending + pin_of(file) * is_pinned).read_bytes() == file


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("ftp://s3cret@127.0.0.1/go.obo", "same path under https://"),
        ("s3://127.0.0.1/go.obo?key=s3cret", "s3:// addresses"),
        ("http://me:s3cret@127.0.0.1/go.obo", "netrc"),
        ("http://me:s3cret/more@127.0.0.1/go.obo", "netrc"),
    ],
)
def test_an_address_that_cannot_be_used_is_explained_and_not_quoted(url, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        public_reference(url)
    assert "s3cret" not in str(refusal.value)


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


@pytest.mark.parametrize("secret", ["/${OMIM_KEY}/data.tsv", "/data.tsv?accessKey=s3cret&format=tsv"])
@pytest.mark.parametrize(
    "bad",
    [
        reply(status=403),
        (b"s3cret is no status line\r\n\r\n", 0),
        (b"HTTP/1.0 404 -\r\nno header\r\nA: b\r\n\r\n", 0),
        reply(status=302, Location="http://[s3cret/"),
        reply(b"The key s3cret has expired.\n"),
    ],
)
def test_a_key_reaches_the_server_and_nothing_else(server, cache, monkeypatch, capfd, caplog, secret, bad):
    monkeypatch.setenv("OMIM_KEY", "s3cret")
    url = public_reference(server.url.replace("/data.tsv", secret))
    server.replies = [bad] * 4
    with pytest.raises(InputError) as refusal:
        fetch(url)
    server.replies = []
    fetch(url)
    assert set(server.paths) == {secret.replace("${OMIM_KEY}", "s3cret")}
    assert (
        "s3cret" not in f"{url} {refusal.value} {capfd.readouterr()} {caplog.text} {list(cache.rglob('*'))}"
    )


def test_hidden_parts_keep_addresses_apart_and_a_token_is_sent(server):
    one, other = (public_reference(f"{server.url}?format=tsv&file={name}") for name in "ab")
    assert one != other and "format=tsv" in one and public_reference(one) == one
    fetch(public_reference(server.url.replace("//", "//s3cret@")))
    assert server.headers[0]["Authorization"] == f"Basic {b64encode(b's3cret:').decode()}"
    del os.environ[f"GENELORE_HIDDEN_{one[-12:]}"]
    with pytest.raises(InputError, match="copied from results"):
        fetch(one)


def test_the_address_check_names_what_no_longer_answers(server, tmp_path, monkeypatch, capsys):
    main = runpy.run_path(str(PIPELINE / ".ci/check_addresses.py"))["main"]
    listing = tmp_path / "sources.tsv"
    listing.write_text(f"a\t{server.url}.1\t\n# b: {server.url}.2\nc: '{server.url}/${{OMIM_KEY}}'\n")
    monkeypatch.setattr("sys.argv", ["check_addresses.py", str(listing)])
    assert main() == 0
    server.replies = [reply(), reply(status=404)]
    assert main() == 1
    assert f"{server.url}.2: the server has no such file" in capsys.readouterr().out
    assert server.paths == ["/data.tsv.1", "/data.tsv.2"] * 2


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
